# How far each arc is from the Solar Oberth, whose bonus a move gets only once (H8e).

cdef enum:
    NO_WAY = 1000
    MOST_GAINED = 128  # on the way there. It ends the count on a map whose flybys gain for ever.


ctypedef struct Way:  # lower bounds, which may come from different paths
    int16_t need  # burns in hand
    int16_t cost  # burns, less the flybys on the way
    int16_t belts


ctypedef struct Ways:  # from before an arc is entered
    Way safe  # with no hazard roll before the Oberth's own
    Way any


cdef inline Way shorter(Way a, Way b, int32_t pivot) noexcept nogil:
    if b.need == NO_WAY:
        return a
    return Way(min(a.need, b.need + pivot), min(a.cost, b.cost + pivot), min(a.belts, b.belts))


cdef inline Way after_entering(Way way, int32_t marks, int32_t gain) noexcept nogil:
    cdef int32_t cost = burns_to_enter(marks, 0)
    if marks & OBERTH:
        return Way(cost, cost, 0)
    if way.need == NO_WAY:
        return way
    return Way(
        min(cost + max(way.need - gain, 0), NO_WAY - 1),
        min(max(cost + way.cost - gain, -MOST_GAINED), NO_WAY - 1),
        min(way.belts + (marks & BELT_ROLL != 0), NO_WAY - 1),
    )


cdef const Ways* ways_to_oberth(
    Memory memory, const Network* network, const int32_t* order, const int32_t* marks, int32_t season
) except NULL nogil:
    """By arc."""
    cdef Ways* ways = <Ways*>memory.take(network.arcs * sizeof(Ways))
    cdef Way none = Way(NO_WAY, NO_WAY, NO_WAY)
    cdef Ways best
    cdef int32_t k, arc, i, code, place
    cdef bint again = True
    for arc in range(network.arcs):
        ways[arc] = Ways(none, none)
    while again:
        again = False
        for k in range(network.arcs):
            arc, best = order[k], Ways(none, none)
            place = network.entered[arc]
            for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
                code = network.onward[i]
                best.any = shorter(best.any, ways[code >> 1].any, 2 * (code & 1))
                if not marks[place] & ROLL:
                    best.safe = shorter(best.safe, ways[code >> 1].safe, 2 * (code & 1))
            best.any = after_entering(best.any, marks[place], network.flyby[3 * place + season])
            best.safe = after_entering(best.safe, marks[place], network.flyby[3 * place + season])
            if memcmp(&best, &ways[arc], sizeof(Ways)):
                ways[arc], again = best, True
    return ways
