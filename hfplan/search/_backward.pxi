# The network's arcs, arranged for searching against the direction of travel.

ctypedef struct Backward:
    int32_t* order  # as far as can be, each arc comes after those that follow it
    int32_t* first_before
    int32_t* before  # as Network.onward, the other way


cdef int turn_about(Memory memory, const Network* network, Backward* back) except -1:
    cdef int32_t arc, i, following
    back.first_before = <int32_t*>memory.zeroed((network.arcs + 1) * sizeof(int32_t))
    back.before = <int32_t*>memory.take(network.first_onward[network.arcs] * sizeof(int32_t))
    for arc in range(network.arcs):
        for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
            back.first_before[network.onward[i] >> 1] += 1
    for arc in range(network.arcs):
        back.first_before[arc + 1] += back.first_before[arc]
    for arc in range(network.arcs):
        for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
            following = network.onward[i] >> 1
            back.first_before[following] -= 1
            back.before[back.first_before[following]] = 2 * arc + (network.onward[i] & 1)
    back.order = depth_first(memory, network)
    return 0


cdef int32_t* depth_first(Memory memory, const Network* network) except NULL:
    """The arcs, each as the walk leaves it."""
    cdef int32_t* order = <int32_t*>memory.take(network.arcs * sizeof(int32_t))
    cdef int32_t* way = <int32_t*>memory.take(network.arcs * sizeof(int32_t))
    cdef int32_t* visits = <int32_t*>memory.zeroed(network.arcs * sizeof(int32_t))
    cdef int32_t root, arc, i, depth, count = 0
    for root in range(network.arcs):
        way[0], depth = root, not visits[root]
        while depth:
            arc = way[depth - 1]
            i = network.first_onward[arc] + visits[arc]
            visits[arc] += 1
            if i >= network.first_onward[arc + 1]:
                order[count], count, depth = arc, count + 1, depth - 1
            elif not visits[network.onward[i] >> 1]:
                way[depth], depth = network.onward[i] >> 1, depth + 1
    return order
