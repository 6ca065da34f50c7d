# The moves of one turn that end well, gathered until the turn is over and they can join the fronts.

@cython.final
cdef class Arrivals:
    cdef Memory memory
    cdef const Rules* rules
    cdef Standing* ships  # one that is beaten has node -1
    cdef int32_t count, room
    cdef Bag** bags  # by variant and node
    # Until its path is written, a ship's `path` is the complement of the moving label that stopped.
    cdef Numbers pathless
    cdef Numbers paths  # as in Fronts
    cdef Bag at_goals  # of any turn so far: see `on_arrival`

    def __dealloc__(self):
        free(self.ships)
        free(self.pathless.items)
        free(self.paths.items)

    cdef int open(self, Memory memory, const Rules* rules) except -1:
        self.memory, self.rules = memory, rules
        self.bags = <Bag**>memory.zeroed(rules.variants * sizeof(Bag*))
        return 0

    cdef inline int add(self, const Standing* ship) except -1 nogil:
        if not self.bags[ship.variant]:
            self.bags[ship.variant] = <Bag*>self.memory.zeroed(sizeof(Bag) * self.rules.network.nodes)
        cdef Bag* bag = &self.bags[ship.variant][ship.node]
        cdef const Entry* rival = first_to_beat(self.rules, bag, ship.key)
        cdef int32_t i, count = 0
        if rival:
            if is_plainer(ship, &self.ships[rival.label]):
                self.ships[rival.label] = ship[0]
                self.memory.append(&self.pathless, rival.label)
            return 0
        for i in range(bag.count):
            if beats(self.rules, ship.key, bag.entries[i].key):
                self.ships[bag.entries[i].label].node = -1
            else:
                bag.entries[count] = bag.entries[i]
                count += 1
        bag.count = count
        if self.count == self.room:
            self.ships = <Standing*>self.memory.grown(self.ships, &self.room, sizeof(Standing))
        self.ships[self.count] = ship[0]
        self.memory.add(bag, ship.key, self.count, 0)
        self.memory.append(&self.pathless, self.count)
        self.count += 1
        self.note(ship)
        return 0

    cdef inline int note(self, const Standing* ship) except -1 nogil:
        cdef const Rules* rules = self.rules
        if rules.roles[ship.node] & GOAL and rank_of(ship.key) >= rules.floors[ship.variant] + rules.reserve:
            if not self.has_bettered(ship.key, 1):
                self.memory.add(&self.at_goals, self.on_arrival(ship.key, 1), 0, 0)
        return 0

    cdef int rule_out(self, int32_t spent) except -1 nogil:
        """As if a ship had reached a goal for so many fuel steps, in perfect safety."""
        cdef Key key = Key(0, at(spent, LEDGER))
        if not any_as_good(&self.at_goals, key):
            self.memory.add(&self.at_goals, key, 0, 0)
        return 0

    cdef int learn_from(self, Arrivals other) except -1:
        cdef int32_t i
        for i in range(other.at_goals.count):
            self.memory.add(&self.at_goals, other.at_goals.entries[i].key, 0, 0)
        return 0

    cdef inline bint has_bettered(self, Key key, int32_t step) noexcept nogil:
        """Whether some ship has reached a goal for no more than this one has spent already."""
        return self.at_goals.count and any_as_good(&self.at_goals, self.on_arrival(key, step))

    cdef inline Key on_arrival(self, Key key, int32_t step) noexcept nogil:
        """The least that a label can cost at a goal: hazards, risk and fuel steps gone."""
        cdef int32_t rank = TOP_RANK - (field(key.move, FUEL, 24) + step - 1) // step
        if self.rules.goals_go_on:
            return Key(key.move & FIELD(HAZARDS, 10) | at(TOP_RANK - rank, FUEL), key.trip)
        return Key(key.move & FIELD(HAZARDS, 10), key.trip - at(rank, LEDGER))

    cdef int write_paths(self, const Setting* setting, const Moving* moving) except -1 nogil:
        """Keep the way to each new arrival, so that the moving labels can be let go."""
        cdef Standing* ship
        cdef int32_t i, index
        for i in range(self.pathless.count):
            ship = &self.ships[self.pathless.items[i]]
            if ship.path < 0 and ship.node >= 0:
                index, ship.path = ~ship.path, self.paths.count
                while index >= 0:
                    self.memory.append(&self.paths, self.rules.network.head[arc_of(setting, &moving[index])])
                    index = moving[index].parent
                self.memory.append(&self.paths, -1)
        self.pathless.count = 0
        return 0

    cdef int hand_over(self, Fronts fronts) except -1 nogil:
        cdef const Standing* ship
        cdef int32_t i
        for i in range(self.count):
            ship = &self.ships[i]
            if ship.node >= 0:
                self.bags[ship.variant][ship.node].count = 0
                fronts.arrive(ship, &self.paths.items[ship.path])
        self.count = self.paths.count = 0
        return 0
