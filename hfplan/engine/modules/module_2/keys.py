"""Module 2's keys in a position."""

from collections.abc import Mapping
from typing import Any

from hfplan.engine.cards import patent
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules.module_2.colonists import COLONIST, Colonization
from hfplan.engine.plan.tables import Texts, about
from hfplan.engine.ruleset import Keys, reading
from hfplan.engine.state import State
from hfplan.files.documents import Table
from hfplan.files.errors import InputError


class ColonizationGame(Table):
    emancipated: bool = about("Whether robots count as human colonists.", False)


class ColonizationPlayer(Table):
    had_home: bool = about("Whether this player once had a Home Bernal, now unanchored.", False)
    return_to_leo: bool = about("Whether a lost crew returns to LEO, in the living rules.", False)
    passengers: Texts = about("This player's colonists that ride in opponents' stacks.", ())


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    had_home = {name for name in players if players[name].had_home or bernals.home(state, name)}
    passengers = {}
    for name, table in players.items():
        with reading("passengers", name):
            for card in map(state.rules.catalogue.find, table.passengers):
                if card.deck == COLONIST and (host := state.holder(card)) and host.owner != name:
                    passengers[patent(card)] = name
    to_leo = frozenset(name for name in players if players[name].return_to_leo)
    state = state.with_part(Colonization(game.emancipated, frozenset(had_home), passengers, to_leo))
    for name, player in state.players.items():
        with reading(bernals.BERNAL, name):
            _check_bernals(state, name)
        with reading("hand", name):
            if human := next((c for c in player.hand if state.rules.is_human(state, c)), None):
                cause = f"{human.name} is a human, and never in a hand"
                raise InputError(cause, mend="List it in a stack.")
    return state


def _check_bernals(state: State, player: str) -> None:
    for stack in state.stacks_of(player):
        if stack.role == bernals.BERNAL and not bernals.bernal_card(stack):
            raise InputError(f"{stack} has no Bernal card", mend="List one in its cards.")
        if stack.marks and stack.wet:
            raise InputError(f"{stack} is anchored, so it has no fuel", mend="Remove its fuel.")
    if sum(state.board[s.at].is_home_orbit for s in bernals.anchored(state, player)) > 1:
        raise InputError(f"{player} has two Home Bernals", mend="Anchor one beside a factory.")


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    part = state.part(Colonization)
    players: dict[str, dict[str, Any]] = {name: {} for name in state.players}
    for name in part.had_home:
        if not bernals.home(state, name):
            players[name]["had_home"] = True
    for name in part.return_to_leo:
        players[name]["return_to_leo"] = True
    for card, name in part.passengers.items():
        players[name].setdefault("passengers", []).append(card)
    return {"emancipated": True} if part.emancipated else {}, players


KEYS = Keys(_load, _save, ColonizationGame, ColonizationPlayer)
