cimport cython
from libc.stdint cimport int32_t, uint8_t

from hfplan.search.kernel.fronts cimport Standing
from hfplan.search.kernel.labels cimport Bag, Key
from hfplan.search.kernel.lower_bounds cimport LowerBounds
from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.moving cimport Setting
from hfplan.search.kernel.tables cimport Tables


@cython.final
cdef class Goals:
    cdef Memory memory
    cdef const Tables* tables
    cdef bint prunes  # false if there is no goal and no bound, when nothing else need be called
    cdef bint notes_arrivals
    cdef uint8_t* is_goal  # by node
    cdef uint8_t* is_final  # by node: see Problem.final_goals
    cdef LowerBounds ahead
    # Costs, as `final_cost` packs them.
    cdef Bag best  # those that a label must better
    cdef Bag ties  # in a search for ties, those of which it must be able to match one

    cdef int open(self, Memory memory, const Tables* tables, problem) except -1
    cdef int note(self, const Standing* ship) except -1 nogil
    cdef bint rules_out_standing(self, Key key, int32_t variant, int32_t node, int32_t turn) noexcept nogil
    cdef bint rules_out_moving(self, const Setting* setting, Key key, int32_t node, int32_t turn) noexcept nogil
