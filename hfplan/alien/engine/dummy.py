"""A dummy player's turn, in the two-player variant."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from hfplan.alien.game import Docked, Game
from hfplan.alien.pieces import SET_SIZE, Die, Facility, Field, Territory
from hfplan.files.errors import InputError
from hfplan.files.names import counted

D10S = 3


@dataclass(frozen=True)
class Numbering:
    """What each d10 value names, from 1 upwards."""

    facilities: tuple[Facility, ...]
    territories: tuple[Territory, ...]
    inferred: bool = False


@dataclass
class DummyTurn:
    game: Game  # afterwards
    player: str
    roll: tuple[int, ...]
    rerolls: list[int] = field(default_factory=list)
    colony: Territory | None = None
    steps: list[str] = field(default_factory=list)


def play_dummy(
    game: Game, roll: Sequence[int], rerolls: Iterator[int], numbering: Numbering
) -> DummyTurn:
    """Play the next turn from three d10s. `rerolls` is drawn on only for the Repulsor Field."""
    turn = DummyTurn(game.copy(), game.to_play.name, tuple(roll))
    turn.game.gather(turn.game.to_play)
    turn.steps.append(_land_colony(turn, rerolls, numbering.territories))
    _dock(turn, numbering.facilities)
    turn.game.pass_turn()
    return turn


def play_as_rolled(
    game: Game, d10s: Sequence[int], numbering: Numbering, more: Iterable[int] = ()
) -> DummyTurn:
    """Play from three d10s and their re-rolls, all of which must be needed. `more` may follow."""
    given = iter(d10s[D10S:])
    turn = play_dummy(game, d10s[:D10S], chain(given, more), numbering)
    if spare := list(given):
        raise InputError(
            f"{turn.player}'s roll ends with {counted(len(spare), 'd10')} too many",
            mend='Only the Repulsor Field causes a re-roll: check "fields", or shorten the roll.',
        )
    return turn


def _land_colony(turn: DummyTurn, rerolls: Iterator[int], lands: Sequence[Territory]) -> str:
    game, (low, middle, high) = turn.game, sorted(turn.roll)
    third = high if low == middle else low
    if low != middle != high:
        return "No colony: no two d10s match."
    if not game.to_play.supply:
        return "No colony: all are on the planet."
    if third > len(lands):
        return f"No colony: the third d10 shows {third}, which names no territory."
    while third > len(lands) or game.under(Field.REPULSOR, lands[third - 1]):
        third = next(rerolls, 0)
        if not third:
            raise InputError(
                f"the Repulsor Field bars {game.fields[Field.REPULSOR]}, so a re-roll is needed",
                mend="Re-roll one d10 until it names another territory, and add each to the roll.",
            )
        turn.rerolls.append(third)
    turn.colony, relic = lands[third - 1], game.relic
    game.land(game.to_play, turn.colony)
    step = f"Land a colony on {turn.colony}"
    if turn.rerolls:
        step += f" (re-rolled {', '.join(map(str, turn.rerolls))} for the Repulsor Field)"
    return f"{step}." + (f" {relic} loses the Relic Ship." if relic != game.relic else "")


def _dock(turn: DummyTurn, facilities: Sequence[Facility]) -> None:
    game, dummy = turn.game, turn.game.to_play
    left = dummy.ships
    for value in sorted(turn.roll):
        facility = facilities[value - 1] if value <= len(facilities) else None
        needed = SET_SIZE.get(facility, 1) if facility else 1
        if reason := _why_no_docking(game, facility, needed):
            turn.steps.append(f"{value}: nothing, as {reason}.")
            continue
        if needed > left:
            turn.steps.append(f"{value}: stop, with {counted(left, 'die', 'dice')} left.")
            return
        left -= needed
        if facility:
            game.docked += [Docked(dummy.name, Die(0), facility)] * needed
            turn.steps.append(f"{value}: dock {counted(needed, 'die', 'dice')} at the {facility}.")
        else:
            host = game.players[game.seat - 1]
            host.fuel += 1
            dummy.on_faction_board = True
            turn.steps.append(
                f"{value}: put 1 die on {host.name}'s faction board; pay them 1 fuel."
            )


def _why_no_docking(game: Game, facility: Facility | None, needed: int) -> str | None:
    if facility is None:
        if not game.factions:
            return "Factions is not in play"
        return "the faction board is taken" if game.to_play.on_faction_board else None
    if facility is Facility.HUB:
        return "dummies do not use the Colonist Hub"
    if game.free_ports(facility, game.to_play) < needed:
        return f"the {facility} has no room for {counted(needed, 'die', 'dice')}"
    return None
