"""Finding and spending chits (iF1, iF2, iE3b, iE6f), and achieving missions (iG)."""

from dataclasses import replace
from typing import cast

from hfplan.engine.action import Action, Kind, Operation, any_of, maybe, one, some
from hfplan.engine.core import presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules.chits import pieces
from hfplan.engine.modules.chits.pieces import CHIT, ISOFUEL, Chit, ChitRace, Mission
from hfplan.engine.state import ROCKET, Stack, State
from hfplan.engine.words import NUMBER, PLACE
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex, counted, fold
from hfplan.rulebook.editions import ISOFUEL_BURNS

SCANNED_SITES = 3  # iF2
MAX_NAME = 60


def sites_with_chits(state: State) -> frozenset[str]:
    hunt = state.part(ChitRace)
    by_the_book = cast(pieces.ChitRules, state.rules).covered_sites
    return (by_the_book(state) if hunt.placed is None else hunt.placed) - hunt.taken


def spacecraft(state: State) -> list[Stack]:
    roles = state.rules.role_table
    return [stack for stack in state.stacks_of(state.active) if roles[stack.role].craft]


def _lacks_chit(draft: Draft, site: str, rule: str) -> bool:
    if lacks := site not in sites_with_chits(draft.state):
        gone = site in draft.state.part(ChitRace).taken
        draft.refuse(rule, f"{draft.state.place(site)} has no chit{' any more' if gone else ''}")
    return lacks


class Discover(Operation):
    """Take the chit from your spacecraft's site. Say what it shows, like "gem 3" (iF1)."""

    verb = "discover"
    chit: Chit = one(CHIT, default=Chit())
    site: str | None = maybe(PLACE, "at")

    def apply(self, draft: Draft) -> None:
        state = draft.state
        landed = [craft.at for craft in spacecraft(state) if state.board[craft.at].is_site]
        likeliest = [site for site in landed if site in sites_with_chits(state)] or landed
        lack = "You have no spacecraft on a site"
        site = self.site or presence.infer_place(state, likeliest, "iF1", lack)
        if site not in landed:
            draft.refuse("iF1", f"{lack} at {state.place(site)}", "Land there first.")
        if not _lacks_chit(draft, site, "iF1"):
            pieces.change_race(draft, taken=state.part(ChitRace).taken | {site})
        pieces.hold(draft, (*pieces.chits_of(state, draft.me), self.chit))
        draft.note(f"The chit from {state.place(site)}.")
        for mission in pieces.missions_of(state, draft.me):
            if mission.site == site and not mission.achieved:
                _achieve(draft, mission)


class Scan(Operation):
    """Read the hydration of up to three sites that still have chits (iF2)."""

    verb = "scan"
    sites: tuple[str, ...] = any_of(PLACE)

    def apply(self, draft: Draft) -> None:
        sites = dict.fromkeys(self.sites)
        if len(sites) > SCANNED_SITES:
            draft.refuse("iF2", f"A scan covers {SCANNED_SITES} sites at most, not {len(sites)}")
        for site in sites:
            if not _lacks_chit(draft, site, "iF2"):
                water = draft.board[site].hydration
                draft.note(f"{draft.state.place(site)} has hydration {water}.")


class Spend(Action):
    """Discard ice for water, or isofuel for 2 bonus burns in this turn's move (iE6f, iE3b)."""

    verb = "spend"
    aliases = ("melt",)
    chits: tuple[Chit, ...] = some(CHIT)

    def apply(self, draft: Draft) -> None:
        for named in self.chits:
            chit = pieces.discard(draft, named, "iE3b" if named.kind == ISOFUEL else "iE6f")
            if chit.kind == ISOFUEL:
                draft.mark(f"{ISOFUEL} {isofuel_spent(draft.state) + 1}")
                draft.note(f"{ISOFUEL_BURNS} bonus burns for the move to come.")
            elif chit.tanks:
                add_water(draft, chit.tanks, "iE6f")
            else:
                draft.refuse("iB2c", f'"{chit}" is worth points only', "Spend ice or isofuel.")


def isofuel_spent(state: State) -> int:
    """How many chits have been spent for the move to come."""
    return sum(mark.startswith(ISOFUEL) for mark in state.turn.used)


def use_up_isofuel(draft: Draft) -> None:
    turn = draft.state.turn
    kept = frozenset(mark for mark in turn.used if not mark.startswith(ISOFUEL))
    draft.change(turn=replace(turn, used=kept))


def add_water(draft: Draft, tanks: int, rule: str) -> None:
    """Load water into the rocket, as far as the strip goes (iE6b)."""
    rocket = draft.state.stacks.get((draft.me, ROCKET))
    triangles = [card.triangle for card in rocket.cards if card.triangle] if rocket else []
    if not rocket or not any(triangle.consumption for triangle in triangles):
        draft.refuse(rule, "You have no rocket that burns fuel")
        return
    loaded = min(tanks, stacks.room_for_fuel(rocket))
    stacks.add_fuel(draft, rocket, loaded, "water")
    draft.note(f"{counted(loaded, 'tank')} of water.")
    if loaded < tanks:
        draft.note(f"The strip has no room for {counted(tanks - loaded, 'tank')}.", "warning")


def read_mission_name(text: str) -> str:
    if not fold(text) or len(text) > MAX_NAME:
        mend = f"Use words, and {MAX_NAME} letters at most."
        raise InputError(f'"{text:.40}" will not do as the name of a mission', mend=mend)
    return text


MISSION = Kind(
    "MISSION",
    lambda text, _: read_mission_name(text),
    choices=lambda state: (mission.name for mission in pieces.missions_of(state, state.active)),
)


class Achieve(Action):
    """Announce a mission. Give its "vp" if the position does not list it (iGa)."""

    verb = "achieve"
    name: str = one(MISSION)
    points: int | None = maybe(NUMBER, "vp")

    def apply(self, draft: Draft) -> None:
        mission = self._mission(pieces.missions_of(draft.state, draft.me))
        if mission.achieved:
            draft.refuse("iGa", f'The mission "{mission.name}" is achieved already')
        elif mission.site:
            place = draft.state.place(mission.site)
            there = mission.site in sites_with_chits(draft.state)
            mend = "Discover it, and the mission follows." if there else "That chit has gone."
            draft.refuse("iGb", f'The mission "{mission.name}" takes the chit of {place}', mend)
        _achieve(draft, mission)

    def _mission(self, held: tuple[Mission, ...]) -> Mission:
        index = NameIndex("mission of yours", ((m.name, m) for m in held), lambda m: m.name)
        if self.points is None and not held:
            raise InputError("the position lists no mission of yours", mend='Add its "vp".')
        if self.points is None:
            return index.find(self.name)
        known = index.exact(self.name)
        return known[0]._replace(points=self.points) if known else Mission(self.name, self.points)


def _achieve(draft: Draft, mission: Mission) -> None:
    missions = draft.state.part(ChitRace).missions
    mine = {each.name: each for each in missions.get(draft.me, ())}
    mine[mission.name] = mission._replace(achieved=True)
    if len(mine) > (limit := cast(pieces.ChitRules, draft.rules).missions_dealt(draft.state)):
        raise Impossible("iC1b", f"A player is dealt {counted(limit, 'mission')}, not {len(mine)}")
    pieces.change_race(draft, missions={**missions, draft.me: tuple(mine.values())})
    draft.note(f'The mission "{mission.name}" is achieved, for {mission.points} VP.')
