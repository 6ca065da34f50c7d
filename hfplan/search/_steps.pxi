# A ship in mid-move, and what entering one more space does to it.

ctypedef struct Moving:
    Key key
    int32_t parent  # a moving label, or -1 for the first of a move
    int32_t arc  # plus the number of arcs once its sails have burnt
    int32_t taken  # its set of once-a-move bonuses; 0 is the empty set
    int32_t next  # in its bucket of the queue
    int32_t launch
    uint8_t steps  # spaces entered, as far as that settles ties
    uint8_t worst_belt
    uint8_t tasks  # what is left to do with it: see Mover.offer and Pool.settle
    # The bonus burns that it holds by having paid instead. With hindsight: the most that it could.
    uint8_t spare


ctypedef struct Setting:  # what holds for a whole move
    const Rules* rules
    const Drive* drive
    int32_t net, season
    int32_t burns  # the most that may be paid for
    int32_t numerator, empty  # the FUEL for a half burn, and the most that may be gone
    bint hindsight  # once the thruster fails, bonuses that were spent may turn out to have been kept
    bint bounded  # a limit has cut the search short


cdef inline int32_t highest_rank(const Drive* drive, int32_t place, int32_t net) noexcept nogil:
    """The highest rank at which a ship starting here has this net thrust or more, or -1."""
    cdef int32_t wanted = net - drive.thrust[place]
    if drive.thrust[place] == NO_START:
        return -1
    if net <= 0 or wanted <= (-2 if drive.weighed else 0):
        return TOP_RANK
    return drive.class_tops[2 - wanted] if drive.weighed and wanted <= 2 else -1


cdef inline int32_t weight_class(const Drive* drive, int32_t rank) noexcept nogil:
    cdef int32_t weight = 0, i
    for i in range(CLASSES - 1):
        weight += rank > drive.class_tops[i]
    return weight


cdef inline int32_t net_thrust(const Drive* drive, int32_t place, int32_t rank) noexcept nogil:
    cdef int32_t net = drive.thrust[place] + (2 - weight_class(drive, rank)) * drive.weighed
    return min(max(net, 0), drive.ample)


cdef inline int32_t arc_of(const Setting* setting, const Moving* ship) noexcept nogil:
    return ship.arc - setting.rules.network.arcs * (ship.arc >= setting.rules.network.arcs)


cdef inline int32_t bonus_of(Key key) noexcept nogil:
    return MAX_BONUS - field(key.move, NO_BONUS, 8)


cdef inline int32_t pivots_left(const Setting* setting, Key key) noexcept nogil:
    return setting.drive.pivots - field(key.move, PIVOTS, 4)


cdef inline int32_t payable(const Setting* setting, Key key) noexcept nogil:
    """The most burns that the ship could yet pay for, were they all half burns."""
    cdef int32_t burns = setting.burns - field(key.move, PAID, 7)
    cdef int32_t fuel = setting.empty - field(key.move, FUEL, 24)
    if key.move & at(1, FAILED) or not setting.drive.can_pay:
        return 0
    return burns if <long long>burns * setting.numerator <= fuel else fuel // setting.numerator


cdef inline int32_t burns_in_hand(const Setting* setting, Key key) noexcept nogil:
    """The most burns that the ship could yet make with no further bonus."""
    return payable(setting, key) + bonus_of(key) + 2 * pivots_left(setting, key)


cdef inline bint strong_enough(const Setting* setting, int32_t place) noexcept nogil:
    cdef int32_t unaided = setting.drive.unaided_size
    return setting.rules.network.size[place] <= (unaided if unaided >= 0 else setting.net - 1)


cdef inline bint assisted(int32_t site, int32_t beside) noexcept nogil:
    return (site & ASSIST) != 0 and ((site & ASSIST_PAST_LANDERS) != 0 or (beside & LANDER) == 0)


cdef inline int enter(
    Setting* setting, Bonuses bonuses, Moving* ship, int32_t arc, int32_t left, bint pivot,
    bint waived, int32_t kept,
) except -1 nogil:
    """Take the ship into one more space: cost, then losses, then bonuses. 0 if it cannot go."""
    cdef const Drive* drive = setting.drive
    cdef const Network* network = &setting.rules.network
    cdef bint burnt = ship.arc >= network.arcs
    cdef const Terrain* terrain = &drive.terrain[burnt]
    cdef int32_t place = network.entered[arc]
    cdef int32_t marks = terrain.marks[place]
    if marks & BARRED or not (network.arc_marks[arc] >> setting.season & 1 or drive.any_season):
        return 0
    if (pivot or marks & (BURN | LANDER)) and not pay(setting, ship, marks, pivot, kept):
        return 0
    if marks & drive.fails_on:
        ship.key.move |= at(1, FAILED)
    if marks & ROLL and not waived:
        ship.key.move += at(1, HAZARDS)
    if marks & (BELT | FLYBY | OBERTH):
        if not roll(setting, ship, place, terrain):
            return 0
        if not ship.key.move & at(1, FAILED):
            bonuses.gain(setting, ship, place)
        if marks & OBERTH:
            ship.key.move &= ~at(1, ERRAND)
    if marks & SITE and not network.arc_marks[arc] & ONE_WAY:  # H6b
        if ship.key.move & at(1, FAILED):
            return 0
        if not strong_enough(setting, place):  # H6a
            if not assisted(marks, terrain.marks[left]):  # H6c
                if not (drive.lander_fuel and pay_lander(setting, ship, place)):
                    return 0
            ship.key.move += at((marks & FACTORY_ROLL) != 0, HAZARDS)
    if marks & AEROBRAKE and drive.burns_sails:
        burnt = True
    ship.arc = arc + network.arcs * burnt
    ship.steps += ship.steps < 255
    return field(ship.key.move, HAZARDS, 10) <= setting.rules.max_hazards


cdef inline bint pay(
    const Setting* setting, Moving* ship, int32_t marks, bint pivot, int32_t kept
) noexcept nogil:
    """Bonus pivots go first, then bonus burns. `kept` is twice the burns to keep, plus 1 to keep the pivot."""
    cdef const Drive* drive = setting.drive
    cdef uint64_t move = ship.key.move
    cdef int32_t burns = marks & BURN, from_bonus, paid, fuel
    if pivot:
        if pivots_left(setting, ship.key) and not kept & 1:
            move += at(1, PIVOTS)
        else:
            burns += 2
    from_bonus = max(min(burns, bonus_of(ship.key)) - (kept >> 1), 0)
    paid = burns - from_bonus + ((marks & LANDER) != 0)
    fuel = (2 * paid - ((marks & (HALF | LANDER)) == (HALF | LANDER))) * setting.numerator
    if paid and (
        field(move, PAID, 7) + paid > setting.burns
        or field(move, FUEL, 24) + fuel > setting.empty
        or not drive.can_pay
    ):
        return False
    cdef int32_t held = bonus_of(ship.key), coasting = 0
    if move & at(1, FAILED):
        coasting = burns
        if marks & LANDER or burns > held + ship.spare * setting.hindsight:
            return False
    ship.key.move = move = move + at(from_bonus, NO_BONUS) + at(paid, PAID) + at(fuel, FUEL)
    if setting.hindsight:  # whose FUEL is in half burns
        paid = min(setting.burns - field(move, PAID, 7), (setting.empty - field(move, FUEL, 24)) >> 1)
        ship.spare = min(ship.spare + from_bonus - coasting, paid)
    elif kept or ship.spare:
        ship.spare = held - from_bonus - max(held - ship.spare - burns, 0)
    return True


cdef bint pay_lander(const Setting* setting, Moving* ship, int32_t site) noexcept nogil:
    cdef const Drive* drive = setting.drive
    cdef int32_t fuel = setting.rules.network.size[site] * drive.step
    if fuel and (not drive.can_pay or field(ship.key.move, FUEL, 24) + fuel > drive.empty):
        return False
    ship.key.move += at(fuel, FUEL)
    return True


cdef inline int32_t belt_modifier(int32_t season, int32_t net) noexcept nogil:
    return 2 * (season == RED) - net  # H10


cdef bint roll(Setting* setting, Moving* ship, int32_t place, const Terrain* terrain) noexcept nogil:
    """Take on the risk of belt and glitch rolls. False if a card is certain to be lost."""
    cdef int32_t marks = terrain.marks[place], risk = field(ship.key.trip, RISK, 31)
    cdef int32_t modifier = belt_modifier(setting.season, setting.net)
    cdef int32_t belt_faces = 6, glitch_faces = 6
    if marks & BELT_ROLL:
        belt_faces = min(terrain.hardness[place] - modifier, 6)
        ship.worst_belt = max(<int32_t>ship.worst_belt, 6 + modifier)
        if not setting.rules.odds_known:
            risk = max(risk, 6 + modifier)
    if marks & OBERTH or setting.rules.network.flyby[3 * place + setting.season]:
        glitch_faces = terrain.glitch_faces
    if belt_faces <= 0 or glitch_faces == 0:
        return False
    if setting.rules.fearless:
        return True
    if setting.rules.odds_known:
        risk += RISK_OF[belt_faces] + RISK_OF[glitch_faces]
    if risk > MAX_RISK:
        setting.bounded = True
        return False
    ship.key.trip = (ship.key.trip & FIELD(LEDGER, 31)) | at(risk, RISK)
    return True


@cython.final
cdef class Bonuses:
    """Bonus burns, and sets of the places whose bonus is paid once a move. A set is its number."""

    cdef Memory memory
    cdef uint64_t* sets
    cdef int32_t words, count, room  # the words in each set

    def __cinit__(self, Memory memory, int32_t places):
        self.memory, self.words = memory, places // 64 + 1
        self.new_set()
        memset(self.sets, 0, self.words * sizeof(uint64_t))

    def __dealloc__(self):
        free(self.sets)

    cdef inline uint64_t* set_at(self, int32_t number) noexcept nogil:
        return self.sets + <size_t>number * self.words

    cdef int32_t new_set(self) except -1 nogil:
        if self.count == self.room:
            self.sets = <uint64_t*>self.memory.grown(self.sets, &self.room, self.words * sizeof(uint64_t))
        self.count += 1
        return self.count - 1

    cdef inline int32_t once_worth(self, const Setting* setting, int32_t place) noexcept nogil:
        cdef const Drive* drive = setting.drive
        cdef int32_t marks = drive.terrain[0].marks[place]
        # H8e and H8f.
        cdef int32_t worth = drive.oberth * ((marks & OBERTH) != 0) + drive.mag_sail * ((marks & BELT) != 0)
        if setting.rules.flyby_once:
            worth += setting.rules.network.flyby[3 * place + setting.season]
        return worth

    cdef int gain(self, Setting* setting, Moving* ship, int32_t place) except -1 nogil:
        cdef int32_t bit = setting.rules.once_bit[place], once = self.once_worth(setting, place)
        cdef int32_t held = bonus_of(ship.key), gained = 0, grown
        if not setting.rules.flyby_once:
            gained = setting.rules.network.flyby[3 * place + setting.season]
        if once and not self.set_at(ship.taken)[bit >> 6] >> (bit & 63) & 1:
            gained += once
            grown = self.new_set()
            memcpy(self.set_at(grown), self.set_at(ship.taken), self.words * sizeof(uint64_t))
            self.set_at(grown)[bit >> 6] |= <uint64_t>1 << (bit & 63)
            ship.taken = grown
        if held + gained > MAX_BONUS:
            gained, setting.bounded = MAX_BONUS - held, True
        ship.key.move -= at(gained, NO_BONUS)
        return 0

    cdef inline bint is_within(self, int32_t a, int32_t b) noexcept nogil:
        cdef int32_t word
        for word in range(self.words):
            if self.set_at(a)[word] & ~self.set_at(b)[word]:
                return False
        return True

    cdef bint has_spent_oberths(self, const Rules* rules, int32_t taken) noexcept nogil:
        cdef int32_t bit
        for bit in range(rules.oberths):
            if not self.set_at(taken)[bit >> 6] >> (bit & 63) & 1:
                return False
        return True

    cdef bint makes_up(
        self, const Setting* setting, Key a, int32_t a_taken, Key b, int32_t b_taken
    ) noexcept nogil:
        """Whether a's lead in bonus burns covers all that b could still collect and it could not."""
        cdef int32_t lead = bonus_of(a) - bonus_of(b), word
        cdef uint64_t only_a
        for word in range(self.words):
            only_a = self.set_at(a_taken)[word] & ~self.set_at(b_taken)[word]
            while only_a:
                lead -= self.once_worth(setting, setting.rules.once_place[64 * word + lowest_bit(only_a)])
                if lead < 0:
                    return False
                only_a &= only_a - 1
        return True
