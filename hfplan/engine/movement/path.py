"""What the map alone allows: links, arrows, U-turns, pivots, stopping places and seasons."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hfplan.board.model import Board, Space
from hfplan.files.names import listed
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.seasons import CYCLE, Season, season_of
from hfplan.rulebook.violation import Violation
from hfplan.ship.played_board import in_play


def label(space: Space) -> str:
    """A space as a plan would write it."""
    return space.name or space.id


def gaps(board: Board, path: Sequence[str]) -> Iterator[Violation]:
    """Violations for unknown spaces in a path, and for spaces that no route joins."""
    if unknown := [space_id for space_id in path if space_id not in board]:
        names = listed(f'"{space_id}"' for space_id in dict.fromkeys(unknown))
        yield Violation("B7", f"The map has no space {names}", "Check the spelling.")
        return
    if len(path) < 2:
        yield Violation("H4", "A move enters at least one space", "To wait, make no move.")
    for here, there in pairwise(path):
        if there not in board.neighbours[here]:
            origin = label(board[here])
            beside = listed((label(board[other]) for other in board.neighbours[here]), "or")
            mend = f"From {origin} go to {beside}." if beside else None
            yield Violation("H4", f"No route joins {origin} to {label(board[there])}", mend)


def closed(board: Board, path: Sequence[str], edition: Edition) -> Iterator[Violation]:
    """Violations for the sites and routes on a path that the edition does not use."""
    for space in (board[space_id] for space_id in dict.fromkeys(path)):
        if not in_play(space, edition):
            yield beyond_the_game(space, edition)
    for here, there in pairwise(path):
        if board.neighbours[here][there].one_way and not edition.aerobrakes:
            message = f"The route from {label(board[here])} to {label(board[there])} is dashed"
            yield Violation("H4f", message, "Take a solid route.")


def beyond_the_game(site: Space, edition: Edition) -> Violation:
    zone = edition.furthest_sites.title()
    return Violation("B7", f"{label(site)} is beyond the {zone} zone, where this game's sites end")


def wrong_turns(board: Board, path: Sequence[str]) -> Iterator[Violation]:
    """Violations for U-turns, arrows and stops that no spacecraft may make on a path."""
    for here, there in pairwise(path):
        if not board.neighbours[here][there].leads_from(here):
            way = f"from {label(board[there])} to {label(board[here])}"
            yield Violation("H4f", f"The aerobrake path runs only {way}", "Take a solid route.")
    for before, here, after in zip(path, path[1:], path[2:], strict=False):
        space = board[here]
        if space.is_site:
            message = f"Landing on {label(space)} ends the move"
            yield Violation("H4b", message, "Lift off again next turn.")
        elif before == after:
            message = f"The move makes a U-turn at {label(space)}"
            mend = "Go on another way." if space.lander else "Stop there, and go back next turn."
            yield Violation("H4e", message, mend)
    if (end := board[path[-1]]).lander:
        message = f"The move ends on {label(end)}, a lander burn"
        yield Violation("H5e", message, "Go on to the next space, or stop before this one.")


def is_descent(board: Board, path: Sequence[str], edition: Edition) -> bool:
    """Whether a stack with no activated thruster may take this path (H6b).

    It keeps to one aerobrake path, which ends at the first space that a solid route touches.
    """
    start, *passed, end = (board[space] for space in path)
    links = [board.neighbours[here][there] for here, there in pairwise(path)]
    links += [link for space in passed for link in board.neighbours[space.id].values()]
    return (
        (edition.unpowered_aerobrakes == "any" or end.is_site)
        and not start.is_site
        and all(link.one_way for link in links)
        and all(space.kind != "burn" for space in (*passed, end))
    )


def is_pivot(board: Board, before: str, here: str, after: str) -> bool:
    """Whether passing `here` changes direction at a Hohmann (H4c)."""
    if board[here].kind != "hohmann" or before == after:  # a U-turn is refused, not priced
        return False
    links = board.neighbours[here]
    line = links[before].line_at(here)
    return line is None or line != links[after].line_at(here)


def out_of_season(board: Board, here: Space, there: Space, year: int) -> Iterator[Violation]:
    """Violations for crossing the edge of a synodic group out of season (B7h)."""
    if here.season == there.season:
        return
    for space, verb in ((here, "left"), (there, "entered")):
        if space.season and space.season != season_of(year):
            message = (
                f"{_synodic_group(board, space)} can be {verb} only in season {space.season},"
                f" and year {year} is {season_of(year)}"
            )
            yield Violation("B7h", message, f"Wait until year {next_year_of(space.season, year)}.")


def _synodic_group(board: Board, space: Space) -> str:
    """A name for a synodic group, by its site, since coloured spaces have none."""
    group = [space]
    for member in group:
        if member.is_site:
            coloured = "" if member is space else f"The {space.season} spaces of "
            return coloured + label(member)
        beside = (board[other] for other in board.neighbours[member.id])
        group += [other for other in beside if other.season == space.season and other not in group]
    return label(space)


def next_year_of(season: Season, year: int) -> int:
    """The first year of that season, from this one on."""
    return next(later for later in range(year, year + len(CYCLE)) if season_of(later) == season)
