"""Steps that put a claim, a factory, a colony or an elevator on the map."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import product
from math import inf

from hfplan.engine import isru
from hfplan.engine.cards import patent
from hfplan.engine.core.claims import free_disks
from hfplan.engine.modules._shared.hooks import owned_cards
from hfplan.engine.modules.module_1 import cubes
from hfplan.engine.modules.module_1.elevators import Cable, standing
from hfplan.engine.state import ROCKET, State
from hfplan.planning.advice.stacks import is_stack
from hfplan.planning.futures.cards import (
    Cards,
    available,
    grounds,
    handiest,
    humans,
    source,
    supported,
)
from hfplan.planning.futures.carrying import carry, load
from hfplan.planning.futures.flights import LARGEST_ASSISTED, distance
from hfplan.planning.futures.outline import Lacking, Outline, Step, any_of, in_turn
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.replay import stack_of
from hfplan.rulebook.zones import DARK_ZONE
from hfplan.ship.card import Card

_MOST_HALVES = 6  # choices for each of the robonaut, the refinery and the prospector
_MOST_KITS = 2  # choices of cards that are tried for one site
_BURNS_A_SIZE = 4  # for a site that only a strong thruster can leave
_TOO_DRY = 10  # times the effort, for a site that only an ability could prospect
_BURNS_A_PIECE = 10  # how much further it is worth going, to find a piece in place


def open_sites(state: State, sites: Iterable[str]) -> list[str]:
    """Those that are neither busted nor claimed by an opponent.

    A sungrazer is left out if there are others, since all on it burns up as yellow ends.
    """
    pieces = {site: state.site(site) for site in sites}
    found = [s for s, on in pieces.items() if not on.busted and on.claim in (None, state.active)]
    return [site for site in found if "sungrazer" not in state.board[site].tags] or found


def on_any_site(
    outline: Outline, sites: Iterable[str], way: Callable[[str], list[Outline]], what: str
) -> list[Outline]:
    """Try those of the sites that are open, the handiest first. `what` describes them."""
    lack = Lacking("I6", f"No site is left for {what}: all are busted or taken")
    return any_of(open_sites(outline.state, sites), way, lack, effort(outline))


def effort(outline: Outline) -> Callable[[str], float]:
    """A rough measure, in burns, of what it takes to develop each site."""
    state, origin = outline.state, stack_of(outline.state, ROCKET).at
    best_isru = min((card.isru for card in available(state) if card.isru is not None), default=inf)

    @cache
    def measure(site: str) -> float:
        pieces, space = state.site(site), state.board[site]
        missing = sum(not piece for piece in (pieces.claim, pieces.factory, pieces.colony))
        burns = distance(state, origin, site) + _BURNS_A_PIECE * missing
        burns += _BURNS_A_SIZE * space.size if space.size > LARGEST_ASSISTED else 0
        if pieces.claim:
            return burns
        return (
            burns
            / float(isru.prospect_odds(space))
            * (_TOO_DRY if best_isru > space.hydration else 1)
        )

    return measure


def claim(outline: Outline, site: str, along: Cards = ()) -> list[Outline]:
    """Have a claim on a site. If that takes a flight, the cards `along` go too."""
    state = outline.state
    if state.site(site).claim == state.active:
        return [outline]
    kits = _prospecting_kits(state, site)
    kits = [kit for kit in kits if set(kit) <= set(along)][:1] or kits[:_MOST_KITS]
    return any_of(kits, lambda kit: _after_carrying(outline, (*kit, *along), site, _prospect))


def factory(outline: Outline, site: str, along: Cards = ()) -> list[Outline]:
    """Have a factory on a site, built there or landed there (1B6c)."""
    state = outline.state
    if state.site(site).factory == state.active:
        return [outline]
    ways = [_build_factory]
    if cubes.promoted_freighter(state, state.active):
        ways.append(_land_factory)
    return any_of(ways, lambda way: way(outline, site, along))


def colony(outline: Outline, site: str, along: Cards = ()) -> list[Outline]:
    state = outline.state
    if state.site(site).colony == state.active:
        return [outline]
    settlers = [card for card in humans(state) if patent(card) not in outline.kept]
    settlers.sort(
        key=lambda card: (distance(state, source(state, card, site), site), card.deck != "crew")
    )

    def settle(settler: Card) -> list[Outline]:
        def colonize(each: Outline, site: str) -> Outline:
            words = f"colonize {state.place(site)} with {settler.name}"
            goal = Goal(words, "colonize", cards=(settler,))
            return each.do(words, site, "colonize", goal, site=site, settler=settler)

        return in_turn(
            outline,
            [
                lambda each: factory(each, site, (settler, *along)),
                lambda each: _after_carrying(each, (settler, *along), site, colonize),
            ],
        )

    lack = Lacking("G3", f"You have no human to spare for a colony on {state.place(site)}")
    return any_of(settlers[:_MOST_KITS], settle, lack)


def elevator(outline: Outline, cable: Cable) -> list[Outline]:
    """Build an elevator, from a factory at one end and the freighter or a factory at the other."""
    state, (foot, head) = outline.state, cable
    if cable in standing(state):
        return [outline]
    if head is None:
        raise Lacking("1B9e", "Earth's elevator comes of anchoring the GEO Elevator Bernal")
    words = f"build the elevator from {state.place(foot)} to {state.place(head)}"

    def build(each: Outline) -> list[Outline]:
        return [each.do(words, foot, "elevator", None, end=foot)]

    ways: list[list[Step]] = [[build]]
    for base, other in ((foot, head), (head, foot)):
        if state.board[base].is_site:
            first: list[Step] = [] if state.site(base).factory else [partial(factory, site=base)]
            ways.append([*first, partial(_send_freighter, place=other), build])
    if state.board[head].is_site:
        ways.append([partial(factory, site=foot), partial(factory, site=head), build])
    with suppress(Lacking):
        return in_turn(outline, ways[0])
    return any_of(ways[1:], partial(in_turn, outline))


def _after_carrying(
    outline: Outline, cards: Cards, site: str, act: Callable[[Outline, str], Outline]
) -> list[Outline]:
    return any_of(carry(outline, cards, site), lambda each: [act(each, site)])


def _send_freighter(outline: Outline, place: str) -> list[Outline]:
    """Have the big cube at a place, as a stack of its own."""
    state = outline.state
    cards = tuple(owned_cards(state, state.active, cubes.FREIGHTER))
    if not cards:
        raise Lacking("1B9", f"You have no freighter to send to {state.place(place)}")
    return _after_carrying(
        outline, cards, place, lambda each, at: load(each, cards, cubes.FREIGHTER, at)
    )


def _prospectors(state: State, site: str) -> list[Card]:
    space, abilities = state.board[site], state.rules.abilities(state, state.active)
    return [
        card
        for card in available(state)
        if card.isru is not None
        if isru.isru_rating(card, space, (*abilities, *card.abilities))
        <= isru.hydration(space, (*abilities, *card.abilities))
    ]


def _prospecting_kits(state: State, site: str) -> list[Cards]:
    hydration, dark = state.board[site].hydration, state.board[site].zone == DARK_ZONE
    cause = f"You have no card of ISRU {hydration} or less, to prospect {state.place(site)}"
    kits = _with_supports(_prospectors(state, site), partial(supported, state, dark=dark))
    if not kits:
        raise Lacking("I6", cause)
    return handiest(state, kits)


def _with_supports(cards: Iterable[Card], supports: Callable[[Card], list[Cards]]) -> list[Cards]:
    """Each card with each choice of supports. If none has any, it raises the first one's lack."""
    kits, lacks = list[Cards](), []
    for card in cards:
        try:
            kits += supports(card)
        except Lacking as lack:
            lacks.append(lack)
    if lacks and not kits:
        raise lacks[0]
    return kits


def _prospect(outline: Outline, site: str) -> Outline:
    state = outline.state
    if state.site(site).claim == state.active:
        return outline
    if not free_disks(state, state.active):
        raise Lacking("I6", "All your claim disks are in use", "Abandon a claim.")
    words = f"prospect {state.place(site)}"
    return outline.do(words, site, "prospect", Goal(words, "prospect"), sites=(site,))


def _factory_kits(outline: Outline, site: str) -> Iterator[tuple[Cards, Cards]]:
    """The cards that a factory uses up, and all that must go: a prospector too, if need be."""
    state, dark = outline.state, outline.state.board[site].zone == DARK_ZONE
    uncooled = partial(supported, state, dark=dark, cooled=False, barred=outline.kept)
    halves = []
    for deck in ("robonaut", "refinery"):
        halves.append(_with_supports((c for c in available(state) if c.deck == deck), uncooled))
        if not halves[-1]:
            raise Lacking("I7", f"You have no {deck}, to build a factory on {state.place(site)}")
    prospectors = [()] if state.site(site).claim else _prospecting_kits(state, site)
    spent_from = {}
    for robonaut, refinery, prospector in product(
        *(handiest(state, each)[:_MOST_HALVES] for each in (*halves, prospectors))
    ):
        spent = tuple(dict.fromkeys((*robonaut, *refinery)))
        if is_stack(cards := tuple(dict.fromkeys((*spent, *prospector)))):
            spent_from[cards] = spent
    kits = sorted(handiest(state, spent_from), key=lambda each: grounds(state, spent_from[each]))
    return ((spent_from[cards], cards) for cards in kits[:_MOST_KITS])


def _build_factory(outline: Outline, site: str, along: Cards) -> list[Outline]:
    if outline.state.rules.free_cubes(outline.state, outline.state.active) < 1:
        raise Lacking(
            "I7f", "All your cubes are in use", "Abandon a factory, or recall a delegate."
        )
    words = f"industrialize {outline.state.place(site)}"

    def build(kit: tuple[Cards, Cards]) -> list[Outline]:
        spent, cards = kit

        def industrialize(each: Outline, site: str) -> Outline:
            goal = Goal(words, "industrialize", (site,), spent)
            return _prospect(each, site).do(words, site, goal.verb, goal, site=site, cards=spent)

        return _after_carrying(outline, (*cards, *along), site, industrialize)

    lack = Lacking("I7", "Your robonaut and refinery need both faces of one support")
    return any_of(_factory_kits(outline, site), build, lack)


def _land_factory(outline: Outline, site: str, along: Cards) -> list[Outline]:
    """The promoted freighter is a factory on its owner's claim."""
    return in_turn(
        outline, [lambda each: claim(each, site, along), partial(_send_freighter, place=site)]
    )
