# A label's criteria, packed in two words, and the bags that hold unbeaten labels.
#
# Less is better in every field, and each has a guard bit above it. Subtracting one word from
# another borrows from a guard exactly where that field is greater, so one subtraction compares all.

from libc.stdint cimport int32_t, uint32_t, uint64_t

cdef extern from *:
    """
    enum { FUEL = 0, PAID = 25, NO_BONUS = 33, PIVOTS = 42, FAILED = 47, HAZARDS = 49, ERRAND = 60,
           RISK = 0, LEDGER = 32 };
    #define FIELD(shift, bits) ((((uint64_t)1 << (bits)) - 1) << (shift))
    #define GUARD(shift, bits) ((uint64_t)1 << ((shift) + (bits)))
    #define MOVE_GUARDS (GUARD(FUEL, 24) | GUARD(PAID, 7) | GUARD(NO_BONUS, 8) | GUARD(PIVOTS, 4) \\
                         | GUARD(FAILED, 1) | GUARD(HAZARDS, 10) | GUARD(ERRAND, 1))
    #define TRIP_GUARDS (GUARD(RISK, 31) | GUARD(LEDGER, 31))
    #ifdef _MSC_VER
    #include <intrin.h>
    static int lowest_bit(uint64_t word) { unsigned long bit; _BitScanForward64(&bit, word); return bit; }
    static int highest_bit(uint64_t word) { unsigned long bit; _BitScanReverse64(&bit, word); return bit; }
    #else
    #define lowest_bit __builtin_ctzll
    #define highest_bit(word) (63 - __builtin_clzll(word))
    #endif
    """
    enum:
        # Shifts in Key.move. A standing label uses FUEL (in whole steps) and HAZARDS.
        FUEL  # gone from the top of the strip, in halves of a step's denominator
        PAID
        NO_BONUS  # 255 less the bonus burns in hand
        PIVOTS  # bonus pivots spent
        FAILED  # the thruster
        HAZARDS
        ERRAND  # another drive beats this one, unless it goes on to the Solar Oberth
        # Shifts in Key.trip.
        RISK
        LEDGER
    const uint64_t MOVE_GUARDS
    const uint64_t TRIP_GUARDS
    uint64_t FIELD(int shift, int bits) noexcept nogil
    int lowest_bit(uint64_t word) noexcept nogil
    int highest_bit(uint64_t word) noexcept nogil


ctypedef struct Key:
    uint64_t move
    uint64_t trip


ctypedef struct Entry:
    Key key
    uint32_t label
    int32_t taken  # as in Moving


ctypedef struct Bag:
    Entry* entries
    int32_t count
    int32_t room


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


cdef inline Key with_no_fuel_gone(Key key) noexcept nogil:
    return Key(key.move & ~FIELD(FUEL, 24), key.trip)


cdef inline Key at_rest(Key key, int32_t step) noexcept nogil:
    """A moving label's key once its move has ended, and its fuel is rounded up (H5b)."""
    cdef uint32_t gone = (<uint32_t>field(key.move, FUEL, 24) + step - 1) // <uint32_t>step
    return Key(at(gone, FUEL) | key.move & FIELD(HAZARDS, 10), key.trip)
