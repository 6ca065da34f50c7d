"""Steps that meet each kind of need. The engine says what a Future needs, and when it is met."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from hfplan.engine.cards import patent
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import owned_cards
from hfplan.engine.modules.futures import needs
from hfplan.engine.modules.futures.comets import COMET, THRUST, CometMover
from hfplan.engine.modules.futures.stars import OpenFuture
from hfplan.engine.modules.module_1 import cubes, elevators
from hfplan.engine.modules.module_1.isotope import isotope_tanks
from hfplan.engine.modules.module_2.colonists import COLONIST
from hfplan.engine.state import LEO, ROCKET, Stack, State
from hfplan.planning.futures import building, promoting
from hfplan.planning.futures.attending import attend, attendance
from hfplan.planning.futures.building import on_any_site, open_sites
from hfplan.planning.futures.cards import Cards, available, current, source, supported
from hfplan.planning.futures.carrying import carry
from hfplan.planning.futures.flights import distance
from hfplan.planning.futures.outline import (
    AMPLE_AQUA,
    Lacking,
    Outline,
    Step,
    any_of,
    in_turn,
)
from hfplan.planning.plans.replay import stack_of
from hfplan.planning.plans.start import with_aqua
from hfplan.ship.card import Card
from hfplan.ship.strip import MAX_DRY

_PIECES = {"claim": building.claim, "factory": building.factory, "colony": building.colony}


def _isotope_asked(need: needs.Present) -> int:
    """The fewest tanks of isotope that meet a need, or 0 if it is for something else."""
    return next((n for n in range(MAX_DRY) if need.holds(Stack("", ROCKET, LEO, isotope=n))), 0)


class NeedSteps:
    """Each step gives the best outlines that follow from one, or raises `Lacking`."""

    def __init__(self, held: OpenFuture, player: str) -> None:
        self._card, self._future, self._me = held.card, held.future, player

    def met(self, need: needs.Need, outline: Outline) -> list[Outline]:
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
        holder = state.holder(self._card)
        return (
            not need.attended or (holder is not None and need.holds(holder)) or need.industrialized
        )

    def _pieces(self, need: needs.Pieces, outline: Outline) -> list[Outline]:
        """One more piece, and then the rest."""
        state = outline.state
        sites = need.judge(state, self._me).serving

        def on(site: str) -> list[Outline]:
            along = attendance(state, self._card, site) if need.attended else ()
            return _PIECES[need.piece](outline, site, along)

        def rest(each: Outline) -> list[Outline]:
            if len(need.held(each.state, self._me)) <= len(need.held(state, self._me)):
                raise Lacking("1B6c", "Your freighter is a factory on only one site at a time")
            return self.met(need, each)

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
                partial(self.met, need.at),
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
        origin = source(state, current(state, self._card), LEO)
        places = sorted(need.where.spaces(state), key=partial(distance, state, origin))

        def at(place: str) -> list[Outline]:
            if tanks := _isotope_asked(need):
                return self._with_isotope(need, outline, place, tanks)
            if need.holds is needs.starship_complement:
                return self._with_two_colonists(outline, partial(self._starship, outline, place))
            return (
                attend(outline, self._card, place)
                if need.attended
                else carry(outline, [self._card], place)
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
            *own, human = attendance(each.state, self._card, place)
            crewed = any(each.state.rules.is_human(each.state, card) for card in colonists)
            return carry(each, (*own, *cards, *([] if crewed else [human])), place)

        return in_turn(self._keeping(outline, cards), [*self._promotions(cards), leave])

    def _with_isotope(
        self, need: needs.Present, outline: Outline, place: str, tanks: int
    ) -> list[Outline]:
        """The rocket makes the isotope as fuel, at a factory of its thruster's type (1D1c)."""
        state, spectral = outline.state, self._card.spectral

        def leave(each: Outline) -> list[Outline]:
            return carry(each, attendance(each.state, self._card, place), place, tanks)

        def drain(each: Outline) -> list[Outline]:
            words = f"turn {tanks} tanks of isotope into cargo"
            return [each.do(words, place, "drain", None, tanks=tanks)]

        def by_way_of(site: str | None) -> list[Outline]:
            first: list[Step] = [partial(building.factory, site=place)] * need.industrialized
            if site:
                first.append(
                    lambda each: building.factory(
                        each, site, attendance(each.state, self._card, site)
                    )
                )
                first.append(
                    lambda each: carry(each, attendance(each.state, self._card, site), site)
                )
            return in_turn(outline, [*first, leave, *([drain] if need.industrialized else [])])

        rocket = stack_of(state, ROCKET)
        if rocket.card(self._card) and rocket.isotope >= tanks:
            built: list[Step] = [partial(building.factory, site=place)] * need.industrialized
            return in_turn(outline, [*built, partial(attend, card=self._card, place=place)])
        if isotope_tanks(rocket) >= tanks:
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
            return self.met(need, each)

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
