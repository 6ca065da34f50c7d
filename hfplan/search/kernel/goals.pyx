"""Target pruning: a label is dropped once the least that it could cost at a goal is no better than a known route."""

from hfplan.search.problem import MAX_HAZARDS, MAX_TURNS

cimport cython

from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.lower_bounds cimport find_lower_bounds
from hfplan.search.kernel.memory cimport add_entry
from hfplan.search.kernel.moving cimport burns_in_hand
from hfplan.search.kernel.tables cimport within

cdef enum:
    TURN = 33  # in a final cost, the turn takes the place of NO_BONUS


@cython.final
cdef class Goals:
    cdef int open(self, Memory memory, const Tables* tables, problem) except -1:
        cdef int32_t nodes = tables.network.nodes
        self.memory, self.tables = memory, tables
        self.is_goal, self.is_final = <uint8_t*>memory.zeroed(nodes), <uint8_t*>memory.zeroed(nodes)
        self.prunes = bool(problem.goals or problem.bounds or problem.ties_with)
        self.notes_arrivals = problem.prunes_by_goals
        for node in problem.goals:
            self.is_goal[within(node, 0, nodes - 1)] = True
        for bound in problem.bounds:
            rule_out(self, cost_of(bound, within(bound.aqua, 0, MAX_EXTRA)))
        for bound in problem.ties_with:
            add_entry(memory, &self.ties, cost_of(bound, within(bound.tie_break_cost, 0, MAX_EXTRA)), 0, 0)
        if self.prunes:
            for node in problem.final_goals or problem.goals or range(nodes):
                self.is_final[within(node, 0, nodes - 1)] = True
            find_lower_bounds(memory, tables, self.is_final, &self.ahead)
        return 0

    cdef int note(self, const Standing* ship) except -1 nogil:
        """Take account of a ship that has stopped, in case it is at a goal."""
        cdef const Tables* tables = self.tables
        if not (self.notes_arrivals and self.is_goal[ship.node]):
            return 0
        if strip_index_of(ship.key) < tables.dry_indexes[ship.variant] + tables.reserve:
            return 0
        cdef Key cost = final_cost(tables, ship.key, ship.turn)
        rule_out(self, cost)
        if tables.counts_aqua and not tables.goals_go_on:  # then fuel left only settles ties in Aqua
            rule_out(self, Key(cost.move & ~FIELD(FUEL, 24), cost.trip + at(1, EXTRA)))
        return 0

    cdef bint rules_out_standing(self, Key key, int32_t variant, int32_t node, int32_t turn) noexcept nogil:
        """Whether a ship that must make at least one more move, after this turn, is of no use."""
        return rules_out(self, key, variant, node, turn + max(self.ahead.moves[node], 1), self.ahead.last_fuel)

    cdef bint rules_out_moving(self, const Setting* setting, Key key, int32_t node, int32_t turn) noexcept nogil:
        """Whether a ship in mid-move is of no use."""
        cdef int32_t moves = not self.ahead.can_finish[setting.drive - self.tables.drives]
        if self.ahead.moves[node] > moves + 1 and burns_in_hand(setting, key) <= self.ahead.most_burns:
            moves = min(self.ahead.moves[node] - 1, self.ahead.moves[self.tables.network.stop_as[node]])
        key = at_rest(key, setting.drive.step)
        return rules_out(self, key, setting.drive.variant, node, turn + moves, self.ahead.last_fuel if moves else 0)


cdef inline bint rules_out(Goals self, Key key, int32_t variant, int32_t node, int32_t turn, int32_t fuel) noexcept nogil:
    """Whether a ship that needs this much more fuel to arrive by this turn breaks a limit, or gains nothing."""
    cdef const Tables* tables = self.tables
    cdef int32_t hazards = self.ahead.hazards[node], risk = self.ahead.risk[node], i
    if (
        turn > tables.turns
        or field(key.move, HAZARDS, 10) + hazards > tables.max_hazards
        or field(key.trip, RISK, 31) + risk > tables.max_risk
        or fuel and strip_index_of(key) - fuel < tables.dry_indexes[variant]
    ):
        return True
    key = final_cost(tables, Key(key.move + at(hazards, HAZARDS) + at(fuel, FUEL), key.trip + at(risk, RISK)), turn)
    if tables.breaks_ties:
        key.trip += at(min(self.ahead.tie_break_cost[node], MAX_EXTRA), EXTRA)
    for i in range(self.ties.count):
        if as_good(key, self.ties.entries[i].key):
            return False
    return tables.breaks_ties or any_as_good(&self.best, key)


cdef inline Key final_cost(const Tables* tables, Key standing, int32_t turn) noexcept nogil:
    """A ship's key as it counts at a goal, where FUEL is the steps spent unless Aqua is the cost."""
    if tables.counts_aqua:
        return Key(standing.move | at(turn, TURN), standing.trip)
    cdef int32_t spent = field(standing.trip, UNSPENT, 8) - strip_index_of(standing)
    return Key(standing.move & FIELD(HAZARDS, 10) | at(spent, FUEL) | at(turn, TURN), standing.trip & ~FIELD(UNSPENT, 8))


cdef Key cost_of(bound, int32_t extra) except *:
    return Key(
        at(within(bound.fuel_steps, 0, 1000), FUEL)
        | at(within(max(bound.turn, 0), 0, MAX_TURNS), TURN)
        | at(within(bound.hazards, 0, MAX_HAZARDS), HAZARDS),
        at(within(bound.risk, 0, MAX_RISK), RISK) | at(extra, EXTRA),
    )


cdef int rule_out(Goals self, Key cost) except -1 nogil:
    """Add a cost to those that a label must better."""
    cdef int32_t i, count = 0
    if any_as_good(&self.best, cost):
        return 0
    for i in range(self.best.count):
        if not as_good(cost, self.best.entries[i].key):
            self.best.entries[count] = self.best.entries[i]
            count += 1
    self.best.count = count
    return add_entry(self.memory, &self.best, cost, 0, 0)
