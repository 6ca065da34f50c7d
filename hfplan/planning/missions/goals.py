"""Goals in the player's words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import get_args

from hfplan.board.model import Board, Space, Spectral
from hfplan.board.places import destination_ids
from hfplan.engine.action import split_list
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, fold, listed, one_of
from hfplan.planning.plans.goal import Goal
from hfplan.rulebook.zones import ZONES
from hfplan.ship.build import find_card
from hfplan.ship.catalogue import Catalogue

METHODS = ("isru", "factory", "dirt", "air-eater")
MAX_LETTERS = 400  # in a goal
MAX_CHITS = 8  # to discover

# Each spelling: its verb, the keyword that its first words stand for, and its other keywords.
_SPELLINGS: dict[str, tuple[str, str, tuple[str, ...]]] = {
    **dict.fromkeys(("reach", "go", "fly", "move", "land", "return"), ("reach", "at", ())),
    "prospect": ("prospect", "at", ()),
    "refuel": ("refuel", "at", ("by",)),
    **dict.fromkeys(("drop", "leave", "unload"), ("drop", "what", ("at",))),
    "jettison": ("jettison", "what", ("at",)),
    **dict.fromkeys(("collect", "pick", "pickup", "load"), ("collect", "what", ("at",))),
    **dict.fromkeys(("industrialize", "industrialise"), ("industrialize", "at", ("using",))),
    "produce": ("produce", "what", ("at",)),
}
_OF_DIAMONDS = ("reach", "go", "fly", "move", "land", "return", "refuel", "discover")
_NEEDLESS = {
    "scan": "A scan only shows hydration (iF2), which hfplan site tells you.",
    **dict.fromkeys(("spend", "melt"), "The planner spends your chits wherever that helps."),
}
_HOW_MANY = re.compile(
    r"(?i)(?:([0-9]{1,3})(?: (?:more )?chits?)?|(?:a|the) chit)(?: (?:from |of )?|$)"
)
_KEYWORDS = {"at": "at|on|in", "by": "by", "using": "using"}
_FILLER = re.compile(r"(?i)^(?:(?:at|on|in|to|up|home)(?:\s+|$))+")
_CRAFT = re.compile(r"(?i)\s(?:to|into|in|as|by|on) (?:a |the |my )?(freighter|rocket)\b")
_AMOUNT = re.compile(r"(?i)([0-9]{1,2})\s*(cargo|tanks?)(?: of fuel)?")
_FIGURE = re.compile(
    r"\b(hydration|size) (?:of )?(at least |at most )?([0-9]{1,2})(?: or (more|less))?\b"
)
_ANY_MEND = 'Write it like "any C or S site with hydration 3 or more and size 5 or less".'


def starts_with_goal(text: str) -> bool:
    """Whether its first word is the verb of a goal."""
    return fold(text.strip().partition(" ")[0].rstrip(",;.")) in (*_SPELLINGS, "discover")


def split_goals(text: str) -> list[str]:
    """Part a list of goals, at each comma or "then" that a goal's verb follows."""
    first, *rest = re.split(r"(?i)(\s*[,;]\s*(?:(?:and )?then |and )?|\s(?:and )?then\s)", text)
    goals = [first]
    for joint, words in zip(rest[::2], rest[1::2], strict=True):
        if starts_with_goal(words) or ";" in joint:
            goals.append(words)
        else:
            goals[-1] += joint + words
    return [goal.strip() for goal in goals if goal.strip()]


def parse_chit_goal(text: str, board: Board, catalogue: Catalogue, origin: str) -> Goal:
    """Read a goal of Space Diamonds."""
    text = " ".join(text.split())
    first, _, rest = text.rstrip(".").partition(" ")
    word = fold(first)
    if word == "discover" and len(text) <= MAX_LETTERS:
        return _discovery(text, rest, board, catalogue)
    if word not in _OF_DIAMONDS:
        hint = _NEEDLESS.get(word) or did_you_mean(word, _OF_DIAMONDS) or ""
        mend = f"{hint} Its goals are reach, land, discover, refuel and return.".lstrip()
        raise InputError(f'Space Diamonds has no goal "{word:.40}"', mend=mend)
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


def parse_goal(text: str, board: Board, catalogue: Catalogue, origin: str = "leo") -> Goal:
    """Read one goal. `origin` is where "return" leads."""
    text = " ".join(text.split())
    if len(text) > MAX_LETTERS:
        raise InputError(f"a goal is longer than {MAX_LETTERS} letters", mend="Shorten it.")
    word, _, rest = text.rstrip(".").partition(" ")
    word = fold(word)
    if word not in _SPELLINGS:
        verbs = dict.fromkeys(("land", "return", *(each[0] for each in _SPELLINGS.values())))
        mend = did_you_mean(word, _SPELLINGS) or f"A goal starts with {listed(verbs, 'or')}."
        raise InputError(f'there is no goal "{word:.40}"', mend=mend)
    verb, first, keywords = _SPELLINGS[word]
    craft = _CRAFT.search(f" {rest}") if verb == "produce" else None
    parts = _split(_CRAFT.sub("", f" {rest}") if craft else rest, first, keywords)
    places = parse_places(parts["at"], board) if parts.get("at") else ()
    if word == "return" and not places:
        places = (origin,)
    if verb == "reach" and not places:
        raise InputError(f'"{word}" needs a place', mend=f'Write it like "{word} ceres".')
    if word == "land" or verb in ("prospect", "industrialize", "produce"):
        places = _sites(places, board)
    method = one_of(parts["by"], METHODS, "way to refuel called") if "by" in parts else None
    goal = Goal(text, verb, places, method=method)
    goal = _with_items(goal, split_list(parts.get("what", parts.get("using", ""))), catalogue)
    if first == "what" and verb != "collect" and goal == Goal(text, verb, places):
        raise InputError(f'"{word}" needs a card', mend=f'Write it like "{word} hall effect".')
    return replace(goal, craft=craft[1].lower()) if craft else goal


def _split(text: str, first: str, keywords: Sequence[str]) -> dict[str, str]:
    """The words under each keyword."""
    parts = {}
    for keyword in keywords:
        text, *after = re.split(rf"(?i)(?:^|\s)(?:{_KEYWORDS[keyword]})\s", text, maxsplit=1)
        if after and keyword == "by":  # which may come before the place
            after[0], _, place = after[0].partition(" at ")
            text = f"{text} {place}"
        if after:
            parts[keyword] = after[0].strip()
    return {first: _FILLER.sub("", text.strip()), **parts}


def _with_items(goal: Goal, items: Sequence[str], catalogue: Catalogue) -> Goal:
    for item in items:
        amount = _AMOUNT.fullmatch(item)
        if not amount:
            goal = replace(goal, cards=(*goal.cards, find_card(item, catalogue)))
        elif goal.verb != "drop":
            raise InputError(f'"{item}" has no place in this goal', mend="Name only cards.")
        elif amount[2].lower() == "cargo":
            goal = replace(goal, cargo=goal.cargo + int(amount[1]))
        else:
            goal = replace(goal, tanks=(goal.tanks or 0) + int(amount[1]))
    return goal


def _sites(places: tuple[str, ...], board: Board) -> tuple[str, ...]:
    for space in map(board.__getitem__, places):
        if not space.is_site:
            mend = 'This goal is for sites. To stop in space, write "reach".'
            raise InputError(f"{space.name or space.id} is not a site", mend=mend)
    return places


def parse_places(text: str, board: Board) -> tuple[str, ...]:
    """A place or a body, several joined by `or`, or `any` site that fits a description."""
    if not re.match(r"(?i)any\b", text):
        names = re.split(r"(?i),?\s+or\s+|\s*,\s*", text)
        return destination_ids(board, *names)
    tests = _description(fold(text.replace("+", " or more")))
    found = tuple(site.id for site in board.sites if all(test(site) for test in tests))
    if not found:
        raise InputError(f'no site fits "{text}"', mend="Loosen the description.")
    return found


def _description(words: str) -> list[Callable[[Space], bool]]:
    tests = [_figure(found) for found in _FIGURE.finditer(words)]
    left = _FIGURE.sub("", words).split()
    types = {word.upper() for word in left} & set(get_args(Spectral))
    zones = {zone for zone in ZONES if zone in left}
    idle = {"any", "site", "sites", "type", "with", "and", "or", "of", "in", "the", "zone"}
    for word in left:
        if word not in idle | zones and word.upper() not in types:
            raise InputError(f'"{word:.40}" does not describe a site', mend=_ANY_MEND)
    tests.append(lambda site: not types or site.spectral in types)
    tests.append(lambda site: not zones or site.zone in zones)
    return tests


def _figure(found: re.Match[str]) -> Callable[[Space], bool]:
    name, figure, bound = found[1], int(found[3]), (found[2] or found[4] or "").strip()
    least = 0 if bound in ("at most", "less") else figure
    most = 99 if bound in ("at least", "more") else figure
    return lambda site: least <= getattr(site, name) <= most
