"""What the `map` commands print."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from hfplan.board.describe import locate
from hfplan.board.lint import Problem
from hfplan.board.model import Board
from hfplan.files.names import counted, listed
from hfplan.report.prose import Line

if TYPE_CHECKING:
    from hfplan.board.diff import Comparison, Difference
    from hfplan.board.trace import ImportedBoard

_HEADINGS = {"one_way": "direction", "straight": "way through", "tags": "icons and tags"}
_UNKNOWNS = {"hazard": "skull or parachute", "season": "colours of spaces", "tags": "icons"}


def _size(board: Board) -> str:
    spaces, sites = counted(len(board.spaces), "space"), counted(len(board.sites), "site")
    return f"{spaces} ({sites}) and {counted(len(board.links), 'link')}"


def _counts(board: Board) -> dict[str, int]:
    return {"spaces": len(board.spaces), "sites": len(board.sites), "links": len(board.links)}


def check_lines(board: Board, problems: Sequence[Problem]) -> Iterator[Line]:
    verdict = counted(len(problems), "problem") if problems else "No problems"
    yield Line(f"{board.name}: {_size(board)}. {verdict}.", style="bold")
    for problem in problems:
        yield Line(problem.message, lead=f"  {problem.check:13}")


def check_data(board: Board, problems: Sequence[Problem]) -> dict[str, Any]:
    return {"ok": not problems, **_counts(board), "problems": list(map(asdict, problems))}


def import_lines(imported: "ImportedBoard", output: str) -> Iterator[Line]:
    yield Line(f"Wrote {output}: {_size(imported.board)}.", style="bold")
    yield from (Line(note, lead="  - ") for note in imported.notes)
    yield Line("Mend what was assumed, in that file or with --table. Then run: hfplan map check")


def import_data(imported: "ImportedBoard", output: str) -> dict[str, Any]:
    return {"output": output, **_counts(imported.board), "notes": list(imported.notes)}


def diff_lines(result: "Comparison") -> Iterator[Line]:
    for side, imported in (("A", result.a), ("B", result.b)):
        yield Line(f"{imported.board.name}, {_size(imported.board)}", lead=f"{side}: ")
    count = len(result.differences)
    verdict = counted(count, "difference") if count else "No differences"
    yield Line(f"{counted(len(result.pairs), 'space')} matched. {verdict}.", style="bold")
    for difference in result.differences:
        what = _HEADINGS.get(difference.what, difference.what.replace("_", " "))
        yield Line()
        yield Line(f"{what.capitalize()}: {difference.a} in A, {difference.b} in B")
        for a, b in zip(difference.in_a, difference.in_b, strict=True):
            yield Line(_place(result, a, b), lead="  - ")
    if result.renamed:
        yield Line()
        names = "; ".join(f"{a} = {b}" for a, b in result.renamed)
        yield Line(f"Taken as the same sites: {names}.")
    if result.not_compared:
        unknown = listed(_UNKNOWNS.get(what, what) for what in result.not_compared)
        yield Line()
        yield Line(f"Not compared where a trace does not say: {unknown}.")
        yield from (Line(note) for note in (*result.a.omissions, *result.b.omissions))


def _place(result: "Comparison", a: str | None, b: str | None) -> str:
    """A space by its id and description, from a map in preference to a trace."""
    sides = [(s, id_, side) for s, id_, side in ((result.a, a, "A"), (result.b, b, "B")) if id_]
    imported, space_id, side = min(sides, key=lambda entry: bool(entry[0].points))
    known_as = f"point {imported.points[space_id]}" if imported.points else space_id
    only = f", only in {side}" if len(sides) == 1 else ""
    return f"{known_as}: {locate(imported.board, space_id)}{only}"


def diff_data(result: "Comparison") -> dict[str, Any]:
    def entry(difference: "Difference") -> dict[str, Any]:
        def ids(imported: "ImportedBoard", spaces: tuple[str | None, ...]) -> list[str | None]:
            return [space and imported.points.get(space, space) for space in spaces]

        where = {"in_a": ids(result.a, difference.in_a), "in_b": ids(result.b, difference.in_b)}
        return asdict(difference) | where

    return {
        "same": not result.differences,
        "matched": len(result.pairs),
        "differences": [entry(difference) for difference in result.differences],
        "renamed": [{"a": a, "b": b} for a, b in result.renamed],
        "not_compared": list(result.not_compared),
        "notes": [*result.a.omissions, *result.b.omissions],
    }
