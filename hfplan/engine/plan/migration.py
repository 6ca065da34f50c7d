"""The actions of format version 1, respelt so that each keeps the meaning that it had."""

import re

from hfplan.engine.ruleset import Ruleset
from hfplan.files.names import fold

_VERB = re.compile(r"\s*([^\s,:]+)")
# A + or - beside the equals sign, or before a value or an item of a list.
_SIGN = re.compile(r"[ -]*-\s*(?==)|(?<=[\s=,])[+-]+(?=\s*[^\s=])")
# Either of these settles that a refuel does not load isotope unasked.
_GRADED = re.compile(r"(?i)\b(isotope|water|to)\b")
# A number of tanks that is followed by no grade.
_TANKS = re.compile(r"(?i)^(\W*[0-9]+)(?: +(?:tanks?|fts?))?(?=\W*(?:$|(?:from|to|glitch)\b))")


def respelt(line: str, rules: Ruleset) -> str:
    """The line that means today what this one meant in version 1."""
    found = _VERB.match(line)
    action = found and rules.verbs.get(fold(found[1]))
    if not (found and action):
        return line
    verb, rest = line[: found.end()], line[found.end() :]
    if action.verb == "set":  # a sign was passed over
        return verb + _SIGN.sub("", rest)
    if action.verb == "refuel" and "1" in rules.modules and not _GRADED.search(rest):
        return f"{verb} water{rest}"
    if action.verb == "fuel" and "gw-thruster" in rules.decks():
        return verb + _TANKS.sub(r"\1 water", rest, count=1)
    return line
