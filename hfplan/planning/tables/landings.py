"""The landing table: where one ship can land, and lift off again."""

from collections.abc import Iterator, Sequence
from functools import partial

from hfplan.board.model import Board, Space
from hfplan.planning.landing.methods import Feasibility, Landing, can_leave, judge_site
from hfplan.planning.landing.site_moves import hazard_rolls
from hfplan.planning.tables.about import about_rules, about_ship
from hfplan.planning.tables.columns import Field, field, find_field, site_fields
from hfplan.planning.tables.entries import place_name
from hfplan.planning.tables.filters import Filters
from hfplan.planning.tables.model import Cell, Findings, Row, Table
from hfplan.planning.tables.prospects import claim_odds
from hfplan.planning.tables.sorting import Sorting
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

_USUAL = ("size", "landing", "land-up-to", "liftoff", "lift-up-to", "why")
_UP_TO = '"Up to" is the heaviest wet mass at which it can be done.'


def landing_table(
    loaded: LoadedShip[Ship],
    sites: Sequence[Space],
    filters: Filters,
    year: int | None = None,
    columns: Sequence[str] = (),
    sort: Sequence[str] = (),
    landings_only: bool = False,
) -> Table:
    """Make a row for each site. With no `year`, each is taken in its season."""
    board, ship, situation = loaded.board, loaded.ship, loaded.situation
    known = _fields(board, situation)
    weighed = situation.edition.size_test
    usual = [name for name in _USUAL if weighed or not name.endswith("up-to")]
    chosen = [find_field(name, known) for name in columns or usual]
    fields = list(dict.fromkeys(chosen if known[0] in chosen else [known[0], *chosen]))
    sorting = Sorting(sort, lambda name: find_field(name, known))
    legends = dict.fromkeys(each.legend for each in fields if each.legend)
    findings = Findings(notes=[*loaded.notes, *legends])

    def rows() -> Iterator[Row]:
        findings.empty = "No site passes these filters."
        for site in dict.fromkeys(sites):
            if not (site.is_site and filters.admits(site)):
                continue
            if filters.can_prospect and not claim_odds(board, ship, site.id, situation):
                continue
            answer = judge_site(board, ship, site.id, situation, year)
            lands = answer.landing.possible
            stranded = filters.can_leave and not _leave(board, situation, answer)
            if (lands or not landings_only) and not stranded:
                findings.in_reach += lands
                findings.empty = None
                yield sorting.row(answer, fields)

    any_year = "any" + (", with each site in its season" if situation.edition.seasons else "")
    about = [
        *about_ship([ship], board, situation),
        ("Year", any_year if year is None else str(year)),
        *([("Limits", "; ".join(filters.words()))] if filters != Filters() else []),
        *about_rules(board, situation),
    ]
    headings = [each.column for each in fields]
    return Table("Landing and liftoff", about, headings, sorting.sorted(rows()), findings)


def _fields(board: Board, situation: Situation) -> list[Field[Landing]]:
    leave = partial(_leave, board, situation)
    jettison = ", with a jettison if need be" if situation.edition.jettison else ""
    leave_legend = f"Can leave is for the ship as its landing leaves it{jettison}."
    return [
        field("site", "Site", lambda a: place_name(board, a.site.id), "label"),
        *site_fields(lambda answer: answer.site),
        field("landing", "Landing", lambda a: _method(a.landing, landing=True), "name"),
        field("land-up-to", "Land up to", lambda a: a.landing.heaviest, legend=_UP_TO),
        field("hazards", "Hazards", _hazards),
        field("liftoff", "Liftoff", lambda a: _method(a.liftoff, landing=False), "name"),
        field("lift-up-to", "Lift up to", lambda a: a.liftoff.heaviest, legend=_UP_TO),
        field("leave", "Can leave", leave, "name", key="can_leave", legend=leave_legend),
        field("why", "Why not", _why, "prose"),
    ]


def _method(feasibility: Feasibility, *, landing: bool) -> Cell:
    if (flight := feasibility.flight) is None:
        return "no"
    method = flight.move.landing if landing else flight.move.liftoff
    return "afterburn" if method == "powered" and flight.move.afterburn else method


def _hazards(answer: Landing) -> Cell:
    flight = answer.landing.flight
    return hazard_rolls(flight) if flight else None


def _leave(board: Board, situation: Situation, answer: Landing) -> Cell:
    if not answer.landing.possible:
        return None
    landed = (flight.after for flight, _ in answer.after_landing)
    return any(can_leave(board, ship, answer.site.id, situation) for ship in landed)


def _why(answer: Landing) -> Cell:
    """The first thing that fails, and its smallest fix."""
    for verb, feasibility in (("land", answer.landing), ("lift off", answer.liftoff)):
        if not feasibility.possible:
            paid = (option for option in feasibility.options if option.method == "fuelled")
            fault = next(paid, feasibility.options[0]).refusals[0].violations[0]
            fix = f" To {verb}, {feasibility.fixes[0]}." if feasibility.fixes else ""
            return f"{fault.message} ({fault.rule}).{fix}"
    return None
