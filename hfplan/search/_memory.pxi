# The search's memory: counted against a limit, and all freed at once.

from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_release_lock, PyThread_type_lock,
)
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcmp, memcpy, memset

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


ctypedef struct Block:
    Block* next
    size_t size  # of what follows this header


# Blocks that earlier searches have done with. Fresh memory costs a small search a third of its time.
# Only code that holds the GIL touches this list.
cdef Block* idle_blocks = NULL
cdef enum:
    MOST_IDLE = 64


cdef void retire(Block* blocks) noexcept:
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
    cdef size_t limit, used
    cdef Memory payer  # whose limit its blocks count against, if not its own
    cdef PyThread_type_lock lock  # a payer's, for `used` and `idle`
    cdef Block* blocks
    cdef Block* idle
    cdef char* spare
    cdef size_t spare_bytes
    cdef void* recycled[32]  # by log2 of their room: the entries that bags have outgrown

    def __cinit__(self, size_t limit, Memory payer=None):
        global idle_blocks
        self.limit, self.payer = limit, payer
        if payer is None:
            self.idle, idle_blocks = idle_blocks, NULL
            self.lock = PyThread_allocate_lock()
            if not self.lock:
                raise MemoryError

    def __dealloc__(self):
        retire(self.idle)
        retire(self.blocks)
        if self.lock:
            PyThread_free_lock(self.lock)

    cdef int refuse(self) except -1 nogil:
        with gil:
            raise SearchTooLarge(self.limit)

    cdef int charge(self, size_t size, Block** idle=NULL) except -1 nogil:
        """Count more memory, and if asked take an idle block."""
        if self.payer is not None:
            return self.payer.charge(size, idle)
        PyThread_acquire_lock(self.lock, WAIT_LOCK)
        self.used += size
        cdef bint fits = self.used <= self.limit
        if fits and idle and self.idle:
            idle[0], self.idle = self.idle, self.idle.next
        PyThread_release_lock(self.lock)
        return 0 if fits else self.refuse()

    cdef Block* new_block(self, size_t size) except NULL nogil:
        cdef Block* block = NULL
        self.charge(size, &block if size == BLOCK_BYTES else NULL)
        if not block:
            block = <Block*>malloc(sizeof(Block) + size)
        if not block:
            self.refuse()
        return block

    cdef void release_idle(self) noexcept:
        retire(self.idle)
        self.idle = NULL

    cdef void* take(self, size_t size) except NULL nogil:
        cdef size_t wanted
        cdef Block* block
        size = ROUNDED(size)
        if size > self.spare_bytes:
            wanted = max(size, <size_t>BLOCK_BYTES)
            block = self.new_block(wanted)
            block.next, block.size, self.blocks = self.blocks, wanted, block
            self.spare, self.spare_bytes = <char*>(block + 1), wanted
        self.spare += size
        self.spare_bytes -= size
        return self.spare - size

    cdef void* zeroed(self, size_t size) except NULL nogil:
        return memset(self.take(size), 0, size)

    cdef void* grown(self, void* items, int32_t* room, size_t size) except NULL nogil:
        """A list with twice the room. Its owner frees it."""
        cdef int32_t more = max(room[0], 1024)
        self.charge(more * size)
        if room[0] >= 1 << 29:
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
