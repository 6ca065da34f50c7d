"""Answers to rules questions."""

from hfplan.planning.worked_answer import Worked
from hfplan.rulebook.lookup.book import Finding, Rulebook


def consult(book: Rulebook, question: str) -> tuple[Finding, Worked | None]:
    return book.look_up(question), None
