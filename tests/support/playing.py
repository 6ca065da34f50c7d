"""Positions written as keyword arguments, and actions as a player's lines."""

import tomli_w

from hfplan.engine.action import parse_action
from hfplan.engine.plan.check import check_plan, opening
from hfplan.engine.plan.read import parse_plan
from hfplan.engine.state import State
from hfplan.engine.step import attempt, step


def plan(*turns, **position):
    """Each turn is a list of lines, or a whole table."""
    tables = [turn if isinstance(turn, dict) else {"do": list(turn)} for turn in turns]
    return parse_plan(tomli_w.dumps({"year": 1, **position, "turn": tables}))


def game(**position):
    return opening(plan(**position)).state


def checked(*turns, **position):
    return check_plan(plan(*turns, **position))


def stack(at, *cards, **keys):
    return {"at": at, "cards": list(cards), **keys}


def play(state, *lines):
    """The state after these lines, each of which must be legal."""
    for line in lines:
        after = step(state, parse_action(line, state))
        assert isinstance(after, State), f"{line}: {[str(violation) for violation in after]}"
        state = after
    return state


def outcome(state, *lines):
    """Of the last line, after the others have been played."""
    state = play(state, *lines[:-1])
    return attempt(state, parse_action(lines[-1], state))


def refusal(state, *lines):
    """The rules that the last line breaks."""
    return [violation.rule for violation in outcome(state, *lines).violations]


def notes(result, kind):
    return " ".join(note.text for note in result.notes if note.kind == kind)


def held(state, name="rocket", player="you"):
    return state.stacks.get((player, name))


def ids(cards):
    return sorted(card.id for card in cards)
