"""Worked answers about a ship and the calendar: fuel steps, belts, supports and seasons."""

import re
from collections.abc import Iterator
from fractions import Fraction

from hfplan.files.errors import InputError
from hfplan.files.names import counted, listed
from hfplan.planning.explain.question import Question
from hfplan.rulebook.seasons import SEASONS, event_follows, season_of
from hfplan.rulebook.terms import capitalized
from hfplan.ship.strip import HF4_STRIP, parse_mass, show_mass

_MASS = re.compile(r"(?<![\w/])\d+(?:\s+\d+/\d+|/\d+|[.,]\d+|\s?[\u00bc-\u00be\u2150-\u215e])?")


def odds(chance: Fraction) -> str:
    """Write a chance like `2 in 6 (33%)`, as the faces of one die or of two."""
    ways = 6 if (chance * 6).denominator == 1 else 36
    return f"{chance * ways} in {ways} ({float(chance):.0%})"


def season(question: Question) -> Iterator[str]:
    year = question.figure("year|turn|round")
    if year is not None and year > 0:
        house = question.game.rules.house if question.game else ()
        event = "An event is" if event_follows(year, house) else "No event is"
        yield f"Year {year} is in season {season_of(year)}. {event} rolled at its end (D2a)."


def steps(question: Question) -> Iterator[str]:
    figures = _MASS.findall(question.text)
    other_figure = r"\d+ (?:fuel )?(?:step|tank|burn|aqua)|thrust|consumption"
    if len(figures) != 2 or question.mentions(other_figure):
        return
    try:
        light, heavy = sorted(map(parse_mass, figures))
    except InputError as error:
        yield capitalized(str(error))
        return
    between = counted(HF4_STRIP.index(heavy) - HF4_STRIP.index(light), "fuel step")
    yield f"From mass {show_mass(heavy)} down to {show_mass(light)} is {between}."


def belt(question: Question) -> Iterator[str]:
    from hfplan.engine.movement.rolls import belt_loss
    from hfplan.ship.abilities import Effect

    card = question.card
    if card and card.has(Effect.RADIATION_PROOF):
        yield f"{card.name} is immune to belts, though the rest of its stack is not."
        return
    hardness = card.rad_hard if card else question.figure(r"(?:rad ?)?hard(?:ness)?|rad")
    thrust = question.figure("thrust")
    if hardness is None or thrust is None or question.mentions("base thrust|rolled"):
        return
    seasons = [each for each in SEASONS if question.mentions(rf"{each}\b")]
    named = seasons if len(seasons) == 1 and not question.mentions("not|outside") else SEASONS
    by_chance: dict[Fraction, list[str]] = {}
    for each in named:
        by_chance.setdefault(belt_loss(hardness, thrust, each), []).append(each)
    chances = listed(
        f"{odds(chance)} in {listed(when, 'or')}" for chance, when in by_chance.items()
    )
    subject = f"{card} (rad-hardness {hardness})" if card else f"rad-hardness {hardness}"
    yield f"At net thrust {thrust}, the chance that one belt harms {subject} is {chances}."
    if question.mentions("freighter|mobile"):
        yield "A freighter's cargo that fails is not lost: the stack is glitched instead (1B6e)."
    elif not card:
        yield "Most sails are immune, and a heavy radiator only turns light (H10c)."
    elif card.light:
        yield "That is for its heavy side, which only turns light (H10c)."


def needs(question: Question) -> Iterator[str]:
    from hfplan.ship.operational import support_name

    if card := question.card:
        wanted = [support_name(need) for need in card.needs]
        if card.therms_needed:
            wanted.append(f"{counted(card.therms_needed, 'therm')} of cooling")
        yield f"{card.name} needs {listed(wanted) or 'no supports'}."
        if card.therms_needed and card.triangle and card.triangle.afterburn is not None:
            yield "An afterburn gives one of those therms for a move (J4d)."
        if card.therms_needed and card.deck in ("robonaut", "refinery"):
            yield "It needs no cooling to industrialize (I7g)."
        if card.deck == "bernal":
            yield "Once anchored it needs none (2B4)."
