"""hfplan rule"""

from typing import Annotated

import typer

from hfplan.api.rules import compare_rule, look_up_rule, open_rulebook
from hfplan.cli.options.common import Json, answer_no, option
from hfplan.cli.options.game import GameOption
from hfplan.files.errors import InputError
from hfplan.report.console import show, show_json
from hfplan.report.rules import (
    comparison_json,
    comparison_lines,
    contents_json,
    contents_lines,
    finding_json,
    finding_lines,
)


def command(
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help="A rule's number, or a question in your own words."),
    ] = None,
    contents: Annotated[bool, typer.Option("--list", help="Show the contents.")] = False,
    compared: Annotated[
        bool, typer.Option("--compare", help="Show every edition's rule on the point.")
    ] = False,
    rules: Annotated[
        str | None, option("--rules", "EDITION", "The rulebook to follow: the game's, or else hf4.")
    ] = None,
    game: GameOption = None,
    as_json: Json = False,
) -> None:
    """Look up a rule by its number or by a question.

    \b
    Examples:
      hfplan rule H5e
      hfplan rule "do I need fuel to land on a small asteroid?"
      hfplan rule "how many tanks does ISRU 2 get on Ceres?"
      hfplan rule "hazard roll" --compare
      hfplan rule "can I deliver a white card?" --rules living
    """
    state = game.game.state if game else None
    question = " ".join(text or ()).strip()
    if contents and question:
        mend = "Give a rule's number, or a question, or --list alone."
        raise InputError("--list takes no question", mend=mend)
    if contents and compared:
        raise InputError("--list shows one rulebook", mend="Give --compare a number or a question.")
    if contents:
        book = open_rulebook(rules, state)
        show_json(contents_json(book)) if as_json else show(*contents_lines(book))
        return
    if compared:
        comparison = compare_rule(question, rules=rules, state=state)
        finding = comparison.finding
        show_json(comparison_json(comparison)) if as_json else show(*comparison_lines(comparison))
    else:
        ruling = look_up_rule(question, rules=rules, state=state)
        finding, parts = ruling.finding, (ruling.book, ruling.finding, ruling.worked)
        show_json(finding_json(*parts)) if as_json else show(*finding_lines(*parts))
    if not finding.records:
        raise answer_no()
