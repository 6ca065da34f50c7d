# A search back from wherever a ship with so much fuel would be news, since none there is as good.
#
# Each arc has a byte for every class of ship: a lower bound on the burns that it must have in hand,
# before it enters that arc, to stop in such a place without the Solar Oberth's bonus.

cdef enum:
    # In Layer.entering, whose other values are the burns that an arc costs.
    EVENTFUL = 2
    CLOSED = 3  # or it leads into the other layer


ctypedef struct Layer:  # the board for ships with their sails, or without
    int32_t variant
    int32_t* marks  # the kindest of any drive's, and so is the next
    int32_t* hardness
    uint8_t* entering  # by arc, in this season
    int32_t* to_beat  # by node and hazards: the least risk of a ship there with as much fuel
    uint64_t* bounds
    uint64_t at_oberth[WORDS]  # the least bounds of the arcs into it


ctypedef struct Prospect:  # as much of a moving ship as the bounds go by
    int32_t hazards, risk, net, oberth
    int32_t burns  # in hand
    int32_t halves  # the half burns that it could pay for
    bint burnt


@cython.final
cdef class News:
    cdef Memory memory
    cdef const Rules* rules
    cdef Backward back
    cdef Classes classes
    cdef Layer layers[2]
    cdef int32_t layer_count, season
    cdef int32_t words  # for each arc: a fearless search has one class of risk and hazards
    cdef int32_t glitch_faces, unaided_size, hardness  # the kindest of any drive's, anywhere
    cdef int32_t oberth_halves  # that must be paid for there
    cdef int32_t* marks  # the kindest of either layer's
    cdef const Ways* ways[3]  # by season
    cdef uint32_t dangers_met  # bits
    cdef uint8_t* changed  # by arc

    cdef int open(self, Memory memory, const Rules* rules, Budgets budgets, int32_t intact, int32_t burnt) except -1:
        cdef const Network* network = &rules.network
        cdef int32_t i, place
        self.memory, self.rules, self.layer_count = memory, rules, 1 + (burnt >= 0)
        self.season = self.unaided_size = -1
        self.words = 1 if rules.fearless else WORDS
        self.changed = <uint8_t*>memory.take(network.arcs)
        self.marks = <int32_t*>memory.take(network.places * sizeof(int32_t))
        memcpy(self.marks, rules.marks, network.places * sizeof(int32_t))
        turn_about(memory, network, &self.back)
        cdef int32_t rows = network.nodes * HAZARD_CLASSES
        cdef int32_t* to_beat = <int32_t*>memory.take(sizeof(int32_t) * rows * self.layer_count)
        for i in range(self.layer_count):
            self.layers[i].variant, self.layers[i].to_beat = burnt if i else intact, to_beat + i * rows
            self.open_layer(&self.layers[i], budgets)
        for place in range(network.places):
            if self.marks[place] & OBERTH and self.marks[place] & LANDER:
                self.oberth_halves = 1 if self.marks[place] & HALF else 2
        return 0

    cdef int open_layer(self, Layer* layer, Budgets budgets) except -1:
        cdef const Network* network = &self.rules.network
        cdef const Drive* drive
        cdef const Terrain* terrain
        cdef int32_t i, burnt, place
        layer.marks = <int32_t*>self.memory.take(network.places * sizeof(int32_t))
        memcpy(layer.marks, self.rules.marks, network.places * sizeof(int32_t))
        layer.hardness = <int32_t*>self.memory.zeroed(network.places * sizeof(int32_t))
        layer.entering = <uint8_t*>self.memory.take(network.arcs)
        layer.bounds = <uint64_t*>self.memory.take(<size_t>LANES * (network.arcs + 1))
        layer.bounds += (-<size_t>layer.bounds & 63) // 8  # to the start of a cache line
        for i in range(budgets.drives):
            drive = budgets.blanks[i].drive
            self.unaided_size = max(self.unaided_size, drive.unaided_size)
            for burnt in range(1 + drive.burns_sails):
                terrain = &drive.terrain[burnt]
                self.glitch_faces = max(self.glitch_faces, terrain.glitch_faces)
                for place in range(network.places if terrain.ends_as == layer.variant else 0):
                    layer.marks[place] &= terrain.marks[place] | ~HARMS
                    layer.hardness[place] = max(layer.hardness[place], terrain.hardness[place])
        for place in range(network.places):
            self.marks[place] &= layer.marks[place]
            self.dangers_met |= 3 << danger_number(layer.marks[place] & BELT_ROLL != 0, layer.hardness[place], False)
            if layer.marks[place] & BELT_ROLL:
                self.hardness = max(self.hardness, layer.hardness[place])
        return 0

    cdef int set_season(self, int32_t season) except -1 nogil:
        cdef const Network* network = &self.rules.network
        cdef int32_t i, arc, marks
        if not self.ways[season]:
            self.ways[season] = ways_to_oberth(self.memory, network, self.back.order, self.marks, season)
        for i in range(self.layer_count if season != self.season else 0):
            for arc in range(network.arcs):
                marks = self.layers[i].marks[network.entered[arc]]
                if marks & BARRED or self.burns_sails(i, marks):
                    self.layers[i].entering[arc] = CLOSED
                elif marks & (SITE | ROLL | BELT_ROLL | FLYBY | OBERTH | LANDER) or not network.arc_marks[arc] >> season & 1:
                    self.layers[i].entering[arc] = EVENTFUL
                else:
                    self.layers[i].entering[arc] = marks & BURN
        self.season = season
        return 0

    cdef inline bint burns_sails(self, int32_t layer, int32_t marks) noexcept nogil:
        return layer < self.layer_count - 1 and marks & AEROBRAKE != 0

    # Asking.

    cdef inline const uint64_t* word(self, bint burnt, int32_t arc, int32_t word) noexcept nogil:
        return &self.layers[burnt].bounds[<size_t>arc * self.words + word]

    cdef inline bint is_at(self, const Prospect* ship, int32_t node) noexcept nogil:
        return ship.risk < self.layers[ship.burnt].to_beat[node * HAZARD_CLASSES + min(ship.hazards, HAZARD_CLASSES - 1)]

    cdef inline bint is_in_reach(self, const Prospect* ship, const uint64_t* word, int32_t pivot) noexcept nogil:
        return ship.burns - pivot >= bound_in(&self.classes, word, ship.net, ship.halves < 2)

    cdef inline uint64_t least_from(self, int32_t node, bint burnt, int32_t word) noexcept nogil:
        cdef uint64_t least = every_byte(AFAR)
        cdef int32_t arc
        for arc in range(self.rules.network.first_arc[node], self.rules.network.first_arc[node + 1]):
            least = least_bytes(least, self.word(burnt, arc, word)[0])
        return least

    cdef inline Way to_oberth(self, int32_t node) noexcept nogil:
        cdef Way way = Way(NO_WAY, NO_WAY, NO_WAY)
        cdef int32_t arc
        for arc in range(self.rules.network.first_arc[node], self.rules.network.first_arc[node + 1]):
            way = shorter(way, self.ways[self.season][arc].any, 0)
        return way

    cdef inline bint is_beyond_oberth(self, const Prospect* ship, int32_t arc, int32_t pivot) noexcept nogil:
        cdef const Ways* ways = &self.ways[self.season][arc]
        return (
            ship.burns - pivot >= ways.any.need
            and ship.halves >= self.oberth_halves
            and (self.is_by_way_of(ship, &ways.safe, pivot, 0) or self.is_by_way_of(ship, &ways.any, pivot, self.words > 1))
        )

    cdef bint is_by_way_of(self, const Prospect* ship, const Way* way, int32_t pivot, int32_t rolls) noexcept nogil:
        cdef int32_t faces = min(max(self.hardness - belt_modifier(self.season, ship.net), 1), 6)
        cdef int32_t risk = ship.risk + way.belts * RISK_OF[faces] * self.rules.odds_known
        cdef int32_t burns = ship.burns - pivot
        cdef const uint64_t* word = &self.layers[ship.burnt].at_oberth[word_of(&self.classes, ship.hazards + rolls, risk)]
        cdef bint spent = burns == way.need or ship.halves < self.oberth_halves + 2
        # The way and the bound both count the burn that enters it.
        return burns >= way.need and burns - way.cost + 1 + ship.oberth >= bound_in(&self.classes, word, ship.net, spent)

    # Working it out.

    cdef void work_out(self, Fronts fronts, Arrivals arrivals, Key level) noexcept nogil:
        """It holds for any ship with no more fuel, and no less in its ledger, than `level`."""
        cdef int32_t i
        level = Key(level.move | FIELD(HAZARDS, 10), level.trip | FIELD(RISK, 31))
        for i in range(self.layer_count):
            self.read_fronts(i, fronts, arrivals, level)
        cdef int32_t rows = 0 if self.rules.fearless else self.layer_count * self.rules.network.nodes
        choose_risks(&self.classes, self.layers[0].to_beat, rows, self.rules.odds_known)
        for i in range(DANGERS):
            if self.dangers_met >> i & 1:
                assess(&self.classes, i, self.glitch_faces, self.season, self.rules.odds_known)
        for i in range(self.layer_count - 1, -1, -1):
            self.begin(i)
            self.spread(i)

    cdef void read_fronts(self, int32_t number, Fronts fronts, Arrivals arrivals, Key level) noexcept nogil:
        cdef const Rules* rules = self.rules
        cdef Layer* layer = &self.layers[number]
        cdef bint has_elder = number and rules.elder[layer.variant] == self.layers[0].variant
        cdef int32_t anywhere[HAZARD_CLASSES]
        cdef int32_t* to_beat
        cdef const Bag* bag
        cdef int32_t node, i, label
        for i in range(HAZARD_CLASSES):
            anywhere[i] = MAX_RISK + 1 if i <= rules.max_hazards else 0
        for i in range(arrivals.at_goals.count):
            note_risk(anywhere, arrivals.at_goals.entries[i].key, arrivals.on_arrival(level, 1))
        for node in range(rules.network.nodes):
            to_beat = &layer.to_beat[node * HAZARD_CLASSES]
            memcpy(to_beat, &self.layers[0].to_beat[node * HAZARD_CLASSES] if has_elder else &anywhere[0], sizeof(anywhere))
            bag = fronts.at(layer.variant, node)
            for i in range(bag.count):
                if rank_of(bag.entries[i].key) < rank_of(level):
                    break
                note_risk(to_beat, bag.entries[i].key, level)
            if rules.roles[node] & PERISHABLE and not rules.shuns_doom:  # then later is no better
                label = fronts.retired[bag - fronts.bags] - 1
                while label >= 0:
                    note_risk(to_beat, fronts.ships[label].key, level)
                    label = fronts.ships[label].earlier
            if arrivals.bags[layer.variant]:
                bag = &arrivals.bags[layer.variant][node]
                for i in range(bag.count):
                    note_risk(to_beat, bag.entries[i].key, level)
            for i in range(1, HAZARD_CLASSES):
                to_beat[i] = 0 if rules.hazards_first and to_beat[i - 1] <= MAX_RISK else min(to_beat[i], to_beat[i - 1])

    cdef void begin(self, int32_t number) noexcept nogil:
        """The bounds for stopping at the end of each arc, or for going on from it with burnt sails."""
        cdef const Network* network = &self.rules.network
        cdef const Layer* layer = &self.layers[number]
        cdef uint64_t onward[WORDS]
        cdef const int32_t* to_beat
        cdef int32_t arc, i, marks
        cdef bint burns
        for arc in range(network.arcs):
            marks = layer.marks[network.entered[arc]]
            burns = self.burns_sails(number, marks)
            to_beat = &self.layers[number + burns].to_beat[network.stop_as[network.head[arc]] * HAZARD_CLASSES]
            if layer.entering[arc] < EVENTFUL and not marks & NO_STOP:
                self.mark_news(self.lanes(number, arc), to_beat, layer.entering[arc])
                continue
            memset(self.lanes(number, arc), AFAR, NET_CLASSES * self.words)
            self.mark_news(onward, to_beat, AFAR if marks & (LANDER | NO_STOP) else 0)
            for i in range(network.first_onward[arc], network.first_onward[arc + 1] if burns else 0):
                lower_lanes(self.words, onward, self.lanes(1, network.onward[i] >> 1), 2 * (network.onward[i] & 1))
            if not marks & BARRED:
                self.lower(number, arc, onward, 0)

    cdef inline void mark_news(self, uint64_t* words, const int32_t* to_beat, uint8_t burns) noexcept nogil:
        cdef uint64_t near = every_byte(burns), difference = near ^ every_byte(AFAR)
        cdef const int32_t* risks = self.classes.least_risk
        cdef int32_t risk, i
        words[0] = near ^ difference & -<uint64_t>(to_beat[0] == 0)
        for risk in range(RISK_CLASSES if self.words > 1 else 0):
            for i in range(HAZARD_CLASSES):
                words[risk * HAZARD_CLASSES + i] = near ^ difference & -<uint64_t>(risks[risk] >= to_beat[i])

    cdef void spread(self, int32_t number) noexcept nogil:
        cdef const Network* network = &self.rules.network
        cdef Layer* layer = &self.layers[number]
        cdef const Backward* back = &self.back
        cdef uint8_t* changed = self.changed
        cdef int32_t k, i, arc, earlier, pivot, entering
        cdef bint again = True
        memset(changed, 1, network.arcs)
        while again:
            again = False
            for k in range(network.arcs):
                arc = back.order[k]
                if not changed[arc]:
                    continue
                changed[arc], again = False, True
                for i in range(back.first_before[arc], back.first_before[arc + 1]):
                    earlier, pivot = back.before[i] >> 1, 2 * (back.before[i] & 1)
                    entering = layer.entering[earlier]
                    if entering < EVENTFUL and earlier != arc:
                        changed[earlier] |= lower_lanes(
                            self.words, self.lanes(number, earlier), self.lanes(number, arc), pivot + entering
                        )
                    elif entering == EVENTFUL:
                        changed[earlier] |= self.lower(number, earlier, self.lanes(number, arc), pivot)
        memset(layer.at_oberth, AFAR, LANES)
        if number < self.layer_count - 1:
            memcpy(layer.at_oberth, self.layers[1].at_oberth, LANES)
        for arc in range(network.arcs):
            if layer.marks[network.entered[arc]] & OBERTH:
                lower_lanes(self.words, layer.at_oberth, self.lanes(number, arc), 0)

    cdef inline uint64_t* lanes(self, int32_t layer, int32_t arc) noexcept nogil:
        return &self.layers[layer].bounds[<size_t>arc * self.words]

    cdef bint lower(self, int32_t number, int32_t arc, const uint64_t* onward, int32_t pivot) noexcept nogil:
        """An arc's bounds, given those for going on from it: `enter` in reverse. True if any fell."""
        cdef const Network* network = &self.rules.network
        cdef const Layer* layer = &self.layers[number]
        cdef int32_t place = network.entered[arc], marks = layer.marks[place], size = network.size[place], i
        cdef int32_t gain = network.flyby[3 * place + self.season]
        cdef bint glitch = self.glitch_faces < 6 and (gain != 0 or marks & OBERTH != 0)
        cdef uint64_t words[WORDS]
        cdef const Danger* danger
        cdef uint64_t barred = 0 if network.arc_marks[arc] >> self.season & 1 else self.classes.off_season
        copy_lanes(self.words, words, onward, pivot, min(gain, 127))
        if marks & SITE and not (network.arc_marks[arc] & ONE_WAY or marks & ASSIST or size <= self.unaided_size):
            for i in range(NET_CLASSES):
                (<uint8_t*>&barred)[i] |= AFAR * (size >= self.classes.most_net[i])
        if marks & LANDER and not marks & (HALF | OBERTH):
            (<uint8_t*>&barred)[SPENT] = AFAR
        if marks & ROLL:
            undo_hazard(words)
        if marks & BELT_ROLL or glitch:
            danger = &self.classes.dangers[danger_number(marks & BELT_ROLL != 0, layer.hardness[place], glitch)]
            barred |= danger.fatal
            if self.words > 1:
                undo_danger(words, danger)
        for i in range(self.words if barred else 0):
            words[i] |= barred
        return lower_lanes(self.words, self.lanes(number, arc), words, burns_to_enter(marks, 0))


cdef inline void note_risk(int32_t* to_beat, Key key, Key level) noexcept nogil:
    cdef int32_t hazards = field(key.move, HAZARDS, 10)
    if hazards < HAZARD_CLASSES and as_good(key, level):
        to_beat[hazards] = min(to_beat[hazards], field(key.trip, RISK, 31))
