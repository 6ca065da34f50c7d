"""The actions of format version 1, respelt so that each keeps the meaning that it had."""

import re

from hfplan.engine.ruleset import Ruleset
from hfplan.files.names import fold

_VERB = re.compile(r"\s*([^\s,:]+)")
# A + or - beside the equals sign, or before a value or an item of a list.
_SIGN = re.compile(r"[ -]*-\s*(?==)|(?<=[\s=,])[+-]+(?=\s*[^\s=])")


def respelt(line: str, rules: Ruleset) -> str:
    """The line that means today what this one meant in version 1."""
    found = _VERB.match(line)
    action = found and rules.verbs.get(fold(found[1]))
    if not (found and action):
        return line
    verb, rest = line[: found.end()], line[found.end() :]
    if action.verb == "set":  # a sign was passed over
        return verb + _SIGN.sub("", rest)
    return line
