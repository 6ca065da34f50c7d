"""Goals in the player's words."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hfplan.board.descriptions import read_description
from hfplan.board.model import Board
from hfplan.board.places import destination_ids, find_place
from hfplan.engine.action import split_list
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, fold, listed, one_of
from hfplan.planning.plans.goal import Goal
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
    **{verb: (verb, "what", ("at",)) for verb in ("produce", "promote", "deliver", "anchor")},
    **{verb: (verb, "what", ()) for verb in ("sell", "boost")},
    "glory": ("glory", "at", ("using",)),
    **dict.fromkeys(("colonize", "colonise"), ("colonize", "at", ("using",))),
    **dict.fromkeys(("build", "elevator"), ("elevator", "at", ())),
    "use": ("use", "stack", ("at",)),
    "future": ("future", "name", ()),
}
_OF_DIAMONDS = ("reach", "go", "fly", "move", "land", "return", "refuel", "discover")
_NEEDLESS = {
    "scan": "A scan only shows hydration (iF2), which hfplan site tells you.",
    **dict.fromkeys(("spend", "melt"), "The planner spends your chits wherever that helps."),
}
_HOW_MANY = re.compile(
    r"(?i)(?:([0-9]{1,3})(?: (?:more )?chits?)?|(?:a|the) chit)(?: (?:from |of )?|$)"
)
_KEYWORDS = {"at": "at|on|in|beside|over", "by": "by", "using": "using|with(?! hydration| size)"}
_FILLER = re.compile(r"(?i)^(?:(?:at|on|in|to|up|home)(?:\s+|$))+")
_CRAFT = re.compile(
    r"(?i)\s(?:to|into|in|as|by|on) (?:an? |the |my )?(freighter|rocket|outpost|bernal)\b"
)
_AMOUNT = re.compile(r"(?i)([0-9]{1,2})\s*(cargo|tanks?)(?: of fuel)?")
_TANKS = re.compile(
    r"(?i)(?:([0-9]{1,2}) )?(?:tanks? )?(?:of )?(isotope|water|tanks?)(?: tanks?)?\b"
)
_STACK = re.compile(
    r"(?i)(?:the |my |a )?(rocket|freighter|bernal|outpost|(?:mobile[ -])?factory)( [1-9])?"
)
_ON_SITES = ("prospect", "industrialize", "produce", "glory", "colonize", "deliver")
_NEED_CARDS = ("drop", "jettison", "produce", "boost")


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
    """Read a goal to discover chits. With a number and no place, any sites will do."""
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
        named = ("build elevator" if verb == "elevator" else verb for verb in verbs)
        mend = did_you_mean(word, _SPELLINGS) or f"A goal starts with {listed(named, 'or')}."
        raise InputError(f'there is no goal "{word:.40}"', mend=mend)
    verb, first, keywords = _SPELLINGS[word]
    goal, rest = _with_preamble(Goal(text, verb), word, rest)
    parts = _split(rest, first, keywords)
    if parts.get("at"):
        goal = _with_places(goal, parts["at"], board, on_sites=word == "land" or verb in _ON_SITES)
    elif word == "return":
        text = text if origin == "leo" else f"{word} to {origin}"  # so that it can be read again
        goal = Goal(text, verb, (origin,))
    elif verb == "reach":
        raise InputError(f'"{word}" needs a place', mend=f'Write it like "{word} ceres".')
    if "by" in parts:
        goal = replace(goal, method=one_of(parts["by"], METHODS, "way to refuel called"))
    if verb == "use":
        goal = replace(goal, craft=_stack_name(parts["stack"]))
    goal = _with_items(goal, split_list(parts.get("what", parts.get("using", ""))), catalogue)
    if verb in _NEED_CARDS and not (goal.cards or goal.cargo or goal.tanks is not None):
        raise InputError(f'"{word}" needs a card', mend=f'Write it like "{word} hall effect".')
    if verb in ("promote", "sell", "deliver", "anchor", "glory", "colonize") and goal.cards[1:]:
        raise InputError(f'"{word}" takes one card', mend="Give each card a goal of its own.")
    return goal


def _with_preamble(goal: Goal, word: str, rest: str) -> tuple[Goal, str]:
    """Read the words that only some verbs have, and return those that are left."""
    if word == "build":
        if not (found := re.match(r"(?i)(?:an? |the )?(?:space )?elevator\b", rest)):
            mend = 'Write "build elevator". For a factory, write "industrialize".'
            raise InputError('"build" is only for an elevator', mend=mend)
        return goal, rest[found.end() :]
    if goal.verb in ("produce", "boost") and (found := _CRAFT.search(f" {rest}")):
        return replace(goal, craft=found[1].lower()), _CRAFT.sub("", f" {rest}")
    if goal.verb == "refuel" and (found := _TANKS.match(rest)):
        method = "isotope" if found[2].lower() == "isotope" else None
        tanks = int(found[1]) if found[1] else None
        return replace(goal, tanks=tanks, method=method), rest[found.end() :]
    if goal.verb == "anchor":
        return goal, re.sub(r"(?i)^(?:the |my )?bernal\b", "", rest)
    return goal, rest


def _stack_name(text: str) -> str:
    if not (found := _STACK.fullmatch(text)):
        mend = 'Write "use rocket", freighter, bernal, outpost 2, or "use factory at vesta".'
        raise InputError(f'"{text:.40}" is not a spacecraft', mend=mend)
    role = found[1].lower()
    return ("mobile-factory" if role.endswith("factory") else role) + (found[2] or "")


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


def _with_places(goal: Goal, text: str, board: Board, *, on_sites: bool) -> Goal:
    """A place or a body, several joined by "or", or `any` that fits a description."""
    if re.match(r"(?i)any\b", text):
        places = tuple(space.id for space in filter(read_description(text).fits, board))
        if not places:
            raise InputError(f'no site fits "{text}"', mend="Loosen the description.")
    elif goal.verb == "prospect" and re.search(r"(?i)\sand\s", text):
        names = re.split(r"(?i),?\s+and\s+|\s*,\s*", text)
        places = tuple(dict.fromkeys(find_place(board, name).id for name in names))
        goal = replace(goal, together=True)
    else:
        places = destination_ids(board, *re.split(r"(?i),?\s+or\s+|\s*,\s*", text))
    for space in map(board.__getitem__, places):
        if on_sites and not space.is_site:
            mend = 'This goal is for sites. To stop in space, write "reach".'
            raise InputError(f"{space.name or space.id} is not a site", mend=mend)
    return replace(goal, places=places)
