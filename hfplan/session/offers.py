"""What a player is apt to forget: income, the event roll and a glory chit."""

from hfplan.engine.action import Action, parse_action
from hfplan.engine.state import State
from hfplan.engine.step import attempt
from hfplan.files.errors import InputError
from hfplan.session.game import Game


def income(state: State) -> Action | None:
    """The operation that earns Aqua, if the turn still allows one. Module 0's is a fundraise."""
    return next(filter(None, (_if_legal(state, verb) for verb in ("income", "fundraise"))), None)


def glory(state: State) -> Action | None:
    """The action that loads a glory chit, if one can be had now."""
    return _if_legal(state, "glory")


def event_is_due(game: Game) -> bool:
    """Whether ending this turn ends the year, and an event follows."""
    state = game.state
    later = state.order[state.order.index(state.active) + 1 :]
    return not any(map(game.enters_turns, later)) and _if_legal(state, "event 1") is not None


def _if_legal(state: State, line: str) -> Action | None:
    if line.split()[0] not in state.rules.verbs:
        return None
    try:
        action = parse_action(line, state)
        return None if attempt(state, action).violations else action
    except InputError:  # it needs a choice, which the player is left to type
        return None
