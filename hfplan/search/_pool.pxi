# The moves of many drives at once: a Dijkstra for each amount of fuel that a move may end with.

cdef extern from *:
    """
    /* A pooled label's criteria, as in _labels.pxd. The first four are in Key.move. */
    enum { P_HAZARDS = 31 + 1, P_HALVES = P_HAZARDS + 11, P_NET = P_HALVES + 11, P_FAILED = P_NET + 8,
           P_TURNING = 0, P_PAYING = 11, P_BURNS = 20, P_COAST = 28, P_COAST_TURNING = 37, P_OBERTH = 47,
           P_KEPT = 58 };
    #define POOL_MOVE_GUARDS (GUARD(0, 31) | GUARD(P_HAZARDS, 10) | GUARD(P_HALVES, 10) | GUARD(P_NET, 7) \\
                              | GUARD(P_FAILED, 1))
    #define POOL_TRIP_GUARDS (GUARD(P_TURNING, 10) | GUARD(P_PAYING, 8) | GUARD(P_BURNS, 7) | GUARD(P_COAST, 8) \\
                              | GUARD(P_COAST_TURNING, 9) | GUARD(P_OBERTH, 10) | GUARD(P_KEPT, 4))
    """
    enum:
        P_HAZARDS
        P_HALVES
        P_NET
        P_FAILED
        P_TURNING
        P_PAYING
        P_BURNS
        P_COAST
        P_COAST_TURNING
        P_OBERTH
        P_KEPT
    const uint64_t POOL_MOVE_GUARDS
    const uint64_t POOL_TRIP_GUARDS


ctypedef struct Waiting:  # a ready ship, and the budgets that it has yet to try
    const Choice* choice
    const Budget* budget
    const Budget* end
    int32_t origin, node, hazards, risk, ledger
    Way to_oberth
    int32_t covered  # see Fronts.rank_covered
    int32_t next  # whose next budget leaves the same rank


ctypedef struct Sortie:
    const Budget* budget
    int32_t origin


cdef inline bint can_do_as_much(Key a, Key b, uint64_t guards) noexcept nogil:
    return not (
        (~((b.move | guards) - a.move) & guards)
        | (~((b.trip | POOL_TRIP_GUARDS) - a.trip) & POOL_TRIP_GUARDS)
    )


@cython.final
cdef class Pool(Pilot):
    """For the drives whose moves end in one variant, or in that with its sails burnt.

    A label's FUEL is the half burns that it has paid for, and its ERRAND is set while the Solar
    Oberth may be of use to it.
    """

    cdef Budgets budgets
    cdef News news
    cdef int32_t leaves  # to another pool: the moves that end with an even ledger (0), an odd one (1) or none (-1)
    cdef Waiting* waiting
    cdef Sortie* sorties
    cdef int32_t waiting_count, sortie_count, waiting_room, sortie_room
    cdef int32_t first_at[TOP_RANK + 1]
    cdef Key level  # the fuel and ledger that this Dijkstra's moves end with
    cdef int32_t surveyed  # the rank at which `news` was worked out
    cdef long long labels  # since then
    cdef long long stale  # so many labels take about as long as new bounds do
    cdef const Budget* budget  # of the label in hand

    def __dealloc__(self):
        free(self.waiting)
        free(self.sorties)

    cdef int open(self, Memory payer, Fronts fronts, Rules* rules, list drives, int32_t intact, int32_t burnt) except -1:
        self.board(payer, fronts)
        self.budgets = Budgets.__new__(Budgets)
        self.budgets.open(self.memory, rules, drives, intact)
        self.news = News.__new__(News)
        self.news.open(self.memory, rules, self.budgets, intact, burnt)
        self.setting.numerator, self.stale = 1, rules.network.arcs * self.news.layer_count // (1 + rules.fearless)
        return 0

    cdef long long workload(self) noexcept nogil:
        cdef long long work = 0
        cdef int32_t i
        for i in range(self.budgets.drives if self.pooling else 0):
            work += self.fronts.ready[self.budgets.blanks[i].drive.variant].count
        return work

    cdef int fly(self) except -1 nogil:
        cdef int32_t ledger = 0, rank
        if not self.pooling:
            return 0
        self.setting.season = self.rules.seasons[self.turn - 1]
        self.news.set_season(self.setting.season)
        self.call_up()
        self.class_nets()
        while self.line_up(&ledger):
            self.surveyed = -1
            for rank in range(TOP_RANK, -1, -1):
                if self.first_at[rank] >= 0:
                    self.level = Key(at(TOP_RANK - rank, FUEL), at(ledger, LEDGER))
                    if self.surveyed < 0 or self.labels >= self.stale:
                        self.survey()
                    self.set_out(rank, ledger)
                    self.drain()
        return 0

    cdef inline void survey(self) noexcept nogil:
        """The bounds hold for the lower ranks too, but grow looser as ships arrive."""
        self.news.work_out(self.fronts, self.arrivals, self.level)
        self.surveyed, self.labels = rank_of(self.level), 0

    # Setting out.

    cdef int call_up(self) except -1 nogil:
        cdef const Network* network = &self.rules.network
        cdef const Numbers* ready
        cdef const Standing* ship
        cdef Choice* choice
        cdef int32_t variant, i
        self.waiting_count = 0
        for variant in range(self.rules.variants):
            ready = &self.fronts.ready[variant]
            for i in range(0, ready.count, 2):
                ship = &self.fronts.ships[ready.items[i]]
                choice = self.budgets.of(ship)
                if not choice.count or self.rules.aided[network.place[ship.node]]:
                    continue
                choice.ships += 1
                if self.waiting_count == self.waiting_room:
                    self.waiting = <Waiting*>self.memory.grown(self.waiting, &self.waiting_room, sizeof(Waiting))
                self.waiting[self.waiting_count] = Waiting(
                    choice, choice.budgets, choice.budgets + choice.count, ready.items[i], ship.node,
                    field(ship.key.move, HAZARDS, 10), field(ship.key.trip, RISK, 31),
                    field(ship.key.trip, LEDGER, 31), self.news.to_oberth(ship.node), ready.items[i + 1], -1,
                )
                self.waiting_count += 1
        return 0

    cdef void class_nets(self) noexcept nogil:
        cdef Choice* choice
        cdef const Budget* budget
        cdef long long use[NETS]
        cdef uint8_t any_season[NETS]
        cdef int32_t i, k
        memset(use, 0, sizeof(use))
        memset(any_season, 0, sizeof(any_season))
        for i in range(self.rules.variants * self.budgets.likes * (TOP_RANK + 1)):
            choice = &self.budgets.choices[i]
            for k in range(choice.count if choice.ships else 0):
                budget = &choice.budgets[k]
                use[budget.net] += <long long>choice.ships * (1 + budget.reach)
                any_season[budget.net] |= budget.drive.any_season
        choose_nets(&self.news.classes, use, any_season)
        for i in range(self.rules.variants * self.budgets.likes * (TOP_RANK + 1)):
            choice = &self.budgets.choices[i]
            choice.reach = choice.reach_by_oberth = 0
            for k in range(choice.count if choice.ships else 0):
                budget = &choice.budgets[k]
                raise_to(&self.news.classes, &choice.reach, budget.net, budget.reach)
                raise_to(&self.news.classes, &choice.reach_by_oberth, budget.net, budget.reach + budget.drive.oberth)
            choice.ships = 0

    cdef bint line_up(self, int32_t* ledger) noexcept nogil:
        """The ships whose next budgets leave the least ledger, by rank. False if none has one."""
        cdef Waiting* ship
        cdef int32_t i, count = 0
        for i in range(self.waiting_count):
            ship = &self.waiting[i]
            while ship.budget != ship.end and not self.takes(ship.ledger + ship.budget.ledger, ship.budget.rank):
                ship.budget += 1
            if ship.budget != ship.end:
                if not count or ship.ledger + ship.budget.ledger < ledger[0]:
                    ledger[0] = ship.ledger + ship.budget.ledger
                self.waiting[count] = ship[0]
                count += 1
        self.waiting_count = count
        memset(self.first_at, -1, sizeof(self.first_at))
        for i in range(count):
            self.queue_up(i, ledger[0])
        return count > 0

    cdef inline bint takes(self, int32_t ledger, int32_t rank) noexcept nogil:
        return ledger & 1 != self.leaves and not is_overspent(self.rules, self.turn, ledger, rank)

    cdef inline void queue_up(self, int32_t index, int32_t ledger) noexcept nogil:
        cdef Waiting* ship = &self.waiting[index]
        if ship.budget != ship.end and ship.ledger + ship.budget.ledger == ledger and self.takes(ledger, ship.budget.rank):
            ship.next, self.first_at[ship.budget.rank] = self.first_at[ship.budget.rank], index

    cdef int set_out(self, int32_t rank, int32_t ledger) except -1 nogil:
        cdef int32_t index = self.first_at[rank], following
        while index >= 0:
            following = self.waiting[index].next
            self.try_budgets(&self.waiting[index])
            self.queue_up(index, ledger)
            index = following
        return 0

    cdef inline int try_budgets(self, Waiting* ship) except -1 nogil:
        """Those for this level. If no budget could bring news, it passes over the lower ranks too."""
        cdef const Classes* classes = &self.news.classes
        cdef const Budget* budget = ship.budget
        cdef int32_t word = word_of(classes, ship.hazards, ship.risk), rank = budget.rank, ledger = budget.ledger
        cdef uint64_t plainly = self.news.least_from(ship.node, ship.choice.burnt, word)
        cdef const uint64_t* at_oberth = &self.news.layers[ship.choice.burnt].at_oberth[word]
        cdef bint hopeful = any_within(plainly, ship.choice.reach, 0) or (
            ship.to_oberth.need < NO_WAY and any_within(at_oberth[0], ship.choice.reach_by_oberth, ship.to_oberth.cost - 1)
        )
        cdef bint errand
        while budget != ship.end and budget.ledger == ledger and (budget.rank == rank or not hopeful):
            if hopeful and budget.least > ship.covered:
                errand = budget.reach >= ship.to_oberth.need and (
                    budget.reach - ship.to_oberth.cost + 1 + budget.drive.oberth
                    >= bound_in(classes, at_oberth, budget.net, False)
                )
                if errand or budget.reach >= bound_in(classes, &plainly, budget.net, budget.halves < 2):
                    self.try_arcs(ship, budget, word, errand)
            budget += 1
        ship.budget = budget
        return 0

    cdef int try_arcs(self, const Waiting* ship, const Budget* budget, int32_t word, bint near_oberth) except -1 nogil:
        cdef const Network* network = &self.rules.network
        cdef Prospect prospect = Prospect(
            ship.hazards, ship.risk, budget.net, budget.drive.oberth, budget.reach, budget.halves, budget.burnt
        )
        cdef int32_t arc
        cdef bint errand
        for arc in range(network.first_arc[ship.node], network.first_arc[ship.node + 1]):
            errand = near_oberth and self.news.is_beyond_oberth(&prospect, arc, 0)
            if errand or self.news.is_in_reach(&prospect, self.news.word(budget.burnt, arc, word), 0):
                self.launch(ship, budget, arc, errand)
        return 0

    cdef inline void take_up(self, const Budget* budget) noexcept nogil:
        self.budget, self.setting.drive, self.setting.net = budget, budget.drive, budget.net
        self.setting.burns, self.setting.empty = budget.burns, budget.halves
        self.setting.hindsight = budget.drive.fails_on != 0

    cdef int launch(self, const Waiting* ship, const Budget* budget, int32_t arc, bint errand) except -1 nogil:
        cdef int32_t place = self.rules.network.place[ship.node]
        cdef Moving label
        self.take_up(budget)
        if self.rules.marks[place] & SITE and not strong_enough(&self.setting, place):
            return 0
        label.key.move = at(ship.hazards, HAZARDS) | at(errand, ERRAND) | at(MAX_BONUS - budget.drive.bonus, NO_BONUS)
        label.key.trip = self.level.trip | at(ship.risk, RISK)
        label.parent, label.launch, label.arc = -1, self.sortie_count, arc
        label.taken, label.steps, label.tasks, label.spare = 0, 0, 0, 0
        label.worst_belt = self.fronts.ships[ship.origin].worst_belt
        if enter(&self.setting, self.bonuses, &label, arc, place, False, False, 0):
            if self.sortie_count == self.sortie_room:
                self.sorties = <Sortie*>self.memory.grown(self.sorties, &self.sortie_room, sizeof(Sortie))
            self.sorties[self.sortie_count] = Sortie(budget, ship.origin)
            self.sortie_count += self.offer(&label, arc)
        return 0

    # One level's Dijkstra.

    cdef inline int32_t halves_in_hand(self, Key key) noexcept nogil:
        """The half burns that it could yet pay for."""
        if key.move & at(1, FAILED):
            return 0
        return min(self.setting.empty - field(key.move, FUEL, 24), 2 * (self.setting.burns - field(key.move, PAID, 7)))

    cdef inline int32_t bonus_in_hand(self, const Moving* ship) noexcept nogil:
        return min(bonus_of(ship.key) + ship.spare * field(ship.key.move, FAILED, 1), MAX_BONUS)

    cdef int offer(self, Moving* ship, int32_t arc) except -1 nogil:
        """It meets its rivals as it leaves the queue, when its betters have gone ahead."""
        cdef Key key = ship.key
        cdef int32_t risk = field(key.trip, RISK, 31)
        if self.rules.junction[arc] < 0 and ship.parent >= 0:
            self.put_first(ship)
        else:
            self.enqueue(
                ship,
                BUCKETS // 4
                + 8 * field(key.move, HAZARDS, 10)
                + (risk >> 13 if self.rules.odds_known else 4 * risk)
                + (self.setting.drive.fails_on != 0)
                - 2 * (self.halves_in_hand(key) + 2 * self.bonus_in_hand(ship) + 3 * pivots_left(&self.setting, key))
                - self.setting.net
                - (self.setting.drive.oberth >> 1) * field(key.move, ERRAND, 1),
            )
        return self.keep(ship)

    cdef int drain(self) except -1 nogil:
        cdef int32_t index = self.next_label()
        while index >= 0:
            self.labels += 1
            if self.labels > 6 * self.stale:
                self.survey()
            self.settle(index)
            index = self.next_label()
        self.sortie_count = 0
        return self.let_go()

    cdef inline int settle(self, int32_t index) except -1 nogil:
        cdef const Network* network = &self.rules.network
        cdef Moving label = self.moving[index], onward
        cdef int32_t arc = arc_of(&self.setting, &label), junction = self.rules.junction[arc], i, code, pivot
        self.take_up(self.sorties[label.launch].budget)
        cdef bint burnt = self.budget.burnt | (arc != label.arc)
        if junction >= 0 and not self.enter_bag(&self.bags[2 * junction + burnt], &label, burnt):
            return 0
        self.count_settled()
        cdef Prospect prospect = self.prospect_of(&label, burnt)
        if self.news.is_at(&prospect, network.stop_as[network.head[arc]]):
            self.stop(index, arc)
        cdef int32_t word = word_of(&self.news.classes, prospect.hazards, prospect.risk)
        cdef uint64_t move = label.key.move, errand
        cdef bint may_keep_pivots = (
            self.setting.hindsight
            and not move & at(1, FAILED)
            and pivots_left(&self.setting, label.key)
            and may_be_stranded(self.setting.drive, arc, prospect.burns)
        )
        for i in range(network.first_onward[arc], network.first_onward[arc + 1]):
            code = network.onward[i]
            pivot = 2 * (code & 1)
            errand = at(move & at(1, ERRAND) != 0 and self.news.is_beyond_oberth(&prospect, code >> 1, pivot), ERRAND)
            if errand or self.news.is_in_reach(&prospect, self.news.word(burnt, code >> 1, word), pivot):
                onward = label
                onward.parent, onward.key.move = index, move & ~at(1, ERRAND) | errand
                if may_keep_pivots and pivot:
                    self.keep_pivots(onward, code >> 1, network.entered[arc])
                if enter(&self.setting, self.bonuses, &onward, code >> 1, network.entered[arc], code & 1, False, 0):
                    self.offer(&onward, code >> 1)
        return 0

    cdef int keep_pivots(self, Moving ship, int32_t arc, int32_t left) except -1 nogil:
        """Turn by burning, to have the pivots once the thruster fails (H2b). `tasks` is how many.

        Unless it uses them all it has burnt for nothing, so it may not stop, and keeping fewer is better.
        """
        ship.tasks = max(<int32_t>ship.tasks, pivots_left(&self.setting, ship.key))
        if enter(&self.setting, self.bonuses, &ship, arc, left, True, False, 1):
            self.offer(&ship, arc)
        return 0

    cdef inline Prospect prospect_of(self, const Moving* ship, bint burnt) noexcept nogil:
        cdef Key key = ship.key
        cdef int32_t halves = self.halves_in_hand(key)
        cdef int32_t burns = payable(&self.setting, key) if self.rules.passes_half_landers else (halves + 1) >> 1
        return Prospect(
            field(key.move, HAZARDS, 10),
            field(key.trip, RISK, 31),
            self.setting.net,
            self.setting.drive.oberth,
            burns + self.bonus_in_hand(ship) + 2 * pivots_left(&self.setting, key),
            halves,
            burnt,
        )

    cdef inline Key means_of(self, const Moving* ship) noexcept nogil:
        """All that the rest of its move depends on, but for its flaws and the bonuses it has taken."""
        cdef const Drive* drive = self.setting.drive
        cdef Key key = ship.key
        cdef int32_t paying = self.halves_in_hand(key), bonus = self.bonus_in_hand(ship)
        cdef int32_t pivots = pivots_left(&self.setting, key)
        cdef int32_t halves = paying + 2 * bonus, burns = 0
        if self.rules.passes_half_landers:  # then paid burns and bonus burns do not add up so simply
            halves, burns = 2 * bonus, payable(&self.setting, key)
        cdef Key means = Key(
            field(key.trip, RISK, 31)
            | at(field(key.move, HAZARDS, 10), P_HAZARDS)
            | at(1023 - halves, P_HALVES)
            | at(127 - self.setting.net, P_NET)
            | at(field(key.move, FAILED, 1), P_FAILED),
            at(1023 - halves - 4 * pivots, P_TURNING)
            | at(255 - paying, P_PAYING)
            | at(127 - burns, P_BURNS)
            | at(1023 - drive.oberth * field(key.move, ERRAND, 1), P_OBERTH),
        )
        if drive.fails_on:
            bonus = min(bonus_of(key) + ship.spare, MAX_BONUS)
            means.trip |= at(255 - bonus, P_COAST) | at(511 - bonus - 2 * pivots, P_COAST_TURNING) | at(ship.tasks, P_KEPT)
        return means

    cdef inline int enter_bag(self, Bag* bag, const Moving* ship, bint burnt) except -1 nogil:
        """0 if a label there beats it. Entry.label holds its flaws."""
        cdef Key means = self.means_of(ship)
        cdef uint32_t flaws = self.budget.flaws[burnt]
        cdef int32_t taken = ship.taken if self.rules.flyby_once else 0, i
        cdef const Entry* entry
        # With no guard between them, hazards and risk are one number.
        cdef uint64_t guards = POOL_MOVE_GUARDS - at(self.rules.hazards_first, P_HAZARDS - 1)
        for i in range(bag.count - 1, -1, -1):
            entry = &bag.entries[i]
            if can_do_as_much(entry.key, means, guards) and not entry.label & ~flaws:
                if not entry.taken or self.bonuses.is_within(entry.taken, taken):
                    return 0
        if not bag.count:
            self.memory.append(&self.filled, bag - self.bags)
        self.memory.add(bag, means, flaws, taken)
        return 1

    cdef int stop(self, int32_t index, int32_t arc) except -1 nogil:
        cdef const Network* network = &self.rules.network
        cdef const Moving* last = &self.moving[index]
        cdef const Drive* drive = self.setting.drive
        cdef const Terrain* terrain = &drive.terrain[arc != last.arc]
        cdef int32_t node = network.stop_as[network.head[arc]], origin = self.sorties[last.launch].origin
        cdef Key key = Key(self.level.move | last.key.move & FIELD(HAZARDS, 10), last.key.trip)
        if terrain.marks[network.entered[arc]] & (LANDER | NO_STOP) or last.tasks and pivots_left(&self.setting, last.key):
            return 0
        if self.surveyed != rank_of(key) and first_to_beat(self.rules, self.fronts.at(terrain.ends_as, node), key):
            return 0
        cdef int32_t steps = (field(last.key.move, FUEL, 24) * drive.numerator + drive.step - 1) // drive.step
        cdef int32_t jettison = rank_of(self.fronts.ships[origin].key) - drive.afterburn - steps - self.budget.spent
        cdef Launch launch = Launch(origin, drive - self.rules.drives, jettison)
        return self.arrive(index, key, field(last.key.move, PAID, 7), node, terrain.ends_as, launch)
