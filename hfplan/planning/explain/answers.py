"""Answers to rules questions, worked out for the site, card or figures that they name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from hfplan.files.names import listed
from hfplan.planning.explain.question import Question
from hfplan.rulebook.lookup.book import MOST_ANSWERS, Finding, Rulebook
from hfplan.rulebook.lookup.record import LIVING

if TYPE_CHECKING:
    from hfplan.engine.state import State


@dataclass(frozen=True)
class Worked:
    """A rule applied to the player's own figures."""

    rule: str
    sentences: tuple[str, ...]
    leads: bool = True  # whether it bears on the best-ranked rule, and so stands above it


_LookUp = Callable[[str], Finding]
_Answer = tuple[Finding, Worked]


@dataclass(frozen=True)
class _Topic:
    """A kind of question that can be worked out."""

    rule: str
    worker: str  # a module of this package and a function in it, imported only when wanted
    family: tuple[str, ...]  # the other rules on the same subject
    # Patterns that the question must all match, with one of those rules ranked first.
    cues: tuple[str, ...] | None = None
    # Or patterns that it must all match, the first in the clause that asks, whatever is first.
    sure_cues: tuple[tuple[str, ...], ...] = ()


_LANDING = r"land|lift|tak\w+ ?off|get (?:back )?off|leave|touch|set down|launch"
_REFUEL = r"refuel|tank|water|fuel|yield|min(?:e|ing)\b"
_PROSPECT = r"prospect|claim|survey"
_NEED = r"need|require|support|want|run on"
_BELT = "belt|radiation|van allen"
_ODDS = "odds|chance|likely|probab"

_EDITIONS = ("hf4", LIVING)
_TOPICS = (
    _Topic(
        "K1",
        "ships.season",
        ("K", "D2"),
        cues=("season|red|blue|yellow",),
        sure_cues=((r"(?:what|which) (?:\w+ ){0,2}(?:season|colou?r)",),),
    ),
    _Topic(
        "F1a",
        "ships.steps",
        ("F", "F2", "F3"),
        cues=("fuel", "wet", "dry"),
        sure_cues=(("step", "between|from|to|wet|dry"),),
    ),
    _Topic(
        "H10",
        "ships.belt",
        ("H10b", "Gl. Rad-Hardness"),
        cues=("belt|radiation",),
        sure_cues=((f"{_ODDS}|risk", _BELT),),
    ),
    _Topic(
        "I6.3",
        "sites.prospecting",
        ("I6", "I6.1", "I6.2", "I6b"),
        cues=(_PROSPECT,),
        sure_cues=((_ODDS, _PROSPECT),),
    ),
    _Topic(
        "I5a",
        "sites.refuel",
        ("I5", "Gl. ISRU"),
        cues=(_REFUEL,),
        sure_cues=(("how m", "isru", _REFUEL),),
    ),
    _Topic("H6a", "sites.landing", ("H6", "H6b"), cues=(_LANDING,)),
    _Topic(
        "J3",
        "ships.needs",
        ("J", "J1", "J1a", "J1c", "J4", "J4a"),
        sure_cues=(
            (rf"(?:what|which)\b.*\b(?:{_NEED})s?(?: to (?:work|run))?$",),
            (_NEED, "support|generator|reactor|radiator|therm|cool"),
        ),
    ),
    _Topic(
        "B7a",
        "sites.facts",
        (),
        sure_cues=((r"(?:what|how)s? (?:\w+ ){0,2}(?:size|hydra|spectral|big|wet)",),),
    ),
)


def consult(
    book: Rulebook, text: str, game: "State | None" = None
) -> tuple[Finding, Worked | None]:
    """The rules that answer `text`, and the worked answer if it names enough for one."""
    look_up = cache(book.look_up)
    if book.name not in _EDITIONS or book.record(text):
        return look_up(text), None
    question = Question(book, text, game)
    # A card's name may hold a rule's number or a sign of another topic: H2-O2 Fuel Cell.
    finding = look_up(question.without_names(even_known=True))
    if finding.by_number or finding.reason:
        return finding, None
    answer = _answer(question, look_up)
    return (
        _did_you_mean(question, look_up, answer)
        or answer
        or (look_up(question.without_names(even_known=False)), None)
    )


def _answer(question: Question, look_up: _LookUp) -> _Answer | None:
    """The worked answer, if there is one. It never displaces the best-ranked rule."""
    if not question.has_name_or_figure:
        return None
    ranked = look_up(question.without_names(even_known=True)).records
    by_name = look_up(question.without_names(even_known=False)).records
    for topic in _TOPICS:
        leads = bool(ranked) and ranked[0].id in (topic.rule, *topic.family)
        cued = leads and topic.cues is not None and all(map(question.mentions, topic.cues))
        if not (cued or any(_is_sure(question, cues) for cues in topic.sure_cues)):
            continue
        if sentences := _work(topic, question):
            own = () if leads else filter(None, [question.book.record(topic.rule)])
            records = tuple(dict.fromkeys((*ranked[:1], *own, *by_name[:1], *ranked)))
            worked = Worked(topic.rule, sentences, leads or not ranked)
            return Finding(records[:MOST_ANSWERS]), worked
    return None


def _is_sure(question: Question, cues: tuple[str, ...]) -> bool:
    return all(map(question.mentions, cues)) and question.asks_about(cues[0])


def _did_you_mean(question: Question, look_up: _LookUp, as_typed: _Answer | None) -> _Answer | None:
    """An offer of the names that would change the answer, if one seems to be misspelt."""
    answers = {
        respelt.name(kind): answer
        for kind, respelt in question.respellings()
        if (answer := _answer(respelt, look_up)) and not (as_typed and as_typed[1] == answer[1])
    }
    if not answers:
        return None
    finding, worked = as_typed or next(iter(answers.values()))
    offer = f"Did you mean {listed(answers, 'or')}? Ask again with that name to get its figures."
    return finding, replace(worked, sentences=(offer, *(worked.sentences if as_typed else ())))


def _work(topic: _Topic, question: Question) -> tuple[str, ...]:
    module, function = topic.worker.split(".")
    return tuple(getattr(import_module(f"{__package__}.{module}"), function)(question))
