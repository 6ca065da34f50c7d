"""Lower bounds on the way to the goals, as in A*: shortest paths for a ship with the best of every drive."""

from hfplan.search.kernel.moving cimport weight_class
from hfplan.search.kernel.tables cimport *


ctypedef struct BestCase:  # by arc, over all drives
    int32_t* hazards  # UNREACHABLE if no drive can take it
    int32_t* risk
    int32_t* tie_break_cost
    int32_t* burns  # 0 for the emergency sail (iE5), and for a lander burn
    int32_t* bonus


cdef int find_lower_bounds(Memory memory, const Tables* tables, const uint8_t* is_goal, LowerBounds* bounds) except -1:
    cdef const Network* network = &tables.network
    cdef BestCase best
    best.hazards, best.risk = filled(memory, network.arcs, UNREACHABLE), filled(memory, network.arcs, UNREACHABLE)
    best.tie_break_cost, best.bonus = filled(memory, network.arcs, UNREACHABLE), filled(memory, network.arcs, 0)
    best.burns = filled(memory, network.arcs, 1)
    cdef int32_t i
    bounds.can_finish, bounds.last_fuel = <uint8_t*>memory.zeroed(tables.drive_count), 1000
    for i in range(tables.drive_count):
        add_drive(tables, i, is_goal, &best, bounds)
    if tables.may_gain_fuel:
        bounds.last_fuel = 0
    bounds.hazards = distances(memory, network, is_goal, best.hazards)
    bounds.risk = distances(memory, network, is_goal, best.risk)
    if tables.breaks_ties:
        bounds.tie_break_cost = distances(memory, network, is_goal, best.tie_break_cost)
    bounds.moves = fewest_moves(memory, tables, is_goal, &best, bounds.most_burns)
    return 0


cdef int32_t* filled(Memory memory, int32_t count, int32_t value) except NULL:
    cdef int32_t* values = <int32_t*>memory.take(count * sizeof(int32_t))
    cdef int32_t i
    for i in range(count):
        values[i] = value
    return values


cdef void add_drive(const Tables* tables, int32_t number, const uint8_t* is_goal, BestCase* best, LowerBounds* bounds) noexcept:
    """Improve the best case by what this drive can do at its highest net thrust."""
    cdef const Network* network = &tables.network
    cdef const Drive* drive = &tables.drives[number]
    cdef const Terrain* terrain
    cdef const int32_t* flyby
    cdef int32_t net = 0, burnt, node, arc, place, marks, left, faces, half_burns
    cdef int32_t class_bonus = (2 - weight_class(drive, tables.dry_indexes[drive.variant])) * drive.weighed
    for place in range(network.places):
        net = max(net, drive.thrust[place] + class_bonus)
    cdef int32_t burns = net + drive.extra_burns
    cdef int32_t fullest = drive.class_tops[CLASSES - 1] if tables.may_gain_fuel else tables.fullest
    if drive.half_burn:
        burns = min(burns, (fullest - tables.dry_indexes[drive.variant]) * drive.step // (2 * drive.half_burn))
    bounds.most_burns = max(bounds.most_burns, burns + drive.bonus + 2 * drive.pivots)
    cdef int32_t largest_site = drive.unaided_size if drive.unaided_size >= 0 else net - 1
    for burnt in range(1 + drive.burns_sails):
        terrain = &drive.terrain[burnt]
        for node in range(network.nodes):
            left = terrain.marks[network.place[node]]
            for arc in range(network.first_arc[node], network.first_arc[node + 1]):
                place = network.entered[arc]
                marks, flyby = terrain.marks[place], network.flyby + 3 * place
                faces = min(terrain.hardness[place] + net, 6) if marks & BELT_ROLL else 6
                if marks & BARRED or faces <= 0 or drive.unpowered and not network.arc_marks[arc] & ONE_WAY:
                    continue
                if marks & SITE and network.size[place] > largest_site:
                    if not (marks & ASSIST or drive.lander_fuel or network.arc_marks[arc] & ONE_WAY):
                        continue
                best.hazards[arc] = min(best.hazards[arc], marks & ROLL != 0 and not left & ASSIST)
                best.risk[arc] = min(best.risk[arc], tables.roll_risk[faces] if tables.odds_known else 0)
                best.tie_break_cost[arc] = min(best.tie_break_cost[arc], PER_SPACE + PER_ROLL * (marks & BELT_ROLL != 0))
                best.burns[arc] = min(best.burns[arc], marks & BURN)
                best.bonus[arc] = max(
                    best.bonus[arc],
                    max(flyby[0], flyby[1], flyby[2]) + drive.oberth * (marks & OBERTH != 0) + drive.mag_sail * (marks & BELT != 0),
                )
                if is_goal[network.stop_as[network.head[arc]]]:
                    half_burns = 0 if drive.acetylene_pays_burn or not left & LANDER else 1 if left & HALF else 2
                    bounds.can_finish[number] = True
                    bounds.last_fuel = min(bounds.last_fuel, drive.afterburn + half_burns * drive.half_burn // drive.step)


cdef int32_t* distances(Memory memory, const Network* network, const uint8_t* is_goal, const int32_t* cost) except NULL:
    """By node, the least sum of the arcs' costs on a way to a goal (Bellman-Ford)."""
    cdef int32_t* distance = filled(memory, network.nodes, UNREACHABLE)
    cdef int32_t node, arc, least
    cdef bint lowered = True
    while lowered:
        lowered = False
        for node in range(network.nodes):
            least = 0 if is_goal[node] else distance[network.stop_as[node]]
            for arc in range(network.first_arc[node], network.first_arc[node + 1]):
                least = min(least, cost[arc] + distance[network.head[arc]])
            if least < distance[node]:
                distance[node], lowered = least, True
    return distance


cdef int32_t* fewest_moves(
    Memory memory, const Tables* tables, const uint8_t* is_goal, const BestCase* best, int32_t most_burns
) except NULL:
    """By node, the fewest moves to a goal. Each round finds the nodes that are one move further."""
    cdef const Network* network = &tables.network
    cdef int32_t* moves = filled(memory, network.nodes, UNREACHABLE)
    # By arc: the burns that a ship must have in hand to take it, and end its move at a node found so far.
    cdef int32_t* needs = filled(memory, network.arcs, UNREACHABLE)
    cdef int32_t node, arc, count = 0
    cdef bint found = True
    for node in range(network.nodes):
        if is_goal[node]:
            moves[node] = 0
    while found and count < tables.turns:
        lower_needs(tables, best, moves, needs)
        found, count = False, count + 1
        for node in range(network.nodes):
            for arc in range(network.first_arc[node], network.first_arc[node + 1]):
                if moves[node] == UNREACHABLE and needs[arc] <= most_burns:
                    moves[node], found = count, True
    return moves


cdef void lower_needs(const Tables* tables, const BestCase* best, const int32_t* moves, int32_t* needs) noexcept:
    cdef const Network* network = &tables.network
    cdef int32_t arc, i, marks, after, need
    cdef bint lowered = True
    while lowered:
        lowered = False
        for arc in range(network.arcs):
            if best.hazards[arc] == UNREACHABLE or not needs[arc]:
                continue
            marks = tables.marks[network.entered[arc]]
            after = UNREACHABLE if marks & LANDER or moves[network.stop_as[network.head[arc]]] == UNREACHABLE else 0
            for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
                after = min(after, needs[network.onward[i] >> 1] + 2 * (network.onward[i] & 1))
            need = max(after - best.bonus[arc], 0) + best.burns[arc]
            if after < UNREACHABLE and need < needs[arc]:
                needs[arc], lowered = need, True
