"""The end of the game (J1, U), and the points that Colonization adds (J2)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from hfplan.engine.action import Action, flag, maybe
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older.achievements import is_science
from hfplan.engine.editions._older.base import older
from hfplan.engine.editions.colonization.government import in_force, ruler
from hfplan.engine.editions.colonization.politics import Ballot
from hfplan.engine.ruleset import Points
from hfplan.engine.state import State
from hfplan.engine.words import NUMBER
from hfplan.files.errors import InputError
from hfplan.files.names import counted
from hfplan.rulebook.editions import EVEN_EVENTS
from hfplan.rulebook.seasons import CYCLE, event_follows

SCIENCE_POINTS, TNO_POINTS = 2, 4
RULING_POINTS, FAILURE_POINTS = 5, 3


@dataclass(frozen=True)
class Endgame:
    in_use: bool = False
    futures: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # each player's VP
    failures: Mapping[str, int] = field(default_factory=dict)
    footfall: int | None = None  # the year in which it was declared
    elected: bool = False  # the final election has been held


def _endgame(draft: Draft) -> Endgame:
    if not (endgame := draft.state.part(Endgame)).in_use:
        mend = "Add endgame = true to the position."
        raise Impossible("Score.Endgame", "This belongs to the endgame module", mend)
    return endgame


class Future(Action):
    """Record a Future: its printed VP, or that it "failed". hfplan does not judge it (U)."""

    verb = "future"
    on_the_map = False
    points: int | None = maybe(NUMBER)
    failed: bool = flag("failed")

    def apply(self, draft: Draft) -> None:
        if self.failed == (self.points is not None):
            raise InputError('"future" needs its VP, or "failed"', mend="Give one of the two.")
        endgame, me = _endgame(draft), draft.me
        if self.points is None:
            failures = {**endgame.failures, me: endgame.failures.get(me, 0) + 1}
            draft.put_part(replace(endgame, failures=failures))
        else:
            futures = {**endgame.futures, me: (*endgame.futures.get(me, ()), self.points)}
            draft.put_part(replace(endgame, futures=futures))


class Footfall(Action):
    """Record that Footfall is declared, which starts a count of 12 years (U2)."""

    verb = "footfall"
    on_the_map = False

    def apply(self, draft: Draft) -> None:
        if (endgame := _endgame(draft)).footfall:
            raise Impossible("End.Futures", f"Footfall was declared in year {endgame.footfall}")
        draft.put_part(replace(endgame, footfall=draft.state.year))


class Election(Ballot):
    """Hold the final election, once the game is over (U6)."""

    verb = "election"
    on_the_map = False

    def apply(self, draft: Draft) -> None:
        endgame = _endgame(draft)
        if endgame.elected or not draft.rules.is_over(draft.state):
            raise Impossible("End.Election", "The final election is held once, when play is over")
        draft.put_part(replace(endgame, elected=True))
        self.hold_election(draft, draft.me)


def _second_event(state: State, year: int) -> int:
    """The year of the second event roll, counting from this year's."""
    cycle = range(year, year + len(CYCLE))
    return [later for later in cycle if event_follows(later, state.rules.house)][1]


def _last_years(state: State, year: int) -> Iterator[int]:
    """The last year that each end condition now met would give, if met in this year."""
    endgame = state.part(Endgame)
    if not endgame.in_use:
        if older(state).has_last_factory(state):
            yield year + 1
        return
    disks = sum(map(len, endgame.futures.values())) + sum(endgame.failures.values())
    if disks >= len(state.players) - 1 > 0:
        yield _second_event(state, year)
    if endgame.footfall:
        yield _second_event(state, endgame.footfall + len(CYCLE))


def schedule_the_end(draft: Draft) -> None:
    last = min(_last_years(draft.state, draft.start.year), default=None)
    if last and last < (draft.state.last_year or last + 1):
        draft.change(last_year=last)
        draft.note(f"The game will end with year {last}.")
        if draft.state.part(Endgame).in_use and EVEN_EVENTS not in draft.rules.house:
            draft.note("Events are rolled at the end of odd years.", "unconfirmed")


def score(state: State, player: str) -> Iterator[Points]:
    cite = state.rules.edition.cite
    for site in state.owned(player, "factory"):
        if "tno" in state.board[site].tags:
            yield Points(f"TNO science at {state.place(site)}", TNO_POINTS, cite("Score"))
        elif is_science(state, site):
            yield Points(f"science at {state.place(site)}", SCIENCE_POINTS, cite("Score"))
    endgame, rule = state.part(Endgame), cite("Score.Endgame")
    if endgame.in_use and ruler(state) == player:
        yield Points(f"ruling under {in_force(state).name}", RULING_POINTS, rule)
    yield from (Points("a Future", points, rule) for points in endgame.futures.get(player, ()))
    if failures := endgame.failures.get(player):
        yield Points(counted(failures, "failed Future"), FAILURE_POINTS * failures, rule)
