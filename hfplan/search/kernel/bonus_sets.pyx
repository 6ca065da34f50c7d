"""Bonus burns, and sets of the places whose bonus is paid only once in a move."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.tables cimport BELT, FLYBY, OBERTH, PER_REPEATED_FLYBY, Drive


cdef inline uint64_t* words_of(BonusSets sets, int32_t number) noexcept nogil:
    return sets.sets + <size_t>number * sets.words


cdef inline int32_t once_bonus(const Setting* setting, int32_t place) noexcept nogil:
    """The bonus burns that a place pays only once in a move (H8e, H8f)."""
    cdef const Drive* drive = setting.drive
    cdef int32_t marks = drive.terrain[0].marks[place]
    cdef int32_t worth = drive.oberth * ((marks & OBERTH) != 0) + drive.mag_sail * ((marks & BELT) != 0)
    if setting.tables.flyby_once:
        worth += setting.tables.network.flyby[3 * place + setting.season]
    return worth


cdef inline int32_t repeatable_bonus(const Setting* setting, int32_t place) noexcept nogil:
    """The bonus burns that a flyby pays on every entry (H8d)."""
    return 0 if setting.tables.flyby_once else setting.tables.network.flyby[3 * place + setting.season]


@cython.final
cdef class BonusSets:
    """A set is known by its number, and 0 is the empty set. In a search for ties, it holds flybys too."""

    def __dealloc__(self):
        free(self.sets)

    cdef int open(self, Memory memory, const Tables* tables) except -1:
        cdef int32_t place, bits = 0
        self.memory = memory
        self.bit_of = <int32_t*>memory.zeroed(tables.network.places * sizeof(int32_t))
        self.place_of = <int32_t*>memory.zeroed(tables.network.places * sizeof(int32_t))
        for place in range(tables.network.places):
            if tables.marks[place] & (BELT | FLYBY | OBERTH):
                self.bit_of[place], self.place_of[bits] = bits, place
                bits += 1
        self.words = bits // 64 + 1
        self.new_set()
        memset(self.sets, 0, self.words * sizeof(uint64_t))
        return 0

    cdef int gain(self, Setting* setting, Moving* ship, int32_t place) except -1 nogil:
        """Give the ship the bonus burns of a place that it has entered."""
        cdef int32_t bit = self.bit_of[place], once = once_bonus(setting, place)
        cdef int32_t held = bonus_of(ship.key), gained = repeatable_bonus(setting, place), larger
        cdef bint tracked = once or gained and setting.tables.breaks_ties
        if tracked and words_of(self, ship.taken)[bit >> 6] >> (bit & 63) & 1:
            if gained and setting.tables.breaks_ties:
                ship.key.trip += at(PER_REPEATED_FLYBY, EXTRA)
        elif tracked:
            gained += once
            larger = self.new_set()
            memcpy(words_of(self, larger), words_of(self, ship.taken), self.words * sizeof(uint64_t))
            words_of(self, larger)[bit >> 6] |= <uint64_t>1 << (bit & 63)
            ship.taken = larger
        if held + gained > MAX_BONUS:
            gained, setting.incomplete = MAX_BONUS - held, True
        ship.key.move -= at(gained, NO_BONUS)
        return 0

    cdef bint is_subset(self, int32_t a, int32_t b) noexcept nogil:
        cdef int32_t word
        for word in range(self.words):
            if words_of(self, a)[word] & ~words_of(self, b)[word]:
                return False
        return True

    cdef bint is_covered(self, const Setting* setting, int32_t lead, int32_t a, int32_t b, bint repeats) noexcept nogil:
        """Whether a lead of so many bonus burns is worth all the places that are in a but not in b.

        If `repeats` count, no lead is worth a flyby.
        """
        cdef int32_t word, place
        cdef uint64_t only_a
        for word in range(self.words):
            only_a = words_of(self, a)[word] & ~words_of(self, b)[word]
            while only_a:
                place = self.place_of[64 * word + lowest_bit(only_a)]
                lead -= once_bonus(setting, place)
                if lead < 0 or repeats and repeatable_bonus(setting, place):
                    return False
                only_a &= only_a - 1
        return True

    cdef int32_t new_set(self) except -1 nogil:
        if self.count == self.room:
            self.sets = <uint64_t*>self.memory.grown(self.sets, &self.room, self.words * sizeof(uint64_t))
        self.count += 1
        return self.count - 1
