"""Pieces of positions with Modules 0, 1 and 2."""

from hfplan.engine.standings import standings
from support.playing import stack

ALL = [0, 1, 2, "futures"]


def anchored(at, *cards, **keys):
    return stack(at, *cards, anchored=True, **keys)


HOME = anchored("geo", "l5s cancer hospital")


def scored(state, player="you"):
    return next(score for score in standings(state) if score.player == player)


def points(state, rule, player="you"):
    """Under one rule."""
    return sum(line.points for line in scored(state, player).lines if line.rule == rule)


def remarks(state, player="you"):
    return " ".join(scored(state, player).remarks)


def rival(**keys):
    return [{"name": "bob", **keys}]
