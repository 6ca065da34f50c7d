"""Every player's points, and who is ahead (M2)."""

from dataclasses import dataclass

from hfplan.engine.ruleset import Points
from hfplan.engine.state import State


@dataclass(frozen=True)
class Score:
    player: str
    lines: tuple[Points, ...]
    remarks: tuple[str, ...]
    tie_break: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def rank_key(self) -> tuple[int, ...]:
        return (self.total, *self.tie_break)


def standings(state: State) -> list[Score]:
    """Every player's score, the best first."""
    rules = state.rules
    scores = (
        Score(
            name,
            (*rules.score(state, name),),
            (*rules.remarks(state, name),),
            rules.tie_break(state, name),
        )
        for name in state.players
    )
    return sorted(scores, key=lambda score: score.rank_key, reverse=True)


def winners(scores: list[Score]) -> list[str]:
    """The players who are ahead. If there are several, they share the win."""
    return [score.player for score in scores if score.rank_key == scores[0].rank_key]
