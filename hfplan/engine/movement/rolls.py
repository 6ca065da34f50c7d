"""The dice of a move: hazard rolls (H7), belt rolls (H10) and glitch rolls (K2b)."""

from collections.abc import Sequence
from fractions import Fraction

from hfplan.engine.move import Die, Flight, Roll
from hfplan.rulebook.seasons import Season
from hfplan.ship.card import Card

FACES = range(1, 7)
HAZARD_ODDS = Fraction(5, 6)  # only a 1 fails (H7)
RED_BELT = 2  # H10b

_SIXTHS = tuple(Fraction(faces, 6) for faces in range(7))
NEVER, CERTAIN = _SIXTHS[0], _SIXTHS[6]


def belt_modifier(net_thrust: int, season: Season) -> int:
    """What is added to a belt's die (H10, H10b)."""
    return RED_BELT * (season == "red") - max(net_thrust, 0)


def chance_over(rad_hard: int, modifier: int) -> Fraction:
    """The chance that a die plus this modifier exceeds a rad-hardness."""
    return _SIXTHS[min(max(6 + modifier - rad_hard, 0), 6)]


def belt_loss(rad_hard: int, net_thrust: int, season: Season) -> Fraction:
    """The chance that one belt harms a card."""
    return chance_over(rad_hard, belt_modifier(net_thrust, season))


def endangered(cards: Sequence[Card], modifier: int) -> tuple[tuple[Card, Fraction], ...]:
    """The cards that a belt or a flare could harm, each with its chance."""
    return tuple(
        (card, chance_over(card.rad_hard, modifier))
        for card in cards
        if card.rad_hard is not None and card.rad_hard < 6 + modifier
    )


def worst(endangers: Sequence[tuple[Card, Fraction]]) -> Fraction:
    """The chance that any of these cards is harmed, as one die serves the whole stack."""
    return max((chance for _, chance in endangers), default=NEVER)


def belt_roll(space: str, die: Die, modifier: int, exposed: Sequence[Card]) -> Roll:
    endangers = endangered(exposed, modifier)
    safe = CERTAIN - worst(endangers) if endangers else CERTAIN
    return Roll("belt", space, die, safe, modifier, endangers)


def belt_victims(cards: Sequence[Card], roll: Roll) -> list[Card]:
    """The cards whose rad-hardness is less than the roll's result."""
    if not isinstance(roll.die, int):
        return []
    return [c for c in cards if c.rad_hard is not None and c.rad_hard < roll.die + roll.modifier]


def glitch_roll(space: str, die: Die, cards: Sequence[Card]) -> Roll:
    """The glitch roll, which takes the cards whose rad-hardness equals the die."""
    at_risk = [card for card in cards if card.rad_hard in FACES]
    bad_faces = len({card.rad_hard for card in at_risk})
    endangers = tuple((card, _SIXTHS[1]) for card in at_risk)
    return Roll("glitch", space, die, _SIXTHS[6 - bad_faces], endangers=endangers)


def follow_glitch(flight: Flight, glitched: Fraction) -> tuple[Fraction, Fraction]:
    """Follow the glitch that a belt, not yet rolled for, may give a laden freighter (1B6e).

    `glitched` is the chance that it has one as the move starts, given that no card is lost. Returns
    the odds of surviving the glitch rolls that this may bring, and that chance as the move ends.
    """
    odds = CERTAIN
    for step in flight.steps:
        if glitched and step.if_glitched:
            survives = 1 - glitched * (1 - step.if_glitched.safe)
            odds *= survives
            glitched = glitched * step.if_glitched.safe / survives if survives else NEVER
        for roll in step.rolls:
            if roll.glitches and roll.die is None:
                glitched += (1 - glitched) * roll.glitches / roll.safe
    return odds, glitched
