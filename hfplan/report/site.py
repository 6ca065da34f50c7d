"""What is printed on a site or any other space, and what that means for a ship."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from hfplan.board.approaches import MOST_APPROACHES, Approach, approaches
from hfplan.board.describe import describe, locate, noun
from hfplan.board.export import space_data
from hfplan.board.model import Board, Space, Tag
from hfplan.files.names import counted, listed
from hfplan.report.prose import Line
from hfplan.rulebook.seasons import CYCLE, Season
from hfplan.rulebook.zones import DARK_ZONE, ZONE_MODIFIER

_TAG_WORDS: dict[Tag, str] = {
    "sungrazer": "sungrazer (all on it is lost when yellow ends)",
    "tno": "trans-Neptunian science",
    "home-orbit": "Bernal home orbit",
    "sol-belt": "one of Sol's belts",
    "earth-belt": "one of Earth's belts",
}
_KIND_WORDS = {
    "burn": "Entering takes 1 burn (H5).",
    "lander burn": "Entering takes 1 paid burn, and no move may end here (H5e).",
    "half lander burn": "Entering takes 1 paid burn at half fuel; no move may end here (H5e).",
    "crossing": "Straight on is free. Turning is a pivot, 2 burns, unless you stop first (H4c).",
    "corner": "Passing is a pivot, 2 burns, unless you stop here first (H4c).",
    "belt": "Entering takes a belt roll (H10).",
}
_HAZARD_WORDS = {
    "crash": "Skull: a hazard roll on entering (H7a).",
    "aerobrake": "Parachute: a hazard roll on entering, and sails burn up (H7b).",
}

_Row = tuple[str, str]


def place_lines(board: Board, space: Space) -> Iterator[Line]:
    title = locate(board, space.id)
    yield Line(title if space.name else title[0].upper() + title[1:], style="bold")
    printed = _site_rows(board, space) if space.is_site else _space_rows(board, space)
    rows = [*printed, *_common_rows(board, space)]
    for label, group in groupby(rows, key=lambda row: row[0]):
        for at, (_, text) in enumerate(group):
            yield Line(text, lead=f"  {'' if at else label:10}")


def body_lines(board: Board, sites: Sequence[Space]) -> Iterator[Line]:
    yield Line(f"{sites[0].body} has {len(sites)} sites.", style="bold")
    for site in sites:
        yield Line()
        yield from place_lines(board, site)


def _site_rows(board: Board, site: Space) -> Iterator[_Row]:
    spectral = f", type {site.spectral}" if site.spectral else ""
    yield "Site", f"size {site.size}{spectral}, hydration {site.hydration}"
    if site.group:
        yield "Group", site.group
    ways = approaches(board, site)
    landing = f"Net thrust {site.size + 1} or more, to land or lift off under power (H6a)."
    if any(way.aerobrake for way in ways):
        landing += " An aerobrake landing needs no thrust (H6b)."
    yield "Landing", landing
    for way in ways:
        yield "Ways in", _approach_words(board, way)
    if len(ways) == MOST_APPROACHES:
        yield "Ways in", "There may be more."


def _approach_words(board: Board, way: Approach) -> str:
    met = Counter(thing for space in way.passed for thing in _things_at(board, space))
    start = describe(board, way.start.id)
    if not met:
        return f"{'Aerobrake' if way.aerobrake else 'Directly'} from {start}."
    costs = listed(counted(count, thing) for thing, count in met.items())
    return f"{'Aerobrake from' if way.aerobrake else 'From'} {start}: {costs}."


def _things_at(board: Board, space: Space) -> Iterator[str]:
    if space.kind in ("burn", "belt"):
        yield noun(board, space.id)
    if space.hazard:
        yield "skull" if space.hazard == "crash" else "parachute"


def _space_rows(board: Board, space: Space) -> Iterator[_Row]:
    thing = noun(board, space.id)
    if thing in _KIND_WORDS:
        yield "Space", f"{thing.capitalize()}. {_KIND_WORDS[thing]}"
    else:
        yield "Space", "Lagrange. Entering takes no burn, and turning is free (H4d)."
    if space.hazard:
        yield "Hazard", _HAZARD_WORDS[space.hazard]
    if space.oberth:
        yield "Flyby", "Bonus burns equal to base thrust, once a move (H8e)."
    elif space.flyby:
        when = f", only in {_years(space.flyby_season)}" if space.flyby_season else ""
        yield "Flyby", f"{counted(space.flyby, 'bonus burn')}{when} (H8)."
    yield "Flares", "Sheltered (K2d)." if space.shelters else "No shelter (K2d)."


def _common_rows(board: Board, space: Space) -> Iterator[_Row]:
    if tags := [_TAG_WORDS.get(tag, tag) for tag in sorted(space.tags - {"shelter"})]:
        yield "Marks", ", ".join(tags)
    modifier = f"{ZONE_MODIFIER[space.zone]:+}".replace("+0", "0")
    if space.zone == DARK_ZONE:
        yield "Zone", f"{space.zone.title()}: no solar power without a push, then {modifier} (J3a)."
    else:
        yield "Zone", f"{space.zone.title()}: solar modifier {modifier} (H3c)."
    if space.season:
        yield "Season", f"Enter or leave its coloured group only in {_years(space.season)} (B7h)."
    if roads := _other_ends(board.buggy_roads, space):
        yield "Roads", f"By buggy to {listed(_end_words(board, end) for end in roads)} (H9)."
    if lifts := _other_ends(board.elevators, space):
        yield "Elevator", f"May be built to {listed(_end_words(board, end) for end in lifts)}."
    for beside, link in board.neighbours[space.id].items():
        arrow = "" if not link.one_way else ", out only" if link.a == space.id else ", in only"
        yield "Next to", f"{locate(board, beside)}{arrow}"
    yield "Id", "; also called ".join(filter(None, [space.id, listed(space.aliases, "or")]))


def _other_ends(joins: Sequence[tuple[str, str | None]], space: Space) -> list[str | None]:
    return [b if a == space.id else a for a, b in joins if space.id in (a, b)]


def _end_words(board: Board, end: str | None) -> str:
    return describe(board, end) if end else "the surface of Earth"


def _cycle_years(season: Season) -> list[int]:
    return [year for year, of_year in enumerate(CYCLE, 1) if of_year == season]


def _years(season: Season) -> str:
    return f"{season}: years {listed(map(str, _cycle_years(season)))} of every {len(CYCLE)}"


def places_data(board: Board, spaces: Sequence[Space]) -> dict[str, Any]:
    return {"places": [_place_data(board, space) for space in spaces]}


def _place_data(board: Board, space: Space) -> dict[str, Any]:
    data = space_data(board, space) | {
        "zone_modifier": ZONE_MODIFIER[space.zone],
        "season_years": _cycle_years(space.season) if space.season else None,
        "shelter": space.shelters,
        "roads": _other_ends(board.buggy_roads, space),
        "elevators": _other_ends(board.elevators, space),
        "neighbours": [
            {"id": s, "out": link.leads_from(space.id), "in": link.leads_from(s)}
            for s, link in board.neighbours[space.id].items()
        ],
    }
    if space.is_site:
        data["landing_thrust"] = space.size + 1
        data["ways_in"] = [_approach_data(way, space) for way in approaches(board, space)]
    return data


def _approach_data(way: Approach, site: Space) -> dict[str, Any]:
    return {
        "path": [space.id for space in (way.start, *way.passed, site)],
        "aerobrake": way.aerobrake,
        "lander_burns": sum(space.lander == "full" for space in way.passed),
        "half_lander_burns": sum(space.lander == "half" for space in way.passed),
        "hazards": sum(space.hazard is not None for space in way.passed),
        "belts": sum(space.kind == "belt" for space in way.passed),
    }
