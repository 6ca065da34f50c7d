"""The Mag Sail's bound in a long search, which no longer asks what belts a label has used."""

from hfplan.search.problem import LABEL_LIMIT

cimport cython

from hfplan.search.kernel.fronts cimport front_at, present_key
from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.memory cimport add_entry
from hfplan.search.kernel.moving cimport payable_burns

cdef enum:
    CROWDED_BAG = 96
    UNSPENT_SLACK = 8  # about the most steps that losing cards can shift the wet mass chit by


@cython.final
cdef class RelaxedDominance:
    def __cinit__(self, Memory memory):
        self.memory, self.label_limit = memory, LABEL_LIMIT

    cdef void update(self, long long settled) noexcept nogil:
        """Set the level by the labels that the search has settled."""
        if settled > self.label_limit:
            self.level = MUCH_RELAXED if settled > 5 * self.label_limit else RELAXED

    cdef bint is_beaten(self, const Setting* setting, const Bag* bag, Key key) noexcept nogil:
        """Whether a label fails to lead those in the bag by a fifth of the fuel that it has spent.

        In a crowded bag or a very long search, it must lead by a third of its bonus burns too.
        """
        cdef int32_t step = setting.drive.step, bonus = bonus_of(key)
        cdef int32_t index = strip_index_of(at_rest(key, step))
        key.move += at(min(max(setting.tables.fullest - index, 0) // 5, index) * step, FUEL)
        key.trip += at(UNSPENT_SLACK, UNSPENT)
        if bonus >= 3 and (bag.count >= CROWDED_BAG or self.level == MUCH_RELAXED):
            key.move = (key.move | FIELD(PAID, 7) | FIELD(PIVOTS, 4)) + at(bonus // 3, NO_BONUS)
        return any_as_good(bag, key)

    cdef void forget(self, int32_t arcs) noexcept nogil:
        """Begin a new period, in which the same move may be safer than it was."""
        cdef int32_t season, i
        for season in range(SEASONS):
            for i in range(2 * arcs if self.left_belts[season] else 0):
                self.left_belts[season][i].count = 0

    cdef int admit_at_belt(self, const Setting* setting, const Moving* ship) except -1 nogil:
        """Record a Mag Sail that leaves a belt. 0 if one has left it as well off, in this period."""
        if not self.left_belts[setting.season]:
            self.left_belts[setting.season] = <Bag*>self.memory.zeroed(2 * sizeof(Bag) * setting.tables.network.arcs)
        cdef Bag* bag = &self.left_belts[setting.season][ship.arc]
        cdef int32_t i, count = 0, payable = payable_burns(setting, ship.key)
        cdef Key key = Key(ship.key.move & ~FIELD(PAID, 7) | at(127 - payable, PAID), ship.key.trip)
        if any_as_good(bag, key):
            return 0
        for i in range(bag.count):
            if not as_good(key, bag.entries[i].key):
                bag.entries[count] = bag.entries[i]
                count += 1
        bag.count = count
        add_entry(self.memory, bag, key, 0, 0)
        return 1

    cdef bint may_strand(self, Fronts fronts, const Standing* ship) noexcept nogil:
        """Whether a very long search leaves a ship where one that has lost fewer cards is as well off."""
        cdef const int32_t* dry = fronts.tables.dry_indexes
        cdef int32_t variant
        for variant in range(ship.variant if self.level == MUCH_RELAXED else 0):
            if dry[variant] == dry[ship.variant] and any_as_good(front_at(fronts, variant, ship.node), present_key(ship)):
                return True
        return False
