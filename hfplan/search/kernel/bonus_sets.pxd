cimport cython
from libc.stdint cimport int32_t, uint64_t

from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.moving cimport Moving, Setting
from hfplan.search.kernel.tables cimport Tables


@cython.final
cdef class BonusSets:
    cdef Memory memory
    cdef int32_t* bit_of  # by place
    cdef int32_t* place_of  # by bit
    cdef uint64_t* sets
    cdef int32_t words  # in each set
    cdef int32_t count, room

    cdef int open(self, Memory memory, const Tables* tables) except -1
    cdef int gain(self, Setting* setting, Moving* ship, int32_t place) except -1 nogil
    cdef bint is_subset(self, int32_t a, int32_t b) noexcept nogil
    cdef bint is_covered(self, const Setting* setting, int32_t lead, int32_t a, int32_t b, bint repeats) noexcept nogil
    cdef int32_t new_set(self) except -1 nogil
