"""Each player's victory points, in a position or at the end of a plan."""

import os
from dataclasses import dataclass

from hfplan.engine.plan.check import Verdict, check_plan
from hfplan.engine.plan.read import PlanFile, read_plan
from hfplan.engine.standings import Score, standings, winners
from hfplan.engine.state import State


@dataclass(frozen=True)
class Scores:
    players: list[Score]  # best first
    verdict: Verdict  # on the plan that led here

    @property
    def leaders(self) -> list[str]:
        """The name of the player who is ahead, or those of all who are level."""
        return winners(self.players)

    @property
    def legal(self) -> bool:
        return self.verdict.legal


def score(game: State | PlanFile | str | os.PathLike[str]) -> Scores:
    """Score a state, a plan once it is played, or the file of a plan or a saved game."""
    if isinstance(game, State):
        game = PlanFile(game, ())
    verdict = check_plan(game if isinstance(game, PlanFile) else read_plan(game))
    return Scores(standings(verdict.state), verdict)
