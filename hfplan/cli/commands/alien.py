"""`hfplan alien`: the Alien Frontiers companion. Each command imports only what it needs."""

from itertools import islice
from typing import Annotated

import typer

from hfplan.cli.options.common import Json, answer_no
from hfplan.files.errors import InputError
from hfplan.report.console import show, show_json

app = typer.Typer(
    help="Alien Frontiers: check turns, plan a roll, play a dummy, score, look up rules.\n\n"
    "Example: hfplan alien plan examples/alien.toml --roll 2,2,5",
    no_args_is_help=True,
    rich_markup_mode=None,
)

WAYS_SHOWN = 20

File = Annotated[str, typer.Argument(metavar="FILE", help="A position, and any turns played.")]
Player = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="If not the one whose turn it is.")
]
Numbering = Annotated[
    str | None,
    typer.Option("--numbering", metavar="FILE", help="What a dummy's d10 values name."),
]


@app.command()
def check(file: File, numbering: Numbering = None, as_json: Json = False) -> None:
    """Check whole turns against the rules.

    Example: hfplan alien check examples/alien.toml
    """
    from hfplan.alien import report
    from hfplan.alien.check import check_file

    result = check_file(file, numbering)
    show_json(report.check_json(result)) if as_json else show(*report.check_lines(result))
    if result.violations:
        raise answer_no()


@app.command()
def plan(
    file: File,
    roll: Annotated[
        str, typer.Option("--roll", metavar="DICE", help="Such as 2,2,5; r5 is the Relic Ship.")
    ],
    player: Player = None,
    top: Annotated[
        int | None,
        typer.Option("--top", metavar="N", min=1, help=f"Ways to show; {WAYS_SHOWN} in text."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every way.")] = False,
    numbering: Numbering = None,
    as_json: Json = False,
) -> None:
    """List the ways to play a roll, best first.

    Example: hfplan alien plan examples/alien.toml --roll 2,2,5
    """
    from hfplan.alien import report
    from hfplan.alien.check import position
    from hfplan.alien.next_turn import turn_of
    from hfplan.alien.planner.plan import Plan
    from hfplan.alien.words import read_dice

    if top and everything:
        raise InputError("--top and --all ask for different things", mend="Give one of them.")
    found = Plan(turn_of(position(file, numbering), player, dummy=False), read_dice(roll))
    most = top or (len(found) if everything or as_json else WAYS_SHOWN)
    ways = list(islice(found, min(most, len(found))))
    if as_json:
        show_json(report.plan_json(found, ways))
        return
    from rich.console import Group

    show(Group(*report.plan_lines(found, ways)))  # thousands of lines print faster as one


@app.command()
def dummy(
    file: File,
    roll: Annotated[
        str | None, typer.Option("--roll", metavar="D10S", help="Three d10s, then any re-rolls.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="Roll repeatably.")
    ] = None,
    player: Player = None,
    numbering: Numbering = None,
    as_json: Json = False,
) -> None:
    """Play a dummy's turn in the two-player variant.

    Example: hfplan alien dummy examples/alien-dummy.toml --roll 4,4,6
    """
    from hfplan.alien import report
    from hfplan.alien.check import position
    from hfplan.alien.next_turn import dummy_turn, turn_of
    from hfplan.alien.numbering import load_numbering

    d10 = load_numbering(numbering)
    turn = dummy_turn(turn_of(position(file, numbering), player, dummy=True), roll, seed, d10)
    show_json(report.dummy_json(turn, d10)) if as_json else show(*report.dummy_lines(turn, d10))


@app.command()
def score(file: File, numbering: Numbering = None, as_json: Json = False) -> None:
    """Itemise the points, and break ties.

    Example: hfplan alien score examples/alien.toml
    """
    from hfplan.alien import report
    from hfplan.alien.check import position

    game = position(file, numbering)
    show_json(report.score_json(game)) if as_json else show(*report.score_lines(game))


@app.command()
def rule(
    text: Annotated[
        list[str] | None, typer.Argument(metavar="TEXT", help="A rule's name, or a question.")
    ] = None,
    contents: Annotated[bool, typer.Option("--list", help="Show the contents.")] = False,
    as_json: Json = False,
) -> None:
    """Look up a rule by its name or by a question.

    Example: hfplan alien rule "can I bump a run off the outpost?"
    """
    from hfplan.report import rules
    from hfplan.rulebook.lookup.book import Rulebook

    book, question = Rulebook("hfplan.alien.records"), " ".join(text or ()).strip()
    if contents == bool(question):
        raise InputError("this needs a question or else --list", mend="Give one of the two.")
    if contents:
        show_json(rules.contents_json(book)) if as_json else show(*rules.contents_lines(book))
        return
    found = book.look_up(question)
    show_json(rules.finding_json(book, found)) if as_json else show(
        *rules.finding_lines(book, found)
    )
    if not found.records:
        raise answer_no()
