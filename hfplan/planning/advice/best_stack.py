"""Which stack to build from a hand of cards, for one trip."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from hfplan.engine.cards import patent
from hfplan.engine.state import LEO
from hfplan.files.errors import InputError
from hfplan.planning.advice.stacks import Cards, engines, is_stack, supported, with_both_ends
from hfplan.planning.missions.front import Front, Option, solve_together
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.solver.optimiser import Progress
from hfplan.planning.missions.start import new_mission
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.preference import Preference, ordered, unbeaten
from hfplan.planning.routes.trip import Trip
from hfplan.planning.stack_view import StackView
from hfplan.ship import strip
from hfplan.ship.abilities import PLAYER_WIDE
from hfplan.ship.build import build_ship
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.operational import why_not_operational
from hfplan.ship.supports import is_operational

MAX_HAND = 16
MAX_STACKS = 2000


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]  # a heavy radiator may go light side up instead
    must: tuple[Card, ...] = ()  # these go along as they are, with their supports
    cargo: int = 0
    tanks: int = 0  # aboard already, away from LEO

    def __post_init__(self) -> None:
        if not self.all:
            raise InputError("no cards were given", mend="Name your hand's cards with --card.")
        if len(self.all) > MAX_HAND:
            cause = f"{len(self.all)} cards are more than the limit of {MAX_HAND} in a hand"
            raise InputError(cause, mend="Leave out those that cannot help the ship move.")
        if self.cargo < 0 or self.tanks < 0:
            raise InputError("a mass cannot be negative", mend="Give 0 or more.")
        for card, other in combinations(self.all, 2):
            if patent(card) == patent(other):
                raise InputError(f"the card of {card.name} is given twice", mend="Give it once.")

    @cached_property
    def all(self) -> tuple[Card, ...]:
        taken = set(map(patent, self.must))
        return (*(card for card in self.cards if patent(card) not in taken), *self.must)


class Ranked(NamedTuple):
    """A stack, with those of its plans that no plan of any stack beats, the preferred first."""

    mission: Mission
    options: list[Option]


@dataclass(frozen=True)
class Ranking:
    stacks: list[Ranked]  # the preferred first
    tried: int
    complete: bool
    lacking: tuple[str, ...]  # a sentence for each card that must go and cannot be supported


def rank_stacks(
    hand: Hand,
    trip: Trip,
    goals: tuple[Goal, ...],
    catalogue: Catalogue,
    prefer: Preference = "fuel",
    progress: Progress | None = None,
    view: StackView | None = None,
) -> Ranking:
    """Plan the trip for each stack of the hand. A game's cards in LEO are not boosted again."""
    if hand.tanks and trip.origin == LEO:
        raise InputError("in LEO the tanks are chosen for each stack", mend="Leave out --tanks.")
    crews = (card for card in hand.all if card.deck == "crew" and trip.situation.crew_privilege)
    privileges = (each for crew in crews for each in crew.abilities if each.effect in PLAYER_WIDE)
    abilities = tuple(dict.fromkeys((*trip.situation.abilities, *privileges)))
    situation = replace(trip.situation, abilities=abilities)
    missions = []
    for cards in stacks(hand):
        ship = build_ship(cards, cargo=hand.cargo, craft="rocket", strip=situation.strip)
        ship = replace(ship, wet=min(ship.with_tanks(hand.tanks).wet, strip.Mass(strip.MAX_WET)))
        flown = replace(trip, ship=ship, situation=situation)
        missions.append(new_mission(flown, catalogue, goals, view=view, boost=trip.origin == LEO))
    tried = solve_together(missions, progress)
    complete = all(each.complete for each in tried)
    return Ranking(_ranked(tried, prefer), len(tried), complete, tuple(_lacking(hand)))


def _ranked(tried: Sequence[Front], prefer: Preference) -> list[Ranked]:
    plans = [(option, number) for number, each in enumerate(tried) for option in each.options]
    front = unbeaten(plans, lambda plan: plan[0].figures.costs)
    ranked: dict[int, Ranked] = {}
    for option, number in ordered(front, prefer, lambda plan: plan[0].figures):
        ranked.setdefault(number, Ranked(tried[number].mission, [])).options.append(option)
    return list(ranked.values())


def stacks(hand: Hand) -> list[tuple[Card, ...]]:
    """Those in which every card that need not go along has work to do. The lightest come first.

    A card that must go takes its supports, if the hand has them.
    """
    pool = _pool(hand)
    bernals = (supported(card, pool) for card in pool if card.deck == "bernal")
    payload = [_working(card, pool) or {frozenset()} for card in hand.must]
    found: set[Cards] = set()
    for parts in product(set(engines(pool)).union(*bernals), *payload):
        cards = frozenset(hand.must).union(*parts)
        if is_stack(cards) and sum(card.mass for card in cards) + hand.cargo <= strip.MAX_DRY:
            found.add(cards)
        if len(found) > MAX_STACKS:
            cause = f"these cards make more than {MAX_STACKS} stacks"
            raise InputError(cause, mend="Leave some out, or mark some with --must.")
    place = {patent(card): number for number, card in enumerate(hand.all)}
    in_order = (tuple(sorted(cards, key=lambda card: place[patent(card)])) for cards in found)
    return sorted(in_order, key=lambda s: (sum(c.mass for c in s), len(s), tuple(map(str, s))))


def _pool(hand: Hand) -> list[Card]:
    """The hand, with both ends of each radiator that need not go as it is."""
    return [*with_both_ends(card for card in hand.all if card not in hand.must), *hand.must]


def _cooled(card: Card, pool: Sequence[Card]) -> set[Cards]:
    """The card with each choice of supports. Only a thruster may count on its afterburn (J4d)."""
    choices = supported(card, pool)
    return {c for c in choices if card.deck == "thruster" or is_operational(card, tuple(c))}


def _working(card: Card, pool: Sequence[Card]) -> set[Cards]:
    """The card with each choice of supports; without radiators if none will cool it (I7g)."""
    return _cooled(card, pool) or supported(card, pool, cooled=False)


def _lacking(hand: Hand) -> Iterator[str]:
    """What each card that must go needs, and the hand does not have."""
    for card in hand.must:
        if not _cooled(card, _pool(hand)) and (lack := why_not_operational(card, hand.all)):
            yield f"{card.name} goes along, but will not work: it {lack}."
