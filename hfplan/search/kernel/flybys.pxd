cimport cython
from libc.stdint cimport int16_t, int32_t

from hfplan.search.kernel.bonus_sets cimport BonusSets
from hfplan.search.kernel.labels cimport Bag
from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.moving cimport Moving, Setting
from hfplan.search.kernel.tables cimport CYCLE, SEASONS, Drive


ctypedef struct Resources:  # what a ship has left for the rest of its move
    const Drive* drive
    int32_t fuel_gone
    int16_t net, payable, bonus, pivots, turn


@cython.final
cdef class FlybyLabels:
    cdef Memory memory
    cdef BonusSets sets
    cdef Bag* bags[SEASONS * CYCLE]  # by season and period of the cycle, and by Moving.arc. Entry.label is an index into `passed`.
    cdef Resources* passed
    cdef int32_t count, room

    cdef int admit(self, const Setting* setting, int32_t turn, const Moving* label) except -1 nogil
