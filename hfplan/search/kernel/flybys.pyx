"""Dominance across drives and turns, at flybys only: most labels descend from those that leave one."""

cimport cython
from libc.stdlib cimport free

from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.memory cimport add_entry
from hfplan.search.kernel.moving cimport *

cdef enum:
    FUEL_SCALE = 4096  # the parts of a step, where different drives' fuel is compared roughly


cdef inline bint covers(const Resources* a, const Resources* b, int32_t arc) noexcept nogil:
    """Whether a can fly whatever b can, for no more fuel. Its drive must be as able as b's."""
    cdef const Drive* drive = a.drive
    # The burns that a pays for where b has a bonus.
    cdef long long extra = max(b.bonus + 2 * max(b.pivots - a.pivots, 0) - a.bonus, 0)
    cdef long long fuel = a.fuel_gone + 2 * extra * drive.half_burn
    return (
        a.net >= b.net
        and a.payable >= b.payable + extra
        and fuel * b.drive.step <= <long long>b.fuel_gone * drive.step
        and (fuel + <long long>2 * b.payable * drive.half_burn) * b.drive.step
        <= (b.fuel_gone + <long long>2 * b.payable * b.drive.half_burn) * drive.step
        and drive.oberth >= b.drive.oberth
        and not drive.fails_on & ~b.drive.fails_on
        and not (extra and may_fail_early(drive, arc, b.payable + b.bonus + 2 * b.pivots))
    )


cdef inline bint is_as_timely(const Tables* tables, int32_t earlier, int32_t turn) noexcept nogil:
    """Whether a ship that moved in the earlier turn could wait for free until this point of the cycle."""
    return tables.periods[earlier - 1] == tables.periods[earlier - 1 + (turn - earlier) % CYCLE]


cdef inline Key rough_key(const Resources* ship, Key key) noexcept nogil:
    """A key that must be as good for one ship to cover another. It rules out most in one subtraction."""
    return Key(
        key.move & FIELD(HAZARDS, 10)
        | at(<long long>ship.fuel_gone * FUEL_SCALE // ship.drive.step, FUEL)
        | at(127 - ship.payable, PAID)
        | at(MAX_BONUS - min(ship.payable + ship.bonus + 2 * ship.pivots, MAX_BONUS), NO_BONUS)
        | at(15 - min(ship.net, 15), PIVOTS),
        key.trip,
    )


@cython.final
cdef class FlybyLabels:
    """The ships that have left each flyby, in any turn and with any drive."""

    def __cinit__(self, Memory memory, BonusSets sets):
        self.memory, self.sets = memory, sets

    def __dealloc__(self):
        free(self.passed)

    cdef int admit(self, const Setting* setting, int32_t turn, const Moving* label) except -1 nogil:
        """Record a ship that leaves a flyby. 0 if one that has passed covers it."""
        cdef const Tables* tables = setting.tables
        cdef Resources ship = Resources(
            setting.drive,
            field(label.key.move, FUEL, 24),
            setting.net,
            payable_burns(setting, label.key),
            bonus_of(label.key),
            pivots_left(setting, label.key),
            turn,
        )
        cdef Key key = rough_key(&ship, label.key)
        cdef const Entry* entry
        cdef const Resources* other
        cdef int32_t i, count = 0, periods = tables.periods[min(tables.turns, CYCLE)] + (tables.turns <= CYCLE)
        cdef int32_t phase = setting.season + SEASONS * (tables.periods[turn - 1] % max(periods, 1) % CYCLE)
        if not self.bags[phase]:
            self.bags[phase] = <Bag*>self.memory.zeroed(2 * sizeof(Bag) * tables.network.arcs)
        cdef Bag* bag = &self.bags[phase][label.arc]
        for i in range(bag.count - 1, -1, -1):
            entry = &bag.entries[i]
            if as_good(entry.key, key):
                other = &self.passed[entry.label]
                if (
                    ship.drive.as_able[other.drive - tables.drives]
                    and is_as_timely(tables, other.turn, turn)
                    and covers(other, &ship, arc_of(setting, label))
                    and self.sets.is_subset(entry.taken, label.taken)
                ):
                    return 0
        if has_failed(label.key):
            return 1
        for i in range(bag.count):  # forgetting a ship can only cost time
            other = &self.passed[bag.entries[i].label]
            if not (as_good(key, bag.entries[i].key) and other.drive == ship.drive and other.turn + CYCLE > turn):
                bag.entries[count] = bag.entries[i]
                count += 1
        bag.count = count
        if self.count == self.room:
            self.passed = <Resources*>self.memory.grown(self.passed, &self.room, sizeof(Resources))
        self.passed[self.count] = ship
        add_entry(self.memory, bag, key, self.count, label.taken)
        self.count += 1
        return 1
