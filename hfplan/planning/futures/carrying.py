"""Steps that bring cards together at a place, with whichever spacecraft can do it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from hfplan.engine.cards import patent
from hfplan.engine.core.presence import working
from hfplan.engine.modules._shared.bernals import BERNAL
from hfplan.engine.modules._shared.hooks import owned_cards
from hfplan.engine.modules.module_1.cubes import FREIGHTER
from hfplan.engine.modules.module_1.isotope import GW_THRUSTER
from hfplan.engine.state import LEO, OUTPOST, ROCKET, Stack, State
from hfplan.engine.words import StackName
from hfplan.files.names import listed
from hfplan.planning.futures.cards import Cards, available, current, source, sources, supported
from hfplan.planning.futures.flights import distance, drives, fly, has_fuel_at
from hfplan.planning.futures.outline import Lacking, Outline, Step, any_of, in_turn
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.replay import stack_of
from hfplan.ship.card import Card

_MOST_NEW_ROCKETS = 2
_LONG_FLIGHT = 10  # burns


def carry(
    outline: Outline, cards: Sequence[Card], place: str, isotope: int = 0, *, refits: bool = True
) -> list[Outline]:
    """Have these cards in one stack at a place. With `isotope`, that is a rocket so fuelled.

    If it `refits`, the rocket may first fetch the player's GW thruster for a long flight.
    """
    state = outline.state
    cards = tuple({patent(card): current(state, card) for card in cards}.values())
    if not isotope and all(place in sources(state, card) for card in cards):
        for name in _stores(state, cards, place):
            with suppress(Lacking):
                return [load(outline, cards, name, place)]
    # The rocket as it is comes first, since what it lacks is the most telling.
    rockets, own = (
        list(_rockets(outline, place)),
        [c for c in cards if _is_craft(c) and not isotope],
    )
    ways: list[Step] = [*rockets[:1], *(partial(_own_way, card) for card in own), *rockets[1:]]
    if refits and distance(state, source(state, cards[0], place), place) > _LONG_FLIGHT:
        ways[:0] = _refits(outline)

    def ferry(ready: Outline) -> list[Outline]:
        assert ready.craft
        return _fetch(ready, ready.craft, cards, place, isotope)

    lack = Lacking("H2", f"You have no rocket to take {_names(cards)} to {state.place(place)}")
    return any_of(ways, lambda way: in_turn(outline, [way, ferry]), lack)


def load(outline: Outline, cards: Cards, name: str, place: str) -> Outline:
    """Transfer, boost or produce cards into the stack of this name, which is at their place."""
    state = outline.state
    lifted = tuple(card for card in cards if not state.holder(card) and card.side == "white")
    if lifted:
        words = f"boost {_names(lifted)}"
        goal = Goal(words, "boost", cards=lifted) if place == LEO else None
        into = name if place == LEO else state.bank(state.active).name  # the Home Bernal (2B3e)
        outline = outline.do(words, place, "boost", goal, cards=lifted, target=StackName(into))
        name = _holder(outline, lifted[0]).name if place == LEO else name
    for card in cards:
        holder, target = outline.state.holder(card), StackName(name)
        if not holder:
            words = f"produce {card.name} at {state.place(place)}"
            goal = Goal(words, "produce", (place,), (card,))
            values = {"cards": (card,), "site": place, "target": target}
            outline = outline.do(words, place, "produce", goal, **values)
        elif holder.name != name:
            items = tuple(filter(holder.card, cards))
            goal = Goal(f"collect {_names(items)}", "collect", cards=items)
            words = (
                f"put {_names(items)} in the {name}" if name in (FREIGHTER, BERNAL) else goal.text
            )
            values = {"items": items, "source": StackName(holder.name), "target": target}
            outline = outline.do(words, place, "transfer", goal, **values)
        name = _holder(outline, card).name
    return outline


def _names(cards: Sequence[Card]) -> str:
    return listed(card.name for card in cards)


def _holder(outline: Outline, card: Card) -> Stack:
    holder = outline.state.holder(card)
    assert holder
    return holder


def _is_craft(card: Card) -> bool:
    return card.deck in (FREIGHTER, BERNAL)


def _stores(state: State, cards: Cards, place: str) -> list[str]:
    """The stacks in which cards that are all at one place might be put together."""
    holders = (holder.name for card in cards if (holder := state.holder(card)))
    own = [card.deck for card in cards[:1] if _is_craft(card)]
    there = (stack.name for stack in state.stacks_of(state.active, place))
    return list(dict.fromkeys([*holders, *own, *there, OUTPOST]))


def _fetch(outline: Outline, craft: str, cards: Cards, place: str, isotope: int) -> list[Outline]:
    """Collect the nearest of the cards until all are aboard, and then fly to the place."""
    state, stack = outline.state, stack_of(outline.state, craft)
    wanted = {card: source(state, card, stack.at) for card in cards if not stack.card(card)}
    if not wanted:
        return fly(outline, craft, place, isotope)

    def detour(at: str) -> tuple[bool, bool, float]:
        return at != stack.at, at == place, distance(state, stack.at, at)

    stop = min(wanted.values(), key=detour)
    there = tuple(card for card in wanted if wanted[card] == stop)
    return in_turn(
        outline,
        [
            lambda each: fly(each, craft, stop),
            lambda each: [load(each, there, craft, stop)],
            lambda each: _fetch(each, craft, cards, place, isotope),
        ],
    )


def _turned_to(outline: Outline, craft: str) -> Outline:
    return outline if outline.craft == craft else replace(outline, craft=craft, fuel=None)


def _own_way(card: Card, outline: Outline) -> list[Outline]:
    """Make a freighter or a Bernal a spacecraft of its own."""
    state, holder = outline.state, outline.state.holder(card)
    if not (holder and holder.role == card.deck):
        place = source(state, card, LEO)
        outline = load(replace(outline, craft=None), (card,), card.deck, place)
    return [_turned_to(outline, _holder(outline, card).name)]


def _rockets(outline: Outline, near: str) -> Iterator[Step]:
    """The rocket as it is, and the best that could be put together without a flight."""
    state, rocket = outline.state, stack_of(outline.state, ROCKET)
    if rocket.cards:
        yield lambda each: [_turned_to(each, ROCKET)]
        with suppress(Lacking):
            if drives(state, rocket) and outline.craft == ROCKET and outline.fuel:
                return  # it is under way, and is not worth breaking up
    kits = [
        (cards, place)
        for thruster in available(state)
        if thruster.triangle and not _is_craft(thruster)
        for cards, place in _kits(state, thruster, near)[:1]
        if not all(map(rocket.card, cards))
    ]
    kits.sort(key=lambda kit: _appetite(kit[0][0]))
    yield from (partial(_new_rocket, *kit) for kit in kits[:_MOST_NEW_ROCKETS])


def _refits(outline: Outline) -> Iterator[Step]:
    """Bring the GW thruster and its supports together in the rocket, where its isotope is made."""
    state, rocket = outline.state, stack_of(outline.state, ROCKET)
    for thruster in owned_cards(state, state.active, GW_THRUSTER):
        factories = state.owned(state.active, "factory")
        sites = [site for site in factories if has_fuel_at(state, rocket, site, "isotope")]
        if sites and thruster not in working(state, rocket):
            yield partial(_refit, thruster, min(sites, key=partial(distance, state, rocket.at)))


def _refit(thruster: Card, site: str, outline: Outline) -> list[Outline]:
    def with_these(cards: Cards) -> list[Outline]:
        arrivals = carry(outline, cards, site, refits=False)
        return any_of(arrivals, partial(_new_rocket, cards, site))

    return any_of(supported(outline.state, thruster)[:2], with_these)[:1]


def _appetite(thruster: Card) -> float:
    """Less is better: the fuel for a burn, against the thrust."""
    assert thruster.triangle
    return (1 + float(thruster.triangle.consumption)) ** 2 / (1 + thruster.triangle.thrust)


def _kits(state: State, thruster: Card, near: str) -> list[tuple[Cards, str]]:
    """Each choice of a thruster's supports that can all be had where it can, with that place."""
    try:
        choices = supported(state, thruster)
    except Lacking:
        return []
    bank = state.bank(state.active).at  # where fuel can be bought
    places = sorted(
        sources(state, thruster), key=lambda at: (at != bank, distance(state, near, at))
    )
    return [
        (cards, place)
        for cards in choices
        for place in places
        if all(place in sources(state, card) for card in cards)
    ]


def _new_rocket(cards: Cards, place: str, outline: Outline) -> list[Outline]:
    """A rocket that is somewhere else becomes an outpost first (G1e)."""
    rocket = stack_of(outline.state, ROCKET)
    if rocket.at != place or outline.craft != ROCKET:
        outline = replace(outline, craft=None)
    if not rocket.is_empty and rocket.at != place:
        roles = {"stack": StackName(ROCKET), "role": StackName(OUTPOST)}
        outline = outline.do("make the rocket an outpost", rocket.at, "swap", None, **roles)
    return [_turned_to(load(outline, cards, ROCKET, place), ROCKET)]
