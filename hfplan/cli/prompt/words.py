"""What may start a line at the prompt, and the help for each."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hfplan.cli.prompt import questions
from hfplan.engine.action import offer_action, parse_action
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, fold, listed
from hfplan.report.check import action_lines
from hfplan.report.game import pair_lines
from hfplan.report.prose import Line

OWN_WORDS = {
    "next": ("next [DIE ...]", "Play the next turn of the last route or mission."),
    "replan": ("replan", "Plan what is left of it again, from here."),
    "auto": ("auto [TURNS]", "Play so many turns by the advice; 1 by default."),
    "taken": ("taken SITE PIECE", "Record a rival's claim, factory, colony or glory."),
    "busted": ("busted SITE", "Record a rival's failed prospecting."),
    "status": ("status", "Show the position."),
    "undo": ("undo", "Take back the last change."),
    "redo": ("redo", "Make it again."),
    "help": ("help [WORD]", 'Explain a question or an action, or all "actions".'),
    "quit": ("quit", "Leave, as Ctrl-D does. All is saved already."),
}
_OTHER_SPELLINGS = {"exit": "quit", "?": "help"}
_ASKING = ("how", "what", "when", "why", "who", "which", "can", "may", "does", "is")
# Words that players try, which are near no right one in spelling.
_MENDS = {
    **dict.fromkeys(("show", "look", "where", "hand", "aqua"), '"status" shows the position.'),
    **dict.fromkeys(_ASKING, 'To ask about the rules, put "rule" before the question.'),
    "save": "Each change is saved at once.",
}
_SETTINGS = (
    ("set rocket hall effect, cascade photovoltaic", "its cards, or figures"),
    ("set at geo; wet 8", "also tanks, dry, grade"),
    ("set year 7; aqua 4", "also hand, leo, anarchy"),
    ("set aqua +2; hand + cvd - dumbo", "add and remove"),
    ("set claims ceres, vesta", "also factories, colonies"),
    ("set outpost 1 = nasa; outpost 1.at = geo", '"none" removes it'),
    ("set prefer safety; min-odds 90%", "defaults for questions"),
)
_DIAMONDS_SETTINGS = (
    ("set rocket 3x1; wet 8", "also 4x2, 5x3 or sail, and dry"),
    ('set mission {name = "Ceres", vp = 3}', 'also discover = "ceres"'),
    ("set at deimos; year 7", "where you are, and when"),
    ("set chits gem 3, ice 2, ?", "the chits that you hold"),
    ("set taken + deimos, phobos", "sites whose chit has gone"),
    ("set chit_sites ceres, vesta", "if only these got a chit"),
    ("set prefer safety", "a default for questions"),
)
# What phones put in place of plain quotes, dashes and spaces.
_TYPOGRAPHY = str.maketrans(
    "\u201c\u201d\u201e\u2018\u2019\u2010\u2011\u2212\u00d7\u00a0\u202f",
    '"""\'\'---x  ',
    "\ufeff\u200b",
)

Kind = Literal["own", "command", "action"]


class Classified(NamedTuple):
    kind: Kind
    word: str
    rest: str


def plain_typing(line: str) -> str:
    """The line as it was meant. A phone makes one long dash of an option's two hyphens."""
    line = unicodedata.normalize("NFC", line).translate(_TYPOGRAPHY).strip()
    if first_word(line)[0] != "set":
        line = re.sub(r"(?<=\s)[\u2013\u2014]-?(?=[a-z])", "--", line)
    return re.sub("[\u2013\u2014]", "-", line)


def first_word(line: str) -> tuple[str, str]:
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    return word.lower(), rest


def classify(line: str, state: State) -> Classified:
    """Say what kind of line this is. `do` before it makes it an action, and `hfplan` a command."""
    word, rest = first_word(line)
    word = _OTHER_SPELLINGS.get(word, word)
    if (word, rest.lower()) == ("end", "turn"):
        rest = ""
    if (word, rest) == ("hfplan", ""):
        word = "help"
    if word == "do":
        return Classified("action", *first_word(rest))
    if word in OWN_WORDS:
        return Classified("own", word, rest)
    if word == "hfplan":
        word, rest = first_word(rest)
    elif fold(word) in state.rules.verbs and _reads_as_action(word, rest, state):
        return Classified("action", word, rest)
    if word in questions.names():
        return Classified("command", word, rest)
    mend = (
        _MENDS.get(fold(word))
        or offer_action(word, state)
        or did_you_mean(word, all_words(state))
        or 'Type "help" for the list.'
    )
    raise InputError(f'there is no command or action "{word:.40}"', mend=mend)


def _reads_as_action(word: str, rest: str, state: State) -> bool:
    """Where a verb is also a command: `fuel 3` loads tanks, and `fuel ceres` asks how many."""
    if word == "future":  # alone it ranks them, and with a name it attempts one
        return bool(rest) and not rest.startswith("-")
    if word not in questions.names() or first_word(rest)[0].isdigit():
        return True
    try:
        parse_action(f"{word} {rest}", state)
    except InputError:
        return False
    return True


def all_words(state: State) -> list[str]:
    return list(dict.fromkeys([*OWN_WORDS, *questions.names(), *state.rules.action_table]))


def help_lines(topic: str, state: State) -> Iterator[Line]:
    """The help on a word, apart from a command's own --help, which the caller adds."""
    rules, topic = state.rules, _OTHER_SPELLINGS.get(topic, topic)
    if not topic:
        yield from _contents(state)
    elif topic == "actions":
        yield from action_lines(rules)
    elif topic in OWN_WORDS:
        yield from pair_lines([OWN_WORDS[topic]])
    elif action := rules.verbs.get(topic):
        yield Line(action.usage(), style="bold")
        yield Line(action.summary(), "  ")
        if topic == "set":
            yield from pair_lines(_DIAMONDS_SETTINGS if rules.edition.chit_race else _SETTINGS)
    elif topic not in questions.names():
        mend = did_you_mean(topic, all_words(state)) or 'Type "help" for the list.'
        raise InputError(f'there is no help on "{topic:.40}"', mend=mend)


def with_form(error: InputError, line: str, state: State) -> InputError:
    """An error in a `set` of Space Diamonds, mended with the form that its key takes."""
    if not state.rules.edition.chit_race:
        return error
    keys = re.findall(r"(?:^|;)\s*(\w+)", line.lower())
    forms = [f for f, _ in _DIAMONDS_SETTINGS if any(re.search(rf"(set|;) {k} ", f) for k in keys)]
    if not forms:
        return InputError(error.cause, mend='"help set" shows the keys of this game.')
    offered = error.mend if (error.mend or "").startswith(("Did you", "Give")) else ""
    mend = f"{offered} Write it like: {'; or '.join(forms)}".lstrip()
    return InputError(error.cause, place=error.place, mend=mend)


def _contents(state: State) -> Iterator[Line]:
    yield Line("The game", style="bold")
    match = ("set KEY VALUE; ...", 'Make the position match the table. See "help set".')
    yield from pair_lines([match, *OWN_WORDS.values()])
    yield Line("Questions, about the game's ship unless options say otherwise", style="bold")
    yield Line(", ".join(questions.names()), "  ")
    yield Line("Actions, which the rules must allow", style="bold")
    yield Line(", ".join(state.rules.action_table), "  ")
    if both := [word for word in questions.names() if word in state.rules.verbs]:
        yield Line(
            f'In both lists: {listed(both)}. The rest of the line tells which. To be sure, put "do"'
            ' before an action, or "hfplan" before a question.'
        )
