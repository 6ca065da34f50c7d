"""Target pruning: costs only grow, so a label is dropped once a route to a goal is as good."""

from hfplan.search.problem import MAX_HAZARDS

cimport cython
from libc.stdint cimport uint32_t

from hfplan.search.kernel.memory cimport add_entry
from hfplan.search.kernel.tables cimport within


@cython.final
cdef class Goals:
    cdef int open(self, Memory memory, const Tables* tables, problem) except -1:
        self.memory, self.tables = memory, tables
        self.is_goal = <uint8_t*>memory.zeroed(tables.network.nodes)
        for node in problem.goals if problem.prunes_by_goals else ():
            self.is_goal[within(node, 0, tables.network.nodes - 1)] = True
        for bound in problem.bounds:
            self.read_bound(&self.bounds, bound, within(bound.aqua, 0, MAX_EXTRA))
        for bound in problem.ties_with:
            self.read_bound(&self.ties, bound, MAX_EXTRA)
        return 0

    cdef int read_bound(self, Bag* bag, bound, int32_t extra) except -1:
        cdef Key cost = Key(
            at(within(bound.fuel_steps, 0, 1000), FUEL) | at(within(bound.hazards, 0, MAX_HAZARDS), HAZARDS),
            at(within(bound.risk, 0, MAX_RISK), RISK) | at(extra, EXTRA),
        )
        return add_entry(self.memory, bag, cost, within(max(bound.turn, 1), 1, 1 << 20), 0)

    cdef int begin_turn(self, int32_t turn) except -1 nogil:
        """Apply the bounds that are due, and forget the costs that it is too late to tie with."""
        cdef int32_t i, count = 0
        for i in range(self.bounds.count):
            if self.bounds.entries[i].label == <uint32_t>turn:
                self.rule_out(self.bounds.entries[i].key)
        for i in range(self.ties.count):
            if self.ties.entries[i].label >= <uint32_t>turn:
                self.ties.entries[count] = self.ties.entries[i]
                count += 1
        self.ties.count = count
        return 0

    cdef int note(self, const Standing* ship) except -1 nogil:
        """Take account of a ship that has stopped, in case it is at a goal."""
        cdef const Tables* tables = self.tables
        if not self.is_goal[ship.node] or strip_index_of(ship.key) < tables.dry_indexes[ship.variant] + tables.reserve:
            return 0
        self.rule_out(goal_cost(tables, ship.key))
        if tables.counts_aqua and not tables.goals_go_on:  # then fuel left only settles ties in Aqua
            self.rule_out(Key(ship.key.move & FIELD(HAZARDS, 10), ship.key.trip + at(1, EXTRA)))
        return 0

    cdef int rule_out(self, Key cost) except -1 nogil:
        cdef int32_t i, count = 0
        if any_as_good(&self.best, cost):
            return 0
        for i in range(self.best.count):
            if not as_good(cost, self.best.entries[i].key):
                self.best.entries[count] = self.best.entries[i]
                count += 1
        self.best.count = count
        return add_entry(self.memory, &self.best, cost, 0, 0)
