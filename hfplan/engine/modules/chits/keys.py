"""The keys that chits and missions add to a position."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from hfplan.board.places import find_destinations
from hfplan.engine.modules.chits.actions import read_mission_name
from hfplan.engine.modules.chits.pieces import LAST_TURNS, ChitRace, Mission, read_chit
from hfplan.engine.plan.tables import Count, Texts, about
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import State
from hfplan.engine.words import read_player
from hfplan.files.documents import ONE_OR_MORE, Table
from hfplan.files.errors import InputError
from hfplan.files.names import fold, listed

MOST_MISSIONS = 2  # iC1b


class MissionTable(Table):
    name: str = Field(description="Whatever you call it.")
    vp: Count = Field(description="Its victory points.")
    discover: str | None = about("The site whose chit achieves it, if it is such a mission.")
    achieved: bool = about("Whether it has been achieved.", False)


class ChitsPlayer(Table):
    chits: Texts = about('Discovery chits held, such as "gem 3", "ice 1 2 drops" or "?".', ())
    mission: Annotated[tuple[MissionTable, ...], Field(max_length=MOST_MISSIONS), ONE_OR_MORE] = (
        about("Mission cards.", ())
    )


class ChitsGame(Table):
    chit_sites: Texts | None = about("The sites that got a chit, if not as the book says.")
    taken: Texts = about("Sites whose chit has been taken.", ())
    returned: Texts = about("The players who are back in LEO, in order.", ())
    turns_left: Annotated[Count, Field(le=LAST_TURNS)] | None = about(
        "The rounds still to be played or finished, once somebody has returned."
    )


def find_sites(state: State, names: Iterable[str], key: str) -> frozenset[str]:
    """The sites that these names mean. A body stands for all of its sites."""
    try:
        spaces = [space for name in names for space in find_destinations(state.board, name)]
    except InputError as error:
        raise error.at(place=key) from None
    for space in spaces:
        if not space.is_site:
            raise InputError(
                f"{state.place(space.id)} is not a site", mend="Name a site.", place=key
            )
    return frozenset(space.id for space in spaces)


def find_site(state: State, name: str, key: str) -> str:
    site, *others = sorted(find_sites(state, [name], key))
    if others:
        cause = f'"{name}" could be {listed(map(state.place, (site, *others)), "or")}'
        raise InputError(cause, mend="Name one of them.", place=key)
    return site


def _missions(state: State, tables: Iterable[MissionTable]) -> tuple[Mission, ...]:
    missions: dict[str, Mission] = {}
    for table in tables:
        site = find_site(state, table.discover, "discover") if table.discover else None
        name = read_mission_name(table.name)
        if fold(name) in missions:
            raise InputError(f'two missions are called "{name}"', mend="Rename one.")
        missions[fold(name)] = Mission(name, table.vp, site, table.achieved)
    return tuple(missions.values())


def _load(state: State, game: ChitsGame, players: Mapping[str, ChitsPlayer]) -> State:
    returned = tuple(read_player(name, state) for name in game.returned)
    if len(set(returned)) < len(returned):
        raise InputError("a player is listed twice", mend="Remove one.", place="returned")
    usual = 0 if len(returned) == len(players) else LAST_TURNS
    try:
        chits = {name: tuple(map(read_chit, t.chits)) for name, t in players.items() if t.chits}
    except InputError as error:
        raise error.at(place="chits") from None
    hunt = ChitRace(
        None if game.chit_sites is None else find_sites(state, game.chit_sites, "chit_sites"),
        find_sites(state, game.taken, "taken"),
        chits,
        {name: _missions(state, t.mission) for name, t in players.items() if t.mission},
        returned,
        game.turns_left if returned and game.turns_left is not None else usual,
    )
    return state.with_part(hunt)


def _mission_table(mission: Mission) -> dict[str, Any]:
    more = {"discover": mission.site, "achieved": mission.achieved}
    return {"name": mission.name, "vp": mission.points} | {k: v for k, v in more.items() if v}


def _save(state: State) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    hunt = state.part(ChitRace)
    game: dict[str, Any] = {} if hunt.placed is None else {"chit_sites": sorted(hunt.placed)}
    if hunt.taken:
        game["taken"] = sorted(hunt.taken)
    if hunt.returned:
        game |= {"returned": list(hunt.returned), "turns_left": hunt.turns_left}
    players: dict[str, dict[str, Any]] = {name: {} for name in state.players}
    for name, chits in hunt.chits.items():
        players[name]["chits"] = list(map(str, chits))
    for name, missions in hunt.missions.items():
        players[name]["mission"] = list(map(_mission_table, missions))
    return game, players


KEYS = Keys(_load, _save, ChitsGame, ChitsPlayer)
