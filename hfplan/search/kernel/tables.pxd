# The problem as C arrays. problem.py says what each figure means.

from libc.stdint cimport int32_t, uint8_t

from hfplan.search.kernel.memory cimport Memory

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
    REPAIRS = 1 << 17
    AEROBRAKE_PATH = 1 << 18
    ENDS_MOVE = 1 << 19
    ALL_MARKS = 2 * ENDS_MOVE - 1

    ONE_WAY = 8
    RED = 2
    NO_START = -128
    NET_THRUSTS = 123  # 0 to MAX_THRUST + 2
    CLASSES = 5
    SEASONS = 3
    CYCLE = 12  # turns

    PER_SPACE = 1
    PER_ROLL = 1 << 9
    PER_AEROBRAKE_STOP = 1 << 15
    PER_REPEATED_FLYBY = 1 << 18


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
    int32_t glitch_faces, ends_as, repaired_as
    int32_t continued_by  # the variant whose standing ships could make the rest of the move, or -1


cdef struct Drive


ctypedef struct Substitute:  # a drive that can make every move of another
    const Drive* drive
    bint wins_ties


cdef struct Drive:
    const int32_t* thrust
    const int32_t* acetylene
    const int32_t* class_tops
    Terrain terrain[2]  # before and after its sails burn
    int32_t step  # the FUEL in a fuel step: twice the denominator
    int32_t half_burn  # the FUEL that half a burn takes: the numerator
    int32_t empty  # the FUEL that is gone when the tanks are empty
    int32_t variant, afterburn, pivots, oberth, unaided_size, fails_on, bonus, extra_burns, least_thrust
    int32_t lowest_start, highest_start  # strip indexes
    bint weighed, can_pay, mag_sail, any_season, burns_sails, lander_fuel, one_space, unpowered
    bint acetylene_pays_burn

    # Filled in by preprocess.pyx.
    const int32_t* burns_to_failure  # by arc, if it can fail
    const uint8_t* as_able  # by drive: the board treats that one as well. NULL if never compared.
    Substitute* substitutes
    int32_t substitute_count


ctypedef struct Tables:
    Network network
    Drive* drives
    const int32_t* dry_indexes
    const int32_t* seasons
    const int32_t* periods
    const int32_t* perishing_turns
    const int32_t* flare_turns
    const int32_t** flare_risks
    const int32_t* marks  # by place: those that it has for any drive
    const int32_t* roll_risk  # by safe faces
    int32_t drive_count, variants, turns, max_hazards, max_risk, reserve
    int32_t mag_sail_rivals  # 0 unless there is a Mag Sail, and a bound
    long long max_work
    int32_t fullest  # the highest strip index of any start
    bint odds_known, flyby_once, jettison, counts_aqua, goals_go_on, breaks_ties, may_gain_fuel

    # Filled in by preprocess.pyx.
    const int32_t* junction  # by arc: the number of its bag, or -1
    int32_t junctions


cdef int32_t within(value, long long least, long long most) except? -1
cdef int read_problem(Memory memory, problem, Tables* tables) except -1
