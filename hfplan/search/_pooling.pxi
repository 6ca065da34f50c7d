# Which drives may share their searches, and with which others.

cdef bint may_pool(const Rules* rules) noexcept:
    """A pooled ship jettisons the fuel that it does not need, and its bounds allow for one Solar Oberth."""
    cdef int32_t i
    for i in range(rules.drive_count if rules.jettison and rules.oberths <= 1 else 0):
        if is_poolable(&rules.drives[i]):
            return True
    return False


cdef bint is_poolable(const Drive* drive) noexcept nogil:
    """Its bonuses are few, and the fuel that it ends with depends on nothing but the burns it pays for."""
    if drive.mag_sail or drive.lander_fuel or drive.one_space or drive.restricts_start:
        return False
    return shifts_alike(&drive.terrain[0], &drive.terrain[drive.burns_sails])


cdef long long work_to_pool(Fronts fronts) noexcept nogil:
    """The ready ships times their drives."""
    cdef long long work = 0
    cdef int32_t i
    for i in range(fronts.rules.drive_count):
        if is_poolable(&fronts.rules.drives[i]):
            work += fronts.ready[fronts.rules.drives[i].variant].count // 2
    return work


cdef list open_pools(Memory memory, Fronts fronts, Rules* rules):
    """One for each variant that a move can end in. That with its sails burnt goes with it.

    A lighter variant has several ledgers, and most of the work, so two pools share it.
    """
    cdef const Drive* drive
    cdef Pool pool
    cdef int32_t i, burns_sails
    find_aided_places(memory, rules)
    rules.passes_half_landers = passes_half_landers(rules)
    drives, burnt_from = {}, {}
    for burns_sails in (True, False):
        for i in range(rules.drive_count):
            drive = &rules.drives[i]
            if is_poolable(drive) and drive.burns_sails == burns_sails:
                ends = drive.terrain[0].ends_as, drive.terrain[1].ends_as if burns_sails else -1
                if burns_sails:
                    burnt_from[ends[1]] = ends
                drives.setdefault(ends if burns_sails else burnt_from.get(ends[0], ends), []).append(i)
    pools = []
    for (intact, burnt), numbers in drives.items():
        for leaves in [-1] if rules.floors[intact] == rules.floors[0] else [0, 1]:
            pool = Pool.__new__(Pool)
            pool.open(memory, fronts, rules, numbers, intact, burnt)
            pool.leaves = leaves
            pools.append(pool)
    return pools


cdef int find_aided_places(Memory memory, Rules* rules) except -1:
    """Few ships stand on those, so they are left to the movers."""
    cdef int32_t i, place
    rules.aided = <uint8_t*>memory.zeroed(rules.network.places)
    for place in range(rules.network.places):
        if rules.marks[place] & SITE:
            rules.aided[place] = rules.marks[place] & ASSIST != 0
            for i in range(rules.drive_count):
                rules.aided[place] |= rules.drives[i].acetylene[place] >= 0
            rules.aided_places += rules.aided[place]
    return 0


cdef bint passes_half_landers(const Rules* rules) noexcept:
    """Whether a move can cross a half lander burn, other than as its first burn or its last."""
    cdef const Network* network = &rules.network
    cdef int32_t arc, i, following, k
    for arc in range(network.arcs):
        for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
            following = network.onward[i] >> 1
            if rules.marks[network.entered[following]] & HALF:
                for k in range(network.first_onward[following], network.first_onward[following + 1]):
                    if not is_dead_end(rules, network.onward[k]):
                        return True
    return False


cdef inline bint is_dead_end(const Rules* rules, int32_t onward) noexcept:
    cdef const Network* network = &rules.network
    return (
        not burns_to_enter(rules.marks[network.entered[onward >> 1]], onward)
        and network.first_onward[onward >> 1] == network.first_onward[(onward >> 1) + 1]
    )
