"""What is printed on a site or any other space, and what that means for a ship."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from hfplan.api.sites import SiteAnswer
from hfplan.board.approaches import MOST_APPROACHES, Approach, approaches
from hfplan.board.describe import describe, locate
from hfplan.board.export import space_data
from hfplan.board.landmarks import noun
from hfplan.board.model import Board, Space, Tag
from hfplan.engine.movement.sites import thrust_to_land
from hfplan.files.names import counted, listed
from hfplan.report.prose import Line
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.seasons import CYCLE, Season, years_of
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.zones import DARK_ZONE, ZONE_MODIFIER
from hfplan.ship.played_board import as_played, in_play

_TAG_WORDS: dict[Tag, str] = {
    "sungrazer": "sungrazer (all on it is lost when yellow ends)",
    "science-by-chance": "a science site only half the time",
    "tno": "trans-Neptunian science",
    "home-orbit": "Bernal home orbit",
    "sol-belt": "one of Sol's belts",
    "earth-belt": "one of Earth's belts",
}
_KIND_WORDS = {
    "burn": ("Entering takes 1 burn", "H5"),
    "lander burn": ("Entering takes 1 paid burn, and no move may end here", "H5e"),
    "half lander burn": ("Entering takes 1 paid burn at half fuel; no move may end here", "H5e"),
    "crossing": ("Straight on is free. Turning is a pivot, 2 burns, unless you stop first", "H4c"),
    "corner": ("Passing is a pivot, 2 burns, unless you stop here first", "H4c"),
    "belt": ("Entering takes a belt roll", "H10"),
}
_HAZARD_WORDS = {
    "crash": ("Skull: a hazard roll on entering", "H7a"),
    "aerobrake": ("Parachute: a hazard roll on entering, and sails burn up", "H7b"),
}

if TYPE_CHECKING:
    from hfplan.engine.state import Site

_Row = tuple[str, str]
_PIECES = ("claim", "factory", "colony")


def site_lines(found: SiteAnswer) -> Iterator[Line]:
    if len(found.spaces) > 1:
        yield Line(f"{found.spaces[0].body} has {len(found.spaces)} sites.", style="bold")
    for space in found.spaces:
        if len(found.spaces) > 1:
            yield Line()
        yield from _place_lines(found, space)


def _place_lines(found: SiteAnswer, space: Space) -> Iterator[Line]:
    board, table, pieces = found.board, found.situation, found.pieces
    title = locate(board, space.id)
    yield Line(title if space.name else capitalized(title), style="bold")
    played, edition = as_played(board, table), table.edition
    own_rows = _site_rows if space.is_site else _space_rows
    space = played[space.id]
    rows = [*own_rows(played, space, edition), *_common_rows(played, space, edition)]
    if pieces is not None and space.is_site:
        rows.insert(1, ("In play", _pieces_words(pieces.get(space.id), edition)))
    rows += [("Next to", way) for way in _next_to(board, played, space)]
    rows.append(
        ("Id", "; also called ".join(filter(None, [space.id, listed(space.aliases, "or")])))
    )
    for label, group in groupby(rows, key=lambda row: row[0]):
        for at, (_, text) in enumerate(group):
            yield Line(text, lead=f"  {'' if at else label:10}")


def _pieces_words(site: "Site | None", edition: Edition) -> str:
    if site and site.busted:
        return f"Busted: it cannot be prospected again ({edition.cite('I6')})."
    owners = {piece: getattr(site, piece, None) for piece in _PIECES}
    held = [f"{piece} ({owner})" for piece, owner in owners.items() if owner]
    words = listed(held) if held else "unclaimed"
    return f"{capitalized(words)}."


def _site_rows(board: Board, site: Space, edition: Edition) -> Iterator[_Row]:
    spectral = f", type {site.spectral}" if site.spectral else ""
    yield "Site", f"size {site.size}{spectral}, hydration {site.hydration}"
    if site.group:
        yield "Group", site.group
    ways = approaches(board, site)
    landing = _size_words(site, edition)
    if any(way.aerobrake for way in ways):
        landing += f" An aerobrake landing needs no thrust ({edition.cite('H6b')})."
    yield "Landing", landing
    for words in dict.fromkeys(_approach_words(board, way) for way in ways):
        yield "Ways in", words
    if len(ways) == MOST_APPROACHES:
        yield "Ways in", "There may be more."


def _size_words(site: Space, edition: Edition) -> str:
    if not in_play(site, edition):
        zone = edition.furthest_sites.title()
        return f"None: this game's sites end with the {zone} zone ({edition.cite('B7')})."
    rule, name = edition.cite("H6a"), capitalized(edition.terms.net_thrust)
    if not edition.size_test:
        return f"Size does not matter, to land or lift off ({rule})."
    fuel = (
        f" With less, each costs {counted(site.size, 'fuel step')}." if edition.lander_fuel else ""
    )
    return f"{name} {thrust_to_land(site)} or more, to land or lift off under power ({rule}).{fuel}"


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


def _space_rows(board: Board, space: Space, edition: Edition) -> Iterator[_Row]:
    for label, text, rule in _effects(board, space):
        yield label, f"{text} ({edition.cite(rule)})."
    if edition.seasons:
        shelter = "Sheltered" if space.shelters else "No shelter"
        yield "Flares", f"{shelter} ({edition.cite('K2d')})."


def _effects(board: Board, space: Space) -> Iterator[tuple[str, str, str]]:
    """The label, text and rule of each thing that entering a space does."""
    thing = noun(board, space.id)
    if thing in _KIND_WORDS:
        text, rule = _KIND_WORDS[thing]
        yield "Space", f"{thing.capitalize()}. {text}", rule
    else:
        yield "Space", "Lagrange. Entering takes no burn, and turning is free", "H4d"
    if space.hazard:
        yield "Hazard", *_HAZARD_WORDS[space.hazard]
    if space.oberth:
        yield "Flyby", "Bonus burns equal to base thrust, once a move", "H8e"
    elif space.flyby:
        when = f", only in {_years(space.flyby_season)}" if space.flyby_season else ""
        yield "Flyby", f"{counted(space.flyby, 'bonus burn')}{when}", "H8"


def _common_rows(board: Board, space: Space, edition: Edition) -> Iterator[_Row]:
    cite = edition.cite
    if tags := [_TAG_WORDS.get(tag, tag) for tag in sorted(space.tags - {"shelter"})]:
        yield "Marks", ", ".join(tags)
    modifier = f"{ZONE_MODIFIER[space.zone]:+}".replace("+0", "0")
    if space.zone == DARK_ZONE and edition.dark_zone:
        dark = "no solar power" + (
            f" without a push, then {modifier}" if not edition.beams_rockets else ""
        )
        yield "Zone", f"{space.zone.title()}: {dark} ({cite('J3a')})."
    else:
        yield "Zone", f"{space.zone.title()}: solar modifier {modifier} ({cite('H3c')})."
    if space.season:
        when = _years(space.season)
        yield "Season", f"Enter or leave its coloured group only in {when} ({cite('B7h')})."
    if edition.chit_race:  # which has no buggies, and builds nothing
        return
    if roads := _other_ends(board.buggy_roads, space):
        ends = listed(_end_words(board, end) for end in roads)
        yield "Roads", f"By buggy to {ends} ({cite('H9')})."
    if lifts := _other_ends(board.elevators, space):
        yield "Elevator", f"May be built to {listed(_end_words(board, end) for end in lifts)}."


def _next_to(board: Board, played: Board, space: Space) -> Iterator[str]:
    for beside, link in played.neighbours[space.id].items():
        arrow = "" if not link.one_way else ", out only" if link.a == space.id else ", in only"
        yield f"{locate(board, beside)}{arrow}"


def _other_ends(joins: Sequence[tuple[str, str | None]], space: Space) -> list[str | None]:
    return [b if a == space.id else a for a, b in joins if space.id in (a, b)]


def _end_words(board: Board, end: str | None) -> str:
    return describe(board, end) if end else "the surface of Earth"


def _years(season: Season) -> str:
    return f"{season}: years {listed(map(str, years_of(season)))} of every {len(CYCLE)}"


def site_json(found: SiteAnswer) -> dict[str, Any]:
    board, spaces, table, pieces = found.board, found.spaces, found.situation, found.pieces
    played = as_played(board, table)
    places = [_place_data(played, played[each.id], table.edition) for each in spaces]
    if pieces is not None:
        for space, data in zip(spaces, places, strict=True):
            site = pieces.get(space.id)
            data |= {piece: getattr(site, piece, None) for piece in _PIECES}
            data["busted"] = bool(site and site.busted)
    return {"places": places}


def _place_data(board: Board, space: Space, edition: Edition) -> dict[str, Any]:
    data = space_data(board, space) | {
        "zone_modifier": ZONE_MODIFIER[space.zone],
        "season_years": years_of(space.season) if space.season else None,
        "shelter": space.shelters,
        "roads": _other_ends(board.buggy_roads, space),
        "elevators": _other_ends(board.elevators, space),
        "neighbours": [
            {"id": s, "out": link.leads_from(space.id), "in": link.leads_from(s)}
            for s, link in board.neighbours[space.id].items()
        ],
    }
    if space.is_site:
        data["landing_thrust"] = thrust_to_land(space) if edition.size_test else None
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
