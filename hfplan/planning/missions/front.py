"""A mission's front: the plans that no other beats on Aqua, years and odds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.history import plan_of
from hfplan.planning.missions.solver.labels import Act, Label
from hfplan.planning.missions.solver.optimiser import DeadEnd, Optimiser, Progress, optimise
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import Figures, Preference, ordered, unbeaten
from hfplan.planning.plans.replay import Refused
from hfplan.search.problem import HALVING, RISK, Bound

_ROUNDING = 1e-5  # odds worked out from a risk are within this share of the exact ones


@dataclass(frozen=True, eq=False)
class Option:
    """The figures of one plan of a front. The engine plays the plan when it is first asked for."""

    replay: Callable[[], Plan] = field(repr=False)
    aqua: int
    turns: int
    odds: float
    hazards: int  # the rolls that are left to the dice
    bought: int = 0  # hazard rolls
    worst_belt: int = 0  # only for a bare thruster, whose odds leave the belts out
    chits: int = 0  # spent, in Space Diamonds
    sites: tuple[str, ...] = ()  # that it picks, where its goals leave a choice

    @cached_property
    def plan(self) -> Plan:
        return self.replay()

    @property
    def figures(self) -> Figures:
        return Figures(self.aqua + self.chits, self.turns, self.odds, self.worst_belt)


@dataclass(frozen=True)
class Front:
    mission: Mission
    options: list[Option]  # the cheapest first
    complete: bool = True  # False if better plans may exist
    dead_end: DeadEnd | None = None  # where the solver stopped, if it met no last goal
    misses_demand: bool = False  # there are plans, but a solitaire game is lost before any ends

    def best(self, prefer: Preference) -> Option | None:
        return next(iter(ordered(self.options, prefer, lambda option: option.figures)), None)


def solve(mission: Mission, progress: Progress | None = None) -> Front:
    """The front of a mission under any rules but those of Space Diamonds."""
    return replace(front_of(optimise(mission, progress)), mission=mission)


def solve_together(missions: Iterable[Mission], progress: Progress | None = None) -> list[Front]:
    """Each ship's front for the same goals, less any plan that is no better than another ship's."""
    known: list[Bound] = []
    optimisers = [Optimiser(mission, known=known) for mission in missions]
    batches = [(each, batch) for each in optimisers for batch in each.batches() if batch]
    batches.sort(key=lambda pair: pair[1][-1].cost)  # the cheapest loads of all go first
    for done, (optimiser, batch) in enumerate(batches, 1):
        optimiser.run(batch)
        if progress:
            progress(done, len(batches))
    return list(map(front_of, optimisers))


def front_of(optimiser: Optimiser) -> Front:
    """The front of an optimiser that has run all its batches."""
    mission = optimiser.compiled.mission
    prices = optimiser.compiled.states.finao_prices()  # a colonist halves it only while aboard
    options = unbeaten(_options(optimiser, max(prices)), lambda option: option.figures.costs)
    in_time = [option for option in options if _outlasts_the_board(option, mission)]
    return Front(
        mission,
        [option for option in in_time if _is_safe_enough(option, mission)],
        optimiser.complete and len(prices) == 1,
        None if optimiser.finished else optimiser.dead_end,
        bool(options) and not in_time,
    )


def _outlasts_the_board(option: Option, mission: Mission) -> bool:
    """False if a demand for points would end the game on the way (V6d)."""
    objective = mission.start.rules.objective(mission.start)
    if mission.any_plan or not objective or mission.trip.year + option.turns - 1 <= objective.year:
        return True
    try:
        return bool(option.plan)
    except Refused:
        return False


def _options(optimiser: Optimiser, finao_price: int) -> Iterator[Option]:
    """Each finished label, with each number of its hazard rolls bought off, the fewest first."""
    compiled, labels = optimiser.compiled, optimiser.finished
    most = max((label.hazards for label in labels), default=0) if compiled.mission.buys else 0
    sites = {id(label): _sites(compiled, label) for label in labels}
    for bought in range(most + 1):
        for label in labels:
            aqua, hazards = label.cost + bought * finao_price, label.hazards - bought
            if hazards >= 0 and compiled.affords(aqua):
                risk, belt = (label.risk, 0) if compiled.odds_known else (0, label.risk)
                odds = float(0.5 ** ((risk + hazards * RISK[5]) / HALVING))
                replay = partial(plan_of, compiled, label, aqua, bought)
                yield Option(
                    replay, aqua, label.turns, odds, hazards, bought, belt, 0, sites[id(label)]
                )


def _sites(compiled: CompiledMission, last: Label) -> tuple[str, ...]:
    """The place that a finished label has picked for each goal that left a choice."""
    picked = [
        act.site or compiled.place(label.node)
        for label in last.history()
        if isinstance(act := label.event, Act) and act.goal is not None
        if compiled.mission.goals[act.goal].leaves_a_choice
    ]
    named = [goal.places[0] for goal in compiled.mission.goals if len(goal.places) == 1]
    return tuple(site for site in dict.fromkeys(reversed(picked)) if site not in named)


def _is_safe_enough(option: Option, mission: Mission) -> bool:
    least = mission.trip.min_odds
    if abs(option.odds - least) > least * _ROUNDING:
        return option.odds > least
    return option.plan.known_odds >= least
