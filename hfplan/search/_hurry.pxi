# The Mag Sail's bound in a long search, which no longer asks what belts a label has used.

cdef enum:
    CROWDED_BAG = 96
    LEDGER_SLACK = 8  # about the most steps that losing cards can shift the wet mass chit by


cdef inline Key handicapped(const Setting* setting, Key key, bint great_hurry) noexcept nogil:
    """A label must better its rivals by a fifth of its fuel gone, and in a great hurry by a third of its bonus."""
    cdef int32_t step = setting.drive.step, rank = rank_of(at_rest(key, step)), bonus = bonus_of(key)
    key.move += at(min(max(setting.rules.fullest - rank, 0) // 5, rank) * step, FUEL)
    key.trip += at(LEDGER_SLACK, LEDGER)
    if great_hurry and bonus >= 3:
        key.move = (key.move | FIELD(PAID, 7) | FIELD(PIVOTS, 4)) + at(bonus // 3, NO_BONUS)
    return key


@cython.final
cdef class Belts:
    """The Mag Sails that have left each belt, in any turn."""

    cdef Memory memory
    cdef Bag* bags[PHASES]  # by Moving.arc

    def __cinit__(self, Memory memory):
        self.memory = memory

    cdef int admit(self, const Setting* setting, int32_t phase, const Moving* ship) except -1 nogil:
        """0 if one of them had as much left."""
        if not self.bags[phase]:
            self.bags[phase] = <Bag*>self.memory.zeroed(2 * sizeof(Bag) * setting.rules.network.arcs)
        cdef Bag* bag = &self.bags[phase][ship.arc]
        cdef Key key = Key(ship.key.move & ~FIELD(PAID, 7) | at(127 - payable(setting, ship.key), PAID), ship.key.trip)
        cdef int32_t i, count = 0
        if any_as_good(bag, key):
            return 0
        for i in range(bag.count):
            if not as_good(key, bag.entries[i].key):
                bag.entries[count] = bag.entries[i]
                count += 1
        bag.count = count
        self.memory.add(bag, key, 0, 0)
        return 1
