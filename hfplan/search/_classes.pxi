# The few classes of ship that _news.pxi tells apart, and what each space's rolls do to them.
#
# A ship counts as the best that its class holds, so any choice of classes gives true bounds.

cdef extern from *:
    """
    enum { RISK_CLASSES = 4, HAZARD_CLASSES = 8, NET_CLASSES = 8 };
    enum { WORDS = RISK_CLASSES * HAZARD_CLASSES, LANES = WORDS * NET_CLASSES };
    """
    enum:
        RISK_CLASSES
        HAZARD_CLASSES  # the last is for more hazards too
        NET_CLASSES  # the bytes of a word
        WORDS  # one for each class of risk and hazards, in that order
        LANES

cdef enum:
    SPENT = NET_CLASSES - 1  # the class of any net thrust that cannot pay for a full lander burn
    AFAR = 24  # the highest bound, in burns, which is also that for no way at all
    HARMLESS = 8  # a rad-hardness that no belt can beat
    DANGERS = 2 * (HARMLESS + 2)
    RISK_BANDS = 256


ctypedef struct Danger:
    uint64_t becomes[RISK_CLASSES][RISK_CLASSES]  # masks: the net thrusts for which one leads to the other
    uint64_t fatal  # AFAR where a card is sure to be lost


ctypedef struct Classes:
    uint8_t of_net[NETS]
    int32_t most_net[NET_CLASSES]
    int32_t least_risk[RISK_CLASSES]
    uint64_t off_season  # AFAR where no drive ignores the seasons
    Danger dangers[DANGERS]  # by `danger_number`


cdef inline void raise_to(const Classes* classes, uint64_t* reach, int32_t net, int32_t burns) noexcept nogil:
    """Each byte of `reach` is 1 more than the most burns of its class, or 0 if it has no ship."""
    cdef uint8_t* most = <uint8_t*>reach + classes.of_net[net]
    most[0] = max(<int32_t>most[0], min(burns + 1, 127))


cdef inline bint any_within(uint64_t bounds, uint64_t reach, int32_t detour) noexcept nogil:
    """Whether some class may meet its bound after a detour of so many burns, which flybys can make negative."""
    return detour < 0 or at_least(reach, bounds + every_byte(min(detour, 64) + 1)) != 0


cdef inline int32_t danger_number(bint belt, int32_t hardness, bint glitch) noexcept nogil:
    return 2 * belt * (min(hardness, HARMLESS) + 1) + glitch


cdef inline int32_t risk_class(const Classes* classes, int32_t risk) noexcept nogil:
    cdef int32_t i, found = 0
    for i in range(1, RISK_CLASSES):
        found += risk >= classes.least_risk[i]
    return found


cdef inline int32_t word_of(const Classes* classes, int32_t hazards, int32_t risk) noexcept nogil:
    return risk_class(classes, risk) * HAZARD_CLASSES + min(hazards, HAZARD_CLASSES - 1)


cdef inline int32_t bound_in(const Classes* classes, const uint64_t* word, int32_t net, bint spent) noexcept nogil:
    cdef const uint8_t* bounds = <const uint8_t*>word
    return max(<int32_t>bounds[classes.of_net[net]], bounds[SPENT] * spent)


cdef void choose_nets(Classes* classes, long long* use, const uint8_t* any_season) noexcept nogil:
    """Both are by net thrust. While there are too many, the least used counts as the next higher."""
    cdef int32_t nets[NETS]
    cdef int32_t net, i, least, count = 0
    cdef uint8_t* off_season = <uint8_t*>&classes.off_season
    for net in range(NETS):
        nets[count] = net
        count += use[net] > 0
    while count > SPENT:
        least = 0
        for i in range(count - 1):
            least = i if use[nets[i]] < use[nets[least]] else least
        use[nets[least + 1]] += use[nets[least]]
        count -= 1
        for i in range(least, count):
            nets[i] = nets[i + 1]
    for i in range(NET_CLASSES):
        classes.most_net[i], off_season[i] = nets[max(min(i, count - 1), 0)], AFAR
    i = 0
    for net in range(NETS):
        i += i < count - 1 and net > nets[i]
        classes.of_net[net] = i
        if any_season[net]:
            off_season[i] = off_season[SPENT] = 0


cdef void choose_risks(Classes* classes, const int32_t* to_beat, int32_t rows, bint odds_known) noexcept nogil:
    """Classes begin at risks that ships have to beat, with about as many of those in each."""
    cdef int32_t risks[RISK_BANDS]
    cdef int32_t counts[RISK_BANDS]
    cdef int32_t i, band, total = 0, below = 0
    memset(counts, 0, sizeof(counts))
    for i in range(rows * HAZARD_CLASSES):
        if 0 < to_beat[i] <= MAX_RISK and (i % HAZARD_CLASSES == 0 or to_beat[i] < to_beat[i - 1]):
            band = min(to_beat[i] >> 12 if odds_known else to_beat[i], RISK_BANDS - 1)
            risks[band], counts[band], total = to_beat[i], counts[band] + 1, total + 1
    i = 1
    for band in range(RISK_BANDS):
        below += counts[band]
        if counts[band] and i < RISK_CLASSES and 10LL * below * (RISK_CLASSES - 1) >= 9LL * total * i:
            classes.least_risk[i] = risks[band]
            i += 1
    for band in range(i, RISK_CLASSES):
        classes.least_risk[band] = MAX_RISK + 1


cdef void assess(Classes* classes, int32_t number, int32_t glitch_faces, int32_t season, bint odds_known) noexcept nogil:
    """As `roll` does."""
    cdef Danger* danger = &classes.dangers[number]
    cdef int32_t net, before, risk, modifier, belt_faces
    memset(danger, 0, sizeof(Danger))
    glitch_faces = glitch_faces if number & 1 else 6
    for net in range(NET_CLASSES):
        modifier = belt_modifier(season, classes.most_net[net])
        belt_faces = min(number // 2 - 1 - modifier, 6) if number > 1 else 6
        if belt_faces <= 0 or glitch_faces == 0:
            (<uint8_t*>&danger.fatal)[net] = AFAR
            continue
        for before in range(RISK_CLASSES):
            risk = classes.least_risk[before]
            if odds_known:
                risk += RISK_OF[belt_faces] + RISK_OF[glitch_faces]
            elif number > 1:
                risk = max(risk, 6 + modifier)
            (<uint8_t*>&danger.becomes[before][risk_class(classes, risk)])[net] = 0xFF


cdef inline void undo_hazard(uint64_t* words) noexcept nogil:
    """Each class takes the bound of the one that it is in after a hazard roll."""
    cdef int32_t risk, i
    for risk in range(RISK_CLASSES):
        for i in range(risk * HAZARD_CLASSES, (risk + 1) * HAZARD_CLASSES - 1):
            words[i] = words[i + 1]


cdef inline void undo_danger(uint64_t* words, const Danger* danger) noexcept nogil:
    """The same for belt and glitch rolls. Risk only grows, so this can be done in place."""
    cdef int32_t before, after, i
    cdef uint64_t word
    for before in range(RISK_CLASSES):
        for i in range(HAZARD_CLASSES):
            word = 0
            for after in range(RISK_CLASSES):
                word |= words[after * HAZARD_CLASSES + i] & danger.becomes[before][after]
            words[before * HAZARD_CLASSES + i] = word
