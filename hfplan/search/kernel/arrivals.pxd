cimport cython
from libc.stdint cimport int32_t

from hfplan.search.kernel.fronts cimport Fronts, Standing
from hfplan.search.kernel.labels cimport Bag
from hfplan.search.kernel.memory cimport IntList, Memory
from hfplan.search.kernel.moving cimport Moving, Setting
from hfplan.search.kernel.tables cimport Tables


@cython.final
cdef class Arrivals:
    cdef Memory memory
    cdef const Tables* tables
    cdef Standing* ships  # one that is beaten has node -1
    cdef int32_t count, room
    cdef Bag* bags  # by variant and node
    # Until its path is written, a ship's `path` is the complement of the moving label that stopped.
    cdef IntList pathless
    cdef IntList paths  # as in Fronts

    cdef int open(self, Memory memory, const Tables* tables) except -1
    cdef int add(self, const Standing* ship) except -1 nogil
    cdef int write_paths(self, const Setting* setting, const Moving* moving) except -1 nogil
    cdef int merge_into(self, Fronts fronts) except -1 nogil
