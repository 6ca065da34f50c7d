# Bounds worked out for each drive before the search, which let it skip what cannot matter.

cdef enum:
    FAR = 1 << 20


cdef int bound_drives(
    Memory memory, const Network* network, Drive* drives, int32_t count, bint jettison
) except -1:
    cdef int32_t i, j
    cdef Drive* drive
    for i in range(count):
        drive = &drives[i]
        drive.ample = ample_thrust(network, drive)
        if drive.fails_on:
            drive.to_failure = burns_to(memory, network, drive, drive.fails_on)
        drive.betters = <Better*>memory.take(count * sizeof(Better))
        for j in range(count * jettison):  # without it, a thirstier drive is a way to be rid of fuel
            if j != i and flies_as_well(network, &drives[j], drive):
                drive.betters[drive.better_count] = Better(
                    &drives[j], j < i or not flies_as_well(network, drive, &drives[j])
                )
                drive.better_count += 1
                if drives[j].oberth < drive.oberth and not drive.to_oberth:
                    drive.to_oberth = burns_to(memory, network, drive, OBERTH)
    return 0


cdef bint flies_as_well(const Network* network, const Drive* a, const Drive* b) noexcept:
    """Whether a does all that b does, given as much fuel and net thrust, the Solar Oberth apart."""
    return (
        a.variant == b.variant
        and <long long>a.numerator * b.step <= <long long>b.numerator * a.step
        and a.pivots >= b.pivots
        and a.bonus >= b.bonus
        and a.extra_burns >= b.extra_burns
        and a.can_pay >= b.can_pay
        and a.mag_sail >= b.mag_sail
        and a.any_season >= b.any_season
        and not a.fails_on & ~b.fails_on
        and not (a.one_space or b.one_space)
        and a.weighed == b.weighed
        and a.unaided_size == b.unaided_size
        and a.least_thrust == b.least_thrust
        and a.lander_fuel == b.lander_fuel
        and a.lowest_start <= b.lowest_start
        and a.highest_start >= b.highest_start
        and a.burns_sails == b.burns_sails
        and is_as_kind(network, &a.terrain[0], &b.terrain[0])
        and (not a.burns_sails or is_as_kind(network, &a.terrain[1], &b.terrain[1]))
    )


cdef bint is_as_kind(const Network* network, const Terrain* a, const Terrain* b) noexcept:
    cdef int32_t place, harms = ROLL | BELT_ROLL | DARK | BARRED | NO_STOP | FACTORY_ROLL
    if a.ends_as != b.ends_as or a.glitch_faces < b.glitch_faces:
        return False
    for place in range(network.places):
        if a.hardness[place] < b.hardness[place]:
            return False
        if (a.marks[place] ^ b.marks[place]) & ~(b.marks[place] & harms):
            return False
    return True


cdef int32_t ample_thrust(const Network* network, const Drive* drive) noexcept:
    """A net thrust beyond which more gains nothing, so that one search serves for all such."""
    cdef int32_t place, ample = 8  # no belt can do harm
    if not drive.numerator:
        return NETS - 1
    for place in range(network.places):
        ample = max(ample, network.size[place] + 1)
    cdef int32_t full = drive.empty - (TOP_RANK - drive.class_tops[CLASSES - 1]) * drive.step
    return min(max(ample, full // drive.numerator), NETS - 1)  # every burn at half price


cdef const int32_t* burns_to(
    Memory memory, const Network* network, const Drive* drive, int32_t wanted
) except NULL:
    """From the end of each arc, a lower bound on the burns that it takes to enter a wanted mark.

    Every bonus burn on the way is counted in full. A bonus pivot in hand is worth two burns.
    """
    cdef int32_t* bound = <int32_t*>memory.take(network.arcs * sizeof(int32_t))
    # By node: the last sweep that lowered the bound of an arc out of it.
    cdef int32_t* lowered = <int32_t*>memory.zeroed(network.nodes * sizeof(int32_t))
    cdef int32_t node, arc, i, following, place, marks, need, sweep = 0, latest = 0
    for arc in range(network.arcs):
        bound[arc] = FAR
    while latest == sweep:
        sweep += 1
        for node in range(network.nodes):
            for arc in range(network.first_arc[node], network.first_arc[node + 1]):
                if lowered[network.head[arc]] < sweep - 1:
                    continue
                for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
                    following = network.onward[i] >> 1
                    place = network.place[network.head[following]]
                    marks = drive.terrain[0].marks[place]
                    if not marks & wanted and bound[following] == FAR:
                        continue
                    need = -1  # a bonus on the way may even leave a burn to spare
                    if not marks & wanted:
                        need = max(need, bound[following] - most_gained(network, drive, place))
                    need += ((marks & (BURN | LANDER)) != 0) + 2 * (network.onward[i] & 1)
                    if need < bound[arc]:
                        bound[arc], lowered[node], latest = need, sweep, sweep
    return bound


cdef inline int32_t most_gained(const Network* network, const Drive* drive, int32_t place) noexcept:
    cdef const int32_t* flyby = network.flyby + 3 * place
    cdef int32_t marks = drive.terrain[0].marks[place]
    return (
        max(flyby[0], flyby[1], flyby[2])
        + drive.oberth * ((marks & OBERTH) != 0)
        + drive.mag_sail * ((marks & BELT) != 0)
    )
