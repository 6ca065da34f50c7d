"""What Colonization adds to a plan's position."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from hfplan.engine.editions._older.keys import Saved, stated
from hfplan.engine.editions.colonization.colonists import Limits
from hfplan.engine.editions.colonization.ending import Endgame
from hfplan.engine.editions.colonization.government import CENTRIST, Politics, find_government
from hfplan.engine.modules._shared.bernals import BERNAL
from hfplan.engine.plan.tables import MAX_ITEMS, Count, Ordinal, about
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import State
from hfplan.files.documents import ONE_OR_MORE, Table
from hfplan.files.errors import InputError


class GovernmentTable(Table):
    government: str = about("2014: the politics disk's space.", CENTRIST.name)
    endgame: bool = about("2014: whether the endgame module is in use.", False)
    footfall_year: Ordinal | None = about("2014: when Footfall was declared.")
    final_election: bool = about("2014: whether it has been held.", False)


class FactionTable(Table):
    colonist_limit: Count | None = about("2014: the most human colonists in space.")
    emancipator: bool = about("2014: whether this player has emancipated the robots.", False)
    future_points: Annotated[tuple[Count, ...], Field(max_length=MAX_ITEMS), ONE_OR_MORE] = about(
        "2014: the VP of each Future achieved.", ()
    )
    failed_futures: Count = about("2014: failure disks on Futures.", 0)


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    def each(key: str) -> dict[str, Any]:
        return stated({name: getattr(table, key) for name, table in players.items()})

    for card in (c for player in state.players.values() for c in player.hand if c.deck == BERNAL):
        mend = "Leave it out: like the crew, it is in hand until it is boosted."
        raise InputError(f"{card.name} is not listed in a hand", mend=mend)
    emancipators = list(each("emancipator"))
    if emancipators[1:]:
        raise InputError("two players are the emancipator", mend="Remove one.")
    futures, failures = each("future_points"), each("failed_futures")
    if (futures or failures or game.footfall_year or game.final_election) and not game.endgame:
        raise InputError("Futures belong to the endgame module", mend="Add endgame = true.")
    limits = {name: t.colonist_limit for name, t in players.items() if t.colonist_limit is not None}
    politics = Politics(find_government(game.government), next(iter(emancipators), None))
    endgame = Endgame(game.endgame, futures, failures, game.footfall_year, game.final_election)
    return state.with_part(politics).with_part(endgame).with_part(Limits(limits))


def _save(state: State) -> Saved:
    politics, endgame = state.part(Politics), state.part(Endgame)
    game = {
        "government": politics.government != CENTRIST and politics.government.name,
        "endgame": endgame.in_use,
        "footfall_year": endgame.footfall,
        "final_election": endgame.elected,
    }
    players = {
        name: stated(
            {
                "emancipator": politics.emancipator == name,
                "future_points": list(endgame.futures.get(name, ())),
                "failed_futures": endgame.failures.get(name),
            }
        )
        for name in state.players
    }
    for name, limit in state.part(Limits).humans.items():
        players[name]["colonist_limit"] = limit
    return stated(game), players


KEYS = Keys(_load, _save, GovernmentTable, FactionTable)
