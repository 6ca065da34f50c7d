cimport cython
from libc.stdint cimport int32_t, uint8_t

from hfplan.search.kernel.fronts cimport Standing
from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.tables cimport Tables


ctypedef struct Bound:
    Key key
    int32_t turn


@cython.final
cdef class Goals:
    cdef Memory memory
    cdef const Tables* tables
    cdef uint8_t* is_goal  # by node
    cdef Bag best  # the costs that a label must better, as `goal_cost` gives them
    cdef Bound* bounds
    cdef int32_t bound_count

    cdef int open(self, Memory memory, const Tables* tables, problem) except -1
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
    """Whether some ship has reached a goal for no more than this one has spent already."""
    return goals.best.count and any_as_good(&goals.best, goal_cost(goals.tables, at_rest(moving, step)))
