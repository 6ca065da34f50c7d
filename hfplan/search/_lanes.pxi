# Arithmetic on many small bounds at once: a byte each, and none over 127.

cdef extern from *:
    """
    /* Fixed lengths and no overlap, so that compilers use vector instructions. */
    static inline int lower_all(uint8_t *__restrict bounds, const uint8_t *__restrict onward, uint8_t cost) {
        uint8_t changed = 0;
        for (int i = 0; i < LANES; i++) {
            uint8_t need = onward[i] + cost, least = need < bounds[i] ? need : bounds[i];
            changed |= least ^ bounds[i];
            bounds[i] = least;
        }
        return changed != 0;
    }
    static inline void copy_all(uint8_t *__restrict bounds, const uint8_t *__restrict onward, uint8_t cost,
                                uint8_t gain) {
        for (int i = 0; i < LANES; i++) {
            uint8_t need = onward[i] + cost;
            bounds[i] = (need > gain ? need : gain) - gain;
        }
    }
    """
    bint lower_all(uint8_t* bounds, const uint8_t* onward, uint8_t cost) noexcept nogil
    void copy_all(uint8_t* bounds, const uint8_t* onward, uint8_t cost, uint8_t gain) noexcept nogil


cdef inline uint64_t every_byte(uint8_t value) noexcept nogil:
    return value * <uint64_t>0x0101010101010101


cdef inline uint64_t at_least(uint64_t a, uint64_t b) noexcept nogil:
    """The top bit of each byte in which a is at least b."""
    return ((a | every_byte(0x80)) - b) & every_byte(0x80)


cdef inline uint64_t least_bytes(uint64_t a, uint64_t b) noexcept nogil:
    return a ^ (a ^ b) & (at_least(a, b) >> 7) * 0xFF


cdef inline bint lower_lanes(int32_t words, uint64_t* bounds, const uint64_t* onward, uint8_t cost) noexcept nogil:
    """To the onward bounds plus the cost, where that is less. `words` is 1 or WORDS. True if any fell."""
    if words > 1:
        return lower_all(<uint8_t*>bounds, <const uint8_t*>onward, cost)
    cdef uint64_t before = bounds[0]
    bounds[0] = least_bytes(before, onward[0] + every_byte(cost))
    return bounds[0] != before


cdef inline void copy_lanes(
    int32_t words, uint64_t* bounds, const uint64_t* onward, uint8_t cost, uint8_t gain
) noexcept nogil:
    """The onward bounds plus the cost, less the gain, and never below 0."""
    if words > 1:
        copy_all(<uint8_t*>bounds, <const uint8_t*>onward, cost, gain)
    else:
        bounds[0] = onward[0] + every_byte(cost)
        bounds[0] -= least_bytes(bounds[0], every_byte(gain))
