# The search's memory, which is counted against a limit.

cimport cython
from libc.stdint cimport int32_t, uint32_t

from hfplan.search.kernel.labels cimport Bag, Entry, Key


ctypedef struct IntList:  # its owner frees `items`
    int32_t* items
    int32_t count, room


ctypedef struct Block:
    Block* next
    size_t size  # of what follows this header


@cython.final
cdef class Memory:
    cdef size_t limit, used
    cdef Block* blocks
    cdef Block* idle
    cdef char* spare
    cdef size_t spare_bytes
    cdef void* recycled[32]  # by log2 of their room: the arrays that bags have outgrown

    # What `take` and `zeroed` give lasts as long as the Memory does.
    cdef void* take(self, size_t size) except NULL nogil
    cdef void* zeroed(self, size_t size) except NULL nogil
    cdef void* grown(self, void* items, int32_t* room, size_t size) except NULL nogil
    cdef int widen(self, Bag* bag) except -1 nogil
    cdef void release_idle(self) noexcept
    cdef void* checked(self, void* allocated) except NULL nogil
    cdef int charge(self, size_t size) except -1 nogil


cdef inline int append(Memory memory, IntList* numbers, int32_t number) except -1 nogil:
    if numbers.count == numbers.room:
        numbers.items = <int32_t*>memory.grown(numbers.items, &numbers.room, sizeof(int32_t))
    numbers.items[numbers.count] = number
    numbers.count += 1
    return 0


cdef inline int add_entry(Memory memory, Bag* bag, Key key, uint32_t label, int32_t taken) except -1 nogil:
    if bag.count == bag.room:
        memory.widen(bag)
    bag.entries[bag.count] = Entry(key, label, taken)
    bag.count += 1
    return 0
