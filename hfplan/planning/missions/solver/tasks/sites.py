"""Goals that put something on the map, or take a glory chit from it."""

from collections.abc import Iterator, Sequence
from itertools import product

from hfplan.engine.cards import patent
from hfplan.engine.core.industry import chains_of_deck
from hfplan.engine.modules._shared.bernals import BERNAL, is_anchorage
from hfplan.engine.modules._shared.spending import cooled_chains
from hfplan.planning.missions.solver.labels import Act
from hfplan.planning.missions.solver.retooling import wanted_products
from hfplan.planning.missions.solver.states import MissionState, Transition
from hfplan.planning.missions.solver.tasks.base import Task
from hfplan.ship.card import Card


def _least(sets: set[frozenset[Card]]) -> list[tuple[Card, ...]]:
    """Those of these sets of cards that include no other."""
    least = (cards for cards in sets if not any(other < cards for other in sets))
    return sorted((tuple(sorted(cards, key=str)) for cards in least), key=str)


class Prospect(Task):
    """Prospect from the site itself, from an adjacent space by raygun, or along a buggy road."""

    acts = True

    def places(self, state: MissionState) -> Sequence[str]:
        near = [self.compiled.around(site) for site in self.goal.places]
        places = set.intersection(*near) if self.goal.together else set().union(*near)
        stops = sorted(place for place in places if not self.compiled.board[place].lander)
        return stops or self.goal.places[:1]

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        board = self.compiled.board
        if self.goal.together:
            yield self.act(self.action("prospect", sites=self.goal.places))
            return
        sites = sorted(site for site in self.compiled.around(place) if board[site].is_site)
        if self.goal.places:
            sites = [site for site in sites if site in self.goal.places]
        elif board[place].is_site or not sites:
            sites = [place]
        for site in sites:
            yield self.act(self.action("prospect", sites=(site,)), site=site)


class Industrialize(Task):
    """Build a factory. A mobile factory does so by landing on the claim (1B6c)."""

    acts = True

    def places(self, state: MissionState) -> Sequence[str]:
        """By default the claims that this mission has made, or else those that it began with."""
        game, start = state.game, self.compiled.mission.start
        own = game.owned(game.active, "claim")
        claims = [at for at in own if not (game.site(at).factory or start.site(at).factory)]
        return self.goal.places or [at for at in claims if not start.site(at).claim] or claims

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        """Each least set of cards to give up that includes those named."""
        named, game = set(map(patent, self.goal.cards)), state.at(place)
        if game.site(place).factory != state.game.site(place).factory:
            yield self.act()
            return
        pairs = product(*(chains_of_deck(game, place, deck) for deck in ("robonaut", "refinery")))
        sets = {frozenset((*robonaut.cards, *refinery.cards)) for robonaut, refinery in pairs}
        least = _least({cards for cards in sets if named <= set(map(patent, cards))})
        for cards in least if len(least) > 1 else [self.goal.cards]:
            # A product that a later goal wants is never worse than none.
            *wanted, plain = (
                self.act(self.action("industrialize", site=place, cards=cards, product=card))
                for card in (*wanted_products(self.compiled.mission, self.number), None)
            )
            legal = [a for a in wanted if isinstance(self.attempt(state, place, a), Transition)]
            yield from legal or [plain]


class _ByHuman(Task):
    """A goal for one of the humans aboard: the one named, or else any."""

    acts = finds_place = True

    def humans(self, state: MissionState) -> Sequence[Card | None]:
        aboard = [card for card in state.craft.cards if state.game.rules.is_human(state.game, card)]
        return self.goal.cards or aboard or [None]


class Glory(_ByHuman):
    def places(self, state: MissionState) -> Sequence[str]:
        sites = self.compiled.board.sites
        return self.goal.places or [s.id for s in sites if s.zone not in state.game.glory]

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        for human in self.humans(state):
            yield self.act(self.action("glory", carrier=human), site=place)


class Colonize(_ByHuman):
    def places(self, state: MissionState) -> Sequence[str]:
        game = state.game
        own = game.owned(game.active, "factory")
        return self.goal.places or [at for at in own if not game.site(at).colony]

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        for human in self.humans(state):
            yield self.act(self.action("colonize", site=place, settler=human), site=place)


class Anchor(Task):
    """Anchor the Bernal aboard: in a home orbit, or beside a factory or a site that is named."""

    acts = finds_place = True

    def places(self, state: MissionState) -> Sequence[str]:
        board, game = self.compiled.board, state.game
        named = self.goal.places or [
            *(space.id for space in board if space.is_home_orbit),
            *(at for at, site in game.sites.items() if site.factory),
        ]
        near = (self.compiled.around(at) if board[at].is_site else [at] for at in named)
        places = sorted({at for each in near for at in each if is_anchorage(board[at])})
        return places or named

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        aboard = [card for card in state.craft.cards if card.deck == BERNAL]
        bernal = next(iter(map(state.craft.card, self.goal.cards or aboard)), None)
        chains = cooled_chains(bernal, state.craft.cards, False) if bernal else ()
        least = _least(set(map(frozenset, chains)))
        named = bernal or next(iter(self.goal.cards), None)
        chosen = self.goal.cards[1:]  # the supports, if the goal names them
        for supports in least if len(least) > 1 and not chosen else [chosen]:
            yield self.act(self.action("anchor", card=named, supports=supports), site=place)


class Elevator(Task):
    """Build an elevator, from where the ship is if factories stand at both ends."""

    acts = finds_place = True

    def _cables(self) -> list[tuple[str, str]]:
        cables = [(foot, head) for foot, head in self.compiled.board.elevators if head]
        return [c for c in cables if not self.goal.places or set(c) & set(self.goal.places)]

    def places(self, state: MissionState) -> Sequence[str]:
        if any(all(state.game.site(end).factory for end in cable) for cable in self._cables()):
            return ()
        return [end for cable in self._cables() for end in cable] or self.goal.places

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        cables = sorted(self._cables(), key=lambda cable: place not in cable)
        for foot in [foot for foot, _ in cables] or self.goal.places or [place]:
            yield self.act(self.action("elevator", end=foot), site=foot, epic_hazard=True)
