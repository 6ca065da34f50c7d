"""What a plan's rolls put at stake, and what it costs to buy them off."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil, prod

from hfplan.planning.plans.plan import Plan
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship


@dataclass(frozen=True)
class CardAtRisk:
    card: Card
    chance: Fraction  # that some roll harms it
    causes: tuple[str, ...]  # "belt", "glitch" or "flare"
    drives: bool  # it is a thruster that the plan uses, or one of its supports
    only_turns_light: bool  # a heavy radiator does, unless a flare takes it whole (E7d)


@dataclass(frozen=True)
class Finao:
    """The hazard rolls that the player can afford to buy off (H7e)."""

    held: int | None  # the Aqua to pay with, if that is known
    rolls: int  # the last so many, since a later failure wastes more years
    price: int  # of those
    odds: Fraction  # of the whole plan, once they are paid for


@dataclass(frozen=True)
class Loss:
    """What it takes to replace a stack that is lost at the last hazard roll."""

    aqua: int  # to boost its cards again (I4), and to load the fuel that it set out with
    years: int  # flown by then
    products: tuple[Card, ...]  # cards that a factory must make again, as they cannot be boosted


def cards_at_risk(plan: Plan) -> list[CardAtRisk]:
    """Each card that a belt, a glitch or a flare could harm, the likeliest first."""
    threats: dict[Card, list[tuple[str, Fraction]]] = {}
    for cause, card, chance in _threats(plan):
        threats.setdefault(card, []).append((cause, chance))
    driving = {card for move in plan.moves for card in move.flight.activation.chain.cards}
    flares_lighten = plan.trip.situation.edition.flares_lighten
    found = (
        CardAtRisk(
            card,
            1 - prod((1 - chance for _, chance in rolls), start=Fraction(1)),
            tuple(dict.fromkeys(cause for cause, _ in rolls)),
            card in driving,
            card.light is not None and (flares_lighten or "flare" not in dict(rolls)),
        )
        for card, rolls in threats.items()
    )
    return sorted(found, key=lambda each: -each.chance)


def _threats(plan: Plan) -> Iterator[tuple[str, Card, Fraction]]:
    risk = plan.risk
    for danger in (*risk.belts, *risk.glitches):
        if not danger.if_glitched:
            yield from ((danger.roll.kind, *threat) for threat in danger.roll.endangers)
    for flare in risk.flares:
        yield from (("flare", *threat) for threat in flare.endangers)


def affordable_finao(plan: Plan) -> Finao:
    """Buy off as many rolls as the Bank can pay for, once the plan's own costs are met."""
    aqua = plan.trip.situation.aqua
    held = None if aqua is None else max(aqua - plan.aqua, 0)
    rolls = [danger.roll for danger in reversed(plan.risk.hazards)]
    bills = [0, *accumulate(roll.finao_price for roll in rolls)]
    bought = sum(held is None or bill <= held for bill in bills[1:])
    spared = prod((roll.safe for roll in rolls[:bought]), start=Fraction(1))
    return Finao(held, bought, bills[bought], plan.known_odds / spared)


def _ship_at_stake(plan: Plan) -> Ship:
    """The spacecraft that makes a mission's last hazard roll, as it first set out."""
    flown = [(step.craft.name, step.move.flight) for step in plan.steps if step.move]
    last = [name for name, flight in flown if plan.risk.hazards[-1].roll in flight.rolls][-1]
    return next(flight.before for name, flight in flown if name == last)


def loss(plan: Plan) -> Loss:
    """What a failed hazard roll would cost. A lost crew returns to LEO for nothing (E7c)."""
    ship = _ship_at_stake(plan) if plan.goals else plan.trip.ship
    products = tuple(card for card in ship.cards if card.side in ("black", "purple"))
    unboosted = (card for card in ship.cards if card.deck == "crew" or card in products)
    aqua = ship.mass - sum(card.mass for card in unboosted) + ceil(ship.wet) - ship.dry
    return Loss(aqua, plan.risk.hazards[-1].year - plan.trip.year + 1, products)
