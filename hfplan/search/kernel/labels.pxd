# A label's criteria, packed in two words, and the bags that hold undominated labels.
#
# Less is better in every field, and each has a guard bit above it. Subtracting one word from
# another borrows from a guard exactly where that field is greater, so one subtraction compares all.

from libc.stdint cimport int32_t, uint32_t, uint64_t

cdef extern from *:
    """
    enum { FUEL = 0, PAID = 25, NO_BONUS = 33, PIVOTS = 42, FAILED = 47, HAZARDS = 49,
           RISK = 0, UNSPENT = 32, EXTRA = 41 };
    #define FIELD(shift, bits) ((((uint64_t)1 << (bits)) - 1) << (shift))
    #define GUARD(shift, bits) ((uint64_t)1 << ((shift) + (bits)))
    #define MOVE_GUARDS (GUARD(FUEL, 24) | GUARD(PAID, 7) | GUARD(NO_BONUS, 8) | GUARD(PIVOTS, 4) \\
                         | GUARD(FAILED, 1) | GUARD(HAZARDS, 10))
    #define TRIP_GUARDS (GUARD(RISK, 31) | GUARD(UNSPENT, 8) | GUARD(EXTRA, 22))
    #ifdef _MSC_VER
    #include <intrin.h>
    static int lowest_bit(uint64_t word) { unsigned long bit; _BitScanForward64(&bit, word); return bit; }
    #else
    #define lowest_bit __builtin_ctzll
    #endif
    """
    enum:
        # Shifts in Key.move. A standing label uses only FUEL, in whole steps, and HAZARDS.
        FUEL  # gone from the top of the strip, in the drive's units (see Drive.step)
        PAID  # burns paid for in this move
        NO_BONUS  # MAX_BONUS less the bonus burns in hand
        PIVOTS  # bonus pivots spent
        FAILED  # 1 once the thruster has failed
        HAZARDS
        # Shifts in Key.trip.
        RISK
        UNSPENT  # the strip index plus the fuel steps spent; only losing mass changes it
        EXTRA  # the Aqua spent or, in a search for ties, the tie-break cost
    const uint64_t MOVE_GUARDS
    const uint64_t TRIP_GUARDS
    uint64_t FIELD(int shift, int bits) noexcept nogil
    int lowest_bit(uint64_t word) noexcept nogil

cdef enum:
    TOP_INDEX = 80
    MAX_BONUS = 255
    MAX_RISK = 1 << 30
    MAX_EXTRA = (1 << 21) - 1


ctypedef struct Key:
    uint64_t move
    uint64_t trip


ctypedef struct Entry:
    Key key
    uint32_t label
    int32_t taken  # a set of BonusSets


ctypedef struct Bag:
    Entry* entries
    int32_t count, room


cdef inline bint as_good(Key a, Key b) noexcept nogil:
    """The one test of dominance: a is no worse than b in any field."""
    return not (
        (~((b.move | MOVE_GUARDS) - a.move) & MOVE_GUARDS)
        | (~((b.trip | TRIP_GUARDS) - a.trip) & TRIP_GUARDS)
    )


cdef inline bint any_as_good(const Bag* bag, Key key) noexcept nogil:
    cdef int32_t i
    for i in range(bag.count - 1, -1, -1):  # the newest are the likeliest
        if as_good(bag.entries[i].key, key):
            return True
    return False


cdef inline int32_t field(uint64_t word, int shift, int bits) noexcept nogil:
    return <int32_t>((word & FIELD(shift, bits)) >> shift)


cdef inline uint64_t at(int32_t value, int shift) noexcept nogil:
    return <uint64_t>value << shift


cdef inline int32_t strip_index_of(Key standing) noexcept nogil:
    return TOP_INDEX - field(standing.move, FUEL, 24)


cdef inline int32_t bonus_of(Key moving) noexcept nogil:
    return MAX_BONUS - field(moving.move, NO_BONUS, 8)


cdef inline Key at_rest(Key moving, int32_t step) noexcept nogil:
    """A moving label's key once its move has ended, and its fuel is rounded up (H5b)."""
    cdef uint32_t gone = (<uint32_t>field(moving.move, FUEL, 24) + step - 1) // <uint32_t>step
    return Key(at(gone, FUEL) | moving.move & FIELD(HAZARDS, 10), moving.trip)
