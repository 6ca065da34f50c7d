"""Steps that promote a card, and that anchor a Bernal."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial

from hfplan.engine import isru
from hfplan.engine.cards import patent
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import owned_cards
from hfplan.engine.modules._shared.promotion import colony_words, suits
from hfplan.engine.modules.module_2.anchoring import TOO_DIM
from hfplan.engine.modules.module_2.colonists import colonists, vacancies
from hfplan.engine.state import LEO, Stack, State
from hfplan.planning.futures.building import colony, effort, factory, on_any_site, open_sites
from hfplan.planning.futures.cards import Cards, current, grounds, source, sources, supported
from hfplan.planning.futures.carrying import carry
from hfplan.planning.futures.flights import distance
from hfplan.planning.futures.outline import Lacking, Outline, Step, any_of, in_turn
from hfplan.planning.plans.goal import Goal
from hfplan.ship.card import Card

_UNANCHORING_YEARS = 4  # added to an estimate, for the dirtsides and colonists that are lost


def producible(outline: Outline, card: Card) -> list[Outline]:
    """Have a factory that can produce this card, if it is still in the hand."""
    state = outline.state
    if sources(state, card):
        return [outline]
    sites = (site.id for site in state.board.sites if card.spectral in ("any", site.spectral))
    return on_any_site(outline, sites, partial(factory, outline), f"producing {card.name}")


def promoted(outline: Outline, card: Card, along: Cards = ()) -> list[Outline]:
    """Have a card purple side up, at a colony or a lab. The cards `along` go with it."""
    state, card = outline.state, current(outline.state, card)
    if card.side == "purple":
        return [outline]
    labs = [stack.at for stack in bernals.anchored(state, state.active) if bernals.is_lab(stack)]
    sites = [site.id for site in state.board.sites if suits(card, site)]
    ready = [*labs, *(site for site in sites if state.site(site).colony == state.active)]
    cards = (card, *along)

    def at(place: str) -> list[Outline]:
        found: list[Step] = [] if place in ready else [lambda each: colony(each, place, cards)]
        bring = partial(carry, cards=cards, place=place)
        return in_turn(outline, [*found, bring, partial(_promote, card, place)])

    if ready:
        return any_of(ready, at, effort=partial(distance, state, source(state, card, LEO)))
    return on_any_site(outline, sites, at, f"{colony_words(card)}, to promote {card.name}")


def _promote(card: Card, place: str, outline: Outline) -> list[Outline]:
    words = f"promote {card.name} at {outline.state.place(place)}"
    return [outline.do(words, place, "promote", Goal(words, "promote", cards=(card,)), card=card)]


def anchorages(state: State, sites: Iterable[str]) -> list[str]:
    """The spaces at which a Bernal could have one of these sites as a dirtside."""
    board = state.board
    return list(
        dict.fromkeys(
            space
            for site in sites
            for space in sorted(isru.adjacent(board, site))
            if bernals.is_anchorage(board[space]) and site in bernals.sites_below(board, space)
        )
    )


def with_a_bernal(outline: Outline, way: Callable[[Card], list[Outline]]) -> list[Outline]:
    """The best outlines with either of the player's Bernals."""
    cards = owned_cards(outline.state, outline.state.active, bernals.BERNAL)
    return any_of(cards, way, Lacking("2A5", "You have no Bernal"))


def anchored(outline: Outline, card: Card, space: str) -> list[Outline]:
    """Have a Bernal anchored at a space, which must have a dirtside by now."""
    state, card = outline.state, current(outline.state, card)
    holder = state.holder(card)
    if holder and bernals.ANCHORED in holder.marks and bernals.bernal_card(holder) == card:
        if holder.at == space:
            return [outline]
        outline = unanchor(outline, holder)
        for _, each in colonists(state, state.active):
            if patent(each) in outline.kept and not outline.state.holder(each):
                raise Lacking("2B6b", f"To unanchor {card.name} would cost you {each.name}")
    dim = state.board[space].zone in TOO_DIM
    words = f"anchor {card.name} at {state.place(space)}"

    def anchor(cards: Cards) -> list[Outline]:
        goal, values = Goal(words, "anchor", cards=cards), {"card": card, "supports": cards[1:]}
        arrivals = carry(outline, cards, space)
        return any_of(arrivals, lambda each: [each.do(words, space, "anchor", goal, **values)])

    kits = supported(outline.state, card, dark=dim, barred=outline.kept)
    return any_of(sorted(kits, key=lambda cards: grounds(state, cards[1:]))[:2], anchor)


def unanchor(outline: Outline, bernal: Stack) -> Outline:
    """Free a Bernal. Of the colonists over the limit, those that are not needed leave (2B6b)."""
    state, me, card = outline.state, outline.state.active, bernals.bernal_card(bernal)
    bare = (site for site in bernals.dirtsides(state, bernal.at) if not state.site(site).colony)
    dome = next((site for site in bare if state.site(site).factory == me), None)
    surplus = -vacancies(state.with_stack(replace(bernal, marks=frozenset())), me)
    everyone = sorted((c for _, c in colonists(state, me)), key=lambda c: patent(c) in outline.kept)
    values = {"card": card, "dome": dome, "retiring": tuple(everyone[: max(surplus, 0)])}
    freed = outline.do(f"unanchor {card}", bernal.at, "unanchor", None, **values)
    return replace(freed, years=freed.years + _UNANCHORING_YEARS)


def lab(outline: Outline, card: Card, sites: Sequence[str] | None) -> list[Outline]:
    """Have a Bernal promoted and anchored, with one of these sites as a dirtside if any are given.

    Where no colony there could promote it, it is promoted somewhere else first.
    """
    state, card = outline.state, current(outline.state, card)
    purple = card.side == "purple"
    fitting = [site.id for site in state.board.sites if purple or suits(card, site)]
    wanted = _usable(outline, fitting if sites is None else sites)
    colonies = wanted if purple else sorted(open_sites(state, fitting), key=effort(outline))

    measure = effort(outline)

    @cache
    def pair(space: str) -> tuple[str, str | None]:
        """The dirtside that is asked for, and the one whose colony would promote the Bernal."""
        below = bernals.sites_below(state.board, space)
        both = [site for site in wanted if site in below and site in colonies]
        dirtside = (both or [site for site in wanted if site in below])[0]
        return dirtside, next((site for site in (*both, *colonies) if site in below), None)

    def difficulty(space: str) -> float:
        holder = state.holder(card)
        away = distance(state, holder.at if holder else LEO, space)
        return away + sum(measure(site) for site in set(pair(space)) if site)

    def at(space: str) -> list[Outline]:
        dirtside, domed = pair(space)
        steps: list[Step] = [] if domed else [lambda each: lab(each, card, None)]
        if domed and not purple and not state.site(domed).colony:
            steps.append(partial(colony, site=domed))
        if not state.site(dirtside).factory:
            steps.append(partial(factory, site=dirtside))
        steps.append(lambda each: anchored(each, card, space))
        if domed and not purple:
            steps.append(partial(_promote, card, space))
        return in_turn(outline, steps)

    spaces = anchorages(state, wanted)
    together = [space for space in spaces if pair(space)[1]]
    lack = Lacking("2B5", f"No site that would serve is left, as a dirtside for {card.name}")
    return any_of(together or sorted(spaces, key=difficulty)[:2], at, lack, difficulty)


def _usable(outline: Outline, sites: Sequence[str]) -> list[str]:
    """Those that are open to the player, and then those with an opponent's factory (2B5)."""
    state = outline.state
    rivals = (site for site in sites if state.site(site).factory not in (None, state.active))
    return [*sorted(open_sites(state, sites), key=effort(outline)), *rivals]
