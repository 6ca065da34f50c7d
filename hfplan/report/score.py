"""Victory points, item by item."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from hfplan.engine.plan.check import Verdict
from hfplan.engine.plan.position import LONE_PLAYER
from hfplan.engine.standings import Score, standings, winners
from hfplan.files.names import listed
from hfplan.report.check import footnotes, verdict_json, verdict_lines
from hfplan.report.prose import Line


def _unconfirmed(verdict: Verdict, scores: list[Score]) -> list[str]:
    figures = (line.unconfirmed for score in scores for line in score.lines)
    return list(dict.fromkeys([*filter(None, figures), *verdict.notes("unconfirmed")]))


def _name(player: str) -> str:
    return "You" if player == LONE_PLAYER else player


def score_lines(verdict: Verdict) -> Iterator[Line]:
    state, scores = verdict.state, standings(verdict.state)
    for score in scores:
        name = "Score" if len(scores) == 1 else _name(score.player)
        unit = state.rules.edition.terms.money
        money = f", with {state.aqua(score.player)} {unit}" if unit else ""
        yield Line(f"{name}: {score.total} VP{money}", style="bold")
        for line in score.lines:
            yield Line(f"{line.label} ({line.rule})", f"{line.points:4}  ")
        yield from (Line(remark, "  ") for remark in score.remarks)
        yield Line()
    yield from footnotes([], _unconfirmed(verdict, scores))
    if not verdict.legal:
        yield Line("These points count every action as it was meant.")
        yield from verdict_lines(verdict)
    elif objective := state.rules.objective(state):
        yield Line(objective.text, style="bold")
    elif len(scores) > 1:
        ahead, over = winners(scores), state.rules.is_over(state)
        if ahead[1:]:
            verb = "share the win" if over else "are level"
        else:
            verb = ("win" if over else "lead") + ("" if ahead == [LONE_PLAYER] else "s")
        tied = not ahead[1:] and scores[0].total == scores[1].total
        how = f", on the tie-break: {state.rules.tie_breaker}" if tied else ""
        yield Line(f"{listed([_name(ahead[0]), *ahead[1:]])} {verb}{how}.", style="bold")


def score_json(verdict: Verdict) -> dict[str, Any]:
    state, scores = verdict.state, standings(verdict.state)
    objective = state.rules.objective(state)
    return verdict_json(verdict) | {
        **({"objective": asdict(objective)} if objective else {}),
        "game_over": state.rules.is_over(state),
        "leaders": winners(scores),
        "players": [
            {
                "name": score.player,
                "total": score.total,
                "aqua": state.aqua(score.player),
                "items": [
                    {"label": p.label, "points": p.points, "rule": p.rule} for p in score.lines
                ],
                "remarks": list(score.remarks),
                **state.rules.score_data(state, score.player),
            }
            for score in scores
        ],
        "unconfirmed": _unconfirmed(verdict, scores),
    }
