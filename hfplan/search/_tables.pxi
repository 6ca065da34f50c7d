# The problem, checked and copied out of Python objects. problem.py says what each figure means.

cdef enum:
    BURN = 1
    LANDER = 2
    HALF = 4
    SITE = 8
    ROLL = 16
    AEROBRAKE = 32
    BELT = 64
    BELT_ROLL = 128
    FLYBY = 256
    OBERTH = 512
    DARK = 1024
    BARRED = 2048
    NO_STOP = 4096
    ASSIST = 8192
    ASSIST_PAST_LANDERS = 16384
    FACTORY_ROLL = 32768
    PERISHES = 65536
    HARMS = ROLL | BELT_ROLL | DARK | BARRED | NO_STOP | FACTORY_ROLL
    ONE_WAY = 8
    RED = 2
    TOP_RANK = 80
    NO_START = -128
    MAX_BONUS = 255
    MAX_RISK = 1 << 30
    NETS = 123  # net thrusts, 0 to MAX_THRUST + 2
    CLASSES = 5
    PHASES = 12  # the years of the sunspot cycle: see Problem.phases
    GOAL = 1  # in Rules.roles
    PERISHABLE = 2

cdef long long PATIENCE = problem_module.PATIENCE
cdef int32_t[7] RISK_OF = problem_module.RISK


ctypedef struct Network:
    int32_t nodes, arcs, places
    const int32_t* place
    const int32_t* stop_as
    const int32_t* first_arc
    const int32_t* head
    const int32_t* entered  # by arc: the place of its head
    const int32_t* arc_marks
    const int32_t* first_onward
    const int32_t* onward
    const int32_t* size
    const int32_t* flyby


ctypedef struct Terrain:
    const int32_t* marks
    const int32_t* hardness
    const int32_t* shift  # or NULL
    int32_t glitch_faces, ends_as
    int32_t copied_by  # the variant whose standing ships could make the rest of the move, or -1


cdef struct Drive


ctypedef struct Better:  # another drive, which flies as well
    const Drive* drive
    bint wins_ties


cdef struct Drive:
    const int32_t* thrust
    const int32_t* acetylene
    const int32_t* class_tops
    # By arc; see _bounds.pxi. Each is there if it is needed.
    const int32_t* to_failure
    const int32_t* to_oberth
    Terrain terrain[2]  # before and after its sails burn
    int32_t variant, afterburn, numerator, step, empty, pivots, oberth, unaided_size, fails_on
    int32_t bonus, extra_burns, least_thrust
    int32_t lowest_start, highest_start  # ranks
    int32_t ample, belt_proof  # net thrusts; see _bounds.pxi
    const uint8_t* alike  # by drive: it treats the board as well as this one. NULL if never compared.
    Better* betters
    int32_t better_count
    bint weighed, can_pay, mag_sail, any_season, burns_sails, lander_fuel, one_space
    bint restricts_start  # by the fuel aboard
    bint pooled


ctypedef struct Rules:
    Network network
    Drive* drives
    const int32_t* floors
    const int32_t* seasons
    const int32_t* phases
    const int32_t* doomed
    const int32_t* most_spent  # or NULL
    int32_t drive_count, variants, turns, max_hazards, reserve, rivals
    bint odds_known, flyby_once, goals_go_on, jettison, shuns_doom, hazards_first, fearless
    bint may_hurry  # it has a Mag Sail, and a bound
    int32_t fullest  # the highest rank of any start
    uint16_t all_phases
    const int32_t* marks  # by place, for any drive
    uint8_t* roles  # by node
    int32_t* perishable  # nodes
    int32_t perishable_count
    # The places whose bonus may be paid only once a move are numbered, the Solar Oberths first.
    int32_t* once_bit  # by place
    int32_t* once_place  # by bit
    int32_t once_places, oberths
    # See _bounds.pxi.
    const int32_t* junction
    int32_t junctions
    const uint16_t* near  # NULL while the search is small
    int32_t* elder  # by variant, or -1: see _elders.pxi
    # See _pooling.pxi.
    uint8_t* aided  # by place: a ship may lift off with a factory's help
    int32_t aided_places
    bint passes_half_landers
    bint halted  # one thread has failed


cdef int32_t within(value, long long least, long long most) except? -1:
    if not least <= value <= most:
        raise ValueError(f"the search was given {value}, where it needs {least} to {most}")
    return value


cdef const int32_t* table(
    Memory memory, values, Py_ssize_t length, int32_t least, int32_t most
) except NULL:
    """A copy, so that nothing can change it once it is checked."""
    cdef const int[::1] given = values if isinstance(values, array) else array("i", values)
    cdef Py_ssize_t i
    within(given.shape[0], length, length)
    cdef int32_t* copy = <int32_t*>memory.take(length * sizeof(int32_t))
    for i in range(length):
        copy[i] = given[i]
        if not least <= copy[i] <= most:
            within(copy[i], least, most)
    return copy


cdef int read_network(Memory memory, given, Network* network) except -1:
    cdef int32_t nodes = within(len(given.place), 1, 1 << 22)
    cdef int32_t arcs = within(len(given.head), 0, 1 << 24)
    cdef int32_t places = within(len(given.size), 1, nodes)
    cdef int32_t turns = within(len(given.onward), 0, 1 << 28)
    network.nodes, network.arcs, network.places = nodes, arcs, places
    network.place = table(memory, given.place, nodes, 0, places - 1)
    network.stop_as = table(memory, given.stop_as, nodes, 0, nodes - 1)
    network.first_arc = table(memory, given.first_arc, nodes + 1, 0, arcs)
    network.head = table(memory, given.head, arcs, 0, nodes - 1)
    network.arc_marks = table(memory, given.arc_marks, arcs, 0, 15)
    network.first_onward = table(memory, given.first_onward, arcs + 1, 0, turns)
    network.onward = table(memory, given.onward, turns, 0, 2 * arcs - 1)
    network.size = table(memory, given.size, places, 0, 1000)
    network.flyby = table(memory, given.flyby, 3 * places, 0, 1000)
    cdef int32_t* entered = <int32_t*>memory.take(arcs * sizeof(int32_t))
    cdef int32_t arc
    for arc in range(arcs):
        entered[arc] = network.place[network.head[arc]]
    network.entered = entered
    return 0


cdef int read_terrain(Memory memory, given, floors, int32_t places, Terrain* terrain, dict read) except -1:
    """Drives that share a terrain share its copy. `read` has the address of each, by identity."""
    if id(given) in read:
        terrain[0] = (<Terrain*><size_t>read[id(given)][0])[0]
        return 0
    read[id(given)] = <size_t>terrain, given
    terrain.marks = table(memory, given.marks, places, 0, 2 * PERISHES - 1)
    terrain.hardness = table(memory, given.hardness, places, 0, 10000)
    terrain.glitch_faces = within(given.glitch_faces, 0, 6)
    terrain.ends_as = within(given.ends_as, 0, len(floors) - 1)
    terrain.shift = NULL
    if given.shift is not None:
        terrain.shift = table(memory, given.shift, TOP_RANK + 1, 0, TOP_RANK)
    return 0


cdef int read_drive(Memory memory, given, floors, int32_t places, Drive* drive, dict terrains) except -1:
    drive.variant = within(given.variant, 0, len(floors) - 1)
    drive.thrust = table(memory, given.thrust, places, NO_START, problem_module.MAX_THRUST)
    drive.acetylene = table(memory, given.acetylene, places, -1, TOP_RANK)
    drive.afterburn = within(given.afterburn, 0, 1000)
    # A burn dearer than the whole strip is never paid, however dear.
    drive.step = 2 * within(given.denominator, 1, problem_module.MAX_DENOMINATOR)
    drive.numerator = within(min(given.numerator, (TOP_RANK + 1) * drive.step), 0, 1 << 24)
    drive.empty = (TOP_RANK - within(floors[drive.variant], 0, TOP_RANK)) * drive.step
    drive.pivots = within(given.pivots, 0, 15)
    drive.oberth = within(given.oberth, 0, 1000)
    drive.unaided_size = within(given.unaided_size, -1, 1000)
    drive.fails_on = within(given.fails_on, 0, 2 * PERISHES - 1)
    drive.bonus = within(given.bonus, 0, MAX_BONUS)
    drive.extra_burns = within(given.extra_burns, 0, 4)
    drive.least_thrust = within(given.least_thrust, 0, 8)
    drive.lowest_start = floors[drive.variant] + within(given.fewest_steps, 0, 1000)
    drive.highest_start = floors[drive.variant] + within(given.most_steps, 0, 1000)
    drive.restricts_start = given.fewest_steps or given.most_steps < TOP_RANK
    drive.lander_fuel = given.lander_fuel
    drive.one_space = given.one_space
    drive.weighed = given.weighed
    drive.can_pay = given.can_pay
    drive.mag_sail = given.mag_sail
    drive.any_season = given.any_season
    drive.burns_sails = given.burnt is not None
    read_terrain(memory, given.terrain, floors, places, &drive.terrain[0], terrains)
    if drive.burns_sails:
        read_terrain(memory, given.burnt, floors, places, &drive.terrain[1], terrains)
    return 0


cdef int read_rules(Memory memory, problem, Rules* rules) except -1:
    cdef int32_t i
    read_network(memory, problem.network, &rules.network)
    rules.variants = within(len(problem.floors), 1, 1000)
    rules.floors = table(memory, problem.floors, rules.variants, 0, TOP_RANK)
    rules.elder = <int32_t*>memset(memory.take(rules.variants * sizeof(int32_t)), -1, rules.variants * sizeof(int32_t))
    rules.turns = within(len(problem.seasons), 0, problem_module.MAX_TURNS)
    rules.seasons = table(memory, problem.seasons, rules.turns, 0, 2)
    rules.phases = table(memory, problem.phases, rules.turns, 0, PHASES - 1)
    rules.doomed = table(memory, problem.doomed, rules.turns, 0, 1)
    if problem.most_spent is not None:
        limits = [limit for by_turn in problem.most_spent for limit in by_turn]
        rules.most_spent = table(memory, limits, (TOP_RANK + 1) * rules.turns, -1, 1 << 20)
    rules.fearless = problem.fearless
    rules.max_hazards = within(problem.max_hazards, 0, problem_module.MAX_HAZARDS)
    rules.reserve = within(problem.reserve, 0, 1000)
    rules.rivals = 0 if problem.rivals is None else within(problem.rivals, 1, 1 << 20)
    rules.odds_known, rules.flyby_once = problem.odds_known, problem.flyby_once
    rules.goals_go_on, rules.jettison = problem.goals_go_on, problem.jettison
    rules.shuns_doom, rules.hazards_first = problem.shuns_doom, problem.hazards_first
    rules.may_hurry = rules.rivals and any([drive.mag_sail for drive in problem.drives])
    for i in range(rules.turns):
        rules.all_phases |= 1 << rules.phases[i]

    rules.drive_count = within(len(problem.drives), 0, 10000)
    rules.drives = <Drive*>memory.zeroed(rules.drive_count * sizeof(Drive))
    cdef const int32_t* class_tops = table(memory, problem.class_tops, CLASSES, 0, TOP_RANK)
    for i in range(1, CLASSES):
        within(class_tops[i], class_tops[i - 1], TOP_RANK)
    terrains = {}
    for i in range(rules.drive_count):
        read_drive(memory, problem.drives[i], problem.floors, rules.network.places, &rules.drives[i], terrains)
        rules.drives[i].class_tops = class_tops
    for terrain, _ in terrains.values() if rules.fearless else ():
        for i in range(rules.network.places):
            (<int32_t*>(<Terrain*><size_t>terrain).marks)[i] &= ~(ROLL | FACTORY_ROLL)
    rules.roles = <uint8_t*>memory.zeroed(rules.network.nodes)
    for node in problem.goals if problem.prunes_by_goals else ():
        rules.roles[within(node, 0, rules.network.nodes - 1)] |= GOAL
    return index_marks(memory, rules)


cdef int index_marks(Memory memory, Rules* rules) except -1:
    cdef int32_t i, place, node, places = rules.network.places
    cdef int32_t* marks = <int32_t*>memory.zeroed(places * sizeof(int32_t))
    for i in range(rules.drive_count):
        for place in range(places):
            marks[place] |= rules.drives[i].terrain[0].marks[place]
        for place in range(places * rules.drives[i].burns_sails):
            marks[place] |= rules.drives[i].terrain[1].marks[place]
    rules.marks = marks
    rules.perishable = <int32_t*>memory.take(rules.network.nodes * sizeof(int32_t))
    for node in range(rules.network.nodes):
        if marks[rules.network.place[node]] & PERISHES:
            rules.roles[node] |= PERISHABLE
            rules.perishable[rules.perishable_count] = node
            rules.perishable_count += 1
    rules.once_bit = <int32_t*>memory.zeroed(places * sizeof(int32_t))
    rules.once_place = <int32_t*>memory.zeroed((places + 1) * sizeof(int32_t))
    for i in range(2):
        rules.oberths = rules.once_places
        for place in range(places):
            if marks[place] & (BELT | FLYBY | OBERTH) and (not marks[place] & OBERTH) == i:
                rules.once_bit[place], rules.once_place[rules.once_places] = rules.once_places, place
                rules.once_places += 1
    return 0
