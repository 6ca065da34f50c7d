"""The Pareto front of each node, and the move that led to each of its ships."""

from hfplan.search.problem import Arrival, FoundMove

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from hfplan.search.kernel.memory cimport add_entry, append
from hfplan.search.kernel.tables cimport CYCLE


@cython.final
cdef class Fronts:
    """It changes only between turns, so during one it holds just the ships of earlier turns."""

    def __dealloc__(self):
        free(self.ships)
        free(self.waiting.items)
        free(self.paths.items)

    cdef int open(self, Memory memory, const Tables* tables) except -1:
        cdef size_t size = <size_t>tables.variants * tables.network.nodes
        self.memory, self.tables = memory, tables
        self.bags = <Bag*>memory.zeroed(size * sizeof(Bag))
        self.last_retired = <int32_t*>memset(memory.take(size * sizeof(int32_t)), -1, size * sizeof(int32_t))
        return 0

    cdef int32_t add(self, const Standing* ship) except -1 nogil:
        """Give a ship its label."""
        if self.count == self.room:
            self.ships = <Standing*>self.memory.grown(self.ships, &self.room, sizeof(Standing))
        self.ships[self.count] = ship[0]
        self.count += 1
        return self.count - 1

    cdef int admit(self, const Standing* ship, const int32_t* path) except -1 nogil:
        """Take in a ship that has ended its move, unless another beats it."""
        if first_to_beat(self.tables, front_at(self, ship.variant, ship.node), ship.key):
            return 0
        cdef int32_t label = self.add(ship)
        self.ships[label].path = self.paths.count
        while path[0] >= 0:
            append(self.memory, &self.paths, path[0])
            path += 1
        append(self.memory, &self.paths, -1)
        return self.stand(label)

    cdef int stand(self, int32_t label) except -1 nogil:
        """Put an unbeaten ship in its front, in place of those that it beats."""
        cdef const Standing* ship = &self.ships[label]
        cdef Bag* front = front_at(self, ship.variant, ship.node)
        cdef Standing* other
        cdef int32_t i, count = 0
        for i in range(front.count):
            if not beats(self.tables, ship.key, front.entries[i].key):
                front.entries[count] = front.entries[i]
                count += 1
                continue
            other = &self.ships[front.entries[i].label]
            other.seasons_done = BEATEN  # from now on this one does whatever that one could
            if other.turn < ship.turn:
                self.retire(front.entries[i].label)
        front.count = count
        add_entry(self.memory, front, ship.key, label, 0)
        while count and strip_index_of(front.entries[count - 1].key) < strip_index_of(ship.key):
            front.entries[count - 1], front.entries[count] = front.entries[count], front.entries[count - 1]
            count -= 1
        return append(self.memory, &self.waiting, label)

    cdef int repeat(self, int32_t first, int32_t last) except -1 nogil:
        """Stand a copy of each of these labels that arrived in the open one cycle ago.

        Whatever a ship does from now on, one that was as well off a cycle ago has done sooner. So
        the copy beats it, although the original has run the risk of two flares since.
        """
        cdef Standing ship
        cdef int32_t label
        for label in range(first, last):
            ship = self.ships[label]
            if flare_risk(self.tables, ship.variant, ship.node):
                if not first_to_beat(self.tables, front_at(self, ship.variant, ship.node), ship.key):
                    ship.turn, ship.seasons_done, ship.is_repeat = ship.turn + CYCLE, BEATEN, True
                    self.stand(self.add(&ship))
        return 0

    cdef void add_flare_risks(self) noexcept nogil:
        """Charge every ship that stands in the open for a turn that may end in a flare."""
        cdef Standing* ship
        cdef Bag* front
        cdef int32_t variant, node, i, risk
        for i in range(self.waiting.count):
            ship = &self.ships[self.waiting.items[i]]
            ship.waiting_risk += flare_risk(self.tables, ship.variant, ship.node)
        for variant in range(self.tables.variants):
            for node in range(self.tables.network.nodes):
                front, risk = front_at(self, variant, node), flare_risk(self.tables, variant, node)
                for i in range(front.count if risk else 0):
                    front.entries[i].key.trip += at(risk, RISK)

    cdef void retire(self, int32_t label) noexcept nogil:
        cdef Standing* ship = &self.ships[label]
        cdef size_t index = front_at(self, ship.variant, ship.node) - self.bags
        ship.earlier, self.last_retired[index] = self.last_retired[index], label

    cdef void retire_all(self, int32_t node) noexcept nogil:
        """Let no ship that stands at this node beat a newcomer."""
        cdef Bag* front
        cdef int32_t variant, i
        for variant in range(self.tables.variants):
            front = front_at(self, variant, node)
            for i in range(front.count):
                self.retire(front.entries[i].label)
            front.count = 0

    cdef int32_t covered_index(self, int32_t label) noexcept nogil:
        """The highest strip index of another ship here that is as good but for its fuel, or -1.

        There is no point in jettisoning down to that.
        """
        cdef const Standing* ship = &self.ships[label]
        cdef const Bag* front = front_at(self, ship.variant, ship.node)
        cdef Key any_fuel = Key(ship.key.move | FIELD(FUEL, 24), present_key(ship).trip)
        cdef int32_t i
        for i in range(front.count if self.tables.jettison else 0):
            if as_good(front.entries[i].key, any_fuel) and front.entries[i].label != <uint32_t>label:
                return strip_index_of(front.entries[i].key)
        return -1

    cdef list arrivals(self, int32_t node):
        cdef int32_t variant, i, label
        cdef const Bag* front
        arrivals = []
        for variant in range(self.tables.variants):
            front = front_at(self, variant, node)
            label = self.last_retired[front - self.bags]
            while label >= 0:
                if not self.ships[label].is_repeat:
                    arrivals.append(self.arrival(label))
                label = self.ships[label].earlier
            for i in range(front.count):
                if not self.ships[front.entries[i].label].is_repeat:
                    arrivals.append(self.arrival(front.entries[i].label))
        return arrivals

    cdef arrival(self, int32_t label):
        cdef const Standing* ship = &self.ships[label]
        cdef int32_t extra = field(ship.key.trip, EXTRA, 22)
        figures = (
            ship.turn,
            ship.variant,
            strip_index_of(ship.key),
            ship.fuel_steps,
            0 if self.tables.breaks_ties else extra,
            field(ship.key.move, HAZARDS, 10),
            field(ship.key.trip, RISK, 31),
            ship.worst_belt,
            ship.burns,
            extra if self.tables.breaks_ties else 0,
            label,
        )
        return tuple.__new__(Arrival, figures)  # its own constructor is several times slower

    cdef move_to(self, int32_t label):
        cdef const Standing* ship = &self.ships[label]
        cdef Launch launch = ship.launch
        cdef int32_t index = ship.path
        if launch.origin < 0:
            return None
        nodes = []
        while self.paths.items[index] >= 0:
            nodes.append(self.paths.items[index])
            index += 1
        path = (self.ships[launch.origin].node, *reversed(nodes))
        return FoundMove(launch.origin, ship.turn, launch.drive, launch.jettison, path, bool(launch.free_burn))
