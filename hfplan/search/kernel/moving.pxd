# A ship in mid-move, and what it has left for the rest of the move.

from libc.stdint cimport int32_t, uint8_t

from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.tables cimport *


ctypedef struct Moving:
    Key key
    int32_t parent  # a moving label, or -1 for the first of a move
    int32_t arc  # plus the number of arcs once its sails have burnt
    int32_t taken  # the once-a-move bonuses that it has had: a set of BonusSets
    int32_t next  # in its bucket of the queue
    int32_t launch  # how its move began: an index into DriveDijkstra.launches
    uint8_t length  # the spaces entered in this move, belts counting for more, up to 255
    uint8_t worst_belt
    uint8_t tasks  # what is left to do with it: see dijkstra.pyx
    uint8_t kept_burns  # the bonus burns that it holds because it paid instead


ctypedef struct Setting:  # what holds for all the labels of one Dijkstra
    const Tables* tables
    const Drive* drive
    int32_t net, season
    int32_t arc_needs  # the marks that an arc must have
    int32_t burns  # the most that may be paid for
    bint incomplete  # a bound has dropped a label, in this Dijkstra or an earlier one


cdef inline int32_t weight_class(const Drive* drive, int32_t strip_index) noexcept nogil:
    """From 0 for a wisp to 4 for a tug."""
    cdef int32_t weight = 0, i
    for i in range(CLASSES - 1):
        weight += strip_index > drive.class_tops[i]
    return weight


cdef inline int32_t net_thrust(const Drive* drive, int32_t place, int32_t strip_index) noexcept nogil:
    return max(drive.thrust[place] + (2 - weight_class(drive, strip_index)) * drive.weighed, 0)


cdef inline int32_t heaviest_index(const Drive* drive, int32_t place, int32_t net) noexcept nogil:
    """The highest strip index at which a ship starting here has this net thrust or more, or -1."""
    cdef int32_t wanted = net - drive.thrust[place]
    if drive.thrust[place] == NO_START:
        return -1
    if net <= 0 or wanted <= (-2 if drive.weighed else 0):
        return TOP_INDEX
    return drive.class_tops[2 - wanted] if drive.weighed and wanted <= 2 else -1


cdef inline bint is_strong_enough(const Setting* setting, int32_t site) noexcept nogil:
    """Whether the ship can land on a site, or lift off, with no help (H6a)."""
    cdef int32_t unaided = setting.drive.unaided_size
    return setting.tables.network.size[site] <= (unaided if unaided >= 0 else setting.net - 1)


cdef inline int32_t arc_of(const Setting* setting, const Moving* ship) noexcept nogil:
    return ship.arc - setting.tables.network.arcs * (ship.arc >= setting.tables.network.arcs)


cdef inline bint has_failed(Key key) noexcept nogil:
    return key.move & at(1, FAILED) != 0


cdef inline int32_t pivots_left(const Setting* setting, Key key) noexcept nogil:
    return setting.drive.pivots - field(key.move, PIVOTS, 4)


cdef inline int32_t payable_burns(const Setting* setting, Key key) noexcept nogil:
    """The most burns that the ship could yet pay for, were they all half burns."""
    cdef const Drive* drive = setting.drive
    cdef int32_t burns = setting.burns - field(key.move, PAID, 7)
    cdef int32_t fuel = drive.empty - field(key.move, FUEL, 24)
    if has_failed(key) or not drive.can_pay:
        return 0
    return burns if <long long>burns * drive.half_burn <= fuel else fuel // drive.half_burn


cdef inline int32_t burns_in_hand(const Setting* setting, Key key) noexcept nogil:
    """The most burns that the ship could yet make with no further bonus."""
    return payable_burns(setting, key) + bonus_of(key) + 2 * pivots_left(setting, key)


cdef inline bint may_fail_early(const Drive* drive, int32_t arc, int32_t burns) noexcept nogil:
    """Whether the thruster may fail with some of these burns unmade. Only bonuses serve after that."""
    return drive.fails_on != 0 and burns > drive.burns_to_failure[arc]
