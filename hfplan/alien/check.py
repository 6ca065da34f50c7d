"""Replays the turns of a game file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hfplan.alien.engine import play
from hfplan.alien.engine.dummy import Numbering, play_as_rolled
from hfplan.alien.game import Game
from hfplan.alien.game_file import GameFile, WrittenTurn, read_game
from hfplan.alien.numbering import load_numbering
from hfplan.files.errors import InputError
from hfplan.rulebook.violation import Violation

# A violation, with the place of its action in the turn if it has one.
_Found = list[tuple[Violation, int | None]]


@dataclass(frozen=True)
class CheckResult:
    game: Game  # at the end
    after: tuple[tuple[str, Game], ...]  # each turn's player, and the position they left
    violations: tuple[Violation, ...]


def check(file: GameFile, numbering: Numbering) -> CheckResult:
    game, after, violations = file.start, [], list[Violation]()
    for index, written in enumerate(file.turns):
        found: _Found = [(violation, None) for violation in _out_of_turn(game, written)]
        ended = game.over
        if not ended:
            game = replace(game, seat=game.players.index(game.player(written.player)))
            with file.document.at("turn", index, "roll"):
                game = _play(game, written, numbering, found)
            after.append((written.player, game))
        for violation, place in found:
            where = () if place is None else ("actions", place)
            line = file.document.lines.of("turn", index, *where)
            text = None if place is None else written.actions[place][1]
            violations.append(replace(violation, turn=index + 1, action=text, line=line))
        if ended:
            break
    return CheckResult(game, tuple(after), tuple(violations))


def check_file(path: str, numbering: str | None = None) -> CheckResult:
    return check(read_game(path), load_numbering(numbering))


def position(path: str, numbering: str | None = None) -> Game:
    """The game after the file's turns, which must be legal."""
    result = check_file(path, numbering)
    for violation in result.violations:
        cause = f"turn {violation.turn} is illegal: {violation.message}"
        mend = "Run hfplan alien check on this file."
        raise InputError(cause, file=path, line=violation.line, mend=mend)
    return result.game


def _out_of_turn(game: Game, written: WrittenTurn) -> Iterator[Violation]:
    if game.over:
        yield play.GAME_OVER
    elif written.player != game.to_play.name:
        message = f"It is {game.to_play.name}'s turn, not {written.player}'s"
        yield Violation("turn", message, 'Add the missing turn, or say who starts with "next".')


def _play(game: Game, written: WrittenTurn, numbering: Numbering, found: _Found) -> Game:
    if game.to_play.dummy:
        return play_as_rolled(game, written.d10s, numbering).game
    turn = play.begin(game, written.roll)

    def collect(place: int | None) -> None:
        found.extend((violation, place) for violation in turn.violations)
        turn.violations.clear()

    collect(None)
    for place, (action, _) in enumerate(written.actions):
        ended = turn.game.over
        play.act(turn, action)
        collect(place)
        if ended:
            break
    play.end(turn)
    collect(None)
    return turn.game
