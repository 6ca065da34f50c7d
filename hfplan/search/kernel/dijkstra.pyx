"""One turn's moves with one drive at one net thrust: a multi-criteria Dijkstra over arcs."""

import threading

from hfplan.search.problem import SearchTooLarge

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free

from hfplan.search.kernel.fronts cimport Standing, first_to_beat, flare_risk, front_at, fullest_as_good, present_key
from hfplan.search.kernel.labels cimport *
from hfplan.search.kernel.memory cimport add_entry, append
from hfplan.search.kernel.moving cimport *
from hfplan.search.kernel.queue cimport AT_ONCE, BUCKETS, open_queue, pop, push
from hfplan.search.kernel.steps cimport Step, enter, is_assisted, pay_lander
from hfplan.search.kernel.tables cimport *

cdef enum:  # the bits of Moving.tasks; a label that is beaten has none
    STOP = 1
    GO_ON = 2
    UNBEATEN_AT_REST = 4  # by any ship of an earlier turn, so `stop` need not look again
    KEPT_PIVOT = 8  # it turned by burning, with a bonus pivot in hand

cdef enum:
    WORK_PER_LABEL = 40  # a label takes about as long as so many comparisons

cdef enum Liftoff:
    UNAIDED
    LANDER_FUEL
    FACTORY_ASSIST
    ACETYLENE


@cython.final
cdef class DriveDijkstra:
    """Moving labels last for one run. The ships that stop go to `arrivals`."""

    def __cinit__(self, Memory memory, Fronts fronts, Goals goals):
        self.memory, self.fronts, self.goals = memory, fronts, goals
        self.tables = self.setting.tables = fronts.tables
        self.arrivals, self.sets = Arrivals(), BonusSets()
        self.arrivals.open(memory, self.tables)
        self.sets.open(memory, self.tables)
        self.flybys, self.relaxed = FlybyLabels(memory, self.sets), RelaxedDominance(memory)
        self.bags = <Bag*>memory.zeroed(2 * sizeof(Bag) * self.tables.junctions)
        open_queue(&self.queue)
        # Only the main thread gets Ctrl-C, and another would wait for the GIL to no purpose.
        self.hears_signals = threading.current_thread() is threading.main_thread()

    def __dealloc__(self):
        free(self.queue.labels)
        free(self.filled.items)
        free(self.launches)

    cdef void begin(self, int32_t turn, const Drive* drive, int32_t net) noexcept nogil:
        if self.turn and self.tables.periods[self.turn - 1] != self.tables.periods[turn - 1]:
            self.relaxed.forget(self.tables.network.arcs)
        self.turn = turn
        self.setting.season, self.setting.drive = self.tables.seasons[turn - 1], drive
        self.setting.net, self.setting.burns = net, net + drive.extra_burns
        self.setting.arc_needs = (not drive.any_season) << self.setting.season | drive.unpowered * ONE_WAY

    cdef int set_out(self, int32_t origin, int32_t strip_index) except -1 nogil:
        """Start a standing ship down each arc, with this much fuel after its afterburn and jettison."""
        cdef const Drive* drive = self.setting.drive
        cdef const Network* network = &self.tables.network
        cdef int32_t node = self.fronts.ships[origin].node, place = network.place[node]
        cdef int32_t here = drive.terrain[0].marks[place], arc, beside
        cdef int32_t affordable = min(strip_index, drive.acetylene[place] - drive.afterburn)
        cdef bint acetylene = (
            affordable >= max(self.tables.dry_indexes[drive.variant], drive.lowest_start - drive.afterburn)
            and net_thrust(drive, place, affordable) == self.setting.net
        )
        for arc in range(network.first_arc[node], network.first_arc[node + 1]):
            if not here & SITE or is_strong_enough(&self.setting, place):
                launch(self, origin, strip_index, arc, UNAIDED)
            elif drive.lander_fuel:
                launch(self, origin, strip_index, arc, LANDER_FUEL)
            if here & SITE:  # H6c
                beside = drive.terrain[0].marks[network.entered[arc]]
                if is_assisted(here, beside):
                    launch(self, origin, strip_index, arc, FACTORY_ASSIST)
                if acetylene and beside & LANDER:
                    launch(self, origin, affordable, arc, ACETYLENE)
        return 0

    cdef int run(self) except -1 nogil:
        """Settle every label, and then free them."""
        cdef int32_t i, label = pop(&self.queue)
        while label >= 0:
            if self.queue.labels[label].tasks:
                settle(self, label)
            label = pop(&self.queue)
        self.arrivals.write_paths(&self.setting, self.queue.labels)
        for i in range(self.filled.count):
            self.bags[self.filled.items[i]].count = 0
        self.filled.count = self.launch_count = self.queue.count = 0
        self.queue.lowest = BUCKETS
        return 0


cdef int launch(
    DriveDijkstra self, int32_t origin, int32_t strip_index, int32_t arc, Liftoff liftoff
) except -1 nogil:
    """Offer the first label of a move."""
    cdef const Drive* drive = self.setting.drive
    cdef const Standing* ship = &self.fronts.ships[origin]
    cdef int32_t place = self.tables.network.place[ship.node]
    cdef bint rolls = liftoff in (FACTORY_ASSIST, ACETYLENE) and drive.terrain[0].marks[place] & FACTORY_ROLL != 0
    cdef Moving label
    label.key.move = (
        (ship.key.move & FIELD(HAZARDS, 10))
        + at(rolls, HAZARDS)
        + at((TOP_INDEX - strip_index) * drive.step, FUEL)
        + at(MAX_BONUS - drive.bonus, NO_BONUS)
    )
    label.key.trip = present_key(ship).trip
    label.parent, label.launch, label.arc, label.worst_belt = -1, self.launch_count, arc, ship.worst_belt
    label.taken = label.length = label.tasks = label.kept_burns = 0
    if liftoff == LANDER_FUEL and not pay_lander(&self.setting, &label, place):
        return 0
    cdef bint free_burn = liftoff == ACETYLENE and drive.acetylene_pays_burn
    cdef Step step = Step(arc, place, False, liftoff == FACTORY_ASSIST, free_burn, False, 0)
    if not enter(&self.setting, self.sets, &label, step):
        return 0
    if offer(self, &label, arc):
        if self.launch_count == self.launch_room:
            self.launches = <Launch*>self.memory.grown(self.launches, &self.launch_room, sizeof(Launch))
        self.launches[self.launch_count] = Launch(
            origin, drive - self.tables.drives, strip_index_of(ship.key) - drive.afterburn - strip_index, free_burn
        )
        self.launch_count += 1
    return 0


cdef inline int settle(DriveDijkstra self, int32_t number) except -1 nogil:
    """Let a label stop where it is, and go on by each arc."""
    cdef const Network* network = &self.tables.network
    cdef const Drive* drive = self.setting.drive
    cdef Moving label = self.queue.labels[number], onward
    cdef int32_t arc = arc_of(&self.setting, &label), place = network.entered[arc], i
    cdef int32_t marks = drive.terrain[0].marks[place] if label.tasks & GO_ON else 0
    cdef Step step
    if marks & (FLYBY | OBERTH) and drive.as_able and not self.flybys.admit(&self.setting, self.turn, &label):
        return 0
    if marks & BELT and drive.mag_sail and self.relaxed.level:
        if not self.relaxed.admit_at_belt(&self.setting, &label):
            label.tasks, self.setting.incomplete = label.tasks & ~GO_ON, True
    self.settled += 1
    if not self.settled & 0xFFF:
        take_stock(self)
    if label.tasks & STOP:
        stop(self, number, network.stop_as[network.head[arc]], &drive.terrain[arc != label.arc])
    if not label.tasks & GO_ON:
        return 0
    label.parent = number
    cdef bint may_coast = (
        drive.fails_on != 0
        and payable_burns(&self.setting, label.key)
        and may_fail_early(drive, arc, burns_in_hand(&self.setting, label.key))
    )
    if may_coast and self.relaxed.level:
        may_coast, self.setting.incomplete = False, True
    for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
        onward, step = label, Step(network.onward[i] >> 1, place, network.onward[i] & 1, False, False, False, 0)
        if enter(&self.setting, self.sets, &onward, step):
            offer(self, &onward, step.arc)
        if may_coast:
            keep_bonuses(self, &label, step)
    return 0


cdef int take_stock(DriveDijkstra self) except -1 nogil:
    """Every few thousand labels, tighten the Mag Sail's bound, check the work done, and listen for Ctrl-C."""
    if self.tables.mag_sail_rivals:
        self.relaxed.update(self.settled)
    if self.work > self.tables.max_work:
        with gil:
            raise SearchTooLarge(self.memory.limit)
    if self.hears_signals and not self.settled & 0x3FFF:
        with gil:
            PyErr_CheckSignals()
    return 0


cdef int keep_bonuses(DriveDijkstra self, const Moving* ship, Step step) except -1 nogil:
    """Go on by paying where a bonus would do: once the thruster fails, only bonuses serve (H2b).

    It is enough to keep the last ones, so the ship must be able to pay for the rest of the way.
    """
    cdef const Drive* drive = self.setting.drive
    cdef int32_t marks = drive.terrain[0].marks[self.tables.network.entered[step.arc]], burns, pivot, reach
    cdef bint free_pivot = step.pivot and pivots_left(&self.setting, ship.key)
    cdef Moving onward
    for burns in range(min(2 * step.pivot + (marks & BURN), bonus_of(ship.key)) + 1):
        for pivot in range(burns == 0, free_pivot + 1):
            onward, step.keeps_burns, step.keeps_pivot = ship[0], burns, pivot
            onward.tasks |= KEPT_PIVOT * pivot
            if enter(&self.setting, self.sets, &onward, step):
                # A pivot cannot be split, so one that is kept may leave an odd bonus burn to spend.
                reach = burns_in_hand(&self.setting, onward.key) - bonus_of(onward.key) + pivot
                if has_failed(onward.key) or reach >= drive.burns_to_failure[step.arc]:
                    offer(self, &onward, step.arc)
    return 0


cdef inline int offer(DriveDijkstra self, Moving* ship, int32_t arc) except -1 nogil:
    """Queue a label, unless others make it pointless. 1 if it was queued."""
    cdef int32_t junction = self.tables.junction[arc], bucket = AT_ONCE
    ship.tasks = tasks_of(self, ship, arc) | ship.tasks & KEPT_PIVOT
    if not ship.tasks & (STOP | GO_ON):
        return 0
    if self.goals.prunes and self.goals.rules_out_moving(&self.setting, ship.key, self.tables.network.head[arc], self.turn):
        return 0
    if junction >= 0 and ship.tasks & GO_ON:
        if not enter_bag(self, &self.bags[2 * junction + (arc != ship.arc)], ship):
            return 0
        bucket = bucket_of(&self.setting, ship.key)
    push(self.memory, &self.queue, ship, bucket)
    return 1


cdef inline int32_t bucket_of(const Setting* setting, Key key) noexcept nogil:
    """A sum that grows with every criterion, so that a label is settled before those that it beats."""
    cdef int32_t risk = field(key.trip, RISK, 31), extra = field(key.trip, EXTRA, 22)
    return (
        field(key.move, FUEL, 24) // setting.drive.step
        + field(key.move, PAID, 7)
        + field(key.move, NO_BONUS, 8)
        + field(key.move, PIVOTS, 4)
        + field(key.move, HAZARDS, 10)
        + (risk >> 16 if setting.tables.odds_known else risk)
        + (extra % PER_ROLL + extra // PER_ROLL if setting.tables.breaks_ties else 0)
    )


cdef inline uint8_t tasks_of(DriveDijkstra self, const Moving* ship, int32_t arc) noexcept nogil:
    """Whether to stop and whether to go on, as far as the ships of earlier turns settle that."""
    cdef const Network* network = &self.tables.network
    cdef const Drive* drive = self.setting.drive
    cdef const Terrain* terrain = &drive.terrain[arc != ship.arc]
    cdef int32_t node = network.head[arc], marks = terrain.marks[network.entered[arc]]
    cdef uint8_t tasks = 0 if marks & (LANDER | NO_STOP) else STOP
    if network.first_onward[arc + 1] > network.first_onward[arc] and not (marks & ENDS_MOVE or drive.one_space):
        tasks |= GO_ON
    if terrain.continued_by < 0:
        return tasks
    cdef bint joins_front = terrain.continued_by == terrain.ends_as and network.stop_as[node] == node
    cdef const Entry* rival = fullest_as_good(front_at(self.fronts, terrain.continued_by, node), at_rest(ship.key, drive.step))
    if not rival:
        return tasks | UNBEATEN_AT_REST if joins_front else tasks
    if tasks & GO_ON and can_continue(self, strip_index_of(rival.key), ship.key, arc):
        tasks &= ~GO_ON
    return tasks & ~STOP if joins_front else tasks


cdef inline bint can_continue(DriveDijkstra self, int32_t strip_index, Key key, int32_t arc) noexcept nogil:
    """Whether a ship standing here with this fuel could make the rest of a label's move as cheaply.

    It must pay for the afterburn, and for any bonus burns that the label holds.
    """
    cdef const Setting* setting = &self.setting
    cdef const Drive* drive = setting.drive
    cdef int32_t bonus = bonus_of(key)
    cdef long long fuel = field(key.move, FUEL, 24) - <long long>2 * bonus * drive.half_burn
    if <long long>(TOP_INDEX - strip_index + drive.afterburn) * drive.step > fuel:
        return False
    if bonus and not drive.can_pay or strip_index < drive.lowest_start:
        return False
    if bonus and may_fail_early(drive, arc, burns_in_hand(setting, key)):
        if not (setting.incomplete and self.relaxed.level):
            return False
    cdef int32_t net = max(setting.net, payable_burns(setting, key) + bonus - drive.extra_burns)
    cdef int32_t heaviest = heaviest_index(drive, self.tables.network.entered[arc], net)
    return <long long>(TOP_INDEX - heaviest) * drive.step <= fuel and heaviest + drive.afterburn >= drive.lowest_start


cdef inline int enter_bag(DriveDijkstra self, Bag* bag, const Moving* ship) except -1 nogil:
    """Put a label in an arc's bag, in place of those that it beats. 0 if one there beats it."""
    cdef Entry new = Entry(ship.key, self.queue.count, ship.taken)
    cdef bint mag_sail = self.setting.drive.mag_sail, relaxed = mag_sail and self.relaxed.level
    cdef int32_t i, count = 0, rivals = 0
    self.work += bag.count + WORK_PER_LABEL
    if relaxed:
        self.setting.incomplete = True
        if self.relaxed.is_beaten(&self.setting, bag, ship.key):
            return 0
    else:
        for i in range(bag.count - 1, -1, -1):
            if as_good(bag.entries[i].key, new.key):
                if keeps_its_lead(self, &bag.entries[i], &new):
                    return 0
                rivals += self.tables.jettison
        if mag_sail and 0 < self.tables.mag_sail_rivals <= rivals:
            self.setting.incomplete = True
            return 0
    if not bag.count:
        append(self.memory, &self.filled, bag - self.bags)
    for i in range(bag.count):
        if as_good(new.key, bag.entries[i].key) and (relaxed or keeps_its_lead(self, &new, &bag.entries[i])):
            self.queue.labels[bag.entries[i].label].tasks = 0
        else:
            if count != i:
                bag.entries[count] = bag.entries[i]
            count += 1
    bag.count = count
    add_entry(self.memory, bag, new.key, new.label, new.taken)
    return 1


cdef inline bint keeps_its_lead(DriveDijkstra self, const Entry* a, const Entry* b) noexcept nogil:
    """Whether a, whose key is as good as b's, stays as good along any way onward."""
    cdef int32_t lead = bonus_of(a.key) - bonus_of(b.key)
    if not self.tables.jettison:  # then they must burn the very same fuel
        if (a.key.move ^ b.key.move) & (FIELD(FUEL, 24) | FIELD(NO_BONUS, 8) | FIELD(PIVOTS, 4)):
            return False
        if b.taken and not self.sets.is_covered(&self.setting, 0, b.taken, a.taken, False):
            return False
    return not a.taken or self.sets.is_covered(&self.setting, lead, a.taken, b.taken, self.tables.breaks_ties)


cdef int stop(DriveDijkstra self, int32_t number, int32_t node, const Terrain* terrain) except -1 nogil:
    """End a label's move."""
    cdef const Tables* tables = self.tables
    cdef const Drive* drive = self.setting.drive
    cdef const Moving* last = &self.queue.labels[number]
    if last.tasks & KEPT_PIVOT and pivots_left(&self.setting, last.key):
        return 0  # the ship that used it has burnt less
    cdef Standing ship
    ship.launch = self.launches[last.launch]
    cdef const Standing* origin = &self.fronts.ships[ship.launch.origin]
    # A bonus burn that was kept in vain would have been used.
    cdef int32_t paid = field(last.key.move, PAID, 7) - last.kept_burns
    ship.key = at_rest(Key(last.key.move - at(2 * last.kept_burns * drive.half_burn, FUEL), last.key.trip), drive.step)
    cdef int32_t marks = terrain.marks[tables.network.place[node]]
    if marks & AEROBRAKE_PATH and tables.breaks_ties:
        ship.key.trip += at(PER_AEROBRAKE_STOP, EXTRA)
    ship.variant = terrain.repaired_as if marks & REPAIRS else terrain.ends_as
    ship.node, ship.turn, ship.path = node, self.turn, ~number
    ship.fuel_steps = origin.fuel_steps + strip_index_of(origin.key) - strip_index_of(ship.key)
    ship.burns, ship.worst_belt = origin.burns + paid, last.worst_belt
    ship.seasons_done = ship.waiting_risk = ship.is_repeat = 0
    ship.length = origin.length + last.length + 8 + 4 * paid  # so fewer moves and burns count too
    if terrain.shift:
        return stop_lighter(self, &ship, terrain.shift)
    if last.tasks & UNBEATEN_AT_REST or not first_to_beat(tables, front_at(self.fronts, ship.variant, node), ship.key):
        arrive(self, ship)
    return 0


cdef int stop_lighter(DriveDijkstra self, const Standing* before, const int32_t* shift) except -1 nogil:
    """End a move that loses mass, after each jettison that is worth making.

    Fuel jettisoned before such a move counts for fewer steps than it would after.
    """
    cdef const Tables* tables = self.tables
    cdef const Drive* drive = self.setting.drive
    cdef int32_t index = strip_index_of(before.key), shed, after
    cdef int32_t at_start = strip_index_of(self.fronts.ships[before.launch.origin].key) - before.launch.jettison
    cdef int32_t spare = min(index - tables.dry_indexes[drive.variant], at_start - drive.lowest_start)
    cdef Standing ship = before[0]
    cdef Key key
    for shed in range(spare + 1 if tables.jettison else 1):
        after = shift[index - shed]
        key = Key(before.key.move & ~FIELD(FUEL, 24) | at(TOP_INDEX - after, FUEL), before.key.trip)
        if not tables.counts_aqua:
            key.trip += at(after, UNSPENT) - at(index - shed, UNSPENT)
        if shed and as_good(ship.key, key):
            continue
        ship.key, ship.fuel_steps, ship.launch.jettison = key, before.fuel_steps + shed, before.launch.jettison + shed
        if not first_to_beat(tables, front_at(self.fronts, ship.variant, ship.node), key):
            arrive(self, ship)
    return 0


cdef inline int arrive(DriveDijkstra self, Standing ship) except -1 nogil:
    """Add a ship to this turn's arrivals, with the risk of a flare as the turn ends."""
    if self.tables.flare_turns[self.turn - 1]:
        ship.key.trip += at(flare_risk(self.tables, ship.variant, ship.node), RISK)
    if field(ship.key.trip, RISK, 31) > self.tables.max_risk:
        return 0
    if self.goals.prunes and not self.goals.is_final[ship.node]:
        if self.goals.rules_out_standing(ship.key, ship.variant, ship.node, self.turn):
            return 0
    if self.arrivals.add(&ship) and self.goals.prunes:
        self.goals.note(&ship)
    return 0
