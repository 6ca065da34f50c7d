"""A stack as a table of a plan file, read and written."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from hfplan.board.places import find_place
from hfplan.engine.cards import card_words
from hfplan.engine.plan.tables import StackTable
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import read_player
from hfplan.files.errors import InputError
from hfplan.ship import strip
from hfplan.ship.card import Card, Grade
from hfplan.ship.strip import Mass


def read_stack(
    state: State,
    blank: Stack,
    table: StackTable,
    at: Callable[..., AbstractContextManager[None]],
    place_card: Callable[[str], Card],
) -> Stack:
    role, cards = state.rules.role_table[blank.role], []
    for key in ("cards", "thrusters"):
        for index, text in enumerate(getattr(table, key)):
            with at(key, index):
                cards.append(place_card(text))
    with at("at"):
        space = LEO if table.at == LEO == role.name else find_place(state.board, table.at).id
        if role.name == LEO and space != LEO:
            raise InputError("the LEO stack is always in LEO", mend="Make this an outpost.")
    with at("travelled"):
        travelled = tuple(read_player(name, state) for name in table.travelled)
    marks = frozenset(mark for mark in role.marks if getattr(table, mark))
    stack = replace(
        blank, at=space, cards=tuple(cards), water=table.water, isotope=table.isotope,
        glitched=table.glitched, marks=marks, travelled=travelled, strip=state.rules.strip,
    )  # fmt: skip
    with at("dry"):
        stack = replace(stack, ballast=_ballast(stack, table.dry))
    with at("tanks" if table.wet is None else "wet"):
        wet = _wet(stack, table)
        if wet > stack.dry and (role.craft != "rocket" or stack.is_empty):
            cause = f"{stack} cannot hold loaded fuel"
            raise InputError(cause, mend="Only a rocket with cards does. Give tanks as water = N.")
    return replace(stack, wet=wet, grade=table.grade or _usual_grade(stack))


def _ballast(stack: Stack, dry: int | None) -> int:
    if dry is None:
        return 0
    if dry < stack.mass:
        cause = f"dry mass {dry} is less than the {stack.mass} of the cards and cargo"
        raise InputError(cause, mend="Leave dry out.")
    return dry - stack.mass


def _wet(stack: Stack, table: StackTable) -> Mass:
    if table.wet is not None and table.tanks is not None:
        raise InputError("wet and tanks say the same thing", mend="Give only one of them.")
    if table.wet is None:
        wet = stack.strip.add_mass(Mass(stack.dry), table.tanks or 0)
        if table.tanks and wet > strip.MAX_WET:
            cause = f"wet mass {wet} is past the end of the strip"
            raise InputError(cause, mend=f"It ends at {strip.MAX_WET} (F3a).")
        return wet
    # Cargo can push the wet chit off the strip; the rocket then cannot move (E2a).
    off_the_strip = table.wet.isascii() and table.wet.isdigit() and len(table.wet) < 5
    wet = Mass(table.wet) if off_the_strip else stack.strip.parse_mass(table.wet)
    if wet < stack.dry:
        cause = f"wet mass {strip.show_mass(wet)} is less than dry mass {stack.dry}"
        raise InputError(cause, mend="Wet mass is dry mass plus fuel.")
    return wet


def _usual_grade(stack: Stack) -> Grade:
    """The grade of fuel that goes without saying: water, or isotope for a GW thruster."""
    isotope = any(card.triangle and card.triangle.grade == "isotope" for card in stack.cards)
    return "isotope" if isotope else "water"


def stack_table(state: State, stack: Stack) -> dict[str, Any]:
    """A stack as a table, without keys at their defaults. The Bank's water is `aqua`."""
    table = {
        "number": int(stack.name.removeprefix(stack.role) or 0),
        "at": stack.name != LEO and stack.at,
        "cards": [card_words(card) for card in stack.cards],
        "dry": stack.ballast and stack.mass - stack.water * (stack == state.bank(stack.owner)),
        "wet": stack.wet
        and (int(stack.wet) if stack.wet.denominator == 1 else strip.show_mass(stack.wet)),
        "grade": stack.wet and stack.grade != _usual_grade(stack) and stack.grade,
        "water": stack != state.bank(stack.owner) and stack.water,
        "isotope": stack.isotope,
        "glitched": stack.glitched,
        "travelled": list(stack.travelled),
        **dict.fromkeys(sorted(stack.marks), True),
    }
    return {key: value for key, value in table.items() if value}
