"""Module 1's keys in a position."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hfplan.board.places import find_place
from hfplan.engine.cards import face
from hfplan.engine.draft import Draft
from hfplan.engine.modules.module_1 import cubes, elevators
from hfplan.engine.modules.module_1.cubes import FREIGHTER, MOBILE, Fleet
from hfplan.engine.modules.module_1.freighters import is_lone_cube
from hfplan.engine.plan.tables import Texts, about
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import Stack, State
from hfplan.files.documents import Table
from hfplan.files.errors import InputError


class TerawattGame(Table):
    elevators: Texts = about("Space elevators, each by one of its ends.", ())


class TerawattPlayer(Table):
    big_cube_factory: str | None = about("The site whose factory is the promoted freighter.")
    lost_freighter: str | None = about("A promoted freighter that may still replace a small cube.")


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    draft = Draft(state)
    for text in game.elevators:
        cable = elevators.cable_at(state.board, find_place(state.board, text).id)
        if cable is None:
            ends = ", ".join(foot for foot, _ in state.board.elevators)
            raise InputError(f'the map marks no elevator at "{text}"', mend=f"They end at {ends}.")
        elevators.build(draft, cable)
    for name, table in players.items():
        _load_cubes(draft, name, table)
        if table.big_cube_factory:
            site = find_place(state.board, table.big_cube_factory).id
            cubes.note_fleet(draft, "factory", name, site)
        if table.lost_freighter:
            catalogue = state.rules.catalogue
            card = face(catalogue, catalogue.find(table.lost_freighter), "purple")
            if card is None or card.deck != FREIGHTER:
                raise InputError("lost_freighter is not a freighter", mend="Name your freighter.")
            cubes.note_fleet(draft, "wrecked", name, card)
    cubes.settle(draft)
    return replace(draft.state, turn=state.turn)


def _load_cubes(draft: Draft, player: str, table: Any) -> None:
    """A mobile factory needs only its place."""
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
    stack = draft.state.stacks.get((player, FREIGHTER))
    if stack and not cubes.freighter_in(stack):
        raise InputError("the freighter stack has no freighter card", mend="List it in its cards.")


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    fleet, ends = state.part(Fleet), [foot for foot, _ in elevators.standing(state)]
    players: dict[str, dict[str, Any]] = {name: {} for name in state.players}
    for name, site in fleet.factory.items():
        players[name]["big_cube_factory"] = site
    for name, card in fleet.wrecked.items():
        players[name]["lost_freighter"] = card.id
    return {"elevators": ends} if ends else {}, players


KEYS = Keys(_load, _save, TerawattGame, TerawattPlayer)
