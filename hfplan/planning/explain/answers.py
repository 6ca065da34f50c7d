"""Answers to rules questions, worked out for the site, card or figures that they name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from hfplan.files.names import listed
from hfplan.planning.explain.question import Question
from hfplan.rulebook.lookup.book import MOST_ANSWERS, Finding, Rulebook


@dataclass(frozen=True)
class Worked:
    """A rule applied to the player's own figures."""

    rule: str
    sentences: tuple[str, ...]


_LookUp = Callable[[str], Finding]
_Answer = tuple[Finding, Worked]


@dataclass(frozen=True)
class _Topic:
    rule: str
    worker: str  # a module of this package and a function in it, imported only when wanted
    signs: tuple[str, ...]  # the question matches every one of these
    kin: tuple[str, ...] | None = None  # one of these is its best answer; None if the signs suffice


_LANDING = r"land|lift|tak\w+ ?off|get (?:back )?off|leave|touch|set down|launch"
_REFUEL = r"refuel|tank|water|fuel|yield|min(?:e|ing)\b"
_PROSPECT = r"prospect|claim|survey"
_NEED = r"need|require|support|want|run on"

_TOPICS = {
    "hf4": (
        _Topic("K1", "ships.season", (r"(?:what|which) (?:\w+ ){0,2}(?:season|colou?r)",)),
        _Topic("K1", "ships.season", ("season|red|blue|yellow",), ("K1", "K", "D2")),
        _Topic("F1a", "ships.steps", ("step", "between|from|to|wet|dry")),
        _Topic("F1a", "ships.steps", ("fuel", "wet", "dry"), ("F", "F1a", "F2", "F3")),
        _Topic("H10", "ships.belt", ("belt|radiation|van allen", "odds|chance|risk|likely")),
        _Topic("H10", "ships.belt", ("belt|radiation",), ("H10", "H10b", "Gl. Rad-Hardness")),
        _Topic("I6.3", "sites.prospecting", (_PROSPECT, "odds|chance|likely|probab")),
        _Topic("I5a", "sites.refuel", ("isru", "how m", _REFUEL)),
        _Topic("I6.3", "sites.prospecting", (_PROSPECT,), ("I6", "I6.1", "I6.2", "I6.3", "I6b")),
        _Topic("I5a", "sites.refuel", (_REFUEL,), ("I5", "I5a", "Gl. ISRU")),
        _Topic("H6a", "sites.landing", (_LANDING,), ("H6", "H6a", "H6b")),
        _Topic("J3", "ships.needs", (rf"(?:what|which)\b.*\b(?:{_NEED})s?(?: to (?:work|run))?$",)),
        _Topic("J3", "ships.needs", (_NEED, "support|generator|reactor|radiator|therm|cool")),
        _Topic(
            "B7a", "sites.facts", (r"(?:what|how)s? (?:\w+ ){0,2}(?:size|hydra|spectral|big|wet)",)
        ),
    )
}


def consult(book: Rulebook, text: str) -> tuple[Finding, Worked | None]:
    """The rules that answer `text`, and the worked answer if it names enough for one."""
    look_up = cache(book.look_up)
    if book.name not in _TOPICS or book.record(text):
        return look_up(text), None
    question = Question(book, text)
    # A card's name may hold a rule's number or a sign of another topic: H2-O2 Fuel Cell.
    finding = look_up(question.without_names(even_known=True))
    if finding.by_number or finding.reason:
        return finding, None
    answer = _answer(book, question, look_up)
    return (
        _did_you_mean(book, question, look_up, answer)
        or answer
        or (look_up(question.without_names(even_known=False)), None)
    )


def _answer(book: Rulebook, question: Question, look_up: _LookUp) -> _Answer | None:
    for topic in _TOPICS[book.name] if question.has_particulars else ():
        if not all(map(question.mentions, topic.signs)):
            continue
        found = look_up(question.without_names(even_known=True)).records
        if topic.kin and not (found and found[0].id in topic.kin):
            continue
        if sentences := _work(topic, question):
            first = found[:1] if topic.kin else filter(None, [book.record(topic.rule)])
            by_name = look_up(question.without_names(even_known=False)).records[:1]
            records = tuple(dict.fromkeys((*first, *by_name, *found)))[:MOST_ANSWERS]
            return Finding(records), Worked(topic.rule, sentences)
    return None


def _did_you_mean(
    book: Rulebook, question: Question, look_up: _LookUp, as_typed: _Answer | None
) -> _Answer | None:
    """An offer of the names that would change the answer, if one seems to be misspelt."""
    answers = {
        respelt.name(kind): answer
        for kind, respelt in question.respellings()
        if (answer := _answer(book, respelt, look_up))
        and not (as_typed and as_typed[1] == answer[1])
    }
    if not answers:
        return None
    finding, worked = as_typed or next(iter(answers.values()))
    offer = f"Did you mean {listed(answers, 'or')}? Ask again with that name to get its figures."
    return finding, Worked(worked.rule, (offer, *(worked.sentences if as_typed else ())))


def _work(topic: _Topic, question: Question) -> tuple[str, ...]:
    module, function = topic.worker.split(".")
    return tuple(getattr(import_module(f"{__package__}.{module}"), function)(question))
