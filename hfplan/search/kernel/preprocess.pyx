"""Facts about the drives and the board that let the search skip what cannot matter."""

from libc.stdint cimport int32_t, uint8_t

from hfplan.search.kernel.tables cimport *

cdef enum:
    HARMS = ROLL | BELT_ROLL | DARK | BARRED | NO_STOP | FACTORY_ROLL  # marks that never help
    FAR = 1 << 20
    LONGEST_CHAIN = 32  # of arcs with no bag


cdef int preprocess(Memory memory, Tables* tables) except -1:
    """Fill in the last fields of the tables, and of each drive and terrain."""
    cdef Drive* drive
    cdef int32_t i
    for i in range(tables.drive_count):
        drive = &tables.drives[i]
        if drive.fails_on:
            drive.burns_to_failure = failure_bounds(memory, tables, i)
        drive.terrain[0].continued_by = drive.terrain[1].continued_by = -1
        if not tables.jettison:  # then a thirstier way to fly is a way to be rid of fuel
            continue
        drive.terrain[0].continued_by = drive.variant
        if drive.terrain[0].ends_as == drive.variant and not (drive.fails_on & AEROBRAKE or drive.terrain[1].shift):
            drive.terrain[1].continued_by = drive.terrain[1].ends_as  # which has this thruster too
        find_substitutes(memory, tables, i)
    return find_junctions(memory, tables)


cdef int find_substitutes(Memory memory, const Tables* tables, int32_t number) except -1:
    cdef Drive* drive = &tables.drives[number]
    cdef const Drive* other
    cdef uint8_t* as_able = <uint8_t*>memory.take(tables.drive_count)
    cdef int32_t i
    cdef bint mutual
    drive.as_able = NULL if drive.mag_sail else as_able
    drive.substitutes = <Substitute*>memory.take(tables.drive_count * sizeof(Substitute))
    for i in range(tables.drive_count):
        other = &tables.drives[i]
        as_able[i] = is_as_able(&tables.network, other, drive)
        if i != number and as_able[i] and is_as_efficient(other, drive):
            mutual = is_as_efficient(drive, other) and is_as_able(&tables.network, drive, other)
            drive.substitutes[drive.substitute_count] = Substitute(other, i < number or not mutual)
            drive.substitute_count += 1
    return 0


cdef bint is_as_efficient(const Drive* a, const Drive* b) noexcept:
    """Whether a makes as many burns as b does, for no more fuel, at the same net thrust."""
    return (
        <long long>a.half_burn * b.step <= <long long>b.half_burn * a.step
        and a.pivots >= b.pivots
        and a.bonus >= b.bonus
        and a.oberth >= b.oberth
        and a.extra_burns >= b.extra_burns
        and not a.fails_on & ~b.fails_on
        and a.weighed == b.weighed
        and a.least_thrust == b.least_thrust
        and a.lowest_start <= b.lowest_start
        and a.highest_start >= b.highest_start
    )


cdef bint is_as_able(const Network* network, const Drive* a, const Drive* b) noexcept:
    """Whether a can enter every space that b can, at no more risk, and is left with the same cards."""
    return (
        a.variant == b.variant
        and a.burns_sails == b.burns_sails
        and a.mag_sail >= b.mag_sail
        and a.any_season >= b.any_season
        and not (a.one_space or b.one_space)
        and a.unpowered == b.unpowered
        and a.unaided_size == b.unaided_size
        and a.lander_fuel == b.lander_fuel
        and a.can_pay >= b.can_pay
        and is_as_safe(network, &a.terrain[0], &b.terrain[0])
        and (not a.burns_sails or is_as_safe(network, &a.terrain[1], &b.terrain[1]))
    )


cdef bint is_as_safe(const Network* network, const Terrain* a, const Terrain* b) noexcept:
    cdef int32_t place
    if a.ends_as != b.ends_as or a.glitch_faces < b.glitch_faces:
        return False
    if a.marks == b.marks:  # they are copies of one terrain
        return True
    for place in range(network.places):
        if a.hardness[place] < b.hardness[place] or (a.marks[place] ^ b.marks[place]) & ~(b.marks[place] & HARMS):
            return False
    return True


cdef const int32_t* failure_bounds(Memory memory, const Tables* tables, int32_t number) except NULL:
    """By arc, the fewest burns from its end to a space where this drive fails (Bellman-Ford)."""
    cdef const Network* network = &tables.network
    cdef const Drive* drive = &tables.drives[number]
    cdef int32_t arc, i, following, marks, burns
    for i in range(number):
        if tables.drives[i].terrain[0].marks == drive.terrain[0].marks and tables.drives[i].fails_on == drive.fails_on:
            return tables.drives[i].burns_to_failure
    cdef int32_t* bound = <int32_t*>memory.take(network.arcs * sizeof(int32_t))
    cdef bint lowered = True
    for arc in range(network.arcs):
        bound[arc] = FAR
    while lowered:
        lowered = False
        for arc in range(network.arcs):
            for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
                following = network.onward[i] >> 1
                marks = drive.terrain[0].marks[network.entered[following]]
                burns = ((marks & (BURN | LANDER)) != 0) + 2 * (network.onward[i] & 1)
                if not marks & drive.fails_on:
                    burns += bound[following]
                if burns < bound[arc]:
                    bound[arc], lowered = burns, True
    return bound


cdef int find_junctions(Memory memory, Tables* tables) except -1:
    """Number the arcs on which moving labels are compared.

    Labels that came by one arc have been compared already, so an arc that only one leads to needs
    no bag. A long chain of those gets one all the same, since it might be a ring.
    """
    cdef const Network* network = &tables.network
    cdef int32_t* junction = <int32_t*>memory.take(network.arcs * sizeof(int32_t))
    cdef int32_t* in_degree = <int32_t*>memory.zeroed(network.arcs * sizeof(int32_t))
    cdef int32_t* predecessor = <int32_t*>memory.zeroed(network.arcs * sizeof(int32_t))
    cdef int32_t arc, i, back, length
    for arc in range(network.arcs):
        for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
            in_degree[network.onward[i] >> 1] += 1
            predecessor[network.onward[i] >> 1] = arc
    for arc in range(network.arcs):
        back, length = arc, 0
        while in_degree[back] == 1 and length < LONGEST_CHAIN:
            back, length = predecessor[back], length + 1
        junction[arc] = -1
        if in_degree[arc] > 1 or length == LONGEST_CHAIN:
            junction[arc] = tables.junctions
            tables.junctions += 1
    tables.junction = junction
    return 0
