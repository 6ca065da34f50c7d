"""What Tab offers at the prompt. Commands and actions declare what each of their words is."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from hfplan.cli.options.completion import one_word, place_names
from hfplan.cli.prompt import questions
from hfplan.cli.prompt.words import all_words, first_word
from hfplan.engine.action import Action, slots
from hfplan.engine.plan.tables import GameTable, PlayerTable, StackTable
from hfplan.engine.state import State
from hfplan.engine.words import CARD, PLACE

_OF_PLACES = ("FROM", "TO", "PLACE", "SITE")
_SITE_KEYS = ("at", "claims", "factories", "colonies", "busted", "visited")
_CARD_KEYS = ("cards", "hand", "crew", "moved", "gave")


class Suggestion(NamedTuple):
    text: str
    replaces: int  # letters before the cursor
    label: str


def suggest(line: str, state: State) -> list[Suggestion]:
    """The completions of a line, which is given up to the cursor."""
    line = re.sub(r"(?i)^\s*(?:(?:do|hfplan|help)\s+)?", "", line)
    if not re.search(r"\s", line):
        return _words(line, all_words(state))
    word = first_word(line)[0]
    rest, found = line[len(word) :], []
    if word in questions.names():
        found += _for_command(word, rest, state)
    if word in ("taken", "busted", "mission") and not found:
        pieces = ("claim", "factory", "colony", "glory") if word == "taken" else ()
        last = re.split(r"[\s,]+", rest)[-1]
        named = _names(rest.rpartition(",")[2], place_names(state.board))
        return (_words(last, pieces) if len(rest.split()) > 1 else []) or named
    if word == "set":
        found += _for_set(rest, state)
    elif action := state.rules.verbs.get(word):
        found += _for_action(action, rest, state)
    return found


def _for_command(name: str, rest: str, state: State) -> list[Suggestion]:
    parser: Any = questions.command(name)
    *before, last = re.split(r"\s+", rest)
    while parts := getattr(parser, "commands", None):
        chosen = next((word for word in before if word in parts), None)
        if chosen is None:
            return _words(last, parts)
        parser = parts[chosen]
    flags = {flag: each for each in parser.params for flag in each.opts if flag.startswith("--")}
    if last.startswith("-"):
        return _words(last, flags)
    option = flags.get(before[-1])
    if option and not option.is_flag:
        if before[-1] in ("--card", "--ability"):
            return _names(last, CARD.choices(state))
        if before[-1] == "--stack":
            return _words(last, state.rules.role_table)
        return _names(last, place_names(state.board)) if option.metavar in _OF_PLACES else []
    kinds = {each.metavar for each in parser.params if each not in flags.values()}
    if name == "site" or kinds.intersection(_OF_PLACES):
        return _names(rest, place_names(state.board))
    return _names(rest, CARD.choices(state)) if name == "card" else []


def _for_action(action: type[Action], rest: str, state: State) -> list[Suggestion]:
    by_keyword = {slot.keyword: slot for slot in slots(action)}
    *before, last = re.split(r"[\s,;]+", rest)
    used = [word.lower() for word in before if word.lower() in by_keyword]
    slot = by_keyword.get(used[-1] if used else "")
    kind = slot and slot.kind
    values = place_names(state.board) if kind is PLACE else kind.choices(state) if kind else ()
    keywords = (keyword for keyword in by_keyword if keyword and keyword not in used)
    wants_value = bool(kind) and before[-1].lower() in used and before[-1] != ""
    found = _names(re.split(r"[,;]", rest)[-1], values)
    return found if wants_value else [*_words(last, keywords), *found]


def _for_set(rest: str, state: State) -> list[Suggestion]:
    roles = state.rules.role_table
    change = re.split(r"[\s=.]+", rest.rpartition(";")[2].lstrip().lower())
    named = [word for word in change[:-1] if word in (*_SITE_KEYS, *_CARD_KEYS, *roles)]
    if len(change) == 1 or re.search(r"\.\w*$", rest):
        keys = (*StackTable.model_fields, *PlayerTable.model_fields, *GameTable.model_fields)
        return _words(change[-1], (*roles, *keys, "prefer", "min-odds"))
    if not named:
        return []
    values = place_names(state.board) if named[-1] in _SITE_KEYS else CARD.choices(state)
    return _names(re.split(r"[,;=]", rest)[-1], values)


def _words(typed: str, words: Iterable[str]) -> list[Suggestion]:
    fitting = (word for word in dict.fromkeys(words) if word.startswith(typed.lower()))
    return [Suggestion(word, len(typed), word) for word in fitting]


def _names(text: str, names: Iterable[str]) -> list[Suggestion]:
    """The names that begin with the text's last words, or else that have a later word that does."""
    spelt = dict(sorted((one_word(name), name) for name in names))
    tails = [text[word.start() :] for word in re.finditer(r"\S+", text)]
    if not tails or text[-1].isspace():
        tails = [""]
    for lead in ("", "-"):
        for tail in tails:
            start = lead + one_word(tail)
            if found := [w for w in spelt if (start in w if lead else w.startswith(start))]:
                return [Suggestion(word, len(tail), spelt[word]) for word in found]
    return []
