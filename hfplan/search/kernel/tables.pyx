"""Checks a Problem and copies it out of Python objects, so that the search need check nothing."""

from hfplan.search import problem as limits

from cpython.array cimport array

from hfplan.search.kernel.labels cimport MAX_BONUS, MAX_RISK, TOP_INDEX


cdef int32_t within(value, long long least, long long most) except? -1:
    """Return the value if it is in this range, and raise ValueError if not."""
    if not least <= value <= most:
        raise ValueError(f"the search was given {value}, where it needs {least} to {most}")
    return value


cdef const int32_t* copied(
    Memory memory, values, Py_ssize_t length, int32_t least, int32_t most
) except NULL:
    """Copy so many values, each in this range. Nothing can change the copy once it is checked."""
    cdef array given = values if isinstance(values, array) and values.typecode == "i" else array("i", values)
    cdef Py_ssize_t i
    within(len(given), length, length)
    cdef int32_t* copy = <int32_t*>memory.take(length * sizeof(int32_t))
    for i in range(length):
        copy[i] = given.data.as_ints[i]
        if not least <= copy[i] <= most:
            within(copy[i], least, most)
    return copy


cdef int read_problem(Memory memory, problem, Tables* tables) except -1:
    cdef int32_t variant
    read_network(memory, problem.network, &tables.network)
    tables.variants = within(len(problem.dry_indexes), 1, 1000)
    tables.dry_indexes = copied(memory, problem.dry_indexes, tables.variants, 0, TOP_INDEX)
    tables.turns = within(len(problem.seasons), 0, limits.MAX_TURNS)
    tables.seasons = copied(memory, problem.seasons, tables.turns, 0, SEASONS - 1)
    tables.perishing_turns = copied(memory, problem.perishing_turns, tables.turns, 0, 1)
    tables.flare_turns = copied(memory, problem.flare_turns, tables.turns, 0, 1)
    tables.periods = copied(memory, problem.periods, tables.turns + 1, 0, tables.turns)
    within(len(problem.flare_risks), tables.variants, tables.variants)
    tables.flare_risks = <const int32_t**>memory.take(tables.variants * sizeof(int32_t*))
    for variant in range(tables.variants):
        tables.flare_risks[variant] = copied(memory, problem.flare_risks[variant], tables.network.places, 0, 1 << 20)
    tables.max_risk = within(problem.max_risk, 0, MAX_RISK)
    tables.roll_risk = copied(memory, problem.roll_risks, 7, 0, 1 << 24)
    tables.max_hazards = within(problem.max_hazards, 0, limits.MAX_HAZARDS)
    tables.max_work = 1 << 62 if problem.max_work is None else problem.max_work
    tables.reserve = within(problem.reserve, 0, 1000)
    if problem.mag_sail_rivals is not None and any([drive.mag_sail for drive in problem.drives]):
        tables.mag_sail_rivals = within(problem.mag_sail_rivals, 1, 1 << 20)
    tables.odds_known, tables.flyby_once = problem.odds_known, problem.flyby_once
    tables.jettison, tables.counts_aqua = problem.jettison, problem.counts_aqua
    tables.goals_go_on, tables.breaks_ties = problem.goals_go_on, bool(problem.ties_with)
    tables.may_gain_fuel = problem.may_gain_fuel
    return read_drives(memory, problem, tables)


cdef int read_network(Memory memory, given, Network* network) except -1:
    cdef int32_t nodes = within(len(given.place), 1, 1 << 22)
    cdef int32_t arcs = within(len(given.head), 0, 1 << 24)
    cdef int32_t places = within(len(given.size), 1, nodes)
    cdef int32_t onward = within(len(given.onward), 0, 1 << 28)
    network.nodes, network.arcs, network.places = nodes, arcs, places
    network.place = copied(memory, given.place, nodes, 0, places - 1)
    network.stop_as = copied(memory, given.stop_as, nodes, 0, nodes - 1)
    network.first_arc = copied(memory, given.first_arc, nodes + 1, 0, arcs)
    network.head = copied(memory, given.head, arcs, 0, nodes - 1)
    network.arc_marks = copied(memory, given.arc_marks, arcs, 0, 15)
    network.first_onward = copied(memory, given.first_onward, arcs + 1, 0, onward)
    network.onward = copied(memory, given.onward, onward, 0, 2 * arcs - 1)
    network.size = copied(memory, given.size, places, 0, 1000)
    network.flyby = copied(memory, given.flyby, 3 * places, 0, 1000)
    cdef int32_t* entered = <int32_t*>memory.take(arcs * sizeof(int32_t))
    cdef int32_t arc
    for arc in range(arcs):
        entered[arc] = network.place[network.head[arc]]
    network.entered = entered
    return 0


cdef int read_drives(Memory memory, problem, Tables* tables) except -1:
    cdef const int32_t* class_tops = copied(memory, problem.class_tops, CLASSES, 0, TOP_INDEX)
    cdef int32_t* marks = <int32_t*>memory.zeroed(tables.network.places * sizeof(int32_t))
    cdef Drive* drive
    cdef int32_t i, burnt, place
    for i in range(1, CLASSES):
        within(class_tops[i], class_tops[i - 1], TOP_INDEX)
    tables.drive_count = within(len(problem.drives), 0, 10000)
    tables.drives = <Drive*>memory.zeroed(tables.drive_count * sizeof(Drive))
    tables.marks = marks
    copies = {}  # drives that share a terrain share its copy, so that they are quick to compare
    for i in range(tables.drive_count):
        given, drive = problem.drives[i], &tables.drives[i]
        read_drive(memory, given, tables, drive)
        drive.class_tops = class_tops
        for burnt in range(1 + drive.burns_sails):
            terrain = given.burnt if burnt else given.terrain
            if id(terrain) in copies:
                drive.terrain[burnt] = (<Terrain*><size_t>copies[id(terrain)][0])[0]
                continue
            read_terrain(memory, terrain, tables, &drive.terrain[burnt])
            copies[id(terrain)] = <size_t>&drive.terrain[burnt], terrain
            for place in range(tables.network.places):
                marks[place] |= drive.terrain[burnt].marks[place]
    return 0


cdef int read_drive(Memory memory, given, const Tables* tables, Drive* drive) except -1:
    drive.variant = within(given.variant, 0, tables.variants - 1)
    cdef int32_t dry = tables.dry_indexes[drive.variant]
    drive.thrust = copied(memory, given.thrust, tables.network.places, NO_START, limits.MAX_THRUST)
    drive.acetylene = copied(memory, given.acetylene, tables.network.places, -1, TOP_INDEX)
    drive.afterburn = within(given.afterburn, 0, 1000)
    drive.step = 2 * within(given.denominator, 1, limits.MAX_DENOMINATOR)
    # A burn dearer than the whole strip is never paid, however dear.
    drive.half_burn = within(min(given.numerator, (TOP_INDEX + 1) * drive.step), 0, 1 << 24)
    drive.empty = (TOP_INDEX - dry) * drive.step
    drive.pivots = within(given.pivots, 0, 15)
    drive.oberth = within(given.oberth, 0, 1000)
    drive.unaided_size = within(given.unaided_size, -1, 1000)
    drive.fails_on = within(given.fails_on, 0, ALL_MARKS)
    drive.bonus = within(given.bonus, 0, MAX_BONUS)
    drive.extra_burns = within(given.extra_burns, 0, 4)
    drive.least_thrust = within(given.least_thrust, 0, 8)
    drive.lowest_start = dry + within(given.fewest_steps, 0, 1000)
    drive.highest_start = dry + within(given.most_steps, 0, 1000)
    drive.weighed, drive.can_pay, drive.mag_sail = given.weighed, given.can_pay, given.mag_sail
    drive.lander_fuel, drive.one_space = given.lander_fuel, given.one_space
    drive.unpowered, drive.acetylene_pays_burn = given.unpowered, given.acetylene_pays_burn
    drive.any_season, drive.burns_sails = given.any_season, given.burnt is not None
    return 0


cdef int read_terrain(Memory memory, given, const Tables* tables, Terrain* terrain) except -1:
    terrain.marks = copied(memory, given.marks, tables.network.places, 0, ALL_MARKS)
    terrain.hardness = copied(memory, given.hardness, tables.network.places, 0, 10000)
    terrain.glitch_faces = within(given.glitch_faces, 0, 6)
    terrain.ends_as = within(given.ends_as, 0, tables.variants - 1)
    terrain.repaired_as = within(given.repaired_as, 0, tables.variants - 1)
    if given.shift is not None:
        terrain.shift = copied(memory, given.shift, TOP_INDEX + 1, 0, TOP_INDEX)
    return 0
