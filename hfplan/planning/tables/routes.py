"""Tables of routes: a row for each trip, or a matrix of origins against destinations."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hfplan.files.errors import InputError
from hfplan.files.names import counted, listed
from hfplan.planning.notices import BOUNDED
from hfplan.planning.plans.preference import Preference
from hfplan.planning.tables.about import about_routes
from hfplan.planning.tables.columns import FIELDS, NEED_A_SHIP, Field, find_field
from hfplan.planning.tables.entries import Departure, DepartureSearch, Entry, Target, place_name
from hfplan.planning.tables.filters import Filters
from hfplan.planning.tables.model import Cell, Column, Findings, Row, Table
from hfplan.planning.tables.parallel import in_order
from hfplan.planning.tables.reasons import WORDS_LEGEND
from hfplan.planning.tables.sorting import Sorting

MAX_SEARCHES = 10_000
MAX_TRIPS = 1_000_000
_MOST_EXPLAINED = 200  # trips in a table whose reasons are worth further searches
_MOST_NAMED = 3  # places in a title

_HAZARD_ODDS_ONLY = "Without real cards, odds count the hazard rolls but not the belts."

_BURNS_OF_A_SHIP = (
    "The limit on burns sifts the routes that are best for fuel, turns and risk."
    " A worse one with fewer burns may exist."
)

Progress = Callable[[int, int], None]  # searches done, of how many


def check_size(searches: int, places: int) -> None:
    if searches > MAX_SEARCHES or searches * places > MAX_TRIPS:
        cause = (
            f"a table of {searches:,} searches, each to {counted(places, 'place')}, is too large"
        )
        mend = f"The limits are {MAX_SEARCHES:,} searches and {MAX_TRIPS:,} trips. Split it up."
        raise InputError(cause, mend=mend)


class _Part(NamedTuple):
    """What one search adds to a table."""

    rows: list[Row]
    in_reach: int
    complete: bool


@dataclass(frozen=True)
class RouteTable:
    """The question that a table of routes answers."""

    departures: Sequence[Departure]
    targets: Sequence[Target]
    filters: Filters = field(default_factory=Filters)
    prefer: Preference = "fuel"
    columns: Sequence[str] = ()  # by default, those that suit the question
    sort: Sequence[str] = ()
    whole_front: bool = False
    in_reach_only: bool = False
    notes: Sequence[str] = ()

    def listing(self, jobs: int | None = None, progress: Progress | None = None) -> Table:
        """A row for each route."""
        fields = self._fields()
        sorting = Sorting(self.sort, self._field)

        def rows(search: DepartureSearch) -> _Part:
            entries = self.entries(search)
            cells = [sorting.row(entry, fields) for entry in entries]
            return _Part(cells, sum(1 for e in entries if e.cost), search.complete)

        findings = Findings(notes=[*self.notes])
        found = sorting.sorted(self._rows(rows, findings, self._legends(fields), jobs, progress))
        return Table(self._title, self._about, [f.column for f in fields], found, findings)

    def matrix(self, jobs: int | None = None, progress: Progress | None = None) -> Table:
        """A row for each departure and figure, and a column for each destination."""
        headers = [FIELDS[name] for name in dict.fromkeys(["from", *self._headers()])]
        figures = [self._field(name) for name in self.columns or [self._cost]]

        def rows(search: DepartureSearch) -> _Part:
            entries = [search.entries(target)[0] for target in self._admitted]
            lead = [each.read(entries[0]) for each in headers] if entries else []
            cells = [
                (
                    *lead,
                    *([figure.column.heading] if len(figures) > 1 else []),
                    *_line(figure, entries),
                )
                for figure in figures
                if entries
            ]
            in_reach = sum(1 for entry in entries if entry.cost and entry.cost.turns)
            return _Part(cells, in_reach, search.complete)

        board = self.departures[0].trip.board
        columns = [
            *(each.column for each in headers),
            *([Column("figure", "Figure", "label")] if len(figures) > 1 else []),
            *(Column("+".join(target.ids), target.name(board)) for target in self._admitted),
        ]
        findings = Findings(notes=[*self.notes])
        found = self._rows(rows, findings, [*self._legends(figures), WORDS_LEGEND], jobs, progress)
        title = f"{self._title}: {listed(each.column.heading.lower() for each in figures)}"
        return Table(title, self._about, columns, found, findings)

    def search(self, departure: Departure) -> DepartureSearch:
        """Search from a departure. A lone one's search is kept, for `reach` to draw from."""
        return self._only_search if len(self.departures) == 1 else self._search(departure)

    @cached_property
    def _only_search(self) -> DepartureSearch:
        return self._search(self.departures[0])

    def _search(self, departure: Departure) -> DepartureSearch:
        searches = len(self.departures)
        thorough = searches == 1 or searches * len(self.targets) <= _MOST_EXPLAINED
        return DepartureSearch(departure, self.filters, self.prefer, thorough, self.whole_front)

    def entries(self, search: DepartureSearch) -> list[Entry]:
        """The rows of one search: named places in their order, or else the best first."""
        trip = search.trip
        hidden = self.in_reach_only or self.filters.limits_routes
        groups = [
            search.entries(target)
            for target in self._admitted
            if target.ids != (trip.origin,) or trip.via or (target.named and len(self.targets) == 1)
        ]
        if not self._all_named:
            groups.sort(key=lambda group: search.sort_key(group[0]))
        return [
            entry
            for group in groups
            for entry in group
            if entry.cost or not hidden or (entry.target.named and not self.in_reach_only)
        ]

    def why_nothing(self, search: DepartureSearch) -> str:
        """Say why a table has no rows, by what keeps the ship from the nearest place."""
        board, origin = search.trip.board, search.trip.origin
        targets = [target for target in self._admitted if target.ids != (origin,)]
        if not targets:
            return "No other place on the board passes these filters."
        fronts = (search.result.front(*target.ids) for target in targets)
        if costs := [(front[0], t) for front, t in zip(fronts, targets, strict=True) if front]:
            _, target = min(costs)
            cheapest = f"The cheapest place in reach is {target.name(board)}."
            return f"Nothing passes these filters. {cheapest} {search.why(target).sentence}"
        spaces = (space for target in targets for space in target.ids)
        everywhere = Target(tuple(sorted(spaces, key=lambda space: board[space].size)))
        return f"Nothing is in reach. {search.why(everywhere).sentence}"

    def _rows(
        self,
        work: Callable[[DepartureSearch], _Part],
        findings: Findings,
        legends: Iterable[str],
        jobs: int | None,
        progress: Progress | None,
    ) -> Iterator[Row]:
        parts = in_order(lambda departure: work(self.search(departure)), self.departures, jobs)
        shown = 0
        for done, part in enumerate(parts, 1):
            findings.in_reach += part.in_reach
            if findings.complete and not part.complete:
                findings.complete = False
                findings.notes.append(BOUNDED)
            if progress:
                progress(done, len(self.departures))
            shown += len(part.rows)
            yield from part.rows
        if shown:
            findings.notes += dict.fromkeys(legends)
        else:
            findings.empty = self.why_nothing(self.search(self.departures[0]))

    @cached_property
    def _admitted(self) -> list[Target]:
        board = self.departures[0].trip.board
        narrowed = (
            target._replace(ids=tuple(i for i in target.ids if self.filters.admits(board[i])))
            for target in self.targets
        )
        return [target for target in narrowed if target.ids]

    @cached_property
    def _all_named(self) -> bool:
        return all(target.named for target in self.targets)

    @property
    def _plain(self) -> bool:
        return self.departures[0].net_thrust is not None

    @property
    def _cost(self) -> str:
        if any(each.least_fuel for each in self.departures):
            return "tanks"
        return "burns" if self._plain else "fuel"

    @property
    def _real_cards(self) -> bool:
        return all(each.trip.ship.has_real_cards for each in self.departures)

    def _headers(self) -> list[str]:
        """The columns that tell one search's rows from another's."""
        departures = self.departures
        ships = {each.ship_name for each in departures}
        differences = {
            "from": len({each.trip.origin for each in departures}) > 1,
            "ship": len(ships) > 1,
            "thrust": len({each.net_thrust for each in departures}) > 1,
            "load": len({each.tanks for each in departures}) > 1,
            "wet": len({(each.ship_name, each.trip.ship.wet) for each in departures}) > len(ships),
            "year": len({each.trip.year for each in departures}) > 1,
        }
        return [name for name, differs in differences.items() if differs]

    def _facts(self) -> list[str]:
        """The usual columns: as many as fit in a terminal."""
        printed = [] if self._all_named else ["size", "spectral", "hydration"]
        burns = ["burns"] if self._plain or self.filters.max_burns is not None else []
        costs = [self._cost, *(["fuel"] if not self._plain else []), *burns, "turns"]
        belts = ["worst-belt"] if self.departures[0].trip.situation.edition.belts else []
        risks = ["hazards", *(["odds"] if self._real_cards else belts)]
        if printed and not self.whole_front:
            risks = ["odds" if self._real_cards else "hazards"]
        situation = self.departures[0].trip.situation
        taken = printed and not self.filters.can_prospect and situation.any_taken
        return [
            *printed,
            *costs,
            *risks,
            *([] if self.whole_front else ["fastest"] if printed else ["fastest", "fastest-cost"]),
            *(["taken"] if taken else []),
        ]

    def _fields(self) -> list[Field[Entry]]:
        """The chosen columns, between those that name a row and the reason that it is empty."""
        chosen = [self._field(name) for name in self.columns or self._facts()]
        lead = [FIELDS[name] for name in [*self._headers(), "to"] if FIELDS[name] not in chosen]
        hidden = self.in_reach_only or (self.filters.limits_routes and not self._all_named)
        return list(dict.fromkeys([*lead, *chosen, *([FIELDS["why"]] if not hidden else [])]))

    def _field(self, text: str) -> Field[Entry]:
        found = find_field(text, list(FIELDS.values()))
        if self._plain and found.name in NEED_A_SHIP:
            mend = "Use burns, or give a ship in place of --net-thrust."
            raise InputError(f"plain burns have no {found.name} column", mend=mend)
        if not self._plain and found.name == "thrust":
            mend = "A ship's net thrust changes from turn to turn; `hfplan route` shows it."
            raise InputError("only plain burns have a thrust column", mend=mend)
        return found

    def _legends(self, fields: Sequence[Field[Entry]]) -> Iterator[str]:
        yield from (each.legend for each in fields if each.legend)
        belts = self.departures[0].trip.situation.edition.belts
        if FIELDS["odds"] in fields and belts and not self._real_cards:
            yield _HAZARD_ODDS_ONLY
        if self.filters.max_burns is not None and not self._plain:
            yield _BURNS_OF_A_SHIP

    @property
    def _about(self) -> list[tuple[str, str]]:
        return list(about_routes(self.departures, self.filters, self.prefer))

    @property
    def _title(self) -> str:
        board = self.departures[0].trip.board
        origins = [
            place_name(board, o) for o in dict.fromkeys(d.trip.origin for d in self.departures)
        ]
        title = f"Routes from {_few(origins)}"
        if self._all_named:
            title += f" to {_few([target.name(board) for target in self.targets])}"
        return title


def _few(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "place")


def _line(figure: Field[Entry], entries: Sequence[Entry]) -> Iterator[Cell]:
    return (figure.read(e) if e.cost else e.search.why(e.target).word for e in entries)
