# What the two ways of making a turn's moves share: the labels, their queue, and where they stop.

cdef enum:
    BUCKETS = 2048


class Halted(Exception):
    """Ends one thread's work, since another has failed."""


cdef class Pilot:
    """It only reads what it shares, so pilots can work at the same time."""

    cdef Memory memory
    cdef Fronts fronts
    cdef Arrivals arrivals
    cdef Bonuses bonuses
    cdef const Rules* rules
    cdef int32_t turn, phase
    cdef long long settled  # in this turn
    cdef long long settled_before  # by all pilots
    cdef bint hears_signals
    cdef bint pooling  # in this turn
    cdef bint has_flown

    cdef Setting setting

    # Moving labels last for one Dijkstra. Keeping them for later turns would save a twentieth of
    # the labels, and take four times the memory.
    cdef Bag* bags  # two for each junction: the second is for burnt sails
    cdef Numbers filled  # the bags that are not empty
    cdef Moving* moving
    cdef int32_t moving_count, moving_room

    cdef int32_t first_in[BUCKETS]
    cdef int32_t last_in[BUCKETS]
    cdef int32_t lowest, queued
    cdef int32_t unrivalled  # a stack of the labels that are in no bag, and need not queue

    def __dealloc__(self):
        free(self.moving)
        free(self.filled.items)

    cdef int board(self, Memory payer, Fronts fronts) except -1:
        cdef const Rules* rules = fronts.rules
        self.memory, self.fronts = Memory(payer.limit, payer), fronts
        self.rules = self.setting.rules = rules
        self.arrivals = Arrivals.__new__(Arrivals)
        self.arrivals.open(self.memory, rules)
        self.bonuses = Bonuses(self.memory, rules.once_places)
        self.bags = <Bag*>self.memory.zeroed(2 * sizeof(Bag) * rules.junctions)
        memset(self.first_in, -1, sizeof(self.first_in))
        self.lowest, self.unrivalled = BUCKETS, -1
        return 0

    cdef long long workload(self) noexcept nogil:
        """The ready ships times the drives that it must try for them."""
        return 0

    cdef int fly(self) except -1 nogil:
        return 0

    @cython.final
    cdef inline void enqueue(self, Moving* ship, int32_t bucket) noexcept nogil:
        """Before `keep`. The bucket must grow with every criterion, so that a label's betters come first."""
        bucket = min(max(bucket, 0), BUCKETS - 1)
        ship.next = -1
        if self.first_in[bucket] < 0:
            self.first_in[bucket] = self.moving_count
        else:
            self.moving[self.last_in[bucket]].next = self.moving_count
        self.last_in[bucket] = self.moving_count
        self.lowest = min(self.lowest, bucket)
        self.queued += 1

    @cython.final
    cdef inline void put_first(self, Moving* ship) noexcept nogil:
        """Before `keep`."""
        ship.next, self.unrivalled = self.unrivalled, self.moving_count

    @cython.final
    cdef inline int keep(self, const Moving* ship) except -1 nogil:
        if self.moving_count == self.moving_room:
            self.moving = <Moving*>self.memory.grown(self.moving, &self.moving_room, sizeof(Moving))
        self.moving[self.moving_count] = ship[0]
        self.moving_count += 1
        return 1

    @cython.final
    cdef inline int32_t next_label(self) noexcept nogil:
        """-1 once there is none."""
        cdef int32_t index = self.unrivalled
        if index >= 0:
            self.unrivalled = self.moving[index].next
        elif self.queued:
            while self.first_in[self.lowest] < 0:
                self.lowest += 1
            index = self.first_in[self.lowest]
            self.first_in[self.lowest] = self.moving[index].next
            self.queued -= 1
        return index

    @cython.final
    cdef int let_go(self) except -1 nogil:
        """Of the labels of a finished Dijkstra."""
        cdef int32_t i
        self.arrivals.write_paths(&self.setting, self.moving)
        for i in range(self.filled.count):
            self.bags[self.filled.items[i]].count = 0
        self.filled.count, self.moving_count, self.lowest = 0, 0, BUCKETS
        return 0

    @cython.final
    cdef inline int count_settled(self) except -1 nogil:
        self.settled += 1
        return 0 if self.settled & 0xFFFF else self.listen()

    @cython.final
    cdef int listen(self) except -1 nogil:
        if self.rules.halted:
            with gil:
                raise Halted
        if self.hears_signals:
            with gil:
                PyErr_CheckSignals()
        return 0

    @cython.final
    cdef inline int arrive(
        self, int32_t index, Key key, int32_t paid, int32_t node, int32_t variant, Launch launch
    ) except -1 nogil:
        cdef const Moving* last = &self.moving[index]
        cdef const Standing* origin = &self.fronts.ships[launch.origin]
        cdef Standing ship
        ship.key, ship.launch = key, launch
        ship.node, ship.variant, ship.turn, ship.path = node, variant, self.turn, ~index
        ship.burns = origin.burns + paid
        ship.fuss = origin.fuss + 8 + last.steps + 4 * paid + 32 * (variant != origin.variant)
        ship.worst_belt, ship.phases, ship.shadow, ship.shadow_phases = last.worst_belt, 0, 0, 0
        return self.arrivals.add(&ship)
