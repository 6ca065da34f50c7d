# Bounds worked out for each drive before the search, which let it skip what cannot matter.

cdef enum:
    FAR = 1 << 20


cdef int bound_drives(Memory memory, const Network* network, given, Drive* drives) except -1:
    cdef int32_t i, j, count = len(given)
    for i in range(count):
        drives[i].ample = ample_thrust(network, &drives[i])
        if drives[i].fails_on:
            drives[i].to_failure = burns_to(memory, network, &drives[i], drives[i].fails_on)
    for i in range(count):
        if not given[i].jettison:
            continue  # an afterburn is then a way to be rid of fuel
        for j in range(count):
            if drives[j].oberth < drives[i].oberth and is_ample(network, &drives[j], &drives[i]):
                if given[j] == replace(
                    given[i], afterburn=given[j].afterburn, thrust=given[j].thrust, oberth=given[j].oberth
                ):
                    drives[i].to_oberth = burns_to(memory, network, &drives[i], OBERTH)
                    break
    return 0


cdef int32_t ample_thrust(const Network* network, const Drive* drive) noexcept:
    """A net thrust beyond which more gains nothing, so that one search serves for all such."""
    cdef int32_t place, ample = 8  # no belt can do harm
    if not drive.numerator:
        return NETS - 1
    for place in range(network.places):
        ample = max(ample, network.size[place] + 1)
    return min(max(ample, drive.empty // drive.numerator), NETS - 1)  # every burn at half price


cdef bint is_ample(const Network* network, const Drive* plain, const Drive* dearer) noexcept:
    """Whether the plain drive has ample thrust even as a tug, wherever the dearer one can start.

    Then the dearer one's afterburn is of use only at the Solar Oberth.
    """
    cdef int32_t place
    if plain.afterburn > dearer.afterburn:
        return False
    for place in range(network.places):
        if dearer.thrust[place] != NO_START and plain.thrust[place] - 2 < plain.ample:
            return False
    return True


cdef const int32_t* burns_to(
    Memory memory, const Network* network, const Drive* drive, int32_t wanted
) except NULL:
    """From the end of each arc, a lower bound on the burns that it takes to enter a wanted mark.

    Every bonus on the way is counted in full, and bonus pivots as if they never ran out.
    """
    cdef int32_t* bound = <int32_t*>memory.take(network.arcs * sizeof(int32_t))
    cdef int32_t arc, i, following, place, marks, need
    cdef bint changed = True
    for arc in range(network.arcs):
        bound[arc] = FAR
    while changed:
        changed = False
        for arc in range(network.arcs):
            for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
                following = network.onward[i] >> 1
                place = network.place[network.head[following]]
                marks = drive.terrain[0].marks[place]
                if not marks & wanted and bound[following] == FAR:
                    continue
                need = -1  # a bonus on the way may even leave a burn to spare
                if not marks & wanted:
                    need = max(need, bound[following] - most_gained(network, drive, place))
                need += (marks & (BURN | LANDER)) != 0
                need += 2 * (network.onward[i] & 1) * (drive.pivots == 0)
                if need < bound[arc]:
                    bound[arc], changed = need, True
    return bound


cdef inline int32_t most_gained(const Network* network, const Drive* drive, int32_t place) noexcept:
    cdef const int32_t* flyby = network.flyby + 3 * place
    cdef int32_t marks = drive.terrain[0].marks[place]
    return (
        max(flyby[0], flyby[1], flyby[2])
        + drive.oberth * ((marks & OBERTH) != 0)
        + drive.mag_sail * ((marks & BELT) != 0)
    )
