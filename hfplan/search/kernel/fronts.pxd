# Ships that stand somewhere between turns.

cimport cython
from libc.stdint cimport int16_t, int32_t, uint8_t

from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.memory cimport IntList, Memory
from hfplan.search.kernel.tables cimport Tables

cdef enum:
    BEATEN = 0xFF


ctypedef struct Launch:  # how a move began
    int32_t origin  # a standing label, or -1 for a start
    int16_t drive
    uint8_t jettison, free_burn


ctypedef struct Standing:
    Key key  # as it arrived
    int32_t waiting_risk  # of the flares since then
    Launch launch
    int32_t node
    int16_t variant, turn
    int32_t path  # where the nodes of its last move begin in `paths`
    int32_t burns  # paid, on the whole trip
    int32_t length  # of the whole trip: of two arrivals with one key, the shorter is kept
    int32_t earlier  # once it is retired: the label retired there before it, or -1
    int16_t fuel_steps  # spent, on the whole trip
    uint8_t seasons_done  # a bit for each season in which it has set out in this period, or BEATEN
    uint8_t worst_belt
    uint8_t is_repeat  # it stands for the same ship one cycle earlier: see `repeat`


ctypedef struct Ready:  # a ship that sets out in this turn
    int32_t label
    int32_t covered_index  # another ship sets out from here with this much fuel, and no more risk


@cython.final
cdef class Fronts:
    cdef Memory memory
    cdef const Tables* tables
    cdef Standing* ships  # by label
    cdef int32_t count, room
    # By variant and node, the most fuel first, with each key as it is now. A ship that a later one
    # beats in all but time can beat no newcomer after that, so it is retired to a list for the results.
    cdef Bag* bags
    cdef int32_t* last_retired  # by variant and node: a label, or -1
    cdef IntList waiting  # the labels that may still set out
    cdef IntList paths  # each is the nodes of a move, the last first, and then -1

    cdef int open(self, Memory memory, const Tables* tables) except -1
    cdef int32_t add(self, const Standing* ship) except -1 nogil
    cdef int admit(self, const Standing* ship, const int32_t* path) except -1 nogil
    cdef int stand(self, int32_t label) except -1 nogil
    cdef int repeat(self, int32_t first, int32_t last) except -1 nogil
    cdef void add_flare_risks(self) noexcept nogil
    cdef void retire(self, int32_t label) noexcept nogil
    cdef void retire_all(self, int32_t node) noexcept nogil
    cdef int32_t covered_index(self, int32_t label) noexcept nogil
    cdef list arrivals(self, int32_t node)
    cdef arrival(self, int32_t label)
    cdef move_to(self, int32_t label)


cdef inline Bag* front_at(Fronts fronts, int32_t variant, int32_t node) noexcept nogil:
    return &fronts.bags[<size_t>variant * fronts.tables.network.nodes + node]


cdef inline Key present_key(const Standing* ship) noexcept nogil:
    return Key(ship.key.move, ship.key.trip + at(ship.waiting_risk, RISK))


cdef inline int32_t flare_risk(const Tables* tables, int32_t variant, int32_t node) noexcept nogil:
    return tables.flare_risks[variant][tables.network.place[node]]


cdef inline bint beats(const Tables* tables, Key a, Key b) noexcept nogil:
    """Dominance between standing ships. More fuel is better only if it can be jettisoned."""
    return as_good(a, b) and (tables.jettison or not (a.move ^ b.move) & FIELD(FUEL, 24))


cdef inline const Entry* first_to_beat(const Tables* tables, const Bag* bag, Key key) noexcept nogil:
    cdef int32_t i
    for i in range(bag.count):
        if beats(tables, bag.entries[i].key, key):
            return &bag.entries[i]
    return NULL


cdef inline const Entry* fullest_as_good(const Bag* front, Key key) noexcept nogil:
    """The ship with most fuel among those of a front that are as good as a key, or NULL."""
    cdef int32_t i
    for i in range(front.count):
        if front.entries[i].key.move & FIELD(FUEL, 24) > key.move & FIELD(FUEL, 24):
            break
        if as_good(front.entries[i].key, key):
            return &front.entries[i]
    return NULL
