# The search's memory: counted against a limit, and all freed at once.

from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memset

cdef extern from *:
    """
    #ifdef HFPLAN_SEPARATE_BLOCKS  /* so that AddressSanitizer sees the end of each array */
    #define BLOCK_BYTES 0
    #define ROUNDED(size) ((size) + !(size))
    #else
    #define BLOCK_BYTES (1 << 18)
    #define ROUNDED(size) (((size) + 16) & ~(size_t)15)
    #endif
    """
    const size_t BLOCK_BYTES
    size_t ROUNDED(size_t size) noexcept nogil


ctypedef struct Numbers:
    int32_t* items
    int32_t count, room


@cython.final
cdef class Memory:
    cdef size_t limit, used
    cdef void* blocks  # a list, linked through the first word of each
    cdef char* spare
    cdef size_t spare_bytes
    cdef void* recycled[32]  # by log2 of their room: the entries that bags have outgrown

    def __dealloc__(self):
        cdef void* block
        while self.blocks:
            block = self.blocks
            self.blocks = (<void**>block)[0]
            free(block)

    cdef int refuse(self) except -1 nogil:
        with gil:
            raise SearchTooLarge(self.limit)

    cdef void* take(self, size_t size) except NULL nogil:
        cdef size_t wanted
        cdef void* block
        size = ROUNDED(size)
        if size > self.spare_bytes:
            wanted = max(size, <size_t>BLOCK_BYTES)
            self.used += wanted
            block = malloc(wanted + 16) if self.used <= self.limit else NULL
            if not block:
                self.refuse()
            (<void**>block)[0] = self.blocks
            self.blocks = block
            self.spare = <char*>block + 16
            self.spare_bytes = wanted
        self.spare += size
        self.spare_bytes -= size
        return self.spare - size

    cdef void* zeroed(self, size_t size) except NULL nogil:
        return memset(self.take(size), 0, size)

    cdef void* grown(self, void* items, int32_t* room, size_t size) except NULL nogil:
        """A list with twice the room. Its owner frees it."""
        cdef int32_t more = max(room[0], 1024)
        self.used += more * size
        if self.used > self.limit or room[0] >= 1 << 29:
            self.refuse()
        items = realloc(items, (room[0] + more) * size)
        if not items:
            self.refuse()
        room[0] += more
        return items

    cdef inline int append(self, Numbers* numbers, int32_t number) except -1 nogil:
        if numbers.count == numbers.room:
            numbers.items = <int32_t*>self.grown(numbers.items, &numbers.room, sizeof(int32_t))
        numbers.items[numbers.count] = number
        numbers.count += 1
        return 0

    cdef inline int add(self, Bag* bag, Key key, uint32_t label, int32_t taken) except -1 nogil:
        if bag.count == bag.room:
            self.widen(bag)
        bag.entries[bag.count].key = key
        bag.entries[bag.count].label = label
        bag.entries[bag.count].taken = taken
        bag.count += 1
        return 0

    cdef int widen(self, Bag* bag) except -1 nogil:
        cdef int power = 1
        while 1 << power <= bag.room:
            power += 1
        cdef void* entries = self.recycled[power]
        if entries:
            self.recycled[power] = (<void**>entries)[0]
        else:
            entries = self.take(sizeof(Entry) << power)
        if bag.room:
            memcpy(entries, bag.entries, bag.count * sizeof(Entry))
            (<void**>bag.entries)[0] = self.recycled[power - 1]
            self.recycled[power - 1] = bag.entries
        bag.entries = <Entry*>entries
        bag.room = 1 << power
        return 0
