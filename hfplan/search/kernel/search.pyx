"""The search, turn by turn. docs/search.md explains it, and reference.py is its plain twin.

Each turn, every ship that is ready sets out with each drive. One Dijkstra runs for each drive and
net thrust, and the ships that stop join the fronts when the turn is over.
"""

from hfplan.search.problem import MAX_TURNS

cimport cython
from libc.stdint cimport int32_t
from libc.stdlib cimport free
from libc.string cimport memset

from hfplan.search.kernel.dijkstra cimport DriveDijkstra
from hfplan.search.kernel.fronts cimport BEATEN, Fronts, Ready, Standing, first_to_beat, front_at, present_key
from hfplan.search.kernel.goals cimport Goals
from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.memory cimport Memory
from hfplan.search.kernel.moving cimport heaviest_index, net_thrust, weight_class
from hfplan.search.kernel.preprocess cimport preprocess
from hfplan.search.kernel.tables cimport *


ctypedef struct Departure:  # a ready ship, as it sets out with one drive
    int32_t label, strip_index
    int32_t next  # with the same net thrust, or -1


def solve(problem):
    """Search a Problem to its end, without the GIL. Ctrl-C stops it."""
    cdef Search search = Search(problem)
    with nogil:
        search.run()
    search.settled = search.dijkstra.settled
    search.complete = not search.dijkstra.setting.incomplete
    search.dijkstra = None  # the results do not need its labels
    search.memory.release_idle()
    return search


@cython.final
cdef class Search:
    cdef readonly bint complete
    cdef readonly long long settled

    cdef Memory memory
    cdef Tables tables
    cdef Fronts fronts
    cdef Goals goals
    cdef DriveDijkstra dijkstra
    cdef int32_t starts
    cdef int32_t* first_label  # by turn
    cdef Ready* ready
    cdef Departure* departures
    cdef int32_t ready_count, ready_room, departure_room

    def __cinit__(self, problem):
        self.memory, self.fronts, self.goals = Memory(problem.max_memory), Fronts(), Goals()
        read_problem(self.memory, problem, &self.tables)
        preprocess(self.memory, &self.tables)
        self.fronts.open(self.memory, &self.tables)
        self.dijkstra = DriveDijkstra(self.memory, self.fronts, self.goals)
        for start in problem.starts:
            self.read_start(start, problem.class_tops[CLASSES - 1])
        self.goals.open(self.memory, &self.tables, problem)
        self.starts = self.fronts.count
        self.first_label = <int32_t*>self.memory.take((self.tables.turns + 1) * sizeof(int32_t))

    def __dealloc__(self):
        free(self.ready)
        free(self.departures)

    @property
    def memory_used(self):
        return self.memory.used

    def arrivals(self, node):
        return self.fronts.arrivals(within(node, 0, self.tables.network.nodes - 1))

    def move_to(self, label):
        return self.fronts.move_to(within(label, 0, self.fronts.count - 1))

    cdef int read_start(self, start, int32_t top) except -1:
        cdef Tables* tables = &self.tables
        cdef Standing ship
        memset(&ship, 0, sizeof(Standing))
        ship.node = within(start.node, 0, tables.network.nodes - 1)
        ship.variant = within(start.variant, 0, tables.variants - 1)
        ship.turn = within(start.turn, 0, MAX_TURNS)
        ship.launch.origin = -1
        cdef int32_t index = within(start.strip_index, tables.dry_indexes[ship.variant], top)
        ship.key.move = at(TOP_INDEX - index, FUEL) | at(within(start.hazards, 0, tables.max_hazards), HAZARDS)
        ship.key.trip = at(within(start.risk, 0, MAX_RISK), RISK) | at(within(start.aqua, 0, MAX_EXTRA), EXTRA)
        if not tables.counts_aqua:
            ship.key.trip |= at(index, UNSPENT)
        tables.fullest = max(tables.fullest, index)
        return self.fronts.add(&ship)

    cdef int run(self) except -1 nogil:
        cdef const Tables* tables = &self.tables
        cdef int32_t turn, node
        for turn in range(tables.turns + 1):
            if turn:
                self.play_turn(turn)
            self.place_starts(turn)
            for node in range(tables.network.nodes):
                if tables.marks[tables.network.place[node]] & PERISHES:
                    self.fronts.retire_all(node)  # where ships perish, arriving later may be better
        return 0

    cdef int place_starts(self, int32_t turn) except -1 nogil:
        cdef const Standing* ship
        cdef int32_t label
        for label in range(self.starts):
            ship = &self.fronts.ships[label]
            if ship.turn == turn and not first_to_beat(
                &self.tables, front_at(self.fronts, ship.variant, ship.node), ship.key
            ):
                self.fronts.stand(label)
                self.goals.note(ship)
        return 0

    cdef int play_turn(self, int32_t turn) except -1 nogil:
        cdef int32_t first[NET_THRUSTS]
        cdef int32_t i, net, index
        self.list_ready(turn)
        for i in range(self.tables.drive_count if self.ready_count else 0):
            memset(first, -1, sizeof(first))
            self.list_departures(&self.tables.drives[i], first)
            for net in range(NET_THRUSTS - 1, -1, -1):
                index = first[net]
                if index < 0:
                    continue
                self.dijkstra.begin(turn, &self.tables.drives[i], net)
                while index >= 0:
                    self.dijkstra.set_out(self.departures[index].label, self.departures[index].strip_index)
                    index = self.departures[index].next
                self.dijkstra.run()
        if self.tables.flare_turns[turn - 1]:
            self.fronts.add_flare_risks()
        self.first_label[turn] = self.fronts.count
        if turn > CYCLE:
            self.fronts.repeat(self.first_label[turn - CYCLE], self.first_label[turn - CYCLE + 1])
        return self.dijkstra.arrivals.merge_into(self.fronts)

    cdef int list_ready(self, int32_t turn) except -1 nogil:
        """List the ships that set out in this turn.

        Waiting is free within a period, so a ship sets out once in each season of each. After a
        whole cycle it could only repeat its moves later.
        """
        cdef const Tables* tables = &self.tables
        cdef int32_t season = 1 << tables.seasons[turn - 1], period = tables.periods[turn - 1], i, label, count = 0
        cdef bint new_period = turn > 1 and tables.periods[turn - 2] != period
        cdef Standing* ship
        self.ready_count = 0
        for i in range(self.fronts.waiting.count):
            label = self.fronts.waiting.items[i]
            ship = &self.fronts.ships[label]
            if ship.seasons_done == BEATEN or turn > ship.turn + CYCLE or self.has_perished(ship, turn):
                continue
            if self.goals.prunes and self.goals.rules_out_standing(present_key(ship), ship.variant, ship.node, turn - 1):
                continue
            if self.dijkstra.relaxed.level and self.dijkstra.relaxed.may_strand(self.fronts, ship):
                self.dijkstra.setting.incomplete = True
                continue
            if new_period:
                ship.seasons_done = 0
            if not ship.seasons_done & season:
                ship.seasons_done |= season
                if self.ready_count == self.ready_room:
                    self.ready = <Ready*>self.memory.grown(self.ready, &self.ready_room, sizeof(Ready))
                self.ready[self.ready_count] = Ready(label, self.fronts.covered_index(label))
                self.ready_count += 1
            if ship.seasons_done != (1 << SEASONS) - 1 or period != tables.periods[tables.turns - 1]:
                self.fronts.waiting.items[count] = label
                count += 1
        self.fronts.waiting.count = count
        return 0

    cdef bint has_perished(self, const Standing* ship, int32_t now) noexcept nogil:
        cdef int32_t turn
        if self.tables.marks[self.tables.network.place[ship.node]] & PERISHES:
            for turn in range(ship.turn + (ship.launch.origin < 0), now):  # a start has outlived its turn
                if self.tables.perishing_turns[turn - 1]:
                    return True
        return False

    cdef int list_departures(self, const Drive* drive, int32_t* first) except -1 nogil:
        """List each ready ship by net thrust, after the afterburn and the least jettison that gives it."""
        cdef const Standing* ship
        cdef int32_t i, place, standing, index, least, weight, net, last_net, count = 0
        for i in range(self.ready_count - 1, -1, -1):
            ship = &self.fronts.ships[self.ready[i].label]
            if ship.variant != drive.variant:
                continue
            place, standing = self.tables.network.place[ship.node], strip_index_of(ship.key)
            if drive.thrust[place] == NO_START or not drive.lowest_start <= standing <= drive.highest_start:
                continue
            least = max(drive.lowest_start, self.ready[i].covered_index + 1) - drive.afterburn
            least = max(least, self.tables.dry_indexes[drive.variant])
            index, last_net = standing - drive.afterburn, -1
            while index >= least:
                net = net_thrust(drive, place, index)
                if net != last_net and net >= drive.least_thrust and not has_substitute(drive, place, standing, index, net):
                    if count == self.departure_room:
                        self.departures = <Departure*>self.memory.grown(
                            self.departures, &self.departure_room, sizeof(Departure)
                        )
                    self.departures[count], first[net] = Departure(self.ready[i].label, index, first[net]), count
                    count += 1
                weight, last_net = weight_class(drive, index), net
                if not (weight and drive.weighed and self.tables.jettison):
                    break
                index = drive.class_tops[weight - 1]
        return 0


cdef inline bint has_substitute(
    const Drive* drive, int32_t place, int32_t standing, int32_t strip_index, int32_t net
) noexcept nogil:
    """Whether a ship that stands at one strip index could have as much fuel and thrust with another drive."""
    cdef const Drive* other
    cdef int32_t i, its_index
    if drive.acetylene[place] >= 0:
        return False
    for i in range(drive.substitute_count):
        other = drive.substitutes[i].drive
        its_index = min(standing - other.afterburn, heaviest_index(other, place, net))
        if its_index + other.afterburn < other.lowest_start:
            continue
        if its_index > strip_index or its_index == strip_index and (
            drive.substitutes[i].wins_ties or net_thrust(other, place, strip_index) > net
        ):
            return True
    return False
