"""What may start a line at the prompt, and the help for each."""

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
    "next": ("next [DIE ...]", "Make the route's next move, ending turns till it is due."),
    "replan": ("replan", "Find the way to the same place again, from here."),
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
    ("set claims ceres, vesta", "also factories, colonies"),
    ("set outpost 1 = nasa; outpost 1.at = geo", '"none" removes it'),
)

Kind = Literal["own", "command", "action"]


class Typed(NamedTuple):
    kind: Kind
    word: str
    rest: str


def first_word(line: str) -> tuple[str, str]:
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    return word.lower(), rest


def classify(line: str, state: State) -> Typed:
    """`do` before a line makes it an action, and `hfplan` a command."""
    word, rest = first_word(line)
    word = _OTHER_SPELLINGS.get(word, word)
    if (word, rest.lower()) == ("end", "turn"):
        rest = ""
    if (word, rest) == ("hfplan", ""):
        word = "help"
    if word == "do":
        return Typed("action", *first_word(rest))
    if word in OWN_WORDS:
        return Typed("own", word, rest)
    if word == "hfplan":
        word, rest = first_word(rest)
    elif fold(word) in state.rules.verbs and _reads_as_action(word, rest, state):
        return Typed("action", word, rest)
    if word in questions.names():
        return Typed("command", word, rest)
    mend = (
        _MENDS.get(fold(word))
        or offer_action(word, state)
        or did_you_mean(word, all_words(state))
        or 'Type "help" for the list.'
    )
    raise InputError(f'there is no command or action "{word:.40}"', mend=mend)


def _reads_as_action(word: str, rest: str, state: State) -> bool:
    """Where a verb is also a command: `fuel 3` loads tanks, and `fuel ceres` asks how many."""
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
    """A command's own --help is for the caller to add."""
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
        yield from pair_lines(_SETTINGS) if topic == "set" else ()
    elif topic not in questions.names():
        mend = did_you_mean(topic, all_words(state)) or 'Type "help" for the list.'
        raise InputError(f'there is no help on "{topic:.40}"', mend=mend)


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
