"""Whose turn a question is about, and a dummy's roll."""

import random
from dataclasses import replace
from itertools import count, islice

from hfplan.alien.engine.dummy import D10S, DummyTurn, Numbering, play_as_rolled
from hfplan.alien.game import Game
from hfplan.alien.words import player_index, read_d10s
from hfplan.files.errors import InputError


def turn_of(game: Game, name: str | None, *, dummy: bool) -> Game:
    """The game with the named player to play, or else whoever is next."""
    if game.over:
        raise InputError("the game is over", mend="Run hfplan alien score for the result.")
    if dummy and not any(player.dummy for player in game.players):
        mend = "Seat a human, a dummy, a human and a dummy, and give the dummies dummy = true."
        raise InputError("this game has no dummy players", mend=mend)
    if name is not None:
        names = [player.name for player in game.players]
        game = replace(game, seat=names.index(player_index(names).find(name)))
    if game.to_play.dummy != dummy:
        kind, command = ("a human", "plan") if dummy else ("a dummy", "dummy")
        mend = f"Name another with --player, or run hfplan alien {command}."
        raise InputError(f"{game.to_play.name}, who is to play, is {kind}", mend=mend)
    return game


def dummy_turn(game: Game, roll: str | None, seed: int | None, numbering: Numbering) -> DummyTurn:
    """Play from the d10s given. With none, or with a seed, roll whatever else is needed."""
    rng = random.Random(seed)
    rolled = (rng.randint(1, 10) for _ in count())
    d10s = list(islice(rolled, D10S)) if roll is None else read_d10s(roll)
    return play_as_rolled(game, d10s, numbering, rolled if roll is None or seed is not None else ())
