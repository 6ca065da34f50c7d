"""The sums of refuelling and prospecting (I5, I6). They need no game, only a site and cards."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from hfplan.board.model import Board, Space
from hfplan.files.errors import InputError
from hfplan.ship.abilities import Ability, Effect, amount, has

if TYPE_CHECKING:  # a rules question about a site needs no cards
    from hfplan.ship.card import Card, Platform

FACTORY_YIELD = 7  # I5b
SCOOP_BASE = 5  # I5c
MAX_ADJACENT = 200  # a printed board has 16 at most


def isru_yield(isru: int, hydration: int) -> int:
    """Tanks from one ISRU refuel (I5a). 0 means that it can neither refuel nor prospect there."""
    return max(0, 1 + hydration - isru)


def scoop_yield(consumption: Fraction) -> int:
    """Tanks from one air-eater refuel (I5c)."""
    return max(0, SCOOP_BASE - int(consumption))


def isru_rating(card: "Card", site: Space, abilities: Sequence[Ability] = ()) -> int:
    """A card's rating for a site, lowered by the abilities in force where it stands (I6)."""
    assert card.isru is not None
    bonuses = (a for a in abilities if a.effect is Effect.ISRU_BONUS)
    lower = sum(a.amount for a in bonuses if a.where is None or a.where in site.tags)
    if has(abilities, Effect.POWERSAT):
        lower += amount(card.abilities, Effect.PUSHED_ISRU)
    return max(0, card.isru - lower)


def hydration(site: Space, abilities: Iterable[Ability] = ()) -> int:
    scooped = amount(abilities, Effect.AEROSTAT_HYDRATION) if "aerostat" in site.tags else 0
    return max(site.hydration, scooped)


def highest_roll(site: Space, platform: "Platform", abilities: Iterable[Ability] = ()) -> int:
    """The highest size roll that claims a site (I6)."""
    if "sungrazer" in site.tags:
        return 6
    applies = {None, site.spectral, platform, "synodic" if site.season else None}
    bonuses = (a for a in abilities if a.effect is Effect.SIZE_ROLL_BONUS and a.where in applies)
    return min(6, site.size + sum(a.amount for a in bonuses))


def prospect_odds(
    site: Space, platform: "Platform" = "missile", abilities: Iterable[Ability] = ()
) -> Fraction:
    """The chance of a claim. A buggy rolls a failure again (I6b)."""
    failure = 1 - Fraction(highest_roll(site, platform, abilities), 6)
    return 1 - failure ** (2 if platform == "buggy" else 1)


def rerolls(card: "Card", platform: "Platform", abilities: Iterable[Ability]) -> int:
    """The failures that a raygun may roll again in one operation, one for each source (I6a)."""
    if platform != "raygun":
        return 0
    return has(abilities, Effect.BLINK_TELESCOPE) + card.has(Effect.NANITES)


def odds_of_all(chances: Sequence[Fraction], rerolls: int = 0) -> Fraction:
    """The chance that every roll succeeds, when so many failures in all may be rolled again.

    Several re-rolls may go on one site (I6a).
    """
    by_failures = [Fraction(1)] + [Fraction(0)] * rerolls
    for chance in chances:
        by_failures = [
            sum((by_failures[total - n] * (1 - chance) ** n for n in range(total + 1)), Fraction(0))
            * chance
            for total in range(rerolls + 1)
        ]
    return sum(by_failures, Fraction(0))


def adjacent(board: Board, space_id: str) -> set[str]:
    """The spaces adjacent to one, seen through crash hazards and lander burns (Gl. Adjacent)."""
    seen, edge = {space_id}, [space_id]
    while edge:
        if len(seen) > MAX_ADJACENT:
            place = board[space_id].name or space_id
            cause = f"more than the limit of {MAX_ADJACENT} spaces are adjacent to {place}"
            raise InputError(cause, mend="In the map, join fewer lander burns and skulls.")
        for space in map(board.__getitem__, board.neighbours[edge.pop()].keys() - seen):
            seen.add(space.id)
            if space.lander or (space.hazard == "crash" and not space.is_site):
                edge.append(space.id)
    return seen - road_network(board, space_id)


def road_network(board: Board, site_id: str) -> set[str]:
    """The site, and those that buggy roads join to it."""
    joined, edge = {site_id}, [site_id]
    while edge:
        more = board.by_road.get(edge.pop(), set()) - joined
        joined |= more
        edge += more
    return joined


def prospecting_reach(board: Board, space_id: str, platform: "Platform") -> list[str]:
    """The sites that a platform can prospect from a space (I6a to I6c), its own first."""
    others: set[str] = set()
    if platform == "raygun":
        others = {s for s in adjacent(board, space_id) if "atmospheric" not in board[s].tags}
    elif platform == "buggy":
        others = road_network(board, space_id) - {space_id}
    return [s for s in (space_id, *sorted(others)) if board[s].is_site]
