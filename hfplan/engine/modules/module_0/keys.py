"""Module 0's keys in a position."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from hfplan.engine.modules.module_0 import assembly
from hfplan.engine.modules.module_0.assembly import CENTRIST, Assembly
from hfplan.engine.plan.tables import about
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import State
from hfplan.files.documents import ANY_CASE, ONE_OR_MORE, Table

Ideology = Annotated[
    Literal["freedom", "honor", "unity", "authority", "equality", "individuality", "centrist"],
    ANY_CASE,
]
Ideologies = Annotated[tuple[Ideology, ...], ONE_OR_MORE]


class PoliticsGame(Table):
    law: Ideology = about("Where the star is.", CENTRIST)
    legacy: Ideologies = about("Where each seniority disk lies.", ())


class PoliticsPlayer(Table):
    delegates: Ideologies = about("The ideology of each delegate.", ())


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    seated = sorted((name, each) for name, table in players.items() for each in table.delegates)
    return state.with_part(Assembly(game.law, tuple(seated), tuple(sorted(game.legacy))))


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    part = state.part(Assembly)
    game = {"law": part.law != CENTRIST and part.law, "legacy": list(part.legacy)}
    players = {name: {"delegates": assembly.seats(state, name)} for name, _ in part.delegates}
    return {key: value for key, value in game.items() if value}, players


KEYS = Keys(_load, _save, PoliticsGame, PoliticsPlayer)
