"""What is left to do on a trip, and the chits that are left to spend on it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import copy
from functools import cache, cached_property
from itertools import combinations
from typing import Literal, NamedTuple, Self

from hfplan.engine.modules.chits.actions import isofuel_spent, sites_with_chits
from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN, ISOFUEL, chits_of
from hfplan.engine.state import ROCKET, State
from hfplan.files.errors import InputError
from hfplan.planning.routes.trip import Trip

MAX_SPENDABLE = 12
MAX_STATES = 5_000

Verb = Literal["arrive", "discover", "refuel"]  # arriving takes no operation


class TooManyStates(InputError):
    def __init__(self) -> None:
        cause = "there are too many ways to spend these chits on so long a trip"
        super().__init__(cause, mend='Add --keep-chits, or write some of the chits as "?".')


class Progress(NamedTuple):
    steps: int  # still to be taken, besides the discoveries at `sites`
    sites: frozenset[str] = frozenset()


DONE = Progress(0)


class Remaining(NamedTuple):
    """A state of the agenda: the steps and the chits that are left."""

    progress: Progress
    held: int  # chits, counted only as far as iH1 could care
    ice: tuple[int, ...]  # the tanks of each chit that may be spent, in order
    isofuel: int
    gone: frozenset[str] = frozenset()  # the tracked sites whose chits have been taken
    others: int = 0  # the chits taken from other sites, once some are tracked

    @property
    def spendable(self) -> int:
        return len(self.ice) + self.isofuel

    def spending(self, ice: tuple[int, ...] = (), isofuel: int = 0) -> "Remaining":
        kept = list(self.ice)
        for tanks in ice:
            kept.remove(tanks)
        held = max(self.held - len(ice) - isofuel, 0)
        return self._replace(held=held, ice=tuple(kept), isofuel=self.isofuel - isofuel)


class AgendaStep(NamedTuple):
    """One way to get on with an agenda."""

    verb: Verb
    places: frozenset[str] | None  # None is anywhere
    then: Progress
    goal: int | None = None  # the one of a mission that it meets


class Agenda(ABC):
    """The steps that a trip must take. A tour and a mission differ only in these."""

    def __init__(self, start: State, trip: Trip, first: Progress, *, keeps_chits: bool) -> None:
        """`start` is a game of one player, and `trip` has the limits."""
        self.start, self.trip, self.sites = start, trip, sites_with_chits(start)
        self.waiting = isofuel_spent(start)  # chits discarded already, for this turn's move
        is_rocket = start.rules.shows_fuel(start.stacks[start.active, ROCKET])
        self.water_sites = frozenset(s.id for s in trip.board.sites if s.hydration and is_rocket)
        held = chits_of(start, start.active)
        spare = () if keeps_chits else held
        ice = sorted(chit.tanks for chit in spare if chit.tanks and chit.kind != ISOFUEL)
        isofuel = sum(chit.kind == ISOFUEL for chit in spare)
        self.whole = self._capped(Remaining(first, len(held), tuple(ice) * is_rocket, isofuel))
        self.tracked: frozenset[str] = frozenset()
        self.steps = cache(self._steps)

    def tracking(self, sites: frozenset[str]) -> Self:
        """The same agenda, with states that remember which of these sites' chits are gone."""
        other = copy(self)
        other.tracked, other.steps = sites, cache(other._steps)
        vars(other).pop("states", None)
        return other

    @abstractmethod
    def steps_from(self, left: Remaining) -> Iterator[AgendaStep]:
        """The steps that may come next, the plainest first."""

    def stays(self, progress: Progress) -> bool:
        """Whether the next step must be taken where the ship stands."""
        return False

    @property
    def may_end_at_home(self) -> bool:
        return True

    def may_move(self, left: Remaining) -> bool:
        return left.progress != DONE and not self.stays(left.progress)

    @cached_property
    def starts(self) -> list[Remaining]:
        """A first state for each choice of chits to spend from, the fewest first."""
        whole = self.whole
        if whole.spendable > MAX_SPENDABLE:
            raise TooManyStates
        sizes = range(len(whole.ice) + 1)
        ices = dict.fromkeys(ice for size in sizes for ice in combinations(whole.ice, size))
        hands = [whole._replace(ice=i, isofuel=n) for n in range(whole.isofuel + 1) for i in ices]
        return sorted(map(self._capped, hands), key=lambda left: left.spendable)

    @cached_property
    def states(self) -> list[Remaining]:
        """Every state that can arise."""
        found, known = list(self.starts), set(self.starts)
        for left in found:  # grows
            following = [after for _, after in self.steps(left)]
            following += [left.spending((tanks,)) for tanks in left.ice]
            following += [left.spending(isofuel=1)] if left.isofuel else []
            found += [each for each in dict.fromkeys(following) if each not in known]
            known.update(following)
            if len(found) > MAX_STATES:
                raise TooManyStates
        return sorted(found, key=_order)

    def _steps(self, left: Remaining) -> list[tuple[AgendaStep, Remaining]]:
        if left.progress == DONE:
            return []
        found = []
        for step in self.steps_from(left):
            held = left.held + (step.verb == "discover")
            after = self._capped(left._replace(progress=step.then, held=held))
            if step.verb != "discover" or not step.places:
                found.append((step, after))
                continue
            for site in sorted(step.places & self.tracked - left.gone):
                there = step._replace(places=frozenset({site}))
                found.append((there, after._replace(gone=left.gone | {site})))
            others = step.places - self.tracked
            if others and left.others < len(self.sites) - len(self.tracked):
                after = after._replace(others=left.others + bool(self.tracked))
                found.append((step._replace(places=others), after))
        return found

    def _capped(self, left: Remaining) -> Remaining:
        enough = CHITS_TO_RETURN + left.spendable if self.may_end_at_home else 0
        return left._replace(held=min(left.held, enough))


def _order(left: Remaining) -> tuple[object, ...]:
    """A sort key under which a step moves many states by the same distance."""
    sites = (sorted(each, reverse=True) for each in (left.progress.sites, left.gone))
    return left.ice, left.isofuel, *sites, left.progress.steps, left.held, left.others
