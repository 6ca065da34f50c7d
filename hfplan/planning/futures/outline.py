"""An outline: errands that the engine has allowed, with every flight taken for granted."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from hfplan.engine.action import Action, Operation
from hfplan.engine.state import State, Turn
from hfplan.engine.step import attempt
from hfplan.files.errors import InputError
from hfplan.planning.missions.start import outpost_faults
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.replay import new_action
from hfplan.planning.plans.start import with_aqua
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Grade

BEAM_WIDTH = 3  # the outlines that are kept after each step
MOST_TRIES = 12  # of the options at one step
# After so many errands have been tried the search takes the first way that works, and then stops.
THOROUGH_TRIALS, MOST_TRIALS = 400, 1500
AMPLE_AQUA = 60  # more than any one action costs
_WORTH_TRYING = 1.5  # times the effort of an option that has worked
_YEARS_AN_ERRAND = 0.1  # so that the plainer of two outlines comes first

T = TypeVar("T")


class Lacking(Exception):
    """The player cannot do a step with what they have."""

    def __init__(self, rule: str, message: str, mend: str | None = None) -> None:
        super().__init__(message)
        self.violation = Violation(rule, message, mend)

    @classmethod
    def of(cls, violation: Violation) -> "Lacking":
        return cls(violation.rule, violation.message)


@dataclass
class Trials:
    """Counts the errands that one search has tried, so that its time is bounded."""

    count: int = 0

    def add(self) -> None:
        self.count += 1
        if self.count > MOST_TRIALS:
            raise Lacking("1D1", "It takes more errands than can be worked out from here")


class Errand(NamedTuple):
    """A flight, or an action on the spot."""

    words: str
    place: str
    craft: str | None = None  # the stack that flies, or that must be at the place
    action: Action | None = None  # None for a flight
    goal: Goal | None = None  # the same errand for the mission planner, if it has such a goal
    reserve: int = 0  # the fuel steps that a flight must arrive with
    years: float = 0  # a guess at a flight's


class Fuel(NamedTuple):
    """A guess at a rocket's fuel since it last could refuel, in steps."""

    grade: Grade
    loaded: float  # the least that it must have set out with
    most: float  # that it could have set out with
    burnt: float = 0
    is_slow: bool = False  # to load, at one tank a year (1C1a)


@dataclass(frozen=True)
class Outline:
    state: State  # after the errands, but with the first year's date and Bank
    errands: tuple[Errand, ...] = ()
    years: float = 0  # an estimate
    odds: float = 1  # of the rolls on the spot
    kept: frozenset[str] = frozenset()  # the patents that must not be used up
    craft: str | None = None  # the stack that flew last
    fuel: Fuel | None = None  # of that stack, once it has flown
    trials: Trials = field(default_factory=Trials)  # shared with those that follow from it

    @property
    def cost(self) -> float:
        """What outlines are ranked by: the years to be expected for each success."""
        return (1 + self.years + _YEARS_AN_ERRAND * len(self.errands)) / self.odds

    def do(self, words: str, place: str, verb: str, goal: Goal | None, **values: Any) -> "Outline":
        """Add an action. It raises `Lacking` if the engine refuses it."""
        self.trials.add()
        state, action = self.state, new_action(self.state, verb, **values)
        pays = verb in ("boost", "buy", "future")
        try:
            outcome = attempt(with_aqua(state, AMPLE_AQUA) if pays else state, action)
        except InputError as unclear:
            raise Lacking("D", f'"{action}" is unclear: {unclear.cause}') from None
        after = replace(outcome.state, turn=Turn())
        is_new = after.stacks.keys() - state.stacks.keys()
        for fault in outcome.violations or (outpost_faults(after) if is_new else ()):
            raise Lacking.of(fault)
        if not outcome.odds:
            raise Lacking("I6", f"No die would {words}")
        if pays:
            after = after.with_stack(replace(after.bank(state.active), water=0))
            after = with_aqua(after, state.aqua(state.active))
        flown = state.stacks.get((state.active, self.craft or ""))
        craft = self.craft if flown and flown.at == place else None
        return replace(
            self,
            state=after,
            errands=(*self.errands, Errand(words, place, craft, action, goal)),
            years=self.years + isinstance(action, Operation),
            odds=self.odds * float(outcome.odds),
        )


Step = Callable[[Outline], list[Outline]]  # the best ways to do something, or it raises `Lacking`


def any_of(
    options: Iterable[T],
    way: Callable[[T], list[Outline]],
    lack: Lacking | None = None,
    effort: Callable[[T], float] = lambda option: 0,
) -> list[Outline]:
    """The best outlines from the first few options that work, taken in order of `effort`.

    If none works it raises the first one's lack, or `lack` if there are no options.
    """
    found, lacks, worked = list[Outline](), list[Lacking](), list[float]()
    rated = sorted(((effort(option), option) for option in options), key=lambda pair: pair[0])
    for rating, option in rated[:MOST_TRIES]:
        if len(worked) == BEAM_WIDTH or (worked and rating > _WORTH_TRYING * worked[0]):
            break
        try:
            outlines = way(option)
        except Lacking as lacking:
            lacks.append(lacking)
            continue
        found += outlines
        worked.append(rating)
        if outlines[0].trials.count > THOROUGH_TRIALS:
            break
    if not found:
        raise lacks[0] if lacks else lack or ValueError("there are no options")
    distinct: dict[object, Outline] = {}  # the best for the same flights and the same cards used
    for outline in sorted(found, key=lambda outline: outline.cost):
        flights = tuple((each.craft, each.place) for each in outline.errands if not each.action)
        distinct.setdefault((flights, frozenset(outline.state.player.hand)), outline)
    return list(distinct.values())[:BEAM_WIDTH]


def in_turn(outline: Outline, steps: Sequence[Step]) -> list[Outline]:
    """The best outlines that take these steps one after another."""
    outlines = [outline]
    for step in steps:
        outlines = any_of(outlines, step)
    return outlines
