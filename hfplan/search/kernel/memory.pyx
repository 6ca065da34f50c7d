"""An arena of blocks that are freed together, and growing lists."""

from hfplan.search.problem import SearchTooLarge

cimport cython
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

cdef enum:
    MOST_IDLE = 64

# Blocks that earlier searches have done with, since fresh pages cost a small search a sixth of its
# time. Only code that holds the GIL touches this list.
cdef Block* idle_blocks = NULL


cdef void recycle(Block* blocks) noexcept:
    """Add blocks to the idle list, and free those that do not fit."""
    global idle_blocks
    cdef Block* block = idle_blocks
    cdef int count = 0
    while block:
        block, count = block.next, count + 1
    while blocks:
        block, blocks = blocks, blocks.next
        if block.size == BLOCK_BYTES and count < MOST_IDLE:
            block.next, idle_blocks, count = idle_blocks, block, count + 1
        else:
            free(block)


@cython.final
cdef class Memory:
    def __cinit__(self, size_t limit):
        global idle_blocks
        self.limit, self.idle, idle_blocks = limit, idle_blocks, NULL

    def __dealloc__(self):
        recycle(self.idle)
        recycle(self.blocks)

    cdef void release_idle(self) noexcept:
        """Give back the idle blocks that this search did not need."""
        recycle(self.idle)
        self.idle = NULL

    cdef void* take(self, size_t size) except NULL nogil:
        cdef size_t wanted
        cdef Block* block
        size = ROUNDED(size)
        if size > self.spare_bytes:
            wanted = max(size, <size_t>BLOCK_BYTES)
            self.charge(wanted)
            if self.idle and wanted == BLOCK_BYTES:
                block, self.idle = self.idle, self.idle.next
            else:
                block = <Block*>self.checked(malloc(sizeof(Block) + wanted))
            block.next, block.size, self.blocks = self.blocks, wanted, block
            self.spare, self.spare_bytes = <char*>(block + 1), wanted
        self.spare += size
        self.spare_bytes -= size
        return self.spare - size

    cdef void* zeroed(self, size_t size) except NULL nogil:
        return memset(self.take(size), 0, size)

    cdef void* grown(self, void* items, int32_t* room, size_t size) except NULL nogil:
        """Reallocate a list, whose items have this size, with twice the room. Its owner frees it."""
        cdef int32_t more = max(room[0], 1024)
        self.charge(more * size)
        items = self.checked(realloc(items, (room[0] + more) * size) if room[0] < 1 << 29 else NULL)
        room[0] += more
        return items

    cdef int widen(self, Bag* bag) except -1 nogil:
        """Double a bag's room, and keep its old array for another bag."""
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
        bag.entries, bag.room = <Entry*>entries, 1 << power
        return 0

    cdef void* checked(self, void* allocated) except NULL nogil:
        if not allocated:
            with gil:
                raise SearchTooLarge(self.limit)
        return allocated

    cdef int charge(self, size_t size) except -1 nogil:
        self.used += size
        if self.used > self.limit:
            with gil:
                raise SearchTooLarge(self.limit)
        return 0
