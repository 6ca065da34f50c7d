"""A mission's goals in Space Diamonds, in the player's words."""

import re
from dataclasses import replace

from hfplan.board.model import Board
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, fold
from hfplan.planning.missions.mission import Goal
from hfplan.planning.missions.wording import MAX_WORDS, parse_goal
from hfplan.planning.tour.quest import MAX_CHITS
from hfplan.ship.catalogue import Catalogue

_SHARED = ("reach", "go", "fly", "move", "land", "return", "refuel")
_GOALS = "Its goals are reach, land, discover, refuel and return."
_NEEDLESS = {
    "scan": "A scan only shows hydration (iF2), which hfplan site tells you.",
    **dict.fromkeys(("spend", "melt"), "The planner spends your chits wherever that helps."),
}
_HOW_MANY = re.compile(
    r"(?i)(?:([0-9]{1,3})(?: (?:more )?chits?)?|(?:a|the) chit)(?: (?:from |of )?|$)"
)


def parse_errand(text: str, board: Board, catalogue: Catalogue, origin: str) -> Goal:
    text = " ".join(text.split())
    first, _, rest = text.rstrip(".").partition(" ")
    word = fold(first)
    if word == "discover" and len(text) <= MAX_WORDS:
        return _discovery(text, rest, board, catalogue)
    if word not in (*_SHARED, "discover"):
        hint = _NEEDLESS.get(word) or did_you_mean(word, (*_SHARED, "discover")) or ""
        cause = f'Space Diamonds has no goal "{word:.40}"'
        raise InputError(cause, mend=f"{hint} {_GOALS}".lstrip())
    goal = parse_goal(text, board, catalogue, origin)
    if goal.method not in (None, "isru"):
        mend = f'Leave out "by {goal.method}".'
        raise InputError("in Space Diamonds a rocket refuels only by ISRU (iF3)", mend=mend)
    return goal


def _discovery(text: str, rest: str, board: Board, catalogue: Catalogue) -> Goal:
    """With a number and no place, the chits may come from anywhere."""
    found = _HOW_MANY.match(rest)
    number, where = (found[1], rest[found.end() :]) if found else (None, rest)
    count = int(number or 1)
    if not 1 <= count <= MAX_CHITS:
        raise InputError(f"a goal cannot discover {count} chits", mend=f"Ask for 1 to {MAX_CHITS}.")
    if not (where or number):
        return Goal(text, "discover")
    sites = parse_goal(f"land {where or 'any site'}", board, catalogue, "")
    return replace(sites, text=text, verb="discover", count=count)
