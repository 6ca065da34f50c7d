"""The plans found so far, which rule out every label that could at best match one of them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise

from hfplan.engine import isru
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.labels import Label
from hfplan.planning.missions.solver.states import MOVE, risk_of
from hfplan.planning.plans.goal import Goal
from hfplan.search.problem import Bound
from hfplan.ship.abilities import Effect, has
from hfplan.ship.active_abilities import FINAO_PRICE


class Bounds:
    def __init__(self, compiled: CompiledMission, known: list[Bound]) -> None:
        self.finished: list[Label] = []
        self._compiled = compiled
        self._known = known
        start = compiled.mission.start
        in_play = (card for stack in start.stacks_of(start.active) for card in stack.cards)
        cards = (*compiled.mission.cards, *in_play)
        self._has_specialists = any(card.specialty for card in cards)
        self._abilities = [
            *compiled.trip.situation.abilities,
            *(a for c in cards for a in c.abilities),
        ]
        self._platforms = {platform for card in cards for platform in card.platforms}
        self._rerolls = has(self._abilities, Effect.NANITES) or has(
            self._abilities, Effect.BLINK_TELESCOPE
        )
        goals = compiled.mission.goals
        risks = [self._least_risk(*pair) for pair in zip((None, *goals), goals, strict=False)]
        self._ahead = [(self._least_turns(goals[n:]), sum(risks[n:])) for n in range(len(goals))]

    def note(self, labels: Iterable[Label]) -> None:
        """Record labels that have met every goal."""
        labels = (self._compiled.after_flare(each) if each.used else each for each in labels)
        for label in sorted(labels, key=lambda each: (each.cost, *_figures(each), -each.wet)):
            if not any(_beats(bound, _figures(label)) for bound in self._known):
                self.finished.append(label)
                for new in self._with_finao(_figures(label)):
                    if not any(_beats(bound, new) for bound in self._known):
                        self._known[:] = [b for b in self._known if not _beats(new, b)] + [new]

    def _with_finao(self, bound: Bound) -> Iterator[Bound]:
        most = bound.hazards if self._compiled.mission.buys else 0
        for bought in range(most + 1):
            aqua, hazards = bound.aqua + bought * FINAO_PRICE, bound.hazards - bought
            yield bound._replace(aqua=aqua, hazards=hazards)

    def before(self, number: int) -> list[Bound]:
        """The bounds on the way to a goal: each less what it and the later goals must add."""
        turns, risk = self._ahead[number]
        return [
            each._replace(turn=each.turn - turns, risk=max(each.risk - risk, 0))
            for each in self._known
        ]

    def _least_turns(self, goals: tuple[Goal, ...]) -> int:
        """The fewest turns that these goals take after the turn of arriving for the first."""
        costly = {"prospect", "produce"}
        if not has(self._abilities, Effect.FREE_INDUSTRIALIZE):
            costly.add("industrialize")
        # Another spacecraft starts from its own place, and may move in the same turn as the last.
        cuts = [number for number, goal in enumerate(goals) if goal.craft and number]
        stages = (goals[first:last] for first, last in pairwise((0, *cuts, len(goals))))
        moves = max(self._least_moves(each) - bool(each[0].craft) for each in stages)
        operations = 0 if self._has_specialists else sum(goal.verb in costly for goal in goals)
        rides = self._compiled.cables(self._compiled.mission.start)
        return max(operations - 1, 0 if rides else moves)

    def _least_moves(self, goals: tuple[Goal, ...]) -> int:
        known = [self._places(goal) for goal in goals if goal.places and _needs_the_ship(goal)]
        return sum(not here & there for here, there in pairwise(known))

    def _places(self, goal: Goal) -> set[str]:
        if goal.verb == "prospect":
            return {place for site in goal.places for place in self._compiled.around(site)}
        return set(goal.places)

    def _least_risk(self, last: Goal | None, goal: Goal) -> int:
        if goal.verb != "prospect" or self._rerolls or self._compiled.edition.has_stand_ins:
            return 0
        board, places = self._compiled.board, goal.places
        if not places and last and last.verb == "reach":  # a site prospects only itself
            places = last.places if all(board[at].is_site for at in last.places) else ()
        if self._compiled.mission.start.rules.free_claims.intersection(places):
            return 0
        chances = (
            isru.prospect_odds(board[site], platform, self._abilities)
            for site in places
            for platform in self._platforms
        )
        best = max(chances, default=Fraction(0))
        return risk_of(best) if best else 0


def _needs_the_ship(goal: Goal) -> bool:
    """Whether the ship must go to the goal's place. Cargo is collected wherever it was left."""
    verbs = ("reach", "prospect", "industrialize", "glory", "colonize", "drop", "jettison")
    return goal.verb in verbs or (goal.verb == "refuel" and goal.method != "isotope")


def within(labels: list[Label], bounds: Iterable[Bound]) -> list[Label]:
    for turn, hazards, risk, _, aqua, _ in bounds:
        labels = [
            each
            for each in labels
            if each.cost < aqua
            or each.risk < risk
            or each.hazards < hazards
            or each.turn - (not each.used & MOVE) < turn  # it may yet move in this turn
        ]
    return labels


def _figures(label: Label) -> Bound:
    return Bound(label.turns, label.hazards, label.risk, aqua=label.cost)


def _beats(one: Bound, other: Bound) -> bool:
    return all(map(int.__le__, one, other))
