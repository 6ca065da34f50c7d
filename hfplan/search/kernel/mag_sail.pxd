cimport cython
from libc.stdint cimport int32_t

from hfplan.search.kernel.fronts cimport Fronts, Standing
from hfplan.search.kernel.labels cimport Bag, Key
from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.moving cimport Moving, Setting
from hfplan.search.kernel.tables cimport SEASONS

cdef enum Relaxation:  # how much is cut, besides what has too many rivals
    NOT_RELAXED
    RELAXED
    MUCH_RELAXED


@cython.final
cdef class RelaxedDominance:
    cdef Memory memory
    cdef Relaxation level
    cdef long long label_limit
    cdef Bag* left_belts[SEASONS]  # by Moving.arc: the Mag Sails that have left a belt, in this period

    cdef void update(self, long long settled) noexcept nogil
    cdef bint is_beaten(self, const Setting* setting, const Bag* bag, Key key) noexcept nogil
    cdef void forget(self, int32_t arcs) noexcept nogil
    cdef int admit_at_belt(self, const Setting* setting, const Moving* ship) except -1 nogil
    cdef bint may_strand(self, Fronts fronts, const Standing* ship) noexcept nogil
