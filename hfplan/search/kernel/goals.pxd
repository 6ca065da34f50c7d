cimport cython
from libc.stdint cimport int32_t, uint8_t

from hfplan.search.kernel.fronts cimport Standing
from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.tables cimport Tables


@cython.final
cdef class Goals:
    cdef Memory memory
    cdef const Tables* tables
    cdef uint8_t* is_goal  # by node
    cdef Bag best  # the costs that a label must better, as `goal_cost` gives them
    cdef Bag ties  # in a search for ties, the costs that a label could still match in time
    cdef Bag bounds  # Entry.label is a turn here, as it is in `ties`

    cdef int open(self, Memory memory, const Tables* tables, problem) except -1
    cdef int read_bound(self, Bag* bag, bound, int32_t extra) except -1
    cdef int begin_turn(self, int32_t turn) except -1 nogil
    cdef int note(self, const Standing* ship) except -1 nogil
    cdef int rule_out(self, Key cost) except -1 nogil


cdef inline Key goal_cost(const Tables* tables, Key standing) noexcept nogil:
    """A ship's key as it counts at a goal, where FUEL is the steps spent unless Aqua is the cost."""
    if tables.counts_aqua:
        return standing
    cdef int32_t spent = field(standing.trip, UNSPENT, 8) - strip_index_of(standing)
    return Key(standing.move & FIELD(HAZARDS, 10) | at(spent, FUEL), standing.trip & ~FIELD(UNSPENT, 8))


cdef inline bint is_hopeless(Goals goals, Key moving, int32_t step) noexcept nogil:
    """Whether a label has spent too much to better the known routes, or to tie with one if it must."""
    if not (goals.best.count or goals.tables.breaks_ties):
        return False
    cdef Key cost = goal_cost(goals.tables, at_rest(moving, step))
    cdef int32_t i
    for i in range(goals.ties.count):
        if as_good(cost, goals.ties.entries[i].key):
            return False
    return goals.tables.breaks_ties or any_as_good(&goals.best, cost)
