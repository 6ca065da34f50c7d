"""Altruism (V4): reach a score, alone or with every player at the table."""

from hfplan.engine.action import Action
from hfplan.engine.draft import Draft
from hfplan.engine.modules._solitaire import SolitaireRules
from hfplan.engine.ruleset import Objective, Result
from hfplan.engine.state import State
from hfplan.files.names import listed

# V4e: by the years of the game, the VP for one player and for each of several.
TARGETS = {48: (40, 30), 60: (60, 50), 84: (100, 75)}


class Rules(SolitaireRules):
    title = "Altruism"
    excludes = ("werners-star",)

    def game_lengths(self) -> tuple[str, tuple[int, ...]] | None:
        return super().game_lengths() or ("V4b", (48,))

    def after(self, draft: Draft, action: Action) -> None:
        super().after(draft, action)
        if action.verb == "pick":
            text = "Quick Start in Altruism, which the living text keeps for competitive games."
            draft.note(text, "unconfirmed")

    def objective(self, state: State) -> Objective:
        year, alone = self.last_year(state), len(state.players) == 1
        for_one, for_each = TARGETS.get(year) or TARGETS[self.game_years()]
        target = for_one if alone else for_each
        totals = {name: sum(p.points for p in self.score(state, name)) for name in state.players}
        short = [name for name, total in totals.items() if total < target]
        if alone:
            wanted, standing = f"{target} VP", f"you have {totals[state.first]}"
        else:
            wanted = f"{target} VP each"
            standing = listed(f"{name} has {total}" for name, total in totals.items())
        if not self.is_over(state):
            return Objective(f"Target: {wanted} after year {year}; {standing} (V4e).", year, target)
        result: Result = "lost" if short else "won"
        text = f"The game is {result}: the target is {wanted}, and {standing} (V4e)."
        return Objective(text, year, target, result=result)
