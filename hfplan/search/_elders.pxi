# Whether a ship that still has its sails can do all that one which has burnt them can.
#
# It cannot where they would be the first card lost: unpushed, at a belt in the Neptune zone.

cdef void find_elders(Rules* rules) noexcept nogil:
    """Suppose that every such pair holds, and then drop those that do not."""
    cdef const Drive* drive
    cdef int32_t i, burnt
    cdef bint again = True
    for i in range(rules.drive_count):
        drive = &rules.drives[i]
        burnt = drive.terrain[drive.burns_sails].ends_as
        if burnt != drive.terrain[0].ends_as and rules.floors[burnt] == rules.floors[drive.terrain[0].ends_as]:
            rules.elder[burnt] = drive.terrain[0].ends_as
    while again:
        again = False
        for i in range(rules.drive_count):
            drive = &rules.drives[i]
            if rules.elder[drive.variant] >= 0 and not has_match(rules, drive):
                rules.elder[drive.variant], again = -1, True


cdef bint has_match(const Rules* rules, const Drive* drive) noexcept nogil:
    cdef const Drive* other
    cdef int32_t i
    for i in range(rules.drive_count):
        other = &rules.drives[i]
        if other.variant == rules.elder[drive.variant] and is_match(rules, other, drive):
            return True
    return False


cdef bint is_match(const Rules* rules, const Drive* a, const Drive* b) noexcept nogil:
    cdef const Terrain* terrain
    cdef int32_t place, burnt
    if b.burns_sails or a.afterburn > b.afterburn or a.oberth < b.oberth:
        return False
    if not (sets_out_as_well(a, b) and has_the_powers_of(a, b)):
        return False
    for place in range(rules.network.places):
        if a.thrust[place] < b.thrust[place] or a.acetylene[place] < b.acetylene[place]:
            return False
    for burnt in range(1 + a.burns_sails):
        terrain = &a.terrain[burnt]
        if not (
            terrain.ends_as in (b.terrain[0].ends_as, rules.elder[b.terrain[0].ends_as])
            and shifts_alike(terrain, &b.terrain[0])
            and is_as_kind(&rules.network, terrain, &b.terrain[0], DARK & ~a.fails_on)
        ):
            return False
    return True
