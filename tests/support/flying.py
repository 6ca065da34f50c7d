"""Ships and little boards in few words, for tests of moves."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board
from hfplan.engine.move import Flight, Move
from hfplan.engine.movement import fly
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.bare import looks_bare, parse_thruster
from hfplan.ship.catalogue import load_catalogue
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import parse_mass

PLAIN = Situation()
BLUE, YELLOW, RED = 1, 3, 7  # the first year of each season


@cache
def card(name):
    return parse_thruster(name) if looks_bare(name) else load_catalogue().find(name)


def ship(*names, dry=None, wet=None, **more):
    """Empty unless `wet` is given."""
    cards = tuple(map(card, names))
    mass = sum(each.mass for each in cards) if dry is None else dry
    return Ship(
        cards, mass, Fraction(max(mass, 1)) if wet is None else parse_mass(str(wet)), **more
    )


def scout(*names, **more):
    """Dry mass 1 and wet mass 8, so that net thrust is base thrust and there are 29 steps."""
    return ship(*names, dry=1, wet=8, **more)


def freighter(*names, **more):
    return ship(*names, craft="freighter", **more)


def having(*effects, **more):
    abilities = (each if isinstance(each, Ability) else Ability(each) for each in effects)
    return Situation(tuple(abilities), **more)


POWERSAT = having(Effect.POWERSAT)


def small_board(text):
    """The map notation with `;` for a new line, in the Earth zone until told otherwise."""
    return parse_board('version 1\nboard "Test"\nzone earth\n' + text.replace(";", "\n"))


def row(text):
    """`lagrange - burn > site 1C` is a line of spaces a, b, c... `neptune:` starts a zone."""
    words = text.replace(" - ", "|-|").replace(" > ", "|>|").split("|")
    spaces, stops = [], []
    for letter, words_of_space in zip("abcdefghijklmnop", words[::2], strict=False):
        zone, _, marks = words_of_space.rpartition(":")
        kind, *marks = marks.split()
        if kind == "site":
            marks = [f'"Site {letter.upper()}"', *marks, "water=1"]
        spaces += [f"zone {zone}"] * bool(zone) + [" ".join([letter, kind, *marks])]
        stops.append(letter)
    words[::2] = stops
    return small_board(";".join([*spaces, "line " + " ".join(words)]))


def attempt(board, craft, path=None, year=BLUE, situation=PLAIN, **declared):
    """`board` may be a `row`, which is flown from end to end unless a path is given."""
    board = row(board) if isinstance(board, str) else board
    spaces = tuple(board.spaces if path is None else path.split())
    return fly(board, craft, replace(Move(spaces), **declared), year, situation)


def flown(*args, **more):
    outcome = attempt(*args, **more)
    assert isinstance(outcome, Flight), [str(violation) for violation in outcome]
    return outcome


def refused(*args, **more):
    """The numbers of the rules broken."""
    outcome = attempt(*args, **more)
    assert not isinstance(outcome, Flight), "the move was allowed"
    return [violation.rule for violation in outcome]


def hf4():
    return load_board("hf4")


def roll_kinds(flight):
    return [roll.kind for roll in flight.rolls]


def ids(cards):
    return {each.id for each in cards}
