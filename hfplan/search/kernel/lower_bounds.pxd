from libc.stdint cimport int32_t, uint8_t

from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.tables cimport Tables

cdef enum:
    UNREACHABLE = 1 << 29


ctypedef struct LowerBounds:  # of what it takes to get to a goal
    # By node.
    int32_t* hazards  # or UNREACHABLE
    int32_t* risk
    int32_t* tie_break_cost  # only in a search for ties
    int32_t* moves  # or UNREACHABLE
    int32_t most_burns  # that any move can make, lander burns and the bonuses on its way apart
    int32_t last_fuel  # the fuel steps of the last move
    uint8_t* can_finish  # by drive: whether it can make the last move


cdef int find_lower_bounds(Memory memory, const Tables* tables, const uint8_t* is_goal, LowerBounds* bounds) except -1
