"""The exact odds of a trip: hazards, belts, glitches and solar flares."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from math import prod

from hfplan.board.model import Board, Space
from hfplan.engine.move import HAZARD_ROLLS, Flight, Roll
from hfplan.engine.movement import endangered, follow_glitch, worst
from hfplan.rulebook.editions import HF4, Edition
from hfplan.rulebook.seasons import flare_may_follow
from hfplan.rulebook.zones import DARK_ZONE, ZONE_MODIFIER
from hfplan.ship.abilities import Effect
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

FLARE_CHANCE = Fraction(1, 3)  # an event roll of 5 or 6 in season red (K2d)

YearEnd = tuple[int, str, Ship]  # a year, and where a ship stands as it ends


@dataclass(frozen=True, slots=True)
class Danger:
    """A roll on the way."""

    year: int
    roll: Roll
    if_glitched: bool = False  # made only if a belt has glitched the freighter by then


@dataclass(frozen=True, slots=True)
class Flare:
    """A year that ends with the ship in the open and a flare possible."""

    year: int
    space: str
    modifier: int  # the zone's, added to the flare's die
    # Each card in danger, and its chance of being lost, the event roll included.
    endangers: tuple[tuple[Card, Fraction], ...]

    @property
    def loss(self) -> Fraction:
        return worst(self.endangers)


@dataclass(frozen=True, slots=True)
class Risk:
    hazards: tuple[Danger, ...]  # those not bought off already
    belts: tuple[Danger, ...]
    glitches: tuple[Danger, ...]
    flares: tuple[Flare, ...]
    # The odds that belts, glitches and flares harm no card: all that is left once FINAO is paid.
    odds_with_finao: Fraction | None  # None without real cards, whose rad-hardness it takes
    edition: Edition = HF4

    @property
    def hazard_odds(self) -> Fraction:
        """The chance of surviving the hazard rolls alone."""
        return prod((danger.roll.safe for danger in self.hazards), start=Fraction(1))

    @property
    def odds(self) -> Fraction | None:
        """The chance of arriving with no card lost, or turned light, by a roll."""
        return None if self.odds_with_finao is None else self.hazard_odds * self.odds_with_finao

    @property
    def finao_bill(self) -> int:
        """The Aquas that buy off every hazard roll (H7e)."""
        return sum(danger.roll.finao_price for danger in self.hazards)

    @property
    def flare_odds(self) -> Fraction | None:
        """The chance that no flare harms a card."""
        if self.odds_with_finao is None:
            return None
        return _flare_odds(self.flares)


def assess(
    board: Board,
    flights: Sequence[Flight],
    situation: Situation,
    *,
    since: int | None = None,
    year_ends: Iterable[YearEnd] | None = None,
) -> Risk:
    """The risk of these moves of one ship, in order.

    A gap in their years is a wait where the last move ended. `since` is the year in which the
    trip begins, if the ship waits before its first move. `year_ends`, in order, is for a plan in
    which more happens than these moves.
    """
    made = [Danger(flight.year, roll) for flight in flights for roll in flight.rolls]
    odds, possible_glitches = _radiation_odds(flights, situation)
    glitches = [danger for danger in made if danger.roll.kind == "glitch"] + possible_glitches
    known = not flights or any(flight.before.has_real_cards for flight in flights)
    flares = tuple(
        flare
        for year, space_id, ship in (_year_ends(flights, since) if year_ends is None else year_ends)
        if is_flare_year(year, situation)
        and (flare := flare_at(year, board[space_id], ship, situation))
    )
    return Risk(
        hazards=tuple(d for d in made if d.roll.kind in HAZARD_ROLLS and d.roll.die != "finao"),
        belts=tuple(danger for danger in made if danger.roll.kind == "belt"),
        glitches=tuple(sorted(glitches, key=lambda danger: danger.year)),
        flares=flares,
        odds_with_finao=odds * _flare_odds(flares) if known else None,
        edition=situation.edition,
    )


def _flare_odds(flares: Iterable[Flare]) -> Fraction:
    """One die serves all the stacks that are in the open in one year (K2d)."""
    years = groupby(flares, lambda flare: flare.year)
    return prod((1 - max(each.loss for each in same) for _, same in years), start=Fraction(1))


def _radiation_odds(
    flights: Sequence[Flight], situation: Situation
) -> tuple[Fraction, list[Danger]]:
    """The odds of the belt and glitch rolls, and the rolls that hang on a belt's glitch (1B6e)."""
    odds, glitched = Fraction(1), Fraction(0)
    possible = []
    for flight in flights:
        may_be_glitched = bool(glitched)
        for step in flight.steps:
            if may_be_glitched and step.if_glitched:
                possible.append(Danger(flight.year, step.if_glitched, if_glitched=True))
            may_be_glitched |= any(roll.glitches for roll in step.rolls)
        survives, glitched = follow_glitch(flight, glitched)
        odds *= survives * prod(roll.safe for roll in flight.rolls if roll.kind not in HAZARD_ROLLS)
        if glitched and (
            beside_a_human(flight.after, flight.end, situation)
            or active_abilities(flight.after.cards, situation).has(Effect.SCRUM_TROUBLESHOOTERS)
        ):
            glitched = Fraction(0)
    return odds, possible


def beside_a_human(ship: Ship, place: str, situation: Situation) -> bool:
    """Whether a ship that stands here has a Human aboard, or is at LEO or a colony (Gl. Human)."""
    factory = situation.factories.get(place)
    colony = factory is not None and factory.colony
    return place == "leo" or colony or any(card.human for card in ship.cards)


def repaired(ship: Ship, place: str, situation: Situation) -> Ship:
    """The ship as it stands here, where a Human would remove its glitch (G7)."""
    repair = ship.glitched and beside_a_human(ship, place, situation)
    return replace(ship, glitched=False) if repair else ship


def _year_ends(flights: Sequence[Flight], since: int | None) -> Iterator[YearEnd]:
    """Where the ship stands as each year of the trip ends."""
    if flights and since is not None:
        first = flights[0]
        yield from ((year, first.move.path[0], first.before) for year in range(since, first.year))
    for count, flight in enumerate(flights, 1):
        moves_on = flights[count].year if count < len(flights) else flight.year + 1
        yield from ((year, flight.end, flight.after) for year in range(flight.year, moves_on))


def is_flare_year(year: int, situation: Situation) -> bool:
    return situation.edition.seasons and flare_may_follow(year, situation.house)


def flare_at(year: int, space: Space, ship: Ship, situation: Situation) -> Flare | None:
    """What a flare could do to a ship that stands here as a flare year ends, if anything."""
    if space.shelters or space.zone == DARK_ZONE:  # K2d gives the Neptune zone no modifier
        return None
    in_force = active_abilities(ship.cards, situation)
    if in_force.has(Effect.FLARE_PROOF):
        return None
    # A freighter's cargo is glitched, not lost (1B6e).
    shielded = ship.craft != "rocket" and situation.edition.glitches
    exposed = [c for c in in_force.exposed if not shielded or c in ship.thrusters]
    modifier = ZONE_MODIFIER[space.zone]
    endangers = tuple((c, chance * FLARE_CHANCE) for c, chance in endangered(exposed, modifier))
    if ship.has_real_cards and not endangers:
        return None
    return Flare(year, space.id, modifier, endangers)
