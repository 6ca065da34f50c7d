"""Format version 1, which hfplan 0.1.0 wrote, and in which a saved game holds no position.

Its actions are respelt so that each keeps the meaning that it had. A game's position is found by
playing them once with the corrections since then left out, and is saved from there on.
"""

import re
from copy import copy
from dataclasses import replace

from hfplan.engine.ruleset import Ruleset
from hfplan.files.names import fold
from hfplan.rulebook.editions import HF4
from hfplan.rulebook.revisions import Revision

_VERB = re.compile(r"\s*([^\s,:]+)")
# A + or - beside the equals sign, or before a value or an item of a list.
_SIGN = re.compile(r"[ -]*-\s*(?==)|(?<=[\s=,])[+-]+(?=\s*[^\s=])")
# Either of these settles that a refuel does not load isotope unasked.
_GRADED = re.compile(r"(?i)\b(isotope|water|to)\b")
# A number of tanks that is followed by no grade.
_TANKS = re.compile(r"(?i)^(\W*[0-9]+)(?: +(?:tanks?|fts?))?(?=\W*(?:$|(?:from|to|glitch)\b))")
# Where 0.1.0 played Module 2 as the living rules do, and not as it is printed.
_REVISIONS = frozenset(
    {
        Revision.IMPLANTS_WORK_EVERYWHERE,
        Revision.LOST_BERNAL_TO_THE_HAND,
        Revision.PROMOTION_ENDS_HOME_ABILITY,
        Revision.PROSPECTORS_WORK_FROM_SPACE,
        Revision.ROBOT_LEAVES_A_VACANCY,
    }
)


def uncorrected(rules: Ruleset) -> Ruleset:
    """The rules without those corrections that changed what a legal action does."""
    if rules.edition.revisions:  # 0.1.0 had no living rules
        return rules
    old = copy(rules)
    old.uncorrected = True
    if rules.edition == HF4:
        old.edition = replace(HF4, revisions=_REVISIONS)
    return old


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
