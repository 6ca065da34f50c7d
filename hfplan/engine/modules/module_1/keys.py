"""Module 1's keys in a position."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hfplan.board.places import find_place
from hfplan.engine.cards import face, patent
from hfplan.engine.draft import Draft
from hfplan.engine.modules.module_1 import cubes, elevators, loading
from hfplan.engine.modules.module_1.cubes import FREIGHTER, MOBILE, Fleet
from hfplan.engine.modules.module_1.freighters import is_lone_cube
from hfplan.engine.plan.tables import Texts, about
from hfplan.engine.ruleset import Keys, reading
from hfplan.engine.state import Stack, State
from hfplan.files.documents import Table
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.ship.card import Card


class TerawattGame(Table):
    elevators: Texts = about("Space elevators, each by one of its ends.", ())


class TerawattPlayer(Table):
    big_cube_factory: str | None = about("The site whose factory is the promoted freighter.")
    lost_freighter: str | None = about("A promoted freighter that may still replace a small cube.")
    factory_loaded: Texts = about("Cards stacked with a carried freighter since a factory.", ())


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    draft = Draft(state)
    with reading("elevators"):
        for text in game.elevators:
            elevators.build(draft, _cable(state, text))
    for name, table in players.items():
        with reading("mobile_factory", name):
            _load_cubes(draft, name, table)
        with reading(FREIGHTER, name):
            stack = state.stacks.get((name, FREIGHTER))
            if stack and not cubes.freighter_in(stack):
                cause = "the freighter stack has no freighter card"
                raise InputError(cause, mend="List it in its cards.")
        with reading("big_cube_factory", name):
            site = table.big_cube_factory and find_place(state.board, table.big_cube_factory).id
            cubes.note_fleet(draft, "factory", name, site)
        with reading("lost_freighter", name):
            lost = table.lost_freighter and _promoted_freighter(state, table.lost_freighter)
            cubes.note_fleet(draft, "wrecked", name, lost)
        with reading("factory_loaded", name):
            cards = map(state.rules.catalogue.find, table.factory_loaded)
            cubes.note_fleet(draft, "loaded", name, frozenset(map(patent, cards)))
    cubes.settle(draft)
    loading.remember(draft, draft.state)
    return replace(draft.state, turn=state.turn)


def _cable(state: State, text: str) -> elevators.Cable:
    if cable := elevators.cable_at(state.board, find_place(state.board, text).id):
        return cable
    ends = listed(state.place(foot) for foot, _ in state.board.elevators)
    raise InputError(f'the map marks no elevator at "{text}"', mend=f"They end at {ends}.")


def _promoted_freighter(state: State, text: str) -> Card:
    card = face(state.rules.catalogue, state.rules.catalogue.find(text), "purple")
    if card is None or card.deck != FREIGHTER:
        raise InputError(f'"{text}" is not a freighter', mend="Name your freighter.")
    return card


def _load_cubes(draft: Draft, player: str, table: Any) -> None:
    """Give each mobile factory its cube, so that a plan need name only its place."""
    freighter = cubes.promoted_freighter(draft.state, player)
    for index, each in enumerate(table.mobile_factory, 1):
        name = f"{MOBILE} {each.number or index}"
        if (player, name) not in draft.state.stacks and freighter:
            space = find_place(draft.board, each.at).id
            draft.put(Stack(player, name, space, (cubes.new_cube(draft.state, freighter),)))
        stack = draft.state.stacks.get((player, name))
        if not stack or not is_lone_cube(stack):
            mend = "It needs a promoted freighter in play. Give only its place, with at."
            raise InputError(f"{name} is not a lone cube of a promoted freighter", mend=mend)


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    fleet, ends = state.part(Fleet), [foot for foot, _ in elevators.standing(state)]
    players: dict[str, dict[str, Any]] = {name: {} for name in state.players}
    for name, site in fleet.factory.items():
        players[name]["big_cube_factory"] = site
    for name, card in fleet.wrecked.items():
        players[name]["lost_freighter"] = card.id
    for name, patents in fleet.loaded.items():
        held = (card for stack in state.stacks_of(name) for card in stack.cards)
        players[name]["factory_loaded"] = [card.id for card in held if patent(card) in patents]
    return {"elevators": ends} if ends else {}, players


KEYS = Keys(_load, _save, TerawattGame, TerawattPlayer)
