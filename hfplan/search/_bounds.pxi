# Bounds worked out before the search, which let it skip what cannot matter.

cdef enum:
    FAR = 1 << 20
    # The verdicts of `beside_betters`.
    WANTED = 0
    FOR_OBERTH = 1
    NEEDLESS = 2
    # The bits of `nearby`. The lowest are for sites by size, and the last of those for all larger too.
    SIZES = 12
    NEAR_BELT = 1 << 12
    NEAR_OBERTH = 1 << 13
    NEAR_DARK = 1 << 14
    NEAR_AEROBRAKE = 1 << 15
    ANYTHING = 0xFFFF
    RANGE = 16  # in burns
    LONGEST_LANE = 32  # arcs


cdef int bound_drives(Memory memory, Rules* rules) except -1:
    cdef const Network* network = &rules.network
    cdef Drive* drives = rules.drives
    cdef Drive* drive
    cdef uint8_t* alike
    cdef int32_t i, j, place, count = rules.drive_count
    for i in range(count):
        drive = &drives[i]
        drive.ample = ample_thrust(network, drive)
        for j in range(1 + drive.burns_sails):
            for place in range(network.places):  # with this net thrust, no die harms it outside red
                drive.belt_proof = max(drive.belt_proof, 6 - drive.terrain[j].hardness[place])
        for j in range(i):
            if drives[j].terrain[0].marks == drive.terrain[0].marks and drives[j].mag_sail == drive.mag_sail:
                drive.to_oberth = drive.to_oberth if drive.to_oberth else drives[j].to_oberth
                drive.to_failure = drives[j].to_failure if drives[j].fails_on == drive.fails_on else drive.to_failure
        if drive.fails_on and not drive.to_failure:
            drive.to_failure = burns_to(memory, network, drive, drive.fails_on, False)
        drive.terrain[0].copied_by = drive.terrain[1].copied_by = -1
        if not rules.jettison:  # then a thirstier way to fly is a way to be rid of fuel
            continue
        drive.terrain[0].copied_by = drive.variant
        if drive.terrain[0].ends_as == drive.variant and not (drive.fails_on & AEROBRAKE or drive.terrain[1].shift):
            drive.terrain[1].copied_by = drive.terrain[1].ends_as  # which has this thruster too
        alike = <uint8_t*>memory.take(count)
        drive.alike = NULL if drive.mag_sail else alike
        drive.betters = <Better*>memory.take(count * sizeof(Better))
        for j in range(count):
            alike[j] = treats_board_as_well(network, &drives[j], drive)
            if j != i and alike[j] and sets_out_as_well(&drives[j], drive):
                drive.betters[drive.better_count] = Better(
                    &drives[j],
                    j < i or not (sets_out_as_well(drive, &drives[j]) and treats_board_as_well(network, drive, &drives[j])),
                )
                drive.better_count += 1
                if drives[j].oberth < drive.oberth and not drive.to_oberth:
                    drive.to_oberth = burns_to(memory, network, drive, OBERTH, True)
    return 0


cdef bint sets_out_as_well(const Drive* a, const Drive* b) noexcept nogil:
    """Whether a has all that b has, given as much fuel and net thrust, the Solar Oberth apart."""
    return (
        <long long>a.numerator * b.step <= <long long>b.numerator * a.step
        and a.pivots >= b.pivots
        and a.bonus >= b.bonus
        and a.extra_burns >= b.extra_burns
        and not a.fails_on & ~b.fails_on
        and a.weighed == b.weighed
        and a.least_thrust == b.least_thrust
        and a.lowest_start <= b.lowest_start
        and a.highest_start >= b.highest_start
    )


cdef bint has_the_powers_of(const Drive* a, const Drive* b) noexcept nogil:
    return (
        a.mag_sail >= b.mag_sail
        and a.any_season >= b.any_season
        and not (a.one_space or b.one_space)
        and a.unaided_size == b.unaided_size
        and a.lander_fuel == b.lander_fuel
        and a.can_pay >= b.can_pay
    )


cdef bint treats_board_as_well(const Network* network, const Drive* a, const Drive* b) noexcept:
    cdef int32_t i
    if a.variant != b.variant or a.burns_sails != b.burns_sails or not has_the_powers_of(a, b):
        return False
    for i in range(1 + a.burns_sails):
        if a.terrain[i].ends_as != b.terrain[i].ends_as or not is_as_kind(network, &a.terrain[i], &b.terrain[i], 0):
            return False
    return True


cdef inline int beside_betters(
    const Drive* drive, int32_t place, int32_t standing, int32_t rank, int32_t net
) noexcept nogil:
    """Whether a ship of `standing` rank could set out with another drive, and as much fuel and thrust."""
    cdef const Drive* other
    cdef int32_t i, its_rank, verdict = WANTED
    if drive.acetylene[place] >= 0:
        return WANTED
    for i in range(drive.better_count):
        other = drive.betters[i].drive
        its_rank = min(standing - other.afterburn, highest_rank(other, place, net))
        if its_rank > rank or its_rank == rank and (
            drive.betters[i].wins_ties or min(net_thrust(other, place, rank), drive.ample) > net
        ):
            if other.oberth >= drive.oberth:
                return NEEDLESS
            verdict = FOR_OBERTH
    return verdict


cdef bint is_as_kind(const Network* network, const Terrain* a, const Terrain* b, int32_t ignored) noexcept nogil:
    cdef int32_t place
    if a.glitch_faces < b.glitch_faces:
        return False
    for place in range(network.places if a.marks != b.marks or a.hardness != b.hardness else 0):
        if a.hardness[place] < b.hardness[place]:
            return False
        if (a.marks[place] ^ b.marks[place]) & ~(b.marks[place] & HARMS | ignored):
            return False
    return True


cdef bint shifts_alike(const Terrain* a, const Terrain* b) noexcept nogil:
    if a.shift and b.shift:
        return not memcmp(a.shift, b.shift, (TOP_RANK + 1) * sizeof(int32_t))
    return a.shift == b.shift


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
    Memory memory, const Network* network, const Drive* drive, int32_t wanted, bint gains
) except NULL:
    """From the end of each arc, a lower bound on the burns that it takes to enter a wanted mark.

    With `gains`, every bonus burn on the way is counted in full.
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
                    place = network.entered[following]
                    marks = drive.terrain[0].marks[place]
                    if not marks & wanted and bound[following] == FAR:
                        continue
                    need = burns_to_enter(marks, network.onward[i])
                    if not marks & wanted:
                        need += max(bound[following] - gains * most_gained(network, drive, place), 0)
                    if need < bound[arc]:
                        bound[arc], lowered[node], latest = need, sweep, sweep
    return bound


cdef inline int32_t burns_to_enter(int32_t marks, int32_t onward) noexcept nogil:
    return ((marks & (BURN | LANDER)) != 0) + 2 * (onward & 1)


cdef inline int32_t best_flyby(const Network* network, int32_t place) noexcept nogil:
    cdef const int32_t* flyby = network.flyby + 3 * place
    return max(flyby[0], flyby[1], flyby[2])


cdef inline int32_t most_gained(const Network* network, const Drive* drive, int32_t place) noexcept:
    cdef int32_t marks = drive.terrain[0].marks[place]
    return (
        best_flyby(network, place)
        + drive.oberth * ((marks & OBERTH) != 0)
        + drive.mag_sail * ((marks & BELT) != 0)
    )


cdef const uint16_t* nearby(Memory memory, const Rules* rules) except NULL nogil:
    """By arc and burns in hand: what the rest of a move could enter, with the help of flybys."""
    cdef const Network* network = &rules.network
    cdef uint16_t* near = <uint16_t*>memory.zeroed(sizeof(uint16_t) * RANGE * network.arcs)
    cdef int32_t* widened = <int32_t*>memory.zeroed(network.arcs * sizeof(int32_t))  # in which sweep
    cdef int32_t arc, i, following, place, marks, cost, gain, burns, sweep = 0, latest = 0
    cdef uint16_t here, more, news
    while latest == sweep:
        sweep += 1
        for arc in range(network.arcs):
            for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
                following = network.onward[i] >> 1
                if widened[following] < sweep - 1:
                    continue
                place = network.entered[following]
                marks = rules.marks[place]
                cost, gain, news = burns_to_enter(marks, network.onward[i]), best_flyby(network, place), 0
                here = (
                    (marks & BELT != 0) * NEAR_BELT
                    | (marks & OBERTH != 0) * NEAR_OBERTH
                    | (marks & DARK != 0) * NEAR_DARK
                    | (marks & AEROBRAKE != 0) * NEAR_AEROBRAKE
                )
                if marks & SITE and not network.arc_marks[following] & ONE_WAY:
                    here |= 1 << min(network.size[place], SIZES - 1)
                for burns in range(cost, RANGE):
                    more = ANYTHING
                    if burns - cost + gain < RANGE:
                        more = here | near[following * RANGE + burns - cost + gain]
                    news |= more & ~near[arc * RANGE + burns]
                    near[arc * RANGE + burns] |= more
                if news:
                    widened[arc] = latest = sweep
    return near


cdef int find_junctions(Memory memory, Rules* rules) except -1:
    """Number the arcs on which labels are compared; the others get -1.

    Labels that came by one arc have been compared already, so an arc that only one leads to needs
    no bag. A long lane of those gets one all the same, since it might be a ring.
    """
    cdef const Network* network = &rules.network
    cdef int32_t* junction = <int32_t*>memory.take(network.arcs * sizeof(int32_t))
    cdef int32_t* ways_in = <int32_t*>memory.zeroed(network.arcs * sizeof(int32_t))
    cdef int32_t* before = <int32_t*>memory.zeroed(network.arcs * sizeof(int32_t))
    cdef int32_t arc, i, back, length
    for arc in range(network.arcs):
        for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
            ways_in[network.onward[i] >> 1] += 1
            before[network.onward[i] >> 1] = arc
    for arc in range(network.arcs):
        back, length = arc, 0
        while ways_in[back] == 1 and length < LONGEST_LANE:
            back, length = before[back], length + 1
        junction[arc] = -1
        if ways_in[arc] > 1 or length == LONGEST_LANE:
            junction[arc] = rules.junctions
            rules.junctions += 1
    rules.junction = junction
    return 0
