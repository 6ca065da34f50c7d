# The ways to set out when a move's fuel is set aside before it starts, whichever drive burns it.

cdef enum:
    MOST_KINDS = 32  # the bits of Budget.flaws


ctypedef struct Budget:
    const Drive* drive
    int32_t net
    int32_t burns, halves  # the most that may be paid for: by the count, and by the fuel in half burns
    int32_t reach  # in burns, with its bonuses
    int32_t least  # the lowest rank that could set out so
    int32_t spent  # the rank with all of that fuel gone
    int32_t rank, ledger  # once any lost cards are gone too; and the change in the ledger
    int32_t burnt  # 1 if the sails are gone already
    uint32_t flaws[2]  # bits, before and after the sails burn: the kinds that some place treats better


ctypedef struct Choice:  # one ship's unbeaten budgets, by ledger and then the most fuel first
    Budget* budgets
    int32_t count
    bint burnt  # as they all are
    # For this turn: how many ships have it, and see `raise_to`.
    int32_t ships
    uint64_t reach, reach_by_oberth


ctypedef struct Kind:  # of drive, as the board treats it
    const Drive* drive
    bint burnt


cdef bint is_treated_as_well(const Network* network, Kind a, Kind b) noexcept:
    cdef bint burns = a.drive.burns_sails and not a.burnt
    # Darkness does nothing more than fail a drive.
    cdef int32_t harmless = DARK & ~a.drive.fails_on
    return (
        burns == (b.drive.burns_sails and not b.burnt)
        and a.drive.any_season >= b.drive.any_season
        and a.drive.unaided_size == b.drive.unaided_size
        and not a.drive.fails_on & ~b.drive.fails_on
        and a.drive.terrain[a.burnt].ends_as == b.drive.terrain[b.burnt].ends_as
        and is_as_kind(network, &a.drive.terrain[a.burnt], &b.drive.terrain[b.burnt], harmless)
        and (not burns or is_as_kind(network, &a.drive.terrain[1], &b.drive.terrain[1], harmless))
    )


cdef inline bint is_as_ample(const Budget* a, const Budget* b) noexcept nogil:
    cdef int32_t pivots = max(b.drive.pivots - a.drive.pivots, 0)
    return (
        a.rank >= b.rank
        and a.ledger <= b.ledger
        and a.net >= b.net
        and a.burns >= b.burns + 2 * pivots
        and a.halves >= b.halves + 4 * pivots
        and not (pivots and a.drive.fails_on)
        and a.drive.bonus >= b.drive.bonus
        and a.drive.oberth >= b.drive.oberth
        and not a.flaws[0] & ~b.flaws[0]
    )


cdef inline bint comes_before(const Budget* a, const Budget* b) noexcept nogil:
    return a.ledger < b.ledger or a.ledger == b.ledger and a.rank > b.rank


@cython.final
cdef class Budgets:
    """For the drives of one pool. Each choice is worked out when it is first asked for."""

    cdef Memory memory
    cdef const Rules* rules
    cdef Budget* blanks  # by drive of the pool
    cdef Kind kinds[MOST_KINDS]
    cdef int32_t drives, kind_count
    cdef int32_t* like  # by place: the same for all that give the same budgets
    cdef int32_t likes
    cdef uint8_t* beside_half  # by place: an arc leads from it into a half lander burn
    cdef Choice* choices  # by variant, like and rank
    cdef Budget* kept
    cdef int32_t count, room

    def __dealloc__(self):
        free(self.kept)

    cdef int open(self, Memory memory, Rules* rules, list drives, int32_t intact) except -1:
        """Marks the drives as pooled, unless they are of too many kinds, or a variant's differ in having sails."""
        cdef Budget* blank
        cdef int32_t i
        cdef bint burnt
        layers = {}
        self.memory, self.rules = memory, rules
        self.blanks = <Budget*>memory.zeroed(len(drives) * sizeof(Budget))
        for i in drives:
            burnt = rules.drives[i].terrain[0].ends_as != intact
            if self.kind_count + 2 <= MOST_KINDS and layers.setdefault(rules.drives[i].variant, burnt) == burnt:
                rules.drives[i].pooled = True
                blank = &self.blanks[self.drives]
                blank.drive, blank.burnt = &rules.drives[i], burnt
                blank.flaws[0] = self.number_of(Kind(blank.drive, False))
                blank.flaws[1] = self.number_of(Kind(blank.drive, blank.drive.burns_sails))
                self.drives += 1
        flaws = [self.flaws_of(self.kinds[i]) for i in range(self.kind_count)]
        for i in range(self.drives):
            blank = &self.blanks[i]
            blank.flaws[0], blank.flaws[1] = flaws[blank.flaws[0]], flaws[blank.flaws[1]]
        self.group_places()
        self.choices = <Choice*>memory.zeroed(sizeof(Choice) * rules.variants * self.likes * (TOP_RANK + 1))
        return 0

    cdef int32_t number_of(self, Kind kind) noexcept:
        cdef const Network* network = &self.rules.network
        cdef int32_t i
        for i in range(self.kind_count):
            if is_treated_as_well(network, kind, self.kinds[i]) and is_treated_as_well(network, self.kinds[i], kind):
                return i
        self.kinds[self.kind_count] = kind
        self.kind_count += 1
        return self.kind_count - 1

    cdef uint32_t flaws_of(self, Kind kind) noexcept:
        cdef uint32_t flaws = 0
        cdef int32_t i
        for i in range(self.kind_count):
            flaws |= <uint32_t>(not is_treated_as_well(&self.rules.network, kind, self.kinds[i])) << i
        return flaws

    cdef int group_places(self) except -1:
        cdef const Network* network = &self.rules.network
        cdef int32_t place, node, i, places = network.places
        cdef char* figures = <char*>self.memory.take(self.drives + 1)
        self.like = <int32_t*>self.memory.take(places * sizeof(int32_t))
        self.beside_half = <uint8_t*>self.memory.zeroed(places)
        for node in range(network.nodes):
            for i in range(network.first_arc[node], network.first_arc[node + 1]):
                self.beside_half[network.place[node]] |= self.rules.marks[network.entered[i]] & HALF != 0
        seen = {}
        for place in range(places):
            for i in range(self.drives):
                figures[i] = <char>self.blanks[i].drive.thrust[place]
            figures[self.drives] = self.beside_half[place]
            self.like[place] = seen.setdefault(figures[: self.drives + 1], len(seen))
        self.likes = len(seen)
        return 0

    cdef inline Choice* of(self, const Standing* ship) except NULL nogil:
        cdef int32_t place = self.rules.network.place[ship.node], rank = rank_of(ship.key)
        cdef Choice* by_rank = &self.choices[(ship.variant * self.likes + self.like[place]) * (TOP_RANK + 1)]
        if not by_rank[rank].budgets:
            self.work_out(by_rank, ship.variant, place, rank)
        return &by_rank[rank]

    cdef int work_out(self, Choice* by_rank, int32_t variant, int32_t place, int32_t rank) except -1 nogil:
        """By jettisoning a step, a ship has every budget of the rank below."""
        cdef Choice* choice = &by_rank[rank]
        cdef int32_t i
        if rank and not by_rank[rank - 1].budgets:
            self.work_out(by_rank, variant, place, rank - 1)
        self.count = 0
        for i in range(by_rank[rank - 1].count if rank else 0):
            self.insert(&by_rank[rank - 1].budgets[i])
        for i in range(self.drives):
            if self.blanks[i].drive.variant == variant:
                self.try_drive(self.blanks[i], place, rank)
        choice.budgets, choice.count = <Budget*>self.memory.take(self.count * sizeof(Budget)), self.count
        for i in range(self.count):
            choice.budgets[i] = self.kept[i]
            choice.burnt = self.kept[i].burnt
        return 0

    cdef int try_drive(self, Budget budget, int32_t place, int32_t standing) except -1 nogil:
        """With each number of steps that buys more."""
        cdef const Drive* drive = budget.drive
        cdef const int32_t* shift = drive.terrain[0].shift
        cdef int32_t rank = standing - drive.afterburn, steps, halves
        # On the printed boards, only a move's first and last burns can be halves.
        cdef int32_t half_landers = NETS if self.rules.passes_half_landers else 1 + self.beside_half[place]
        budget.net, budget.least, budget.halves = net_thrust(drive, place, rank), standing, -1
        if drive.thrust[place] == NO_START or budget.net < drive.least_thrust:
            return 0
        cdef int32_t most = (budget.net + drive.extra_burns) * drive.can_pay
        for steps in range(rank - self.rules.floors[drive.variant] + 1):
            halves = min(steps * drive.step // drive.numerator, 2 * most) if drive.numerator else 2 * most
            if halves > budget.halves:
                budget.halves, budget.burns = halves, min(most, halves, (halves + half_landers) // 2)
                budget.reach = budget.burns + drive.bonus + 2 * drive.pivots
                budget.spent = rank - steps
                budget.rank = shift[budget.spent] if shift else budget.spent
                budget.ledger = budget.rank - budget.spent
                self.keep(&budget)
        return 0

    cdef int keep(self, const Budget* budget) except -1 nogil:
        cdef int32_t i, count = 0
        for i in range(self.count):
            if comes_before(budget, &self.kept[i]):
                break
            if is_as_ample(&self.kept[i], budget):
                return 0
        for i in range(self.count):
            if not is_as_ample(budget, &self.kept[i]):
                self.kept[count] = self.kept[i]
                count += 1
        self.count = count
        return self.insert(budget)

    cdef inline int insert(self, const Budget* budget) except -1 nogil:
        cdef int32_t place = self.count
        if place == self.room:
            self.kept = <Budget*>self.memory.grown(self.kept, &self.room, sizeof(Budget))
        while place and comes_before(budget, &self.kept[place - 1]):
            self.kept[place] = self.kept[place - 1]
            place -= 1
        self.kept[place] = budget[0]
        self.count += 1
        return 0
