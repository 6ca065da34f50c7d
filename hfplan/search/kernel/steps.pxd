# The rules of movement: what entering one more space does to a ship.

from libc.stdint cimport int32_t, uint64_t

from hfplan.search.kernel.bonus_sets cimport BonusSets
from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.moving cimport *
from hfplan.search.kernel.tables cimport *

cdef extern from *:
    """
    #ifdef __GNUC__  /* left to itself, the compiler does not inline `enter`, which costs a tenth */
    #undef CYTHON_INLINE
    #define CYTHON_INLINE __inline__ __attribute__((always_inline))
    #endif
    """


ctypedef struct Step:
    int32_t arc
    int32_t left  # the place that the ship leaves
    bint pivot
    bint waives_hazard  # as after a factory-assisted liftoff (H6c)
    bint waives_lander_burn  # as after an acetylene liftoff, in some editions
    # What it pays for although it has a bonus, to have that bonus if its thruster fails (H2b).
    bint keeps_pivot
    int32_t keeps_burns


cdef inline int enter(Setting* setting, BonusSets sets, Moving* ship, Step step) except -1 nogil:
    """Take the ship into one more space: cost, then losses, then bonuses. 0 if it cannot go."""
    cdef const Drive* drive = setting.drive
    cdef const Network* network = &setting.tables.network
    cdef bint burnt = ship.arc >= network.arcs
    cdef const Terrain* terrain = &drive.terrain[burnt]
    cdef int32_t place = network.entered[step.arc]
    cdef int32_t marks = terrain.marks[place]
    if marks & BARRED or setting.arc_needs & ~network.arc_marks[step.arc]:
        return 0
    if step.waives_lander_burn:
        marks &= ~LANDER
    if (step.pivot or marks & (BURN | LANDER)) and not pay(setting, ship, marks, step):
        return 0
    if marks & drive.fails_on:
        ship.key.move |= at(1, FAILED)
    if marks & ROLL and not step.waives_hazard:
        ship.key.move += at(1, HAZARDS)
    if marks & (BELT | FLYBY | OBERTH):
        if not roll(setting, ship, place, terrain):
            return 0
        if not (has_failed(ship.key) or drive.unpowered):
            sets.gain(setting, ship, place)
    if marks & SITE and not network.arc_marks[step.arc] & ONE_WAY:  # H6b
        if not land(setting, ship, place, marks, terrain.marks[step.left]):
            return 0
    if marks & AEROBRAKE and drive.burns_sails:
        burnt = True
    ship.arc = step.arc + network.arcs * burnt
    ship.length += ship.length < 255
    if setting.tables.breaks_ties:
        ship.key.trip += at(PER_SPACE, EXTRA)
        if field(ship.key.trip, EXTRA, 22) > MAX_EXTRA:
            return 0
    return field(ship.key.move, HAZARDS, 10) <= setting.tables.max_hazards


cdef inline bint pay(const Setting* setting, Moving* ship, int32_t marks, Step step) noexcept nogil:
    """Pay for a pivot and a burn: with bonus pivots first, then bonus burns, then fuel."""
    cdef const Drive* drive = setting.drive
    cdef uint64_t move = ship.key.move
    cdef int32_t burns = marks & BURN, held = bonus_of(ship.key)
    if step.pivot:
        if pivots_left(setting, ship.key) and not step.keeps_pivot:
            move += at(1, PIVOTS)
        else:
            burns += 2
    cdef int32_t from_bonus = max(min(burns, held) - step.keeps_burns, 0)
    cdef int32_t paid = burns - from_bonus + ((marks & LANDER) != 0)
    cdef int32_t fuel = (2 * paid - ((marks & (HALF | LANDER)) == (HALF | LANDER))) * drive.half_burn
    if paid and (
        field(move, PAID, 7) + paid > setting.burns
        or field(move, FUEL, 24) + fuel > drive.empty
        or not drive.can_pay
        or has_failed(ship.key)
    ):
        return False
    ship.key.move = move + at(from_bonus, NO_BONUS) + at(paid, PAID) + at(fuel, FUEL)
    if step.keeps_burns or ship.kept_burns:
        ship.kept_burns = held - from_bonus - max(held - ship.kept_burns - burns, 0)
    return True


cdef inline bint roll(const Setting* setting, Moving* ship, int32_t place, const Terrain* terrain) noexcept nogil:
    """Take on the risk of belt and glitch rolls. False if a card is certain to be lost."""
    cdef const Tables* tables = setting.tables
    cdef int32_t marks = terrain.marks[place], risk = field(ship.key.trip, RISK, 31)
    cdef int32_t modifier = 2 * (setting.season == RED) - setting.net  # H10
    cdef int32_t belt_faces = 6, glitch_faces = 6
    if marks & BELT_ROLL:
        belt_faces = min(terrain.hardness[place] - modifier, 6)
        ship.worst_belt = max(<int32_t>ship.worst_belt, 6 + modifier)
        if not tables.odds_known:
            risk = max(risk, 6 + modifier)
    if marks & OBERTH or tables.network.flyby[3 * place + setting.season]:
        glitch_faces = terrain.glitch_faces
    if belt_faces <= 0 or glitch_faces == 0:
        return False
    if tables.odds_known:
        risk += tables.roll_risk[belt_faces] + tables.roll_risk[glitch_faces]
    if risk > tables.max_risk:
        return False
    cdef int32_t rolls = ((marks & BELT_ROLL) != 0) + (glitch_faces < 6)
    ship.length = min(ship.length + 16 * rolls, 255)
    ship.key.trip += at(rolls * PER_ROLL * tables.breaks_ties, EXTRA)
    ship.key.trip = ship.key.trip & ~FIELD(RISK, 31) | at(risk, RISK)
    return True


cdef inline bint land(
    const Setting* setting, Moving* ship, int32_t site, int32_t marks, int32_t marks_left
) noexcept nogil:
    """Land under thrust: unaided (H6a), with a factory's help (H6c), or on lander fuel."""
    if has_failed(ship.key):
        return False
    if is_strong_enough(setting, site):
        return True
    ship.key.move += at((marks & FACTORY_ROLL) != 0, HAZARDS)
    return is_assisted(marks, marks_left) or setting.drive.lander_fuel and pay_lander(setting, ship, site)


cdef inline bint is_assisted(int32_t site_marks, int32_t marks_beside) noexcept nogil:
    return (site_marks & ASSIST) != 0 and ((site_marks & ASSIST_PAST_LANDERS) != 0 or (marks_beside & LANDER) == 0)


cdef inline bint pay_lander(const Setting* setting, Moving* ship, int32_t site) noexcept nogil:
    """Pay a fuel step for each unit of the site's size."""
    cdef const Drive* drive = setting.drive
    cdef int32_t fuel = setting.tables.network.size[site] * drive.step
    if fuel and (not drive.can_pay or field(ship.key.move, FUEL, 24) + fuel > drive.empty):
        return False
    ship.key.move += at(fuel, FUEL)
    return True
