"""The multi-criteria search, compiled. docs/search.md explains its shape; reference.py is its twin.

Each turn, every ship newly standing somewhere sets out under each *setting*: a drive, a net thrust
and a season. Each setting runs one Dijkstra over arcs.
"""

import os
import threading
from array import array

from hfplan.search import problem as problem_module
from hfplan.search.problem import End, Leg, SearchTooLarge

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from hfplan.search._labels cimport *

include "_memory.pxi"
include "_tables.pxi"
include "_bounds.pxi"
include "_elders.pxi"
include "_fronts.pxi"
include "_steps.pxi"
include "_outlook.pxi"
include "_hurry.pxi"
include "_arrivals.pxi"
include "_pilot.pxi"
include "_moves.pxi"
include "_budgets.pxi"
include "_backward.pxi"
include "_oberth.pxi"
include "_classes.pxi"
include "_lanes.pxi"
include "_news.pxi"
include "_pool.pxi"
include "_pooling.pxi"


@cython.final
cdef class Search:
    cdef readonly bint complete
    cdef readonly long long settled

    cdef Memory memory
    cdef Rules rules
    cdef Fronts fronts
    cdef list pilots  # a mover for each variant, and then any pools
    cdef PyObject** pilot  # the same, for use without the GIL
    cdef int32_t pilot_count, starts
    cdef bint may_pool, costs_only
    cdef long long crowd  # a turn with more work is pooled
    cdef long long large  # a search that has settled more labels is worth the dearer shortcuts
    cdef bint hears_signals

    @property
    def memory_used(self):
        return self.memory.used

    def ends(self, node):
        return self.fronts.ends(within(node, 0, self.rules.network.nodes - 1))

    def leg(self, label):
        return self.fronts.leg(within(label, 0, self.fronts.count - 1))

    cdef int read(self, problem) except -1:
        cdef Rules* rules = &self.rules
        cdef Mover mover
        cdef int32_t variant
        self.memory, self.complete = Memory(problem.max_memory), True
        # Only the main thread gets Ctrl-C, and another would wait for the GIL to no purpose.
        self.hears_signals = threading.current_thread() is threading.main_thread()
        read_rules(self.memory, problem, rules)
        bound_drives(self.memory, rules)
        find_junctions(self.memory, rules)
        self.large = <long long>within(problem.large, 0, 1 << 20) * rules.network.arcs
        self.fronts = Fronts.__new__(Fronts)
        self.fronts.open(self.memory, rules)
        for start in problem.starts:
            self.read_start(start, problem.class_tops[CLASSES - 1])
        self.starts = self.fronts.count
        self.may_pool = may_pool(rules) and len({start.ledger for start in problem.starts}) == 1
        self.crowd = <long long>within(problem.crowd, 0, 1 << 20) * rules.network.arcs
        self.costs_only = problem.costs_only and rules.jettison
        self.pilots = []
        movers = [Mover.__new__(Mover) for _ in range(rules.variants)]
        for variant, mover in enumerate(movers):
            mover.open(self.memory, self.fronts, variant)
        return self.take_on(movers)

    cdef int take_on(self, list pilots) except -1:
        cdef Pilot pilot
        cdef int32_t i
        for pilot in pilots if self.pilots else ():
            pilot.arrivals.learn_from((<Pilot>self.pilots[0]).arrivals)
        self.pilots += pilots
        self.pilot_count = len(self.pilots)
        self.pilot = <PyObject**>self.memory.take(self.pilot_count * sizeof(PyObject*))
        for i, pilot in enumerate(self.pilots):
            self.pilot[i] = <PyObject*>pilot
        return 0

    cdef int read_start(self, start, int32_t top) except -1:
        cdef Standing ship
        memset(&ship, 0, sizeof(Standing))
        ship.node = within(start.node, 0, self.rules.network.nodes - 1)
        ship.variant = within(start.variant, 0, self.rules.variants - 1)
        ship.turn = within(start.turn, 0, problem_module.MAX_TURNS)
        ship.launch.origin = -1
        ship.key.move = at(TOP_RANK - within(start.rank, self.rules.floors[ship.variant], top), FUEL) | at(
            within(start.hazards, 0, self.rules.max_hazards), HAZARDS
        )
        ship.key.trip = at(within(start.risk, 0, MAX_RISK), RISK) | at(
            within(start.ledger, start.rank, 1 << 30), LEDGER
        )
        self.rules.fullest = max(self.rules.fullest, rank_of(ship.key))
        self.fronts.add(&ship)
        return 0

    cdef int run(self) except -1 nogil:
        cdef int32_t turn, label, i
        cdef const Standing* ship
        for turn in range(self.rules.turns + 1):
            if turn:
                self.play_turn(turn)
            for label in range(self.starts):
                ship = &self.fronts.ships[label]
                if ship.turn == turn and not first_to_beat(
                    &self.rules, self.fronts.at(ship.variant, ship.node), ship.key
                ):
                    self.fronts.stand(label)
                    self.tell_pilots(ship)
            for i in range(self.rules.perishable_count):
                self.fronts.clear(self.rules.perishable[i])
        return 0

    cdef inline int tell_pilots(self, const Standing* ship) except -1 nogil:
        cdef int32_t i
        for i in range(self.pilot_count if self.rules.roles[ship.node] & GOAL else 0):
            (<Pilot>self.pilot[i]).arrivals.note(ship)
        return 0

    cdef int play_turn(self, int32_t turn) except -1 nogil:
        cdef int32_t i, label, known = self.fronts.count, busy = 0
        cdef long long work
        if self.settled >= self.large and not self.rules.near:
            self.rules.near = nearby(self.memory, &self.rules)
            if self.costs_only:
                find_elders(&self.rules)
        if not self.call_ready(turn):
            return 0
        cdef bint pooling = self.may_pool and work_to_pool(self.fronts) >= self.crowd
        if pooling and self.pilot_count == self.rules.variants:
            with gil:
                self.take_on(open_pools(self.memory, self.fronts, &self.rules))
        for i in range(self.pilot_count):
            work = self.brief(<Pilot>self.pilot[i], turn, pooling)
            busy += work > 0 and work * 4 >= self.large
        if busy > 1:
            with gil:
                self.fly_together()
        for i in range(self.pilot_count):
            if not (<Pilot>self.pilot[i]).has_flown:
                (<Pilot>self.pilot[i]).fly()
        for i in range(self.pilot_count):
            self.gather(<Pilot>self.pilot[i])
        for label in range(known, self.fronts.count):
            self.tell_pilots(&self.fronts.ships[label])
        if self.hears_signals and self.settled >= self.large:
            with gil:
                PyErr_CheckSignals()
        return 0

    cdef long long brief(self, Pilot pilot, int32_t turn, bint pooling) except -1 nogil:
        """Returns its workload."""
        cdef int32_t ledger, most = -1
        if self.rules.most_spent:
            for ledger in range(TOP_RANK + 1):
                most = max(most, self.rules.most_spent[ledger * self.rules.turns + turn - 1])
            pilot.arrivals.rule_out(most + 1)
        pilot.turn, pilot.phase, pilot.pooling = turn, self.rules.phases[turn - 1], pooling
        pilot.settled_before, pilot.hears_signals, pilot.has_flown = self.settled, self.hears_signals, False
        return pilot.workload()

    cdef int call_ready(self, int32_t turn) except -1 nogil:
        """Waiting is free, so a ship sets out once in each phase. Returns how many do now."""
        cdef int32_t phase = self.rules.phases[turn - 1], i, label, elder, count = 0, ready = 0
        cdef Numbers* waiting = &self.fronts.waiting
        cdef Numbers* its_ready
        cdef Standing* ship
        for i in range(self.rules.variants):
            self.fronts.ready[i].count = 0
        for i in range(waiting.count):
            label = waiting.items[i]
            ship = &self.fronts.ships[label]
            if ship.phases == self.rules.all_phases or self.has_perished(ship, turn):
                continue
            if is_overspent(&self.rules, turn, field(ship.key.trip, LEDGER, 31), rank_of(ship.key)):
                continue
            elder = self.rules.elder[ship.variant]
            if elder >= 0 and first_to_beat(&self.rules, self.fronts.at(elder, ship.node), ship.key):
                continue
            if self.rules.may_hurry and self.settled > 5 * PATIENCE and self.fronts.has_elder(ship):
                self.complete = False
                continue
            waiting.items[count] = label
            count += 1
            if not ship.phases >> phase & 1:
                ship.phases |= 1 << phase
                its_ready = &self.fronts.ready[ship.variant]
                self.memory.append(its_ready, label)
                self.memory.append(its_ready, self.fronts.rank_covered(label, phase))
                ready += 1
        waiting.count = count
        return ready

    cdef bint has_perished(self, const Standing* ship, int32_t now) noexcept nogil:
        cdef int32_t turn
        if self.rules.roles[ship.node] & PERISHABLE:
            for turn in range(ship.turn + (ship.launch.origin < 0), now):
                if self.rules.doomed[turn - 1]:
                    return True
        return False

    cdef int gather(self, Pilot pilot) except -1 nogil:
        pilot.arrivals.hand_over(self.fronts)
        self.settled += pilot.settled
        self.complete &= not pilot.setting.bounded
        pilot.settled = 0
        return 0

    cdef int fly_together(self) except -1:
        """Share the pilots among the cores. What each finds is the same, whichever flies it."""
        left = sorted(self.pilots, key=_workload)
        errors = []
        helpers = [
            threading.Thread(target=self._help, args=(left, errors))
            for _ in range(min(len(left), os.cpu_count() or 1) - 1)
        ]
        try:
            for helper in helpers:
                try:
                    helper.start()
                except RuntimeError:  # no thread is to be had, so this one does more
                    break
            self.fly_each(left, self.hears_signals)
            for helper in helpers:
                while helper.is_alive():
                    helper.join(0.05)  # where a wait is deaf to Ctrl-C
        except Halted:
            pass
        except BaseException:
            self.rules.halted = True
            raise
        if errors:
            raise errors[0]
        return 0

    def _help(self, list left, list errors):
        try:
            self.fly_each(left, False)
        except BaseException as error:
            errors.append(error)
            self.rules.halted = True

    cdef int fly_each(self, list left, bint hears_signals) except -1:
        cdef Pilot pilot
        while left:
            pilot = left.pop()
            pilot.hears_signals, pilot.has_flown = hears_signals, True
            with nogil:
                pilot.fly()
        return 0


def _workload(Pilot pilot):
    return pilot.workload()


def solve(problem):
    """Search a Problem to its end, without the GIL. Ctrl-C stops it."""
    cdef Search search = Search.__new__(Search)
    search.read(problem)
    with nogil:
        search.run()
    search.pilots = None  # the results do not need their labels
    search.memory.release_idle()
    return search
