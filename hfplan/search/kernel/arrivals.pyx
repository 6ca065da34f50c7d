"""The ships that end a move in this turn, kept apart from the fronts until the turn is over."""

cimport cython
from libc.stdlib cimport free

from hfplan.search.kernel.fronts cimport beats, first_to_beat
from hfplan.search.kernel.labels cimport Entry, as_good
from hfplan.search.kernel.memory cimport add_entry, append
from hfplan.search.kernel.moving cimport arc_of


cdef inline Bag* bag_of(Arrivals arrivals, const Standing* ship) noexcept nogil:
    return &arrivals.bags[<size_t>ship.variant * arrivals.tables.network.nodes + ship.node]


@cython.final
cdef class Arrivals:
    def __dealloc__(self):
        free(self.ships)
        free(self.pathless.items)
        free(self.paths.items)

    cdef int open(self, Memory memory, const Tables* tables) except -1:
        self.memory, self.tables = memory, tables
        self.bags = <Bag*>memory.zeroed(sizeof(Bag) * tables.variants * tables.network.nodes)
        return 0

    cdef int add(self, const Standing* ship) except -1 nogil:
        """Keep a ship unless another of this turn beats it. 1 if no other was as good."""
        cdef Bag* bag = bag_of(self, ship)
        cdef const Entry* rival = first_to_beat(self.tables, bag, ship.key)
        cdef int32_t i, count = 0
        if rival:
            if ship.length < self.ships[rival.label].length and as_good(ship.key, rival.key):
                self.ships[rival.label] = ship[0]
                append(self.memory, &self.pathless, rival.label)
            return 0
        for i in range(bag.count):
            if beats(self.tables, ship.key, bag.entries[i].key):
                self.ships[bag.entries[i].label].node = -1
            else:
                bag.entries[count] = bag.entries[i]
                count += 1
        bag.count = count
        if self.count == self.room:
            self.ships = <Standing*>self.memory.grown(self.ships, &self.room, sizeof(Standing))
        self.ships[self.count] = ship[0]
        add_entry(self.memory, bag, ship.key, self.count, 0)
        append(self.memory, &self.pathless, self.count)
        self.count += 1
        return 1

    cdef int write_paths(self, const Setting* setting, const Moving* moving) except -1 nogil:
        """Record the path of each new arrival, so that the moving labels can be freed."""
        cdef Standing* ship
        cdef int32_t i, index
        for i in range(self.pathless.count):
            ship = &self.ships[self.pathless.items[i]]
            if ship.path < 0 and ship.node >= 0:
                index, ship.path = ~ship.path, self.paths.count
                while index >= 0:
                    append(self.memory, &self.paths, self.tables.network.head[arc_of(setting, &moving[index])])
                    index = moving[index].parent
                append(self.memory, &self.paths, -1)
        self.pathless.count = 0
        return 0

    cdef int merge_into(self, Fronts fronts) except -1 nogil:
        """End the turn: move the ships to the fronts."""
        cdef const Standing* ship
        cdef int32_t i
        for i in range(self.count):
            ship = &self.ships[i]
            if ship.node >= 0:
                bag_of(self, ship).count = 0
                fronts.admit(ship, &self.paths.items[ship.path])
        self.count = self.paths.count = 0
        return 0
