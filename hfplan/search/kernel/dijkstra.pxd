cimport cython
from libc.stdint cimport int32_t, uint8_t

from hfplan.search.kernel.arrivals cimport Arrivals
from hfplan.search.kernel.bonus_sets cimport BonusSets
from hfplan.search.kernel.flybys cimport FlybyLabels
from hfplan.search.kernel.fronts cimport Fronts, Launch
from hfplan.search.kernel.goals cimport Goals
from hfplan.search.kernel.labels cimport Bag
from hfplan.search.kernel.mag_sail cimport RelaxedDominance
from hfplan.search.kernel.memory cimport IntList, Memory
from hfplan.search.kernel.moving cimport Setting
from hfplan.search.kernel.queue cimport Queue
from hfplan.search.kernel.tables cimport Drive, Tables


@cython.final
cdef class DriveDijkstra:
    cdef Memory memory
    cdef const Tables* tables
    cdef Fronts fronts
    cdef Goals goals
    cdef Arrivals arrivals
    cdef BonusSets sets
    cdef FlybyLabels flybys
    cdef RelaxedDominance relaxed
    cdef long long settled, work  # in the whole search: see Problem.max_work
    cdef bint hears_signals

    cdef int32_t turn
    cdef Setting setting
    cdef Queue queue
    cdef Bag* bags  # two for each junction: the second is for ships whose sails have burnt
    cdef IntList filled  # the bags that are not empty
    cdef Launch* launches
    cdef int32_t launch_count, launch_room

    # Call `begin`, then `set_out` for each ship, then `run`.
    cdef void begin(self, int32_t turn, const Drive* drive, int32_t net) noexcept nogil
    cdef int set_out(self, int32_t origin, int32_t strip_index) except -1 nogil
    cdef int run(self) except -1 nogil
