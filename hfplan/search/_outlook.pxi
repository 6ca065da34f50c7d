# Whether some other ship can do all that a ship in mid-move still could, by other means.

cdef enum:
    FUEL_SCALE = 4096  # the parts of a step, where different drives' fuel is compared roughly


ctypedef struct Outlook:  # what a ship has left for the rest of its move
    const Drive* drive
    int32_t fuel  # gone, as in its key
    int16_t net, payable, bonus, pivots


ctypedef struct Needs:  # what the rest of the move may ask
    int32_t burns  # in hand
    int32_t net  # with this much, every site and belt within reach is as it is for the ship itself
    int32_t near  # see `nearby`


cdef inline Outlook outlook_of(const Setting* setting, Key key) noexcept nogil:
    return Outlook(
        setting.drive,
        field(key.move, FUEL, 24),
        setting.net,
        payable(setting, key),
        bonus_of(key),
        pivots_left(setting, key),
    )


cdef inline Needs needs_of(const Setting* setting, const Outlook* ship, int32_t arc) noexcept nogil:
    cdef const Rules* rules = setting.rules
    cdef int32_t burns = ship.payable + ship.bonus + 2 * ship.pivots, net = 0, sizes
    cdef int32_t near = rules.near[arc * RANGE + burns] if rules.near and burns < RANGE else ANYTHING
    if near & (NEAR_OBERTH | NEAR_BELT * ship.drive.mag_sail):  # their bonuses are not in the table
        return Needs(burns, ship.net, ANYTHING)
    sizes = near & ((1 << min(ship.net, SIZES)) - 1)
    if sizes:
        net = ship.net if sizes >> (SIZES - 1) else highest_bit(sizes) + 1
    if near & NEAR_BELT:
        net = max(net, ship.drive.belt_proof + 2 * (setting.season == RED) if rules.odds_known else NETS)
    return Needs(burns, min(net, ship.net), near)


cdef inline bint may_be_stranded(const Drive* drive, int32_t arc, int32_t burns) noexcept nogil:
    """Whether the thruster may fail with burns still in hand. Fuel is then no match for a bonus."""
    return drive.fails_on != 0 and burns > drive.to_failure[arc]


cdef inline bint is_outdone(
    const Setting* setting, Key key, int32_t arc, int32_t rank, bint hurried
) noexcept nogil:
    """Whether a ship that stands here at this rank could set out as well off, with the same drive.

    It must pay for the afterburn, and for any bonus burns that the moving ship holds.
    """
    cdef const Drive* drive = setting.drive
    cdef Outlook ship = outlook_of(setting, key)
    cdef long long fuel = ship.fuel - <long long>2 * ship.bonus * drive.numerator
    if <long long>(TOP_RANK - rank + drive.afterburn) * drive.step > fuel:
        return False
    cdef Needs needs = needs_of(setting, &ship, arc)
    if ship.bonus and (not drive.can_pay or may_be_stranded(drive, arc, needs.burns) and not hurried):
        return False
    cdef int32_t net = max(needs.net, ship.payable + ship.bonus - drive.extra_burns, drive.least_thrust)
    rank = highest_rank(drive, setting.rules.network.entered[arc], net)
    return <long long>(TOP_RANK - rank) * drive.step <= fuel


cdef inline bint covers(
    const Outlook* a, const Outlook* b, const Needs* needs, int32_t arc, bint oberth_ahead
) noexcept nogil:
    """Whether a can fly whatever b can, for no more fuel. Their drives must treat the board alike."""
    cdef const Drive* drive = a.drive
    cdef int32_t dangers = (needs.near & NEAR_DARK != 0) * DARK | (needs.near & NEAR_AEROBRAKE != 0) * AEROBRAKE
    # The burns that a pays for where b has a bonus.
    cdef long long extra = max(b.bonus + 2 * max(b.pivots - a.pivots, 0) - a.bonus, 0)
    cdef long long fuel = a.fuel + 2 * extra * drive.numerator
    return (
        a.net >= needs.net
        and a.payable >= b.payable + extra
        and fuel * b.drive.step <= <long long>b.fuel * drive.step
        and (fuel + <long long>2 * b.payable * drive.numerator) * b.drive.step
        <= (b.fuel + <long long>2 * b.payable * b.drive.numerator) * drive.step
        and not drive.fails_on & ~b.drive.fails_on & dangers
        and not (extra and may_be_stranded(drive, arc, needs.burns))
        and not (oberth_ahead and drive.oberth < b.drive.oberth)
    )


@cython.final
cdef class Flybys:
    """The ships that have left each flyby, under any setting.

    Most labels descend from these, so here it pays to compare one drive with another.
    """

    cdef Memory memory
    cdef Bonuses bonuses
    cdef Bag* bags[PHASES]  # by Moving.arc. Entry.label is an index into `passed`.
    cdef Outlook* passed
    cdef int32_t count, room

    def __cinit__(self, Memory memory, Bonuses bonuses):
        self.memory, self.bonuses = memory, bonuses

    def __dealloc__(self):
        free(self.passed)

    cdef int admit(self, const Setting* setting, int32_t phase, const Moving* label) except -1 nogil:
        """0 if a ship that has passed covers this one."""
        cdef const Rules* rules = setting.rules
        cdef int32_t arc = arc_of(setting, label), i, count = 0
        cdef Outlook ship = outlook_of(setting, label.key)
        cdef Needs needs = needs_of(setting, &ship, arc)
        cdef bint oberth_ahead = needs.near & NEAR_OBERTH and not self.bonuses.has_spent_oberths(rules, label.taken)
        cdef const Entry* entry
        cdef const Outlook* other
        if not self.bags[phase]:
            self.bags[phase] = <Bag*>self.memory.zeroed(2 * sizeof(Bag) * rules.network.arcs)
        cdef Bag* bag = &self.bags[phase][label.arc]
        # A rough key, which rules out most of the bag in one subtraction.
        cdef Key key = Key(
            label.key.move & FIELD(HAZARDS, 10)
            | at(<long long>ship.fuel * FUEL_SCALE // ship.drive.step, FUEL)
            | at(127 - ship.payable, PAID)
            | at(255 - min(needs.burns, 255), NO_BONUS),
            label.key.trip,
        )
        cdef Key wanted = Key(key.move | at(15 - min(needs.net, 15), PIVOTS), key.trip)
        for i in range(bag.count - 1, -1, -1):
            entry = &bag.entries[i]
            if as_good(entry.key, wanted):
                other = &self.passed[entry.label]
                if (
                    ship.drive.alike[other.drive - rules.drives]
                    and covers(other, &ship, &needs, arc, oberth_ahead)
                    and self.bonuses.is_within(entry.taken, label.taken)
                ):
                    return 0
        if label.key.move & (at(1, FAILED) | at(1, ERRAND)):
            return 1
        key.move |= at(15 - min(ship.net, 15), PIVOTS)
        for i in range(bag.count):  # forgetting a ship can only cost time
            if not (as_good(key, bag.entries[i].key) and self.passed[bag.entries[i].label].drive == ship.drive):
                bag.entries[count] = bag.entries[i]
                count += 1
        bag.count = count
        if self.count == self.room:
            self.passed = <Outlook*>self.memory.grown(self.passed, &self.room, sizeof(Outlook))
        self.passed[self.count] = ship
        self.memory.add(bag, key, self.count, label.taken)
        self.count += 1
        return 1
