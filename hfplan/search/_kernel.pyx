"""The multi-criteria search, compiled. docs/search.md explains its shape; reference.py is its twin.

Each turn, every ship newly standing somewhere sets out under each *setting*: a drive, a net thrust
and a season. Each setting runs one Dijkstra over arcs, and keeps its labels from turn to turn.
"""

import threading
from array import array

from hfplan.search import problem as problem_module
from hfplan.search.problem import End, Leg, SearchTooLarge

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from hfplan.search._labels cimport *

include "_memory.pxi"
include "_tables.pxi"
include "_bounds.pxi"

cdef enum:
    BUCKETS = 2048
    PHASES = 6  # the seasons, then the same when doomed
    GOAL = 1  # in Search.roles
    PERISHABLE = 2


ctypedef struct Moving:
    Key key
    int32_t parent  # a moving label, or -1 for the first of a move
    int32_t arc  # plus the number of arcs once its sails have burnt
    int32_t taken
    int32_t next  # in its bucket of the queue
    int32_t launch
    uint8_t steps  # spaces entered, as far as that settles ties
    uint8_t worst_belt
    uint8_t beaten


ctypedef struct Launch:
    int32_t origin  # a standing label
    int32_t drive, jettison


ctypedef struct Standing:
    Key key
    int32_t node, variant
    Launch launch  # its origin is -1 for a start
    int32_t path  # an index into Search.paths; until that is written, the moving label that stopped
    int32_t burns
    int32_t earlier  # once it is retired: the one retired before it, or -1
    int32_t fuss  # of equal routes, the one with least is kept
    uint8_t worst_belt
    uint8_t has_path
    uint8_t phases  # bits: those in which it need not set out again


ctypedef struct Setting:
    const Drive* drive
    Bag* bags  # by Moving.arc
    int32_t net, season
    int32_t burns  # the most that may be paid for
    bint errand  # for the ship now setting out


cdef inline int32_t rank_of(const Standing* ship) noexcept nogil:
    return TOP_RANK - field(ship.key.move, FUEL, 24)


cdef inline int32_t turn_of(const Standing* ship) noexcept nogil:
    return field(ship.key.move, TURN, 8)


cdef inline int32_t highest_rank(const Drive* drive, int32_t place, int32_t net) noexcept nogil:
    """The highest rank at which a ship starting here has this net thrust or more, or -1."""
    cdef int32_t wanted = net - drive.thrust[place]
    if drive.thrust[place] == NO_START:
        return -1
    if net == 0 or wanted <= (-2 if drive.weighed else 0):
        return TOP_RANK
    return drive.class_tops[2 - wanted] if drive.weighed and wanted <= 2 else -1


cdef inline int32_t net_thrust(const Drive* drive, int32_t place, int32_t rank) noexcept nogil:
    cdef int32_t weight = 0
    while weight < CLASSES - 1 and rank > drive.class_tops[weight]:
        weight += 1
    return min(max(drive.thrust[place] + (2 - weight) * drive.weighed, 0), drive.ample)


cdef inline Key discounted(Key key) noexcept nogil:
    """A Mag Sail in a great hurry must better a rival by more than a little: by a third of its bonus burns."""
    cdef int32_t bonus = MAX_BONUS - field(key.move, NO_BONUS, 8)
    if bonus >= 3:
        key.move = (key.move | FIELD(PAID, 7) | FIELD(PIVOTS, 4)) + at(bonus // 3, NO_BONUS)
    return key


cdef inline bint assisted(int32_t site, int32_t beside) noexcept nogil:
    return (site & ASSIST) != 0 and ((site & ASSIST_PAST_LANDERS) != 0 or (beside & LANDER) == 0)


@cython.final
cdef class Search:
    cdef readonly bint complete
    cdef readonly long long settled

    cdef Memory memory
    cdef Memory scratch  # for the bags of moving labels, which the results do not need
    cdef Network network
    cdef Drive* drives
    cdef const int32_t* floors
    cdef const int32_t* seasons
    cdef const int32_t* doomed
    cdef uint8_t* roles  # by node
    cdef int32_t drive_count, variants, turns, starts, max_hazards, reserve, rivals
    cdef bint odds_known, flyby_once, shuns_doom, goals_go_on, jettison, has_mag_sail
    cdef bint hears_signals
    cdef uint8_t all_phases

    cdef int32_t turn
    cdef Setting setting
    cdef Bag** kept  # by drive, phase and net thrust
    # By variant and node. A ship that a later one beats in all but time is marked with that turn, in
    # Entry.taken. It can beat no newcomer after that, so it is retired to a list for the results.
    cdef Bag* fronts
    cdef int32_t* retired  # 1 more than the latest label, or 0
    cdef Bag arrived  # at the goals, by fuel steps gone, hazards and risk

    # Moving labels last for one Dijkstra. Bags number them from the first that was ever made.
    cdef Moving* moving
    cdef uint32_t moving_before
    cdef Standing* standing
    cdef Launch* launches
    cdef Numbers waiting  # standing labels that may still set out
    cdef Numbers stopped  # standing labels with no path yet
    cdef Numbers paths  # each is the nodes of a move, the last first, and then -1
    cdef int32_t moving_count, standing_count, launch_count
    cdef int32_t moving_room, standing_room, launch_room

    # Sets of the places whose bonus is paid once a move, as `words` words each.
    cdef uint64_t* sets
    cdef int32_t* once_bit  # by place
    cdef int32_t* once_place  # by bit
    cdef int32_t words, set_count, set_room

    cdef int32_t first_in[BUCKETS]
    cdef int32_t last_in[BUCKETS]
    cdef int32_t lowest, queued

    def __dealloc__(self):
        free(self.moving)
        free(self.standing)
        free(self.launches)
        free(self.waiting.items)
        free(self.stopped.items)
        free(self.paths.items)
        free(self.sets)

    @property
    def memory_used(self):
        return self.memory.used

    # Reading the problem.

    cdef int read(self, problem) except -1:
        cdef Memory memory = Memory(problem.max_memory)
        cdef int32_t i
        self.memory, self.scratch = memory, Memory(problem.max_memory, memory)
        self.complete = True
        # Only the main thread gets Ctrl-C, and another would wait for the GIL to no purpose.
        self.hears_signals = threading.current_thread() is threading.main_thread()
        read_network(memory, problem.network, &self.network)
        self.variants = within(len(problem.floors), 1, 1000)
        self.floors = table(memory, problem.floors, self.variants, 0, TOP_RANK)
        self.turns = within(len(problem.seasons), 0, problem_module.MAX_TURNS)
        self.seasons = table(memory, problem.seasons, self.turns, 0, 2)
        self.doomed = table(memory, problem.doomed, self.turns, 0, 1)
        self.max_hazards = within(problem.max_hazards, 0, problem_module.MAX_HAZARDS)
        self.reserve = within(problem.reserve, 0, 1000)
        self.rivals = 0 if problem.rivals is None else within(problem.rivals, 1, 1 << 20)
        self.odds_known, self.flyby_once = problem.odds_known, problem.flyby_once
        self.shuns_doom, self.jettison = problem.shuns_doom, problem.jettison
        for i in range(self.turns):
            self.all_phases |= 1 << self.phase(i + 1)

        self.drive_count = within(len(problem.drives), 0, 10000)
        self.drives = <Drive*>memory.zeroed(self.drive_count * sizeof(Drive))
        cdef const int32_t* class_tops = table(memory, problem.class_tops, CLASSES, 0, TOP_RANK)
        for i in range(self.drive_count):
            read_drive(memory, problem.drives[i], problem.floors, self.network.places, &self.drives[i])
            self.drives[i].class_tops = class_tops
        self.has_mag_sail = any([drive.mag_sail for drive in problem.drives])
        self.kept = <Bag**>memory.zeroed(self.drive_count * PHASES * NETS * sizeof(Bag*))
        self.fronts = <Bag*>memory.zeroed(self.variants * sizeof(Bag) * self.network.nodes)
        self.retired = <int32_t*>memory.zeroed(self.variants * sizeof(int32_t) * self.network.nodes)
        self.roles = <uint8_t*>memory.zeroed(self.network.nodes)
        self.goals_go_on = problem.goals_go_on
        for node in problem.goals if problem.prunes_by_goals else ():
            self.roles[within(node, 0, self.network.nodes - 1)] |= GOAL
        self.read_marks()
        for start in problem.starts:
            self.read_start(start, class_tops[CLASSES - 1])
        self.starts = self.standing_count
        bound_drives(memory, &self.network, self.drives, self.drive_count, self.jettison)
        memset(self.first_in, -1, sizeof(self.first_in))
        self.lowest = BUCKETS
        return 0

    cdef int read_marks(self) except -1:
        cdef int32_t i, place, node, bits = 0, places = self.network.places
        cdef int32_t* marks = <int32_t*>self.memory.zeroed(places * sizeof(int32_t))
        for i in range(self.drive_count):
            for place in range(places):
                marks[place] |= self.drives[i].terrain[0].marks[place]
        for node in range(self.network.nodes):
            if marks[self.network.place[node]] & PERISHES:
                self.roles[node] |= PERISHABLE
        self.once_bit = <int32_t*>self.memory.zeroed(places * sizeof(int32_t))
        self.once_place = <int32_t*>self.memory.zeroed((places + 1) * sizeof(int32_t))
        for place in range(places):
            if marks[place] & (BELT | FLYBY | OBERTH):
                self.once_bit[place], self.once_place[bits] = bits, place
                bits += 1
        self.words = bits // 64 + 1
        self.new_set()
        memset(self.sets, 0, self.words * sizeof(uint64_t))
        return 0

    cdef int read_start(self, start, int32_t top) except -1:
        cdef Standing* ship = self.new_standing()
        memset(ship, 0, sizeof(Standing))
        ship.node = within(start.node, 0, self.network.nodes - 1)
        ship.variant = within(start.variant, 0, self.variants - 1)
        ship.launch.origin = -1
        ship.key.move = (
            at(TOP_RANK - within(start.rank, self.floors[ship.variant], top), FUEL)
            | at(within(start.turn, 0, problem_module.MAX_TURNS), TURN)
            | at(within(start.hazards, 0, self.max_hazards), HAZARDS)
        )
        ship.key.trip = at(within(start.risk, 0, MAX_RISK), RISK) | at(
            within(start.ledger, start.rank, 1 << 30), LEDGER
        )
        self.standing_count += 1
        return 0

    # The turns.

    cdef int run(self) except -1 nogil:
        cdef int32_t turn, label
        for turn in range(self.turns + 1):
            self.turn = turn
            if turn:
                self.play_turn()
            for label in range(self.starts):
                if turn_of(&self.standing[label]) == turn and self.is_unbeaten(&self.standing[label]):
                    self.stand(label)
        return 0

    cdef inline int32_t phase(self, int32_t turn) noexcept nogil:
        return self.seasons[turn - 1] + 3 * self.shuns_doom * self.doomed[turn - 1]

    cdef int play_turn(self) except -1 nogil:
        cdef int32_t phase = self.phase(self.turn), i, label, ready = 0, count = 0, drive
        cdef Standing* ship
        # Waiting is free, so a ship sets out once in each season. Those ready go first in the list.
        for i in range(self.waiting.count):
            label = self.waiting.items[i]
            ship = &self.standing[label]
            if ship.phases == self.all_phases or self.has_perished(ship):
                continue
            if self.is_hurried(5) and self.has_elder(ship):
                self.complete = False
                continue
            self.waiting.items[count] = label
            count += 1
            if not ship.phases >> phase & 1:
                ship.phases |= 1 << phase
                self.waiting.items[count - 1], self.waiting.items[ready] = self.waiting.items[ready], label
                ready += 1
        self.waiting.count = count
        self.setting.season = phase % 3
        for drive in range(self.drive_count):
            self.fly(drive, phase, ready)
        return 0

    cdef bint has_elder(self, const Standing* ship) noexcept nogil:
        """Whether a ship that has lost fewer cards stands here as well off. It is not always better."""
        cdef int32_t variant
        for variant in range(ship.variant):
            if self.floors[variant] == self.floors[ship.variant] and any_as_good(
                &self.fronts[<size_t>variant * self.network.nodes + ship.node], ship.key
            ):
                return True
        return False

    cdef bint has_perished(self, const Standing* ship) noexcept nogil:
        cdef int32_t turn
        if self.roles[ship.node] & PERISHABLE:
            for turn in range(turn_of(ship) + (ship.launch.origin < 0), self.turn):
                if self.doomed[turn - 1]:
                    return True
        return False

    cdef int fly(self, int32_t number, int32_t phase, int32_t ready) except -1 nogil:
        """Search with one drive, at each net thrust that a ready ship can have."""
        cdef const Drive* drive = &self.drives[number]
        cdef const Standing* ship
        cdef int32_t i, net, thrust, rank, least = NETS, most = -1
        cdef Bag** bags
        for i in range(ready):
            ship = &self.standing[self.waiting.items[i]]
            thrust = drive.thrust[self.network.place[ship.node]]
            if ship.variant == drive.variant and thrust != NO_START:
                least, most = min(least, max(thrust - 2, 0)), max(most, max(thrust + 2, 0))
        least, most = max(min(least, drive.ample), drive.least_thrust), min(most, drive.ample)
        self.setting.drive = drive
        for net in range(most, least - 1, -1):
            self.setting.net, self.setting.burns = net, net + drive.extra_burns
            bags = &self.kept[(number * PHASES + phase) * NETS + net]
            for i in range(ready):
                rank = self.starting_rank(&self.standing[self.waiting.items[i]])
                if rank < 0 or self.has_better(&self.standing[self.waiting.items[i]], rank):
                    continue
                if not bags[0]:
                    bags[0] = <Bag*>self.scratch.zeroed(
                        (1 + drive.burns_sails) * sizeof(Bag) * self.network.arcs
                    )
                self.setting.bags = bags[0]
                self.set_out(self.waiting.items[i], number, rank)
            self.drain()
            self.write_paths()
        return 0

    cdef inline bint has_better(self, const Standing* ship, int32_t rank) noexcept nogil:
        """Whether the ship could set out with another drive, and as much fuel and net thrust."""
        cdef const Drive* drive = self.setting.drive
        cdef const Drive* other
        cdef int32_t place = self.network.place[ship.node], i, its_rank
        self.setting.errand = False
        if drive.acetylene[place] >= 0:
            return False
        for i in range(drive.better_count):
            other = drive.betters[i].drive
            its_rank = min(rank_of(ship) - other.afterburn, highest_rank(other, place, self.setting.net))
            if its_rank > rank or its_rank == rank and (
                drive.betters[i].wins_ties
                or min(net_thrust(other, place, rank), drive.ample) > self.setting.net
            ):
                if other.oberth >= drive.oberth:
                    return True
                self.setting.errand = True
        return False

    cdef inline int32_t starting_rank(self, const Standing* ship) noexcept nogil:
        """After the afterburn and the least jettison that gives just this net thrust, or -1."""
        cdef const Drive* drive = self.setting.drive
        cdef int32_t place = self.network.place[ship.node]
        if ship.variant != drive.variant:
            return -1
        cdef int32_t rank = min(rank_of(ship) - drive.afterburn, highest_rank(drive, place, self.setting.net))
        if not drive.lowest_start <= rank_of(ship) <= drive.highest_start:
            return -1
        if not self.jettison and rank != rank_of(ship) - drive.afterburn:
            return -1
        if rank < self.floors[drive.variant] or net_thrust(drive, place, rank) != self.setting.net:
            return -1
        return rank

    # One setting's Dijkstra.

    cdef int set_out(self, int32_t origin, int32_t number, int32_t rank) except -1 nogil:
        cdef const Drive* drive = self.setting.drive
        cdef int32_t node = self.standing[origin].node, place = self.network.place[node]
        cdef int32_t here = drive.terrain[0].marks[place], arc, beside
        cdef int32_t rolls = (here & FACTORY_ROLL) != 0
        cdef int32_t affordable = min(rank, drive.acetylene[place] - drive.afterburn)
        cdef bint acetylene = (
            affordable >= self.floors[drive.variant]
            and net_thrust(drive, place, affordable) == self.setting.net
        )
        for arc in range(self.network.first_arc[node], self.network.first_arc[node + 1]):
            if not here & SITE or self.strong_enough(place):
                self.launch(origin, number, rank, arc, 0, False)
            elif drive.lander_fuel:
                self.launch(origin, number, rank, arc, 0, False, True)
            if here & SITE:  # H6c
                beside = drive.terrain[0].marks[self.network.place[self.network.head[arc]]]
                if assisted(here, beside):
                    self.launch(origin, number, rank, arc, rolls, True)
                if acetylene and beside & LANDER:
                    self.launch(origin, number, affordable, arc, rolls, False)
        return 0

    cdef inline bint strong_enough(self, int32_t place) noexcept nogil:
        cdef int32_t unaided = self.setting.drive.unaided_size
        return self.network.size[place] <= (unaided if unaided >= 0 else self.setting.net - 1)

    cdef int launch(
        self, int32_t origin, int32_t number, int32_t rank, int32_t arc, int32_t rolls, bint waived,
        bint fuelled = False,
    ) except -1 nogil:
        cdef const Standing* ship = &self.standing[origin]
        cdef Moving label
        if self.launch_count == self.launch_room:
            self.launches = <Launch*>self.memory.grown(self.launches, &self.launch_room, sizeof(Launch))
        self.launches[self.launch_count] = Launch(
            origin, number, rank_of(ship) - self.setting.drive.afterburn - rank
        )
        label.key.move = (
            (ship.key.move & FIELD(HAZARDS, 10))
            + at(rolls, HAZARDS)
            + at(self.setting.errand, ERRAND)
            + at((TOP_RANK - rank) * self.setting.drive.step, FUEL)
            + at(MAX_BONUS - self.setting.drive.bonus, NO_BONUS)
        )
        label.key.trip = ship.key.trip
        label.parent, label.launch, label.arc = -1, self.launch_count, arc
        label.taken, label.steps, label.worst_belt = 0, 0, ship.worst_belt
        if fuelled and not self.pay_lander(&label, self.network.place[ship.node]):
            return 0
        if self.enter(&label, arc, self.network.place[ship.node], False, waived, 0):
            self.launch_count += self.offer(&label)
        return 0

    cdef int drain(self) except -1 nogil:
        cdef Moving label, onward
        cdef int32_t index, arc, i, code, place
        cdef bint may_coast
        cdef const Terrain* terrain
        while self.queued:
            while self.first_in[self.lowest] < 0:
                self.lowest += 1
            index = self.first_in[self.lowest]
            label = self.moving[index]
            self.first_in[self.lowest] = label.next
            self.queued -= 1
            if label.beaten:
                continue
            self.settled += 1
            if self.hears_signals and not self.settled & 0xFFFF:
                with gil:
                    PyErr_CheckSignals()
            arc = self.arc_of(&label)
            place = self.network.place[self.network.head[arc]]
            terrain = &self.setting.drive.terrain[label.arc >= self.network.arcs]
            if not (terrain.marks[place] & (LANDER | NO_STOP) or label.key.move & at(1, ERRAND)):
                self.stop(index, self.network.stop_as[self.network.head[arc]], terrain)
            if self.setting.drive.one_space:
                continue
            if self.setting.drive.terrain[0].ends_as != self.setting.drive.variant and self.is_outdone(&label):
                continue
            label.parent = index
            may_coast = (
                self.setting.drive.fails_on != 0
                and not label.key.move & at(1, FAILED)
                and field(label.key.move, PAID, 7) < self.setting.burns
                and self.burns_in_hand(&label) > self.setting.drive.to_failure[arc]
            )
            for i in range(self.network.first_onward[arc], self.network.first_onward[arc + 1]):
                code = self.network.onward[i]
                onward = label
                if self.enter(&onward, code >> 1, place, code & 1, False, 0):
                    self.offer(&onward)
                if may_coast and self.is_hurried(1):
                    self.complete = False
                elif may_coast:
                    self.keep_bonuses(&label, code >> 1, place, code & 1)
        self.lowest = BUCKETS
        return 0

    cdef int write_paths(self) except -1 nogil:
        """Keep the way to each new standing label, so that the moving ones can be let go."""
        cdef Standing* ship
        cdef int32_t i, index
        for i in range(self.stopped.count):
            ship = &self.standing[self.stopped.items[i]]
            if not ship.has_path:
                index, ship.path, ship.has_path = ship.path, self.paths.count, True
                while index >= 0:
                    self.memory.append(&self.paths, self.network.head[self.arc_of(&self.moving[index])])
                    index = self.moving[index].parent
                self.memory.append(&self.paths, -1)
        if self.moving_before + <uint32_t>self.moving_count < self.moving_before:
            self.memory.refuse()
        self.moving_before += self.moving_count
        self.moving_count = self.launch_count = self.stopped.count = 0
        return 0

    cdef inline int32_t arc_of(self, const Moving* ship) noexcept nogil:
        return ship.arc - self.network.arcs * (ship.arc >= self.network.arcs)

    cdef inline int32_t burns_in_hand(self, const Moving* ship) noexcept nogil:
        """The most burns that the ship could yet make with no further bonus."""
        cdef const Drive* drive = self.setting.drive
        cdef int32_t paid = self.setting.burns - field(ship.key.move, PAID, 7)
        if drive.numerator:
            paid = min(paid, (drive.empty - field(ship.key.move, FUEL, 24)) // drive.numerator)
        cdef int32_t pivots = drive.pivots - field(ship.key.move, PIVOTS, 4)
        return paid + MAX_BONUS - field(ship.key.move, NO_BONUS, 8) + 2 * pivots

    cdef int keep_bonuses(self, const Moving* ship, int32_t arc, int32_t left, bint pivot) except -1 nogil:
        """Go on by paying where a bonus would do: once the thruster fails, only bonuses serve (H2b)."""
        cdef const Drive* drive = self.setting.drive
        cdef int32_t marks = drive.terrain[0].marks[self.network.place[self.network.head[arc]]], kept
        cdef int32_t burns = min(2 * pivot + (marks & BURN), MAX_BONUS - field(ship.key.move, NO_BONUS, 8))
        cdef bint free_pivot = pivot and field(ship.key.move, PIVOTS, 4) < drive.pivots
        cdef Moving onward
        for kept in range(1, 2 * burns + 2):
            onward = ship[0]
            if (free_pivot or not kept & 1) and self.enter(&onward, arc, left, pivot, False, kept):
                self.offer(&onward)
        return 0

    cdef inline int enter(
        self, Moving* ship, int32_t arc, int32_t left, bint pivot, bint waived, int32_t kept
    ) except -1 nogil:
        """Take the ship into one more space: cost, then losses, then bonuses. 0 if it cannot go."""
        cdef const Drive* drive = self.setting.drive
        cdef bint burnt = ship.arc >= self.network.arcs
        cdef const Terrain* terrain = &drive.terrain[burnt]
        cdef int32_t place = self.network.place[self.network.head[arc]]
        cdef int32_t marks = terrain.marks[place]
        if marks & BARRED:
            return 0
        if not (self.network.arc_marks[arc] >> self.setting.season & 1 or drive.any_season):
            return 0
        if (pivot or marks & (BURN | LANDER)) and not self.pay(ship, marks, pivot, kept):
            return 0
        if marks & drive.fails_on:
            ship.key.move |= at(1, FAILED)
        if marks & ROLL and not waived:
            ship.key.move += at(1, HAZARDS)
        if marks & (BELT | FLYBY | OBERTH):
            if not self.roll(ship, place, terrain):
                return 0
            if not ship.key.move & at(1, FAILED):
                self.gain(ship, place)
            if marks & OBERTH:
                ship.key.move &= ~at(1, ERRAND)
        if marks & SITE and not self.network.arc_marks[arc] & ONE_WAY:  # H6b
            if ship.key.move & at(1, FAILED):
                return 0
            if not self.strong_enough(place):  # H6a
                if not assisted(marks, terrain.marks[left]):  # H6c
                    if not (drive.lander_fuel and self.pay_lander(ship, place)):
                        return 0
                ship.key.move += at((marks & FACTORY_ROLL) != 0, HAZARDS)
        if marks & AEROBRAKE and drive.burns_sails:
            burnt = True
        ship.arc = arc + self.network.arcs * burnt
        ship.steps += ship.steps < 255
        return field(ship.key.move, HAZARDS, 10) <= self.max_hazards

    cdef inline bint pay(self, Moving* ship, int32_t marks, bint pivot, int32_t kept) noexcept nogil:
        """Bonus pivots go first, then bonus burns. `kept` is twice the burns to keep, plus 1 to keep the pivot."""
        cdef const Drive* drive = self.setting.drive
        cdef uint64_t move = ship.key.move
        cdef int32_t burns = marks & BURN, from_bonus, paid, fuel
        if pivot:
            if field(move, PIVOTS, 4) < drive.pivots and not kept & 1:
                move += at(1, PIVOTS)
            else:
                burns += 2
        from_bonus = max(min(burns, MAX_BONUS - field(move, NO_BONUS, 8)) - (kept >> 1), 0)
        paid = burns - from_bonus + ((marks & LANDER) != 0)
        fuel = (2 * paid - ((marks & (HALF | LANDER)) == (HALF | LANDER))) * drive.numerator
        if paid and (
            field(move, PAID, 7) + paid > self.setting.burns
            or field(move, FUEL, 24) + fuel > drive.empty
            or move & at(1, FAILED)
            or not drive.can_pay
        ):
            return False
        ship.key.move = move + at(from_bonus, NO_BONUS) + at(paid, PAID) + at(fuel, FUEL)
        return True

    cdef bint pay_lander(self, Moving* ship, int32_t site) noexcept nogil:
        cdef const Drive* drive = self.setting.drive
        cdef int32_t fuel = self.network.size[site] * drive.step
        if fuel and (not drive.can_pay or field(ship.key.move, FUEL, 24) + fuel > drive.empty):
            return False
        ship.key.move += at(fuel, FUEL)
        return True

    cdef bint roll(self, Moving* ship, int32_t place, const Terrain* terrain) noexcept nogil:
        """Take on the risk of belt and glitch rolls. False if a card is certain to be lost."""
        cdef int32_t marks = terrain.marks[place], risk = field(ship.key.trip, RISK, 31)
        cdef int32_t modifier = 2 * (self.setting.season == RED) - self.setting.net  # H10
        cdef int32_t belt_faces = 6, glitch_faces = 6
        if marks & BELT_ROLL:
            belt_faces = min(terrain.hardness[place] - modifier, 6)
            ship.worst_belt = max(<int32_t>ship.worst_belt, 6 + modifier)
            if not self.odds_known:
                risk = max(risk, 6 + modifier)
        if marks & OBERTH or self.network.flyby[3 * place + self.setting.season]:
            glitch_faces = terrain.glitch_faces
        if belt_faces <= 0 or glitch_faces == 0:
            return False
        if self.odds_known:
            risk += RISK_OF[belt_faces] + RISK_OF[glitch_faces]
        if risk > MAX_RISK:
            self.complete = False
            return False
        ship.key.trip = (ship.key.trip & FIELD(LEDGER, 31)) | at(risk, RISK)
        return True

    cdef int gain(self, Moving* ship, int32_t place) except -1 nogil:
        cdef int32_t bit = self.once_bit[place], once = self.once_worth(place)
        cdef int32_t held = MAX_BONUS - field(ship.key.move, NO_BONUS, 8), gained = 0, grown
        if not self.flyby_once:
            gained = self.network.flyby[3 * place + self.setting.season]
        if once and not self.set_at(ship.taken)[bit >> 6] >> (bit & 63) & 1:
            gained += once
            grown = self.new_set()
            memcpy(self.set_at(grown), self.set_at(ship.taken), self.words * sizeof(uint64_t))
            self.set_at(grown)[bit >> 6] |= <uint64_t>1 << (bit & 63)
            ship.taken = grown
        if held + gained > MAX_BONUS:
            gained, self.complete = MAX_BONUS - held, False
        ship.key.move -= at(gained, NO_BONUS)
        return 0

    cdef inline int offer(self, Moving* ship) except -1 nogil:
        """Queue a label, unless another makes it pointless. 1 if it was queued."""
        cdef const Drive* drive = self.setting.drive
        cdef Bag* bag = &self.setting.bags[ship.arc]
        cdef Entry* entry
        cdef int32_t i, count = 0, rivals = 0
        if ship.key.move & at(1, ERRAND) and self.burns_in_hand(ship) < drive.to_oberth[self.arc_of(ship)]:
            return 0
        if drive.terrain[0].ends_as == drive.variant and self.is_outdone(ship):
            return 0
        if drive.mag_sail and self.is_hurried(5) and any_as_good(bag, discounted(ship.key)):
            self.complete = False
            return 0
        for i in range(bag.count - 1, -1, -1):
            entry = &bag.entries[i]
            if as_good(entry.key, ship.key) and (self.jettison or self.is_alike(entry, ship)):
                if not entry.taken or self.makes_up(entry.key, entry.taken, ship.key, ship.taken):
                    return 0
                rivals += 1
        if self.arrived.count and any_as_good(&self.arrived, self.on_arrival(ship.key, drive.step)):
            return 0
        if drive.mag_sail and rivals and (0 < self.rivals <= rivals or self.is_hurried(1)):
            self.complete = False
            return 0
        for i in range(bag.count):
            entry = &bag.entries[i]
            if as_good(ship.key, entry.key) and (self.jettison or self.is_alike(entry, ship)) and (
                not ship.taken or self.makes_up(ship.key, ship.taken, entry.key, entry.taken)
            ):
                if entry.label >= self.moving_before:
                    self.moving[entry.label - self.moving_before].beaten = True
            else:
                bag.entries[count] = entry[0]
                count += 1
        bag.count = count
        self.scratch.add(bag, ship.key, self.moving_before + self.moving_count, ship.taken)
        self.enqueue(ship)
        return 1

    cdef bint is_alike(self, const Entry* entry, const Moving* ship) noexcept nogil:
        """Whether the two would burn the same fuel along any way onward."""
        cdef int32_t word
        if (entry.key.move ^ ship.key.move) & (FIELD(FUEL, 24) | FIELD(NO_BONUS, 8) | FIELD(PIVOTS, 4)):
            return False
        for word in range(self.words):
            if self.set_at(entry.taken)[word] != self.set_at(ship.taken)[word]:
                return False
        return True

    cdef inline bint can_match(self, Key a, Key b) noexcept nogil:
        """Of standing ships, whether the one with more fuel can come down to the other's."""
        return self.jettison or not (a.move ^ b.move) & FIELD(FUEL, 24)

    cdef inline bint is_hurried(self, int times) noexcept nogil:
        return self.has_mag_sail and self.rivals != 0 and self.settled > times * PATIENCE

    cdef inline bint is_outdone(self, const Moving* ship) noexcept nogil:
        """Whether a ship that stood here in an earlier turn could set out as well off as this one.

        That ship would need as much fuel, the afterburn's price, and the price of any bonus burns
        that this one holds; it must be light enough for this net thrust, and have the burns to spare.
        """
        cdef const Drive* drive = self.setting.drive
        cdef int32_t variant = drive.variant, arc = self.arc_of(ship), node = self.network.head[arc]
        if not self.jettison:
            return False
        if arc != ship.arc:  # its sails have burnt: a ship without them still has this thruster
            if drive.fails_on & AEROBRAKE or drive.terrain[1].shift or drive.terrain[0].ends_as != variant:
                return False
            variant = drive.terrain[1].ends_as
        cdef const Bag* front = &self.fronts[<size_t>variant * self.network.nodes + node]
        cdef uint64_t move = ship.key.move
        cdef int32_t bonus = MAX_BONUS - field(move, NO_BONUS, 8)
        cdef bint may_fail
        if not front.count or self.roles[node] & PERISHABLE:
            return False
        if bonus and (bonus > field(move, PAID, 7) or not drive.can_pay):
            return False
        may_fail = drive.fails_on != 0 and self.setting.burns + 2 * drive.pivots >= drive.to_failure[arc]
        if bonus and may_fail and not (self.is_hurried(1) and not self.complete):
            return False  # once the thruster fails, fuel is no match for a bonus
        cdef long long fuel = field(move, FUEL, 24) - <long long>2 * bonus * drive.numerator
        if fuel < 0:
            return False
        cdef int32_t gone = <int32_t>fuel // drive.step
        if gone < drive.afterburn or TOP_RANK - gone > highest_rank(drive, self.network.place[node], self.setting.net):
            return False
        move = at(gone - drive.afterburn, FUEL) | at(self.turn - 1, TURN) | (move & FIELD(HAZARDS, 10))
        return any_as_good(front, Key(move, ship.key.trip))

    cdef inline Key on_arrival(self, Key key, int32_t step) noexcept nogil:
        """The least that a label can cost at a goal: hazards, risk and fuel steps gone."""
        cdef int32_t rank = TOP_RANK - (field(key.move, FUEL, 24) + step - 1) // step
        if self.goals_go_on:
            return Key(key.move & FIELD(HAZARDS, 10) | at(TOP_RANK - rank, FUEL), key.trip)
        return Key(key.move & FIELD(HAZARDS, 10), key.trip - at(rank, LEDGER))

    cdef inline int enqueue(self, Moving* ship) except -1 nogil:
        """The key grows with every criterion, so a label's betters mostly come out before it."""
        cdef uint64_t move = ship.key.move
        cdef int32_t risk = field(ship.key.trip, RISK, 31)
        cdef int32_t bucket = min(
            field(move, FUEL, 24) // self.setting.drive.step
            + field(move, PAID, 7)
            + field(move, NO_BONUS, 8)
            + field(move, PIVOTS, 4)
            + field(move, HAZARDS, 10)
            + (risk >> 14 if self.odds_known else risk),
            BUCKETS - 1,
        )
        if self.moving_count == self.moving_room:
            self.moving = <Moving*>self.memory.grown(self.moving, &self.moving_room, sizeof(Moving))
        ship.next, ship.beaten = -1, False
        self.moving[self.moving_count] = ship[0]
        if self.first_in[bucket] < 0:
            self.first_in[bucket] = self.moving_count
        else:
            self.moving[self.last_in[bucket]].next = self.moving_count
        self.last_in[bucket] = self.moving_count
        self.lowest = min(self.lowest, bucket)
        self.moving_count += 1
        self.queued += 1
        return 0

    # Bonuses that are paid once a move.

    cdef inline int32_t once_worth(self, int32_t place) noexcept nogil:
        cdef const Drive* drive = self.setting.drive
        cdef int32_t marks = drive.terrain[0].marks[place]
        # H8e and H8f.
        cdef int32_t worth = drive.oberth * ((marks & OBERTH) != 0) + drive.mag_sail * ((marks & BELT) != 0)
        if self.flyby_once:
            worth += self.network.flyby[3 * place + self.setting.season]
        return worth

    cdef inline uint64_t* set_at(self, int32_t index) noexcept nogil:
        return self.sets + <size_t>index * self.words

    cdef int32_t new_set(self) except -1 nogil:
        if self.set_count == self.set_room:
            self.sets = <uint64_t*>self.memory.grown(
                self.sets, &self.set_room, self.words * sizeof(uint64_t)
            )
        self.set_count += 1
        return self.set_count - 1

    cdef bint makes_up(self, Key a, int32_t a_taken, Key b, int32_t b_taken) noexcept nogil:
        """Whether a's lead in bonus burns covers all that b could still collect and it could not."""
        cdef int32_t lead = field(b.move, NO_BONUS, 8) - field(a.move, NO_BONUS, 8), word
        cdef uint64_t only_a
        for word in range(self.words):
            only_a = self.set_at(a_taken)[word] & ~self.set_at(b_taken)[word]
            while only_a:
                lead -= self.once_worth(self.once_place[64 * word + lowest_bit(only_a)])
                if lead < 0:
                    return False
                only_a &= only_a - 1
        return True

    # Ending a move.

    cdef inline int stop(self, int32_t index, int32_t node, const Terrain* terrain) except -1 nogil:
        cdef const Moving* last = &self.moving[index]
        cdef const Drive* drive = self.setting.drive
        cdef uint64_t move = last.key.move
        cdef int32_t rank = TOP_RANK - (field(move, FUEL, 24) + drive.step - 1) // drive.step  # H5b
        cdef int32_t shed, after
        cdef const Standing* origin
        cdef Standing* ship
        # Where the move ends lighter, fuel jettisoned before it counts for fewer steps than after.
        for shed in range(rank - self.floors[drive.variant] + 1 if terrain.shift and self.jettison else 1):
            after = terrain.shift[rank - shed] if terrain.shift else rank
            ship = self.new_standing()
            origin = &self.standing[self.launches[last.launch].origin]
            ship.key.move = at(TOP_RANK - after, FUEL) | at(self.turn, TURN) | (move & FIELD(HAZARDS, 10))
            ship.key.trip = last.key.trip + at(after, LEDGER) - at(rank - shed, LEDGER)
            ship.node, ship.variant, ship.path, ship.has_path = node, terrain.ends_as, index, False
            ship.launch = self.launches[last.launch]
            ship.launch.jettison += shed
            ship.burns = origin.burns + field(move, PAID, 7)
            ship.fuss = origin.fuss + 8 + last.steps + 4 * field(move, PAID, 7) + 32 * (
                terrain.ends_as != drive.variant
            )
            ship.worst_belt, ship.phases = last.worst_belt, 0
            if self.is_unbeaten(ship):
                self.memory.append(&self.stopped, self.standing_count)
                self.standing_count += 1
                self.stand(self.standing_count - 1)
        return 0

    cdef inline Standing* new_standing(self) except NULL nogil:
        if self.standing_count == self.standing_room:
            self.standing = <Standing*>self.memory.grown(
                self.standing, &self.standing_room, sizeof(Standing)
            )
        return &self.standing[self.standing_count]

    cdef inline Bag* front_of(self, const Standing* ship) noexcept nogil:
        return &self.fronts[<size_t>ship.variant * self.network.nodes + ship.node]

    cdef inline int is_unbeaten(self, const Standing* ship) except -1 nogil:
        """An equal of this turn has not set out yet, so the plainer of the two takes its place."""
        cdef const Bag* front = self.front_of(ship)
        cdef Standing* other
        cdef bint moved
        cdef int32_t i
        for i in range(front.count - 1, -1, -1):
            if as_good(front.entries[i].key, ship.key) and self.can_match(front.entries[i].key, ship.key):
                other = &self.standing[front.entries[i].label]
                if turn_of(other) == self.turn:
                    moved = other.launch.origin >= 0 and ship.launch.origin >= 0
                    if moved and ship.fuss < other.fuss and as_good(ship.key, other.key):
                        other[0] = ship[0]
                        self.memory.append(&self.stopped, front.entries[i].label)
                    return False
                if not self.roles[ship.node] & PERISHABLE:
                    return False
        return True

    cdef int stand(self, int32_t label) except -1 nogil:
        cdef const Standing* ship = &self.standing[label]
        cdef Bag* front = self.front_of(ship)
        cdef Key timeless = Key(ship.key.move & ~FIELD(TURN, 8), ship.key.trip), arrival
        cdef Entry entry
        cdef Standing* other
        cdef size_t index = front - self.fronts
        cdef int32_t i, count = 0
        for i in range(front.count):
            entry = front.entries[i]
            other = &self.standing[entry.label]
            if as_good(timeless, entry.key) and self.can_match(timeless, entry.key):
                other.phases = self.all_phases  # from now on this one does whatever that one could
                if as_good(ship.key, entry.key):
                    continue
                entry.taken = entry.taken or self.turn
            if 0 < entry.taken < self.turn:
                other.earlier, self.retired[index] = self.retired[index] - 1, entry.label + 1
            else:
                front.entries[count] = entry
                count += 1
        front.count = count
        self.memory.add(front, ship.key, label, 0)
        self.memory.append(&self.waiting, label)
        if self.roles[ship.node] & GOAL and rank_of(ship) >= self.floors[ship.variant] + self.reserve:
            arrival = self.on_arrival(ship.key, 1)
            if not any_as_good(&self.arrived, arrival):
                self.memory.add(&self.arrived, arrival, label, 0)
        return 0

    # The results.

    def ends(self, node):
        cdef int32_t variant, i, label
        cdef size_t index = within(node, 0, self.network.nodes - 1)
        ends = []
        for variant in range(self.variants):
            label = self.retired[index] - 1
            while label >= 0:
                ends.append(self.end(label))
                label = self.standing[label].earlier
            for i in range(self.fronts[index].count):
                ends.append(self.end(self.fronts[index].entries[i].label))
            index += self.network.nodes
        return ends

    cdef end(self, int32_t label):
        cdef const Standing* ship = &self.standing[label]
        figures = (
            turn_of(ship),
            ship.variant,
            rank_of(ship),
            field(ship.key.trip, LEDGER, 31),
            field(ship.key.move, HAZARDS, 10),
            field(ship.key.trip, RISK, 31),
            ship.worst_belt,
            ship.burns,
            label,
        )
        return tuple.__new__(End, figures)

    def leg(self, label):
        cdef const Standing* ship = &self.standing[within(label, 0, self.standing_count - 1)]
        cdef Launch launch = ship.launch
        cdef int32_t index = ship.path
        if launch.origin < 0:
            return None
        nodes = []
        while self.paths.items[index] >= 0:
            nodes.append(self.paths.items[index])
            index += 1
        path = (self.standing[launch.origin].node, *reversed(nodes))
        return Leg(launch.origin, turn_of(ship), launch.drive, launch.jettison, path)


def solve(problem):
    """Search a Problem to its end, without the GIL. Ctrl-C stops it."""
    cdef Search search = Search.__new__(Search)
    search.read(problem)
    with nogil:
        search.run()
    search.scratch = None
    search.memory.release_idle()
    return search
