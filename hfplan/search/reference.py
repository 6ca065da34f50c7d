"""The search in plain Python. It gives the kernel's fronts without its packing or its shortcuts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count, product
from operator import le
from typing import NamedTuple

from hfplan.search import problem as p
from hfplan.search.problem import Arrival, Drive, FoundMove, Problem, SearchTooLarge, Terrain

_LABEL_BYTES = 600  # with its share of the lists; 430 to 620 on CPython 3.11


class _Setting(NamedTuple):
    """What holds for a whole move. Each setting keeps its labels until the period ends."""

    drive: int
    net: int
    season: int


@dataclass(slots=True)
class _Standing:
    arrival: Arrival
    node: int
    move: FoundMove | None
    unspent: int  # its strip index plus the fuel steps spent, where those are the cost
    risk: int  # with that of the flares since it arrived
    beaten: bool = False
    tried: set[tuple[int, int]] = field(
        default_factory=set
    )  # each period and season it has left in

    def beats(self, other: "_Standing") -> bool:
        a, b = self.arrival, other.arrival
        return (
            a.strip_index >= b.strip_index
            and a.hazards <= b.hazards
            and self.risk <= other.risk
            and a.turn <= b.turn
            and a.aqua <= b.aqua
            and a.tie_break_cost <= b.tie_break_cost
            and self.unspent <= other.unspent
            and a.variant == b.variant
        )


@dataclass(slots=True)
class _Moving:
    """A ship in mid-move."""

    fuel: int  # its strip index, times twice the drive's denominator
    paid: int
    bonus: int
    pivots: int  # left
    hazards: int
    risk: int
    taken: frozenset[tuple[int, int]]  # the place and worth of each once-a-move bonus used
    flybys: frozenset[int]  # in a search for ties, those that have paid in this move
    tie_break_cost: int
    working: bool
    burnt: bool
    worst_belt: int
    origin: _Standing
    jettison: int
    free_burn: bool
    nodes: tuple[int, ...]
    beaten: bool = False

    def as_good(self, other: "_Moving") -> bool:
        return (
            self.fuel >= other.fuel
            and self.paid <= other.paid
            and self.hazards <= other.hazards
            and self.risk <= other.risk
            and self.bonus >= other.bonus
            and self.pivots >= other.pivots
            and self.origin.unspent <= other.origin.unspent
            and self.origin.arrival.aqua <= other.origin.arrival.aqua
            and self.working >= other.working
            and self.tie_break_cost <= other.tie_break_cost
        )

    @property
    def likeness(self) -> tuple[object, ...]:
        """What settles the fuel that it will have left, along any way onward."""
        return self.fuel, self.bonus, self.pivots, self.taken

    def beats(self, other: "_Moving") -> bool:
        # A bonus in hand is as good as the same bonus still to be had.
        return (
            self.as_good(other)
            and self.flybys <= other.flybys
            and (self.bonus - sum(worth for _, worth in self.taken - other.taken) >= other.bonus)
        )


class Reference:
    def __init__(self, problem: Problem) -> None:
        self.complete = True
        self.settled = 0
        self._problem = problem
        self._network = problem.network
        self._turn = 0
        self._order = count()
        self._standing: list[_Standing] = []
        self._fronts: dict[int, list[_Standing]] = defaultdict(list)
        self._kept: dict[tuple[object, ...], list[_Moving]] = defaultdict(list)
        self._kept_count = 0
        self._arrived: list[tuple[int, ...]] = []
        self._jettison, self._periods = problem.jettison, problem.periods
        self._prunes_by_goals = problem.prunes_by_goals
        marked = (enumerate(drive.terrain.marks) for drive in problem.drives)
        self._perishing = {place for each in marked for place, m in each if m & p.PERISHES}
        for label, s in enumerate(problem.starts):
            arrival = Arrival(
                s.turn, s.variant, s.strip_index, 0, s.aqua, s.hazards, s.risk, 0, 0, 0, label
            )
            self._standing.append(self._new_standing(arrival, s.node, None))
        for self._turn in range(len(problem.seasons) + 1):
            if self._turn:
                self._play_turn()
            for start in self._standing[: len(problem.starts)]:
                if start.arrival.turn == self._turn:
                    start.beaten = not self._stand(start)

    def arrivals(self, node: int) -> list[Arrival]:
        return [standing.arrival for standing in self._fronts[node]]

    def move_to(self, label: int) -> FoundMove | None:
        return self._standing[label].move

    def _new_standing(self, arrival: Arrival, node: int, move: FoundMove | None) -> _Standing:
        unspent = 0 if self._problem.counts_aqua else arrival.strip_index + arrival.fuel_steps
        return _Standing(arrival, node, move, unspent, arrival.risk)

    def _play_turn(self) -> None:
        problem, turn = self._problem, self._turn
        due = (bound for bound in problem.bounds if max(bound.turn, 1) == turn)
        self._arrived += [(b.aqua, b.fuel_steps, b.hazards, b.risk) for b in due]
        season, period = problem.seasons[turn - 1], self._periods[turn - 1]
        if turn > 1 and period != self._periods[turn - 2]:
            self._kept.clear()
            self._kept_count = 0
        queues: dict[_Setting, list[tuple[object, ...]]] = defaultdict(list)
        for ship in self._standing:
            if (period, season) not in ship.tried and self._may_leave(ship):
                ship.tried.add((period, season))
                for number, net, index in self._choices(ship):
                    setting = _Setting(number, net, season)
                    self._set_out(ship, index, setting, queues[setting])
        for ship in self._standing:
            if ship.arrival.turn < turn:
                ship.risk += self._flare_risk(ship.arrival.variant, ship.node)
        for setting, queue in queues.items():
            while queue:
                *_, arc, label = heappop(queue)
                assert isinstance(arc, int) and isinstance(label, _Moving)
                if not label.beaten:
                    self._expand(label, arc, setting, queue)

    def _flare_risk(self, variant: int, node: int) -> int:
        """The risk of standing at this node as the present turn ends (K2d)."""
        risk = self._problem.flare_risks[variant][self._network.place[node]]
        return risk if self._problem.flare_turns[self._turn - 1] else 0

    def _may_leave(self, ship: _Standing) -> bool:
        if ship.beaten or ship.arrival.turn >= self._turn:
            return False
        since = ship.arrival.turn - (ship.move is not None)  # a start has outlived its turn
        perished = any(self._problem.perishing_turns[since : self._turn - 1])
        return not (perished and self._network.place[ship.node] in self._perishing)

    def _choices(self, ship: _Standing) -> Iterator[tuple[int, int, int]]:
        """Each drive, with each net thrust that it can have and the most fuel that gives it."""
        dry = self._problem.dry_indexes[ship.arrival.variant]
        for number, drive in enumerate(self._problem.drives):
            thrust = drive.thrust[self._network.place[ship.node]]
            if drive.variant != ship.arrival.variant or thrust == p.NO_START:
                continue
            if not drive.fewest_steps <= ship.arrival.strip_index - dry <= drive.most_steps:
                continue
            index, lighter = ship.arrival.strip_index - drive.afterburn, -1
            classes = zip(self._problem.class_tops, (2, 1, 0, -1, -2), strict=True)
            for top, modifier in classes if drive.weighed else [(p.TOP_INDEX, 0)]:
                net = max(thrust + modifier, 0)
                in_class = min(index, top) >= self._least_index(drive) and index > lighter
                if in_class and net >= drive.least_thrust and (self._jettison or index <= top):
                    yield number, net, min(index, top)
                lighter = top

    def _least_index(self, drive: Drive) -> int:
        """The least fuel with which a move can begin, once its afterburn is paid."""
        dry = self._problem.dry_indexes[drive.variant]
        return max(dry, dry + drive.fewest_steps - drive.afterburn)

    def _set_out(
        self, ship: _Standing, index: int, setting: _Setting, queue: list[tuple[object, ...]]
    ) -> None:
        network, drive, arrival = self._network, self._problem.drives[setting.drive], ship.arrival
        for arc in range(network.first_arc[ship.node], network.first_arc[ship.node + 1]):
            for start_index, rolls, waived, lander in self._liftoffs(ship, index, arc, setting):
                label = _Moving(
                    fuel=(start_index - lander) * 2 * drive.denominator,
                    paid=0,
                    bonus=drive.bonus,
                    pivots=drive.pivots,
                    hazards=arrival.hazards + rolls,
                    risk=ship.risk,
                    taken=frozenset(),
                    flybys=frozenset(),
                    tie_break_cost=arrival.tie_break_cost,
                    working=True,
                    burnt=False,
                    worst_belt=arrival.worst_belt,
                    origin=ship,
                    jettison=arrival.strip_index - drive.afterburn - start_index,
                    free_burn=bool(waived & p.LANDER),
                    nodes=(ship.node,),
                )
                self._offer(self._enter(label, arc, False, setting, waived), arc, setting, queue)

    def _liftoffs(
        self, ship: _Standing, index: int, arc: int, setting: _Setting
    ) -> Iterator[tuple[int, int, int, int]]:
        """Each way to leave (H6): its strip index, rolls, the marks waived, and lander fuel."""
        network, drive = self._network, self._problem.drives[setting.drive]
        place = network.place[ship.node]
        here = drive.terrain.marks[place]
        beside = drive.terrain.marks[network.place[network.head[arc]]]
        if not here & p.SITE or self._strong_enough(place, setting):
            yield index, 0, 0, 0
        elif self._can_pay_lander(index * 2 * drive.denominator, place, setting):
            yield index, 0, 0, network.size[place]
        if _assisted(here, beside):
            yield index, bool(here & p.FACTORY_ROLL), p.ROLL, 0
        affordable = min(index, drive.acetylene[place] - drive.afterburn)
        tops = self._problem.class_tops
        same_class = not drive.weighed or not any(affordable <= top < index for top in tops)
        if beside & p.LANDER and affordable >= self._least_index(drive) and same_class:
            waived = p.LANDER | p.HALF if drive.acetylene_pays_burn else 0
            yield affordable, bool(here & p.FACTORY_ROLL), waived, 0

    def _strong_enough(self, place: int, setting: _Setting) -> bool:
        unaided = self._problem.drives[setting.drive].unaided_size
        return self._network.size[place] <= (unaided if unaided >= 0 else setting.net - 1)

    def _can_pay_lander(self, fuel: int, site: int, setting: _Setting) -> bool:
        drive, size = self._problem.drives[setting.drive], self._network.size[site]
        enough = fuel >= (self._problem.dry_indexes[drive.variant] + size) * 2 * drive.denominator
        return drive.lander_fuel and enough and (drive.can_pay or not size)

    def _terrain(self, burnt: bool, setting: _Setting) -> Terrain:
        drive = self._problem.drives[setting.drive]
        return drive.burnt if burnt and drive.burnt else drive.terrain

    def _enter(
        self,
        old: _Moving,
        arc: int,
        pivot: bool,
        setting: _Setting,
        waived: int = 0,
        kept: tuple[int, int] = (0, 0),
    ) -> _Moving | None:
        """The ship after one more space: cost, then losses, then bonuses. None if it cannot."""
        network, drive = self._network, self._problem.drives[setting.drive]
        node = network.head[arc]
        place = network.place[node]
        terrain = self._terrain(old.burnt, setting)
        marks = terrain.marks[place] & ~waived
        if drive.unpowered and not network.arc_marks[arc] & p.ONE_WAY:
            return None
        if marks & p.BARRED or not (
            drive.any_season or network.arc_marks[arc] >> setting.season & 1
        ):
            return None
        free_pivot = pivot and old.pivots > 0 and not kept[1]
        burns = 2 * (pivot and not free_pivot) + bool(marks & p.BURN)
        from_bonus = max(min(burns, old.bonus) - kept[0], 0)
        paid = burns - from_bonus + bool(marks & p.LANDER)
        fuel = old.fuel - (2 * paid - bool(marks & p.HALF)) * drive.numerator
        if paid and not (
            old.working
            and drive.can_pay
            and old.paid + paid <= setting.net + drive.extra_burns
            and fuel >= self._problem.dry_indexes[drive.variant] * 2 * drive.denominator
        ):
            return None
        new = _Moving(
            fuel,
            old.paid + paid,
            old.bonus - from_bonus,
            old.pivots - free_pivot,
            old.hazards + bool(marks & p.ROLL),
            old.risk,
            old.taken,
            old.flybys,
            old.tie_break_cost + p.PER_SPACE * bool(self._problem.ties_with),
            old.working and not marks & drive.fails_on,
            old.burnt or bool(marks & p.AEROBRAKE and drive.burnt),
            old.worst_belt,
            old.origin,
            old.jettison,
            old.free_burn,
            (*old.nodes, node),
        )
        if marks & (p.BELT | p.FLYBY | p.OBERTH):
            if not self._roll(new, place, terrain, setting):
                return None
            self._gain(new, place, marks, setting)
        if marks & p.SITE and not self._land(new, arc, terrain, setting):
            return None
        allowed = new.hazards <= self._problem.max_hazards and new.risk <= self._problem.max_risk
        return new if allowed and new.tie_break_cost <= p.MAX_TIE_BREAK_COST else None

    def _roll(self, ship: _Moving, place: int, terrain: Terrain, setting: _Setting) -> bool:
        """Take on the risk of belt and glitch rolls. False if a card is certain to be lost."""
        marks, safe = terrain.marks[place], []
        if marks & p.BELT_ROLL:
            modifier = 2 * (setting.season == p.RED) - setting.net  # H10
            ship.worst_belt = max(ship.worst_belt, 6 + modifier)
            safe.append(sum(die + modifier <= terrain.hardness[place] for die in range(1, 7)))
        pays = marks & p.OBERTH or self._network.flyby[3 * place + setting.season]
        if pays and terrain.glitch_faces < 6:
            safe.append(terrain.glitch_faces)
        if self._problem.odds_known:
            ship.risk += sum(self._problem.roll_risks[faces] for faces in safe)
        elif marks & p.BELT_ROLL:
            ship.risk = max(ship.risk, 6 + modifier)
        if self._problem.ties_with:
            ship.tie_break_cost += p.PER_ROLL * len(safe)
        return all(safe)

    def _gain(self, ship: _Moving, place: int, marks: int, setting: _Setting) -> None:
        drive = self._problem.drives[setting.drive]
        flyby = self._network.flyby[3 * place + setting.season]
        once = bool(marks & p.OBERTH) * drive.oberth + bool(marks & p.BELT and drive.mag_sail)
        if self._problem.flyby_once:
            flyby, once = 0, once + flyby
        if ship.working and not drive.unpowered:
            ship.bonus += flyby
            if flyby and self._problem.ties_with:
                ship.tie_break_cost += p.PER_REPEATED_FLYBY * (place in ship.flybys)
                ship.flybys |= {place}
            if once and (place, once) not in ship.taken:
                ship.bonus += once
                ship.taken |= {(place, once)}
        if ship.bonus > p.MAX_BONUS:
            ship.bonus, self.complete = p.MAX_BONUS, False

    def _land(self, ship: _Moving, arc: int, terrain: Terrain, setting: _Setting) -> bool:
        left, site = (self._network.place[node] for node in ship.nodes[-2:])
        if self._network.arc_marks[arc] & p.ONE_WAY:  # H6b
            return True
        if self._strong_enough(site, setting):  # H6a
            return ship.working
        if self._can_pay_lander(ship.fuel, site, setting):
            step = 2 * self._problem.drives[setting.drive].denominator
            ship.fuel -= self._network.size[site] * step
            return ship.working
        ship.hazards += bool(terrain.marks[site] & p.FACTORY_ROLL)  # H6c
        return ship.working and _assisted(terrain.marks[site], terrain.marks[left])

    def _offer(
        self, label: _Moving | None, arc: int, setting: _Setting, queue: list[tuple[object, ...]]
    ) -> None:
        if label is None:
            return
        drive = self._problem.drives[setting.drive]
        if self._is_hopeless(label, label.fuel // (2 * drive.denominator)):
            return
        kept = self._kept[setting, arc, label.burnt, self._jettison or label.likeness]
        if any(other.beats(label) for other in kept):
            return
        rivals = self._problem.mag_sail_rivals if drive.mag_sail else None
        rivals = 1 if rivals and self.settled > p.LABEL_LIMIT else rivals
        if rivals is not None and sum(other.as_good(label) for other in kept) >= rivals:
            self.complete = False
            return
        for other in kept:
            other.beaten = label.beats(other)
        self._kept_count -= len(kept)
        kept[:] = [*(other for other in kept if not other.beaten), label]
        self._kept_count += len(kept)
        if (self._kept_count + len(self._standing)) * _LABEL_BYTES > self._problem.max_memory:
            raise SearchTooLarge(self._problem.max_memory)
        key = (-label.fuel, label.paid, label.hazards, label.risk, -label.bonus)
        heappush(queue, (*key, next(self._order), arc, label))

    def _is_hopeless(self, label: _Moving, index: int) -> bool:
        """Whether it has spent too much to better the known routes, or to tie if it must."""
        if not (self._arrived or self._problem.ties_with):
            return False
        least = self._at_goal(label.origin, index, label)
        if ties := self._problem.ties_with:
            costs = ((b.fuel_steps, b.hazards, b.risk) for b in ties if b.turn >= self._turn)
            return not any(all(map(le, least[1:], cost)) for cost in costs)
        return any(all(map(le, arrived, least)) for arrived in self._arrived)

    def _expand(
        self, label: _Moving, arc: int, setting: _Setting, queue: list[tuple[object, ...]]
    ) -> None:
        network = self._network
        self.settled += 1
        self._stop(label, setting)
        drive = self._problem.drives[setting.drive]
        if drive.one_space or drive.terrain.marks[network.place[label.nodes[-1]]] & p.ENDS_MOVE:
            return
        for code in network.onward[network.first_onward[arc] : network.first_onward[arc + 1]]:
            following, pivot = divmod(code, 2)
            for kept in self._bonuses_to_keep(label, following, pivot, setting):
                entered = self._enter(label, following, bool(pivot), setting, kept=kept)
                self._offer(entered, following, setting, queue)

    def _bonuses_to_keep(
        self, label: _Moving, arc: int, pivot: int, setting: _Setting
    ) -> Iterable[tuple[int, int]]:
        """The bonus burns and pivots to leave unused. That gains only if the thruster can fail."""
        drive = self._problem.drives[setting.drive]
        if not (drive.fails_on and label.working):
            return [(0, 0)]
        burn = drive.terrain.marks[self._network.place[self._network.head[arc]]] & p.BURN
        burns = min(2 * pivot + burn, label.bonus)
        return product(range(burns + 1), range(min(pivot, label.pivots) + 1))

    def _stop(self, label: _Moving, setting: _Setting) -> None:
        problem, drive = self._problem, self._problem.drives[setting.drive]
        terrain, node = self._terrain(label.burnt, setting), self._network.stop_as[label.nodes[-1]]
        marks = terrain.marks[self._network.place[node]]
        if marks & (p.LANDER | p.NO_STOP):
            return
        before, index = label.origin.arrival, label.fuel // (2 * drive.denominator)  # H5b
        variant = terrain.repaired_as if marks & p.REPAIRS else terrain.ends_as
        risk = label.risk + self._flare_risk(variant, node)
        if risk > problem.max_risk:
            return
        tie_break_cost = label.tie_break_cost
        if marks & p.AEROBRAKE_PATH and problem.ties_with:
            tie_break_cost += p.PER_AEROBRAKE_STOP
        # Where the move ends lighter, fuel jettisoned before it counts for fewer steps than after.
        spare = min(index, before.strip_index - label.jettison - drive.fewest_steps)
        spare -= problem.dry_indexes[drive.variant]
        for shed in range(spare + 1 if terrain.shift and self._jettison else 1):
            arrival = Arrival(
                turn=self._turn,
                variant=variant,
                strip_index=terrain.shift[index - shed] if terrain.shift else index,
                fuel_steps=before.fuel_steps + before.strip_index - (index - shed),
                aqua=before.aqua,
                hazards=label.hazards,
                risk=risk,
                worst_belt=label.worst_belt,
                burns=before.burns + label.paid,
                tie_break_cost=tie_break_cost,
                label=len(self._standing),
            )
            move = FoundMove(
                before.label,
                self._turn,
                setting.drive,
                label.jettison + shed,
                label.nodes,
                label.free_burn,
            )
            ship = self._new_standing(arrival, node, move)
            if self._stand(ship):
                self._standing.append(ship)

    def _stand(self, ship: _Standing) -> bool:
        front, arrival = self._fronts[ship.node], ship.arrival
        perishes = self._network.place[ship.node] in self._perishing
        rivals = [other for other in front if not perishes or other.arrival.turn == arrival.turn]
        rivals = [
            other
            for other in rivals
            if self._jettison or other.arrival.strip_index == arrival.strip_index
        ]
        if any(other.beats(ship) for other in rivals):
            return False
        for other in rivals:
            other.beaten = ship.beats(other)
        front[:] = [*(other for other in front if not other.beaten), ship]
        aboard = arrival.strip_index - self._problem.dry_indexes[arrival.variant]
        if (
            self._prunes_by_goals
            and ship.node in self._problem.goals
            and aboard >= self._problem.reserve
        ):
            self._arrived.append(self._at_goal(ship, arrival.strip_index, arrival))
        return True

    def _at_goal(self, ship: _Standing, index: int, rolls: Arrival | _Moving) -> tuple[int, ...]:
        """The least that a ship can cost at a goal, now that its fuel is down to this."""
        fuel = (p.TOP_INDEX if self._problem.counts_aqua else ship.unspent) - index
        return ship.arrival.aqua, fuel, rolls.hazards, rolls.risk


def _assisted(site: int, beside: int) -> bool:
    return bool(site & p.ASSIST and (site & p.ASSIST_PAST_LANDERS or not beside & p.LANDER))


def solve(problem: Problem) -> Reference:
    return Reference(problem)
