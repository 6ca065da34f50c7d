"""What the rules say, by a rule's number or in answer to a question."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hfplan.files.errors import InputError
from hfplan.planning.explain.answers import Worked, consult
from hfplan.rulebook.lookup.book import Finding, Rulebook, rulebook
from hfplan.rulebook.lookup.record import Record

if TYPE_CHECKING:
    from hfplan.engine.state import State
    from hfplan.rulebook.lookup.compare import Comparison


@dataclass(frozen=True)
class Ruling:
    book: Rulebook
    finding: Finding
    worked: Worked | None  # the rule applied to the figures in the question

    @property
    def rules(self) -> tuple[Record, ...]:
        """The rules that answer the question, best first."""
        return self.finding.records


def open_rulebook(rules: str | None = None, state: "State | None" = None) -> Rulebook:
    """The named edition's rules; or else those of a game, with its modules; or else HF4's."""
    if state:
        return rulebook(rules or state.rules.edition.name, state.rules.modules)
    return rulebook(rules or "hf4")


def look_up_rule(
    question: str, *, rules: str | None = None, state: "State | None" = None
) -> Ruling:
    """The rule of this number, or the rules that answer a question."""
    book = open_rulebook(rules, state)
    return Ruling(book, *consult(book, _asked(question), state))


def compare_rule(
    question: str, *, rules: str | None = None, state: "State | None" = None
) -> "Comparison":
    """Every edition's rule on one point."""
    from hfplan.rulebook.lookup.compare import compare

    return compare(open_rulebook(rules, state), _asked(question))


def _asked(question: str) -> str:
    if not question.strip():
        mend = "Give a rule's number, or a question, or --list alone."
        raise InputError("no rule or question was given", mend=mend)
    return question.strip()
