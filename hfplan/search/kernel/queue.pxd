# The moving labels of one Dijkstra, and a bucket queue of those that are not yet settled.

from libc.stdint cimport int32_t
from libc.string cimport memset

from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.moving cimport Moving

cdef enum:
    BUCKETS = 2048
    AT_ONCE = -1  # in place of a bucket, for a label that is compared with no other


ctypedef struct Queue:
    Moving* labels  # its owner frees these
    int32_t count, room
    int32_t first_in[BUCKETS]
    int32_t last_in[BUCKETS]
    int32_t lowest, queued
    int32_t stack  # the top label of those that go AT_ONCE, or -1


cdef inline void open_queue(Queue* queue) noexcept nogil:
    memset(queue.first_in, -1, sizeof(queue.first_in))
    queue.lowest, queue.stack = BUCKETS, -1


cdef inline int push(Memory memory, Queue* queue, Moving* ship, int32_t bucket) except -1 nogil:
    """Store a label, whose number will be the present `count`."""
    if queue.count == queue.room:
        queue.labels = <Moving*>memory.grown(queue.labels, &queue.room, sizeof(Moving))
    if bucket == AT_ONCE:
        ship.next, queue.stack = queue.stack, queue.count
    else:
        bucket, ship.next = min(bucket, BUCKETS - 1), -1
        if queue.first_in[bucket] < 0:
            queue.first_in[bucket] = queue.count
        else:
            queue.labels[queue.last_in[bucket]].next = queue.count
        queue.last_in[bucket] = queue.count
        queue.lowest = min(queue.lowest, bucket)
        queue.queued += 1
    queue.labels[queue.count] = ship[0]
    queue.count += 1
    return 0


cdef inline int32_t pop(Queue* queue) noexcept nogil:
    """The number of the next label to settle, or -1 once there is none."""
    cdef int32_t label = queue.stack
    if label >= 0:
        queue.stack = queue.labels[label].next
    elif queue.queued:
        while queue.first_in[queue.lowest] < 0:
            queue.lowest += 1
        label = queue.first_in[queue.lowest]
        queue.first_in[queue.lowest] = queue.labels[label].next
        queue.queued -= 1
    return label
