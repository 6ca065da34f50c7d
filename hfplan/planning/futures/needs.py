"""Works back from a Future to outlines that earn it. The engine says what it needs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from hfplan.engine.cards import face, patent
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import hooks, owned_cards
from hfplan.engine.modules._shared.promotion import colony_words
from hfplan.engine.modules.futures import needs
from hfplan.engine.modules.futures.comets import COMET, THRUST, CometMover, comet_thrusters
from hfplan.engine.modules.futures.stars import OpenFuture, absence, futures_open_to, rewards
from hfplan.engine.modules.module_1 import cubes, elevators
from hfplan.engine.modules.module_1.isotope import isotope_tanks
from hfplan.engine.modules.module_2.colonists import COLONIST
from hfplan.engine.state import LEO, ROCKET, State, Turn
from hfplan.planning.futures import building, promoting
from hfplan.planning.futures.building import on_any_site, open_sites
from hfplan.planning.futures.cards import Cards, available, current, humans, source, supported
from hfplan.planning.futures.carrying import carry
from hfplan.planning.futures.flights import distance
from hfplan.planning.futures.outline import (
    AMPLE_AQUA,
    THOROUGH_TRIALS,
    Lacking,
    Outline,
    Step,
    Trials,
    any_of,
    in_turn,
)
from hfplan.planning.plans.replay import stack_of
from hfplan.planning.plans.start import with_aqua
from hfplan.rulebook.violation import Violation
from hfplan.rulebook.zones import DARK_ZONE
from hfplan.ship.card import Card

ISOTOPE_TANKS = 10  # 1D3b, 1D3g
_PIECES = {"claim": building.claim, "factory": building.factory, "colony": building.colony}


def _blamed(need: needs.Need, lack: Violation) -> Violation:
    """The lack, with the need that it stands in the way of."""
    if isinstance(need, needs.Fact):
        return lack
    return replace(lack, message=f"It needs {need.words()}. {lack.message}")


class Regression:
    """The steps for one Future. Each gives the best outlines that follow from one."""

    def __init__(self, state: State, held: OpenFuture) -> None:
        self._held, self._future, self._me = held, held.future, state.active
        state = replace(state, turn=Turn(), moved={})
        self._start = Outline(state, kept=frozenset({patent(held.card)}))
        self._promotion: Step = self._promoted
        self._steps: list[Step] = [partial(self._met, need) for need in self._future.needs]

    def outlines(self) -> list[Outline]:
        """The card is promoted first, or else last unless it must go along. It raises `Lacking`."""
        self._supports(self._start.state, LEO)
        orders: list[list[Step]] = [[self._promotion, *self._steps]]
        if self._held.card.side != "purple" and not any(n.attended for n in self._future.needs):
            orders.append([*self._steps, self._promotion])
        return any_of(orders, lambda steps: in_turn(self._start, [*steps, self._attempt]))

    def lacks(self, first: Lacking) -> list[Violation]:
        """What stops each part of the Future by itself, or else what stopped the whole."""
        found, start = [], replace(self._start, trials=Trials(THOROUGH_TRIALS))
        try:
            start = self._promotion(start)[0]
        except Lacking as lack:
            card, cause = self._held.card, lack.violation.message
            where = f"{card.name} must be promoted, at {colony_words(card)} or a lab"
            found.append(replace(lack.violation, message=f"{where}. {cause}"))
        try:
            self._supports(start.state, LEO)
        except Lacking as lack:
            found.append(lack.violation)
        for need in self._future.needs:
            try:
                self._met(need, start)
            except Lacking as lack:
                if lack.violation not in found:
                    found.append(_blamed(need, lack.violation))
        return found or [first.violation]

    # The card.

    def _promoted(self, outline: Outline) -> list[Outline]:
        card = self._held.card
        steps = (partial(each, card=card) for each in (promoting.producible, promoting.promoted))
        return in_turn(outline, list(steps))

    def _supports(self, state: State, place: str) -> Cards:
        """The promoted card and the handiest supports for it."""
        card = current(state, self._held.card)
        purple = face(state.rules.catalogue, card, "purple") or card
        return (card, *supported(state, purple, dark=state.board[place].zone == DARK_ZONE)[0][1:])

    def _attendance(self, state: State, place: str) -> Cards:
        """The card, its supports and a human (1D1a)."""
        cards = self._supports(state, place)
        origin = source(state, cards[0], place)

        def detour(human: Card) -> tuple[bool, float]:
            at = source(state, human, origin)
            return human not in cards, distance(state, origin, at) + distance(state, at, place)

        if not (human := min(humans(state), key=detour, default=None)):
            raise Lacking("1D1a", "You have no crew or human colonist in play")
        return (*cards, human)

    def _attend(self, outline: Outline, place: str) -> list[Outline]:
        """The human travels with the card, or apart from it."""
        *cards, human = self._attendance(outline.state, place)
        together: list[Step] = [lambda each: carry(each, (*cards, human), place)]
        apart: list[Step] = [partial(carry, cards=c, place=place) for c in (cards, [human])]
        return any_of([together, apart], partial(in_turn, outline))

    def _attempt(self, outline: Outline) -> list[Outline]:
        state = outline.state
        held = next(h for h in futures_open_to(state, self._me) if h.key == self._held.key)
        if not absence(state, self._me, held):
            return self._epic_hazard(outline)
        asked = (need.judge(state, self._me).spaces for need in self._future.needs if need.attended)
        cards = self._attendance(state, LEO)
        places = next(asked, None) or dict.fromkeys(source(state, c, LEO) for c in cards)
        return any_of(
            places,
            lambda at: in_turn(outline, [partial(self._attend, place=at), self._epic_hazard]),
        )

    def _epic_hazard(self, outline: Outline) -> list[Outline]:
        state, thruster = outline.state, None
        if any(isinstance(need, CometMover) for need in self._future.needs):
            thruster = next((each.thruster for each in comet_thrusters(state, self._me)), None)
        place = source(state, self._held.card, LEO)
        words = f"face the epic hazard at {state.place(place)}"
        earned = outline.do(words, place, "future", None, key=self._held.key, thruster=thruster)
        home = bernals.home(earned.state, self._me)
        if home and hooks(state).at_war(earned.state) and "war" in rewards(earned.state, self._me):
            return [promoting.unanchor(earned, home)]  # as an Independent must (Gl. War)
        return [earned]

    # Each kind of need.

    def _met(self, need: needs.Need, outline: Outline) -> list[Outline]:
        if need.judge(with_aqua(outline.state, AMPLE_AQUA), self._me).met and (
            not isinstance(need, needs.Present) or self._is_aboard(need, outline.state)
        ):
            return [outline]
        ways: dict[type, Callable[[Any, Outline], list[Outline]]] = {
            needs.Pieces: self._pieces,
            needs.Lab: self._lab,
            needs.PromotedBernal: self._lab,
            needs.Hydration: self._hydration,
            needs.Dirtside: self._dirtside,
            needs.Colonists: self._colonists,
            needs.Present: self._present,
            needs.Cables: self._cables,
            CometMover: self._comet,
        }
        if type(need) not in ways:
            raise Lacking(self._future.rule, f"It needs {need.words()}, which no flight can bring")
        return ways[type(need)](need, outline)

    def _is_aboard(self, need: needs.Present, state: State) -> bool:
        """Whether what must be present is in the card's own stack, as a starship's must (1D1b)."""
        holder = state.holder(self._held.card)
        return (
            not need.attended or (holder is not None and need.holds(holder)) or need.industrialized
        )

    def _pieces(self, need: needs.Pieces, outline: Outline) -> list[Outline]:
        """One more piece, and then the rest."""
        state = outline.state
        sites = need.judge(state, self._me).serving

        def on(site: str) -> list[Outline]:
            along = self._attendance(state, site) if need.attended else ()
            return _PIECES[need.piece](outline, site, along)

        def rest(each: Outline) -> list[Outline]:
            if len(need.held(each.state, self._me)) <= len(need.held(state, self._me)):
                raise Lacking("1B6c", "Your freighter is a factory on only one site at a time")
            return self._met(need, each)

        return any_of(on_any_site(outline, sites, on, f"a {need.piece}"), rest)

    def _lab(self, need: needs.Need, outline: Outline) -> list[Outline]:
        sites = need.where and need.where.spaces(outline.state)
        return promoting.with_a_bernal(outline, lambda card: promoting.lab(outline, card, sites))

    def _anchored_over(self, outline: Outline, space: str, sites: list[str]) -> list[Outline]:
        """Have a Bernal anchored at a space, with factories on these sites."""
        bare = (site for site in sites if not outline.state.site(site).factory)
        steps: list[Step] = [partial(building.factory, site=site) for site in bare]

        def anchor(each: Outline) -> list[Outline]:
            return promoting.with_a_bernal(each, lambda card: promoting.anchored(each, card, space))

        return in_turn(outline, [*steps, anchor])

    def _hydration(self, need: needs.Hydration, outline: Outline) -> list[Outline]:
        state, board = outline.state, outline.state.board
        choices, measure = {}, building.effort(outline)
        for space in need.judge(state, self._me).serving:
            below = bernals.sites_below(board, space)
            built = [site for site in below if state.site(site).factory]
            sites = open_sites(state, (site for site in below if site not in built))
            sites.sort(key=lambda site: (-board[site].hydration, measure(site)))
            for count in range(len(sites) + 1):
                if sum(board[site].hydration for site in (*built, *sites[:count])) >= need.least:
                    choices[space] = sites[:count]
                    break

        def effort(space: str) -> float:
            return sum(measure(site) for site in choices[space])

        lack = Lacking("2B5", "Too many of the sites that would serve are busted or taken")
        return any_of(
            choices, lambda at: self._anchored_over(outline, at, choices[at]), lack, effort
        )

    def _dirtside(self, need: needs.Dirtside, outline: Outline) -> list[Outline]:
        def over(site: str) -> list[Outline]:
            spaces = promoting.anchorages(outline.state, [site])
            lack = Lacking("2A5a", f"No Bernal can anchor beside {outline.state.place(site)}")
            return any_of(spaces, lambda at: self._anchored_over(outline, at, [site]), lack)

        return on_any_site(outline, need.where.spaces(outline.state), over, "a dirtside")

    def _colonists(self, need: needs.Colonists, outline: Outline) -> list[Outline]:
        def bring(cards: Cards, each: Outline) -> list[Outline]:
            places = need.at.judge(each.state, self._me).spaces
            lack = Lacking(self._future.rule, f"You would no longer have {need.at.words()}")
            return any_of(places, lambda place: carry(each, cards, place), lack)

        def with_these(cards: Cards) -> list[Outline]:
            steps: list[Step] = [
                partial(self._met, need.at),
                *self._promotions(cards),
                partial(bring, cards),
            ]
            return in_turn(self._keeping(outline, cards), steps)

        return self._with_two_colonists(outline, with_these, human=need.human)

    def _with_two_colonists(
        self, outline: Outline, way: Callable[[Cards], list[Outline]], *, human: bool = False
    ) -> list[Outline]:
        state = outline.state
        own = owned_cards(state, self._me, COLONIST)
        own = [card for card in own if state.rules.is_human(state, card) or not human]
        own.sort(key=lambda card: card.side != "purple")
        cause = f"You have {len(own)} of the 2 colonists"
        mend = "Anchoring or promoting a Bernal brings another."
        return any_of(combinations(own, 2), way, Lacking("2Ca", cause, mend))

    def _keeping(self, outline: Outline, cards: Cards) -> Outline:
        return replace(outline, kept=outline.kept.union(map(patent, cards)))

    def _promotions(self, cards: Cards) -> list[Step]:
        """Promote each card, taking along those that the same colony would promote."""
        steps: list[Step] = [partial(promoting.producible, card=card) for card in cards]
        for index, card in enumerate(cards):
            alike = (c for c in cards[index + 1 :] if c.promotion == card.promotion)
            along = tuple(other for other in alike if other.side != "purple")
            steps.append(partial(promoting.promoted, card=card, along=along))
        return steps

    def _present(self, need: needs.Present, outline: Outline) -> list[Outline]:
        state = outline.state
        origin = source(state, current(state, self._held.card), LEO)
        places = sorted(need.where.spaces(state), key=partial(distance, state, origin))

        def at(place: str) -> list[Outline]:
            if need.holds in (needs.ten_isotope_tanks, needs.ten_isotope_fuel):
                return self._with_isotope(need, outline, place)
            if need.holds is needs.starship_complement:
                return self._with_two_colonists(outline, partial(self._starship, outline, place))
            return (
                self._attend(outline, place)
                if need.attended
                else carry(outline, [self._held.card], place)
            )

        if need.industrialized:
            return on_any_site(outline, places, at, "a factory")
        return any_of(places, at, Lacking(self._future.rule, f"The map lacks {need.where.words}"))

    def _starship(self, outline: Outline, place: str, colonists: Cards) -> list[Outline]:
        freighters = owned_cards(outline.state, self._me, cubes.FREIGHTER)
        if not freighters:
            raise Lacking("1B6", "You have no freighter, which promoted is a mobile factory")
        cards = (*colonists, freighters[0])

        def leave(each: Outline) -> list[Outline]:
            *own, human = self._attendance(each.state, place)
            crewed = any(each.state.rules.is_human(each.state, card) for card in colonists)
            return carry(each, (*own, *cards, *([] if crewed else [human])), place)

        return in_turn(self._keeping(outline, cards), [*self._promotions(cards), leave])

    def _with_isotope(self, need: needs.Present, outline: Outline, place: str) -> list[Outline]:
        """The rocket makes the isotope as fuel, at a factory of its thruster's type (1D1c)."""
        state, spectral = outline.state, self._held.card.spectral

        def leave(each: Outline) -> list[Outline]:
            return carry(each, self._attendance(each.state, place), place, ISOTOPE_TANKS)

        def drain(each: Outline) -> list[Outline]:
            words = f"turn {ISOTOPE_TANKS} tanks of isotope into cargo"
            return [each.do(words, place, "drain", None, tanks=ISOTOPE_TANKS)]

        def by_way_of(site: str | None) -> list[Outline]:
            first: list[Step] = [partial(building.factory, site=place)] * need.industrialized
            if site:
                first.append(
                    lambda each: building.factory(each, site, self._attendance(each.state, site))
                )
                first.append(lambda each: carry(each, self._attendance(each.state, site), site))
            return in_turn(outline, [*first, leave, *([drain] if need.industrialized else [])])

        rocket = stack_of(state, ROCKET)
        if rocket.card(self._held.card) and rocket.isotope >= ISOTOPE_TANKS:
            built: list[Step] = [partial(building.factory, site=place)] * need.industrialized
            return in_turn(outline, [*built, partial(self._attend, place=place)])
        if isotope_tanks(rocket) >= ISOTOPE_TANKS:
            with suppress(Lacking):
                return by_way_of(None)
        sites = (site.id for site in state.board.sites if site.spectral == spectral)
        return on_any_site(outline, sites, by_way_of, f"making type {spectral} isotope")

    def _cables(self, need: needs.Cables, outline: Outline) -> list[Outline]:
        """One more elevator or factory on one, and then the rest."""
        state = outline.state
        built, measure = elevators.standing(state), building.effort(outline)
        steps: list[tuple[float, list[Step]]] = []
        for cable in state.board.elevators:
            sites = open_sites(state, (end for end in cable if end and state.board[end].is_site))
            sites.sort(key=measure)
            build: list[Step] = [partial(building.elevator, cable=cable)]
            for site in sites if need.factories else sites[:1]:
                if need.factories and (cable not in built or not state.site(site).factory):
                    factory = partial(building.factory, site=site)
                    steps.append((measure(site), [factory, *build]))
                elif cable not in built:
                    steps.append((measure(site), build))

        def rest(each: Outline) -> list[Outline]:
            if need.judge(each.state, self._me).progress == need.judge(state, self._me).progress:
                raise Lacking("1B6c", "Your freighter is a factory on only one site at a time")
            return self._met(need, each)

        lack = Lacking("1B9", "Too many of the elevators' sites are busted or taken")
        firsts = any_of(steps, lambda way: in_turn(outline, way[1]), lack, lambda way: way[0])
        return any_of(firsts, rest)

    def _comet(self, need: CometMover, outline: Outline) -> list[Outline]:
        state = outline.state
        strong = [
            card
            for card in available(state)
            if card.triangle and not state.rules.is_human(state, card)
            if card.triangle.thrust + 2 + card.triangle.afterburn_gain >= THRUST  # at best (H3)
        ]
        strong.sort(key=lambda card: -card.triangle.thrust if card.triangle else 0)

        def check(each: Outline) -> list[Outline]:
            if not need.judge(each.state, self._me).met:
                raise Lacking(
                    self._future.rule, f"No thruster of yours has net thrust {THRUST} there"
                )
            return [each]

        def with_thruster(site: str, thruster: Card) -> list[Outline]:
            cards = supported(state, thruster)[0]
            steps: list[Step] = [
                lambda each: building.factory(each, site, cards),
                lambda each: carry(
                    each, supported(each.state, current(each.state, thruster))[0], site
                ),
                check,
            ]
            return in_turn(outline, steps)

        lack = Lacking(self._future.rule, f"No thruster of yours could have net thrust {THRUST}")
        return on_any_site(
            outline,
            COMET.spaces(state),
            lambda site: any_of(strong[:2], partial(with_thruster, site), lack),
            "a factory",
        )
