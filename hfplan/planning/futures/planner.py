"""A legal plan for each Future that a player holds, or what they lack for it."""

from dataclasses import dataclass, replace

from hfplan.engine.modules.futures.stars import OpenFuture, futures_open_to
from hfplan.engine.state import State
from hfplan.files.names import counted
from hfplan.planning.futures.outline import Lacking, Outline
from hfplan.planning.futures.regression import Regression
from hfplan.planning.futures.stages import Limits, Stages, TooLate
from hfplan.planning.missions.mission import trip_in
from hfplan.planning.missions.solver.optimiser import Progress
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.step import Record
from hfplan.rulebook.violation import Violation

NO_LIMITS = Limits()
_FEW_FLIGHTS = 3  # so that a second outline is quickly flown
_NEARLY = 1.15  # times the estimate of the best outline


@dataclass(frozen=True)
class FutureResult:
    """The plan is legal with the player's own Bank, but need not be the best."""

    held: OpenFuture
    plan: Plan | None = None
    errands: tuple[str, ...] = ()  # the plan in outline
    lacks: tuple[Violation, ...] = ()  # why there is no plan

    @property
    def name(self) -> str:
        return self.held.future.name

    @property
    def site(self) -> str | None:
        """Where the epic hazard is faced."""
        steps = self.plan.steps if self.plan else ()
        return next((step.place for step in steps if step.verb == "future"), None)

    @property
    def years(self) -> int:
        return max(self.plan.turns, 1) if self.plan else 0

    @property
    def aqua(self) -> int:
        """The Aqua spent. Income is not subtracted."""
        return self.plan.aqua if self.plan else 0

    @property
    def odds(self) -> float:
        return float(self.plan.known_odds) if self.plan else 0

    @property
    def points(self) -> int:
        """What the whole plan adds to the player's score, if it succeeds."""
        return _score(self.plan.steps[-1].after) - _score(self.plan.start) if self.plan else 0


def _score(state: State) -> int:
    return sum(line.points for line in state.rules.score(state, state.active))


def plan_futures(
    state: State, limits: Limits = NO_LIMITS, progress: Progress | None = None
) -> list[FutureResult]:
    """Each Future of the active player's: by years and then Aqua, and those with no plan last."""
    held = futures_open_to(state, state.active) if "futures" in state.rules.modules else []
    results = (plan_future(Record(state, ()), each, limits, progress) for each in held)
    return sorted(results, key=lambda each: (not each.plan, each.years, each.aqua, len(each.lacks)))


def plan_future(
    before: Record, held: OpenFuture, limits: Limits = NO_LIMITS, progress: Progress | None = None
) -> FutureResult:
    """Plan a Future, to follow the steps that come `before` it."""
    state = before.steps[-1].after if before.steps else before.start
    last_years = [year for year in (limits.last_year, state.last_year) if year]
    limits = replace(limits, last_year=min(last_years, default=None))
    regression = Regression(state, held)
    try:
        outlines = regression.outlines()
    except Lacking as lack:
        return FutureResult(held, lacks=tuple(regression.lacks(lack)))
    if limits.most_flights and _flights(outlines[0]) > limits.most_flights:
        cause = f"It takes {_flights(outlines[0])} flights, which are not planned here"
        too_long = Violation("1D1", cause, f'Ask "mission future {held.future.name.lower()}".')
        return FutureResult(held, None, _words(outlines[0]), (too_long,))
    return _best_flown(before, held, outlines, limits, progress)


def _best_flown(
    before: Record,
    held: OpenFuture,
    outlines: list[Outline],
    limits: Limits,
    progress: Progress | None,
) -> FutureResult:
    """Fly the most promising outline, any that seems nearly as good, and the rest if those fail."""

    def cost(outline: Outline) -> float:
        return outline.cost / max(held.future.value(outline.state, outline.state.active), 1)

    likely = sorted(outlines, key=cost)
    found, late, failed = list[FutureResult](), list[tuple[TooLate, Outline]](), []
    for outline in likely:
        short = _flights(outline) <= _FEW_FLIGHTS
        close = any(lack.years <= _NEARLY * lack.left for lack, _ in late)
        worth_it = cost(outline) <= _NEARLY * cost(likely[0]) and (short if found else close)
        if (found or late) and not worth_it:
            break
        try:
            found.append(_result(held, outline, _played(before, outline, limits, progress), limits))
        except TooLate as lack:
            late.append((lack, outline))
        except Lacking as lack:
            failed.append((lack, outline))
    if found:
        return max(
            found, key=lambda each: (each.odds * max(each.points, 1) / each.years, -each.aqua)
        )
    why, outline = min(late, key=lambda pair: pair[0].years) if late else failed[0]
    return FutureResult(held, None, _words(outline), (why.violation,))


def _played(before: Record, outline: Outline, limits: Limits, progress: Progress | None) -> Record:
    """The steps of an outline. If the years are short, speed comes before the preference."""
    try:
        return Stages(before, limits, progress).run(outline.errands)
    except TooLate as late:
        if not late.might_fit:
            raise
    return Stages(before, limits, progress, hurried=True).run(outline.errands)


def _flights(outline: Outline) -> int:
    return sum(not errand.action for errand in outline.errands)


def _words(outline: Outline) -> tuple[str, ...]:
    return tuple(errand.words for errand in outline.errands)


def _result(held: OpenFuture, outline: Outline, record: Record, limits: Limits) -> FutureResult:
    start, (*steps, last) = record
    goal = Goal(f"future {held.key}", "future")
    plan = Plan.of(trip_in(start), (goal,), Record(start, (*steps, replace(last, goal=0))))
    rolls = plan.hazards + sum(step.bought for step in plan.steps)
    if limits.aqua is not None and plan.aqua > limits.aqua:
        raise Lacking("I1", f"The plan found takes {plan.aqua} Aqua", "Raise --aqua.")
    if limits.max_hazards is not None and rolls > limits.max_hazards:
        cause = f"The plan found has {counted(rolls, 'hazard')}, the epic hazard included"
        raise Lacking("1A6a", cause, "Raise --max-hazards.")
    if plan.known_odds < limits.min_odds:
        cause = f"The plan found has odds of {int(plan.known_odds * 100)}%"
        raise Lacking("H7", cause, "Lower --min-odds.")
    return FutureResult(held, plan, _words(outline))
