# One variant's moves in a turn: a Dijkstra over arcs for each setting.

cdef enum:
    # The bits of Moving.tasks.
    STOP = 1
    GO_ON = 2
    NOVEL = 4  # no ship of an earlier turn beats it where it would stop
    KEPT_PIVOT = 8  # it turned by burning, with a bonus pivot in hand


ctypedef struct Departure:  # a ship that sets out with the drive in hand
    int32_t origin, rank
    int32_t next  # with the same net thrust
    bint errand


@cython.final
cdef class Mover(Pilot):
    cdef Flybys flybys
    cdef Belts belts
    cdef int32_t variant
    cdef Numbers drives
    cdef Launch* launches
    cdef Departure* departures
    cdef int32_t launch_count, launch_room, departure_room

    def __dealloc__(self):
        free(self.launches)
        free(self.departures)
        free(self.drives.items)

    cdef int open(self, Memory payer, Fronts fronts, int32_t variant) except -1:
        cdef int32_t i
        self.board(payer, fronts)
        self.variant, self.flybys = variant, Flybys(self.memory, self.bonuses)
        self.belts = Belts(self.memory)
        for i in range(self.rules.drive_count):
            if self.rules.drives[i].variant == variant:
                self.memory.append(&self.drives, i)
        return 0

    cdef long long workload(self) noexcept nogil:
        cdef int32_t i, drives = 0
        for i in range(self.drives.count):
            drives += not (self.pooling and self.rules.drives[self.drives.items[i]].pooled)
        return <long long>self.fronts.ready[self.variant].count * drives

    cdef inline bint is_hurried(self, int times) noexcept nogil:
        return self.rules.may_hurry and self.settled_before + self.settled > times * PATIENCE

    # Setting out.

    cdef int fly(self) except -1 nogil:
        cdef int32_t first[NETS]
        cdef int32_t i, net, index
        cdef const Drive* drive
        self.setting.season = self.rules.seasons[self.turn - 1]
        for i in range(self.drives.count if self.fronts.ready[self.variant].count else 0):
            drive = self.setting.drive = &self.rules.drives[self.drives.items[i]]
            if self.pooling and drive.pooled and not self.rules.aided_places:
                continue
            self.setting.numerator, self.setting.empty = drive.numerator, drive.empty
            memset(first, -1, sizeof(first))
            self.list_departures(first)
            for net in range(drive.ample, -1, -1):
                index = first[net]
                if index < 0:
                    continue
                self.setting.net, self.setting.burns = net, net + drive.extra_burns
                while index >= 0:
                    self.set_out(&self.departures[index])
                    index = self.departures[index].next
                self.drain()
        return 0

    cdef int list_departures(self, int32_t* first) except -1 nogil:
        """By net thrust: each ready ship, after the afterburn and the least jettison that gives it."""
        cdef const Drive* drive = self.setting.drive
        cdef const Numbers* ready = &self.fronts.ready[self.variant]
        cdef const Standing* ship
        cdef int32_t i, label, place, rank, least, weight, net, last_net, verdict, count = 0
        for i in range(ready.count - 2, -1, -2):
            label = ready.items[i]
            ship = &self.fronts.ships[label]
            place, rank = self.rules.network.place[ship.node], rank_of(ship.key)
            if drive.thrust[place] == NO_START or not drive.lowest_start <= rank <= drive.highest_start:
                continue
            if self.pooling and drive.pooled and not self.rules.aided[place]:
                continue
            least = max(self.rules.floors[drive.variant], ready.items[i + 1] - drive.afterburn + 1)
            rank, last_net = rank - drive.afterburn, -1
            while rank >= least:
                net = net_thrust(drive, place, rank)
                if net != last_net and net >= drive.least_thrust:
                    verdict = beside_betters(drive, place, rank_of(ship.key), rank, net)
                    if verdict != NEEDLESS:
                        if count == self.departure_room:
                            self.departures = <Departure*>self.memory.grown(
                                self.departures, &self.departure_room, sizeof(Departure)
                            )
                        self.departures[count] = Departure(label, rank, first[net], verdict == FOR_OBERTH)
                        first[net] = count
                        count += 1
                weight, last_net = weight_class(drive, rank), net
                if not (weight and drive.weighed and self.rules.jettison):
                    break
                rank = drive.class_tops[weight - 1]
        return 0

    cdef int set_out(self, const Departure* departure) except -1 nogil:
        cdef const Drive* drive = self.setting.drive
        cdef const Network* network = &self.rules.network
        cdef int32_t node = self.fronts.ships[departure.origin].node, place = network.place[node]
        cdef int32_t here = drive.terrain[0].marks[place], rank = departure.rank, arc, beside
        cdef int32_t rolls = (here & FACTORY_ROLL) != 0
        cdef int32_t affordable = min(rank, drive.acetylene[place] - drive.afterburn)
        cdef bint acetylene = (
            affordable >= self.rules.floors[drive.variant]
            and net_thrust(drive, place, affordable) == self.setting.net
        )
        for arc in range(network.first_arc[node], network.first_arc[node + 1]):
            if not here & SITE or strong_enough(&self.setting, place):
                self.launch(departure, rank, arc, 0, False, False)
            elif drive.lander_fuel:
                self.launch(departure, rank, arc, 0, False, True)
            if here & SITE:  # H6c
                beside = drive.terrain[0].marks[network.entered[arc]]
                if assisted(here, beside):
                    self.launch(departure, rank, arc, rolls, True, False)
                if acetylene and beside & LANDER:
                    self.launch(departure, affordable, arc, rolls, False, False)
        return 0

    cdef int launch(
        self, const Departure* departure, int32_t rank, int32_t arc, int32_t rolls, bint waived, bint fuelled
    ) except -1 nogil:
        cdef const Drive* drive = self.setting.drive
        cdef const Standing* ship = &self.fronts.ships[departure.origin]
        cdef int32_t place = self.rules.network.place[ship.node]
        cdef Moving label
        if self.launch_count == self.launch_room:
            self.launches = <Launch*>self.memory.grown(self.launches, &self.launch_room, sizeof(Launch))
        self.launches[self.launch_count] = Launch(
            departure.origin, drive - self.rules.drives, rank_of(ship.key) - drive.afterburn - rank
        )
        label.key.move = (
            (ship.key.move & FIELD(HAZARDS, 10))
            + at(rolls, HAZARDS)
            + at(departure.errand, ERRAND)
            + at((TOP_RANK - rank) * drive.step, FUEL)
            + at(MAX_BONUS - drive.bonus, NO_BONUS)
        )
        label.key.trip = ship.key.trip
        label.parent, label.launch, label.arc = -1, self.launch_count, arc
        label.taken, label.steps, label.tasks, label.spare, label.worst_belt = 0, 0, 0, 0, ship.worst_belt
        if fuelled and not pay_lander(&self.setting, &label, place):
            return 0
        if enter(&self.setting, self.bonuses, &label, arc, place, False, waived, 0):
            self.launch_count += self.offer(&label, arc)
        return 0

    # One setting's Dijkstra.

    cdef int drain(self) except -1 nogil:
        cdef int32_t index = self.next_label()
        while index >= 0:
            if self.moving[index].tasks:
                self.settle(index)
            index = self.next_label()
        self.launch_count = 0
        return self.let_go()

    cdef inline int settle(self, int32_t index) except -1 nogil:
        cdef const Network* network = &self.rules.network
        cdef const Drive* drive = self.setting.drive
        cdef Moving label = self.moving[index], onward
        cdef int32_t arc = arc_of(&self.setting, &label), place = network.entered[arc], i, code
        if label.tasks & GO_ON and drive.terrain[0].marks[place] & (FLYBY | OBERTH) and drive.alike:
            if self.rules.near and not self.flybys.admit(&self.setting, self.phase, &label):
                return 0
        if drive.mag_sail and label.tasks & GO_ON and drive.terrain[0].marks[place] & BELT and self.is_hurried(1):
            if not self.belts.admit(&self.setting, self.phase, &label):
                label.tasks, self.setting.bounded = label.tasks & ~GO_ON, True
        self.count_settled()
        if label.tasks & STOP:
            self.stop(index, network.stop_as[network.head[arc]], &drive.terrain[arc != label.arc])
        if not label.tasks & GO_ON:
            return 0
        label.parent = index
        cdef bint may_coast = (
            drive.fails_on != 0
            and payable(&self.setting, label.key)
            and may_be_stranded(drive, arc, burns_in_hand(&self.setting, label.key))
        )
        if may_coast and self.is_hurried(1):
            may_coast, self.setting.bounded = False, True
        for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
            code, onward = network.onward[i], label
            if enter(&self.setting, self.bonuses, &onward, code >> 1, place, code & 1, False, 0):
                self.offer(&onward, code >> 1)
            if may_coast:
                self.keep_bonuses(&label, code >> 1, place, code & 1)
        return 0

    cdef int keep_bonuses(self, const Moving* ship, int32_t arc, int32_t left, bint pivot) except -1 nogil:
        """Go on by paying where a bonus would do: once the thruster fails, only bonuses serve (H2b).

        It is enough to keep the last ones, so the ship must be able to pay for the rest of the way.
        """
        cdef const Drive* drive = self.setting.drive
        cdef int32_t marks = drive.terrain[0].marks[self.rules.network.entered[arc]], kept, reach
        cdef int32_t burns = min(2 * pivot + (marks & BURN), bonus_of(ship.key))
        cdef bint free_pivot = pivot and pivots_left(&self.setting, ship.key)
        cdef Moving onward
        for kept in range(1, 2 * burns + 2):
            onward = ship[0]
            if kept & 1 and not free_pivot:
                continue
            onward.tasks |= KEPT_PIVOT * (kept & 1)
            if enter(&self.setting, self.bonuses, &onward, arc, left, pivot, False, kept):
                # A pivot cannot be split, so one that is kept may leave an odd bonus burn to spend.
                reach = burns_in_hand(&self.setting, onward.key) - bonus_of(onward.key) + (kept & 1)
                if onward.key.move & at(1, FAILED) or reach >= drive.to_failure[arc]:
                    self.offer(&onward, arc)
        return 0

    cdef inline int offer(self, Moving* ship, int32_t arc) except -1 nogil:
        """Queue a label, unless others make it pointless. 1 if it was queued."""
        cdef const Drive* drive = self.setting.drive
        cdef int32_t junction = self.rules.junction[arc]
        if ship.key.move & at(1, ERRAND) and burns_in_hand(&self.setting, ship.key) < drive.to_oberth[arc]:
            return 0
        ship.tasks = self.tasks_of(ship, arc) | ship.tasks & KEPT_PIVOT
        if not ship.tasks & (STOP | GO_ON) or self.arrivals.has_bettered(ship.key, drive.step):
            return 0
        if junction < 0 or not ship.tasks & GO_ON:
            self.put_first(ship)
        elif self.enter_bag(&self.bags[2 * junction + (arc != ship.arc)], ship):
            self.enqueue(ship, self.bucket_of(ship.key))
        else:
            return 0
        return self.keep(ship)

    cdef inline uint8_t tasks_of(self, const Moving* ship, int32_t arc) noexcept nogil:
        """Whether to stop and whether to go on, as far as the ships of earlier turns settle that."""
        cdef const Network* network = &self.rules.network
        cdef const Drive* drive = self.setting.drive
        cdef const Terrain* terrain = &drive.terrain[arc != ship.arc]
        cdef int32_t node = network.head[arc], i
        cdef uint8_t tasks = GO_ON * (network.first_onward[arc + 1] > network.first_onward[arc] and not drive.one_space)
        if not (terrain.marks[network.entered[arc]] & (LANDER | NO_STOP) or ship.key.move & at(1, ERRAND)):
            tasks |= STOP
        if terrain.copied_by < 0:
            return tasks
        cdef bint stays = terrain.copied_by == terrain.ends_as and network.stop_as[node] == node
        cdef const Bag* front = self.fronts.at(terrain.copied_by, node)
        cdef Key key = at_rest(ship.key, drive.step)
        for i in range(front.count):
            if is_as_well_off(self.rules, front.entries[i].key, key):
                if tasks & GO_ON and is_outdone(
                    &self.setting, ship.key, arc, rank_of(front.entries[i].key),
                    self.setting.bounded and self.is_hurried(1),
                ):
                    tasks &= ~GO_ON
                return tasks & ~STOP if stays else tasks
        return tasks | NOVEL if stays else tasks

    cdef inline int enter_bag(self, Bag* bag, const Moving* ship) except -1 nogil:
        """0 if a label there beats it."""
        cdef const Drive* drive = self.setting.drive
        cdef Entry* entry
        cdef int32_t i, count = 0, rivals = 0
        if not bag.count:
            self.memory.append(&self.filled, bag - self.bags)
        if drive.mag_sail and self.is_hurried(1):
            return self.enter_hurriedly(bag, ship)
        for i in range(bag.count - 1, -1, -1):
            entry = &bag.entries[i]
            if as_good(entry.key, ship.key) and (self.rules.jettison or self.is_alike(entry, ship)):
                if not entry.taken or self.bonuses.makes_up(
                    &self.setting, entry.key, entry.taken, ship.key, ship.taken
                ):
                    return 0
                rivals += 1
        if drive.mag_sail and 0 < self.rules.rivals <= rivals:
            self.setting.bounded = True
            return 0
        for i in range(bag.count):
            entry = &bag.entries[i]
            if as_good(ship.key, entry.key) and (self.rules.jettison or self.is_alike(entry, ship)) and (
                not ship.taken or self.bonuses.makes_up(&self.setting, ship.key, ship.taken, entry.key, entry.taken)
            ):
                self.moving[entry.label].tasks = 0
            else:
                if count != i:
                    bag.entries[count] = entry[0]
                count += 1
        bag.count = count
        self.memory.add(bag, ship.key, self.moving_count, ship.taken)
        return 1

    cdef int enter_hurriedly(self, Bag* bag, const Moving* ship) except -1 nogil:
        cdef bint great_hurry = bag.count >= CROWDED_BAG or self.is_hurried(5)
        cdef int32_t i, count = 0
        self.setting.bounded = True
        if any_as_good(bag, handicapped(&self.setting, ship.key, great_hurry)):
            return 0
        for i in range(bag.count):
            if as_good(ship.key, bag.entries[i].key):
                self.moving[bag.entries[i].label].tasks = 0
            else:
                bag.entries[count] = bag.entries[i]
                count += 1
        bag.count = count
        self.memory.add(bag, ship.key, self.moving_count, ship.taken)
        return 1

    cdef bint is_alike(self, const Entry* entry, const Moving* ship) noexcept nogil:
        """Whether the two would burn the same fuel along any way onward."""
        return (
            not (entry.key.move ^ ship.key.move) & (FIELD(FUEL, 24) | FIELD(NO_BONUS, 8) | FIELD(PIVOTS, 4))
            and self.bonuses.is_within(entry.taken, ship.taken)
            and self.bonuses.is_within(ship.taken, entry.taken)
        )

    cdef inline int32_t bucket_of(self, Key key) noexcept nogil:
        cdef int32_t risk = field(key.trip, RISK, 31)
        return (
            field(key.move, FUEL, 24) // self.setting.drive.step
            + field(key.move, PAID, 7)
            + field(key.move, NO_BONUS, 8)
            + field(key.move, PIVOTS, 4)
            + field(key.move, HAZARDS, 10)
            + (risk >> 14 if self.rules.odds_known else risk)
        )

    cdef int stop(self, int32_t index, int32_t node, const Terrain* terrain) except -1 nogil:
        cdef const Moving* last = &self.moving[index]
        cdef const Drive* drive = self.setting.drive
        if last.tasks & KEPT_PIVOT and pivots_left(&self.setting, last.key):
            return 0  # the ship that used it has burnt less
        # A bonus burn that was kept in vain would have been used.
        cdef int32_t paid = field(last.key.move, PAID, 7) - last.spare
        cdef Key key = at_rest(Key(last.key.move - at(2 * last.spare * drive.numerator, FUEL), last.key.trip), drive.step)
        cdef Key before = key
        cdef Launch launch = self.launches[last.launch]
        cdef int32_t rank = rank_of(key), shed, after
        # Where the move ends lighter, fuel jettisoned before it counts for fewer steps than after.
        for shed in range(rank - self.rules.floors[drive.variant] + 1 if terrain.shift and self.rules.jettison else 1):
            if terrain.shift:
                after = terrain.shift[rank - shed]
                key.move = with_no_fuel_gone(key).move | at(TOP_RANK - after, FUEL)
                key.trip = last.key.trip + at(after, LEDGER) - at(rank - shed, LEDGER)
                if shed and as_good(before, key):
                    continue
            before = key
            if last.tasks & NOVEL or not first_to_beat(self.rules, self.fronts.at(terrain.ends_as, node), key):
                self.arrive(
                    index, key, paid, node, terrain.ends_as, Launch(launch.origin, launch.drive, launch.jettison + shed)
                )
        return 0
