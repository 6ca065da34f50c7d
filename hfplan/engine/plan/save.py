"""A state as the plain data of a position. Loading that gives an equal state."""

from itertools import groupby
from typing import Any

from hfplan.engine.core.setup import by_clout
from hfplan.engine.plan.position import THE_REST, UNKNOWN
from hfplan.engine.plan.stack_table import stack_table
from hfplan.engine.plan.tables import role_key
from hfplan.engine.state import Glory, State
from hfplan.ship.abilities import Ability
from hfplan.ship.card import Card
from hfplan.ship.descriptions import effect_name


def position(state: State) -> dict[str, Any]:
    """A state as plain data, without keys at their defaults. Players go under `player`."""
    turn = state.turn
    so_far = {
        "operations": list(turn.operations),
        "used": sorted(turn.used),
        "consents": sorted(map(" ".join, turn.consents)),
    }
    game = _stated(
        {
            "year": state.year,
            "years": state.last_year,
            "first": state.first != by_clout(state) and state.first,
            "to_play": state.active != state.first and state.active,
            "anarchy": state.anarchy,
            "busted": [space for space, site in state.sites.items() if site.busted],
            "visited": [space for space, site in state.sites.items() if site.visited],
            "decks": _stated({name: _deck(cards) for name, cards in state.decks.items()}),
            "this_turn": _stated(so_far),
        }
    )
    players = {name: _player(state, name) for name in state.players}
    for keys in state.rules.position_keys():
        more, each = keys.save(state)
        game |= more
        for name, table in each.items():
            players[name] |= table
    return {**game, "player": list(players.values())}


def _stated(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}


def _player(state: State, name: str) -> dict[str, Any]:
    player = state.players[name]
    sites = state.sites.items()
    table: dict[str, Any] = {
        "name": name,
        "crew": player.crew and player.crew.id,
        "aqua": state.aqua(name),
        "hand": [card.id for card in player.hand],
        "claims": [at for at, site in sites if site.claim == name != site.factory],
        "factories": [at for at, site in sites if site.factory == name != site.colony],
        "colonies": state.owned(name, "colony"),
        "glory": [
            _chit(state, zone, chit) for zone, chit in state.glory.items() if chit.owner == name
        ],
        "heroism": player.heroism,
        "abilities": list(map(_ability, player.abilities)),
        "moved": [card for card, mover in state.moved.items() if mover == name],
        "gave": [card for card, giver in state.given.items() if giver == name],
    }
    for role in state.rules.role_table.values():
        held = sorted((s for s in state.stacks_of(name) if s.role == role.name), key=str)
        tables = [stack_table(state, stack) for stack in held]
        table[role_key(role)] = tables if role.numbered else next(iter(tables), None)
    return _stated(table) | ({} if player.privilege else {"privilege": False})


def _chit(state: State, zone: str, chit: Glory) -> str:
    if chit.carrier is None:
        return f"{zone} {'high' if chit.high else 'low'}"
    card = state.rules.catalogue[chit.carrier]
    stack = state.holder(card)
    return f"{zone} on {((stack and stack.card(card)) or card).id}"


def _ability(ability: Ability) -> str:
    words = (effect_name(ability.effect), ability.amount, ability.where)
    return " ".join(str(word) for word in words if word)


def _deck(cards: tuple[Card | None, ...]) -> list[str]:
    """A deck as a list of ids. Its last run of unknown cards is "...", or left off the end."""
    runs = [list(run) for _, run in groupby(cards, key=lambda card: card is None)]
    last = max((index for index, run in enumerate(runs) if run[0] is None), default=None)
    items: list[str] = []
    for index, run in enumerate(runs):
        if index != last:
            items += [card.id if card else UNKNOWN for card in run]
        elif index < len(runs) - 1:
            items.append(THE_REST)
    return items
