# Ships that stand somewhere between turns: each place's front, and the moves that led there.

ctypedef struct Launch:
    int32_t origin  # a standing label, or -1 for a start
    int16_t drive, jettison


ctypedef struct Standing:
    Key key
    Launch launch
    int32_t node
    int16_t variant, turn
    int32_t path  # an index into its owner's paths
    int32_t burns
    int32_t fuss  # of equal routes, the one with least is kept
    int32_t earlier  # once it is retired: the one retired before it, or -1
    uint16_t phases  # bits: those in which it need not set out again
    # The rank of an earlier ship here with the same risks, and the phases in which that one set out.
    uint16_t shadow, shadow_phases
    uint8_t worst_belt


cdef inline int32_t rank_of(Key key) noexcept nogil:
    return TOP_RANK - field(key.move, FUEL, 24)


cdef inline bint is_as_well_off(const Rules* rules, Key a, Key b) noexcept nogil:
    """As `as_good`, unless fewer hazards make up for any risk."""
    if rules.hazards_first:
        a.trip &= ~(FIELD(RISK, 31) * (a.move & FIELD(HAZARDS, 10) < b.move & FIELD(HAZARDS, 10)))
    return as_good(a, b)


cdef inline bint beats(const Rules* rules, Key a, Key b) noexcept nogil:
    """Of standing ships. More fuel is better only if it can be jettisoned."""
    return is_as_well_off(rules, a, b) and (rules.jettison or not (a.move ^ b.move) & FIELD(FUEL, 24))


cdef inline const Entry* first_to_beat(const Rules* rules, const Bag* bag, Key key) noexcept nogil:
    cdef int32_t i
    for i in range(bag.count):
        if beats(rules, bag.entries[i].key, key):
            return &bag.entries[i]
    return NULL


cdef inline bint is_overspent(const Rules* rules, int32_t turn, int32_t ledger, int32_t rank) noexcept nogil:
    return rules.most_spent != NULL and ledger - rank > rules.most_spent[min(ledger, TOP_RANK) * rules.turns + turn - 1]


cdef inline bint is_plainer(const Standing* ship, const Standing* rival) noexcept nogil:
    """Whether it should take the place of a rival that is as good, which has not set out yet."""
    return (
        ship.turn == rival.turn
        and ship.fuss < rival.fuss
        and ship.launch.origin >= 0
        and rival.launch.origin >= 0
        and as_good(ship.key, rival.key)
    )


@cython.final
cdef class Fronts:
    """It changes only between turns, so during one it holds just the ships of earlier turns."""

    cdef Memory memory
    cdef const Rules* rules
    cdef Standing* ships  # by label
    cdef int32_t count, room, variants
    # By variant and node, the most fuel first. A ship that a later one beats in all but time can
    # beat no newcomer after that, so it is retired to a list for the results.
    cdef Bag* bags
    cdef int32_t* retired  # 1 more than the latest label, or 0
    cdef Numbers waiting  # labels that may still set out
    cdef Numbers* ready  # by variant, pairs: a label that sets out in this turn, and its `rank_covered`
    cdef Numbers paths  # each is the nodes of a move, the last first, and then -1

    def __dealloc__(self):
        free(self.ships)
        free(self.waiting.items)
        free(self.paths.items)
        for variant in range(self.variants):
            free(self.ready[variant].items)
        free(self.ready)

    cdef int open(self, Memory memory, const Rules* rules) except -1:
        cdef size_t size = <size_t>rules.variants * rules.network.nodes
        self.memory, self.rules = memory, rules
        self.bags = <Bag*>memory.zeroed(size * sizeof(Bag))
        self.retired = <int32_t*>memory.zeroed(size * sizeof(int32_t))
        self.ready = <Numbers*>calloc(rules.variants, sizeof(Numbers))
        if not self.ready:
            raise MemoryError
        self.variants = rules.variants
        return 0

    cdef inline Bag* at(self, int32_t variant, int32_t node) noexcept nogil:
        return &self.bags[<size_t>variant * self.rules.network.nodes + node]

    cdef int32_t add(self, const Standing* ship) except -1 nogil:
        if self.count == self.room:
            self.ships = <Standing*>self.memory.grown(self.ships, &self.room, sizeof(Standing))
        self.ships[self.count] = ship[0]
        self.count += 1
        return self.count - 1

    cdef int arrive(self, const Standing* ship, const int32_t* path) except -1 nogil:
        """Take in a ship that has ended its move, unless another beats it. 1 if it is new."""
        cdef const Entry* rival = first_to_beat(self.rules, self.at(ship.variant, ship.node), ship.key)
        cdef Standing* kept
        cdef int32_t label
        if not rival:
            label = self.add(ship)
            self.stand(label)
            kept = &self.ships[label]
        elif is_plainer(ship, &self.ships[rival.label]):
            kept = &self.ships[rival.label]
            kept.launch, kept.burns, kept.fuss = ship.launch, ship.burns, ship.fuss
            kept.worst_belt = ship.worst_belt
        else:
            return 0
        kept.path = self.paths.count
        while path[0] >= 0:
            self.memory.append(&self.paths, path[0])
            path += 1
        self.memory.append(&self.paths, -1)
        return not rival

    cdef int stand(self, int32_t label) except -1 nogil:
        cdef Standing* ship = &self.ships[label]
        cdef Bag* front = self.at(ship.variant, ship.node)
        cdef Standing* other
        cdef int32_t i, count = 0
        for i in range(front.count):
            if not beats(self.rules, ship.key, front.entries[i].key):
                front.entries[count] = front.entries[i]
                count += 1
                continue
            other = &self.ships[front.entries[i].label]
            if as_good(with_no_fuel_gone(other.key), ship.key):
                if other.turn < ship.turn:
                    ship.shadow, ship.shadow_phases = rank_of(other.key), other.phases
                else:
                    ship.shadow, ship.shadow_phases = other.shadow, other.shadow_phases
            other.phases = self.rules.all_phases  # from now on this one does whatever that one could
            if other.turn < ship.turn:
                self.retire(front.entries[i].label)
        front.count = count
        self.memory.add(front, ship.key, label, 0)
        while count and rank_of(front.entries[count - 1].key) < rank_of(ship.key):
            front.entries[count - 1], front.entries[count] = front.entries[count], front.entries[count - 1]
            count -= 1
        self.memory.append(&self.waiting, label)
        return 0

    cdef inline void retire(self, int32_t label) noexcept nogil:
        cdef Standing* ship = &self.ships[label]
        cdef size_t index = self.at(ship.variant, ship.node) - self.bags
        ship.earlier, self.retired[index] = self.retired[index] - 1, label + 1

    cdef void clear(self, int32_t node) noexcept nogil:
        """Where ships perish, arriving later may be better, so those here beat no newcomer."""
        cdef Bag* front
        cdef int32_t variant, i
        for variant in range(self.rules.variants):
            front = self.at(variant, node)
            for i in range(front.count):
                self.retire(front.entries[i].label)
            front.count = 0

    cdef int32_t rank_covered(self, int32_t label, int32_t phase) noexcept nogil:
        """The highest rank from which a ship here with no more risk sets out in this phase, or -1.

        There is no point in jettisoning down to that.
        """
        cdef const Standing* ship = &self.ships[label]
        cdef const Bag* front = self.at(ship.variant, ship.node)
        cdef Key any_fuel = Key(ship.key.move | FIELD(FUEL, 24), ship.key.trip)
        cdef int32_t i, covered = ship.shadow if ship.shadow_phases >> phase & 1 else -1
        if not self.rules.jettison:
            return -1
        for i in range(front.count):
            if is_as_well_off(self.rules, front.entries[i].key, any_fuel) and front.entries[i].label != <uint32_t>label:
                return max(covered, rank_of(front.entries[i].key))
        return covered

    cdef bint has_elder(self, const Standing* ship) noexcept nogil:
        """Whether a ship that has lost fewer cards stands here as well off. It is not always better."""
        cdef int32_t variant
        for variant in range(ship.variant):
            if self.rules.floors[variant] == self.rules.floors[ship.variant] and any_as_good(
                self.at(variant, ship.node), ship.key
            ):
                return True
        return False

    cdef list ends(self, int32_t node):
        cdef int32_t variant, i, label
        cdef const Bag* front
        ends = []
        for variant in range(self.rules.variants):
            front = self.at(variant, node)
            label = self.retired[front - self.bags] - 1
            while label >= 0:
                ends.append(self.end(label))
                label = self.ships[label].earlier
            for i in range(front.count):
                ends.append(self.end(front.entries[i].label))
        return ends

    cdef end(self, int32_t label):
        cdef const Standing* ship = &self.ships[label]
        figures = (
            ship.turn,
            ship.variant,
            rank_of(ship.key),
            field(ship.key.trip, LEDGER, 31),
            field(ship.key.move, HAZARDS, 10),
            field(ship.key.trip, RISK, 31),
            ship.worst_belt,
            ship.burns,
            label,
        )
        return tuple.__new__(End, figures)

    cdef leg(self, int32_t label):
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
        return Leg(launch.origin, ship.turn, launch.drive, launch.jettison, path)
