from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.tables cimport Tables


cdef int preprocess(Memory memory, Tables* tables) except -1
