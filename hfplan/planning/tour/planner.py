"""The best trips that get through an agenda: by turns, hazard rolls and chits spent."""

from hfplan.planning.plans.preference import unbeaten
from hfplan.planning.tour.agenda import Agenda, Remaining, TooManyStates
from hfplan.planning.tour.lookahead import Lookahead
from hfplan.planning.tour.moves import Moves
from hfplan.planning.tour.search import LimitReached, Search, Solution

# These affect only the time taken.
POSITION_LIMIT = 6_000  # positions, before the lookahead is made to track more sites
MAX_WIDTH = 40_000  # bits a place, in a lookahead that tracks sites

KnownMoves = dict[object, Moves]


class Planner:
    def __init__(self, agenda: Agenda, known: KnownMoves | None = None) -> None:
        """`known` may be shared between planners for one ship, since its moves take most time."""
        known = {} if known is None else known
        key = (agenda.trip.hazard_limit, agenda.whole.isofuel, bool(agenda.whole.ice))
        self.agenda, self.moves = agenda, known.get(key) or known.setdefault(key, Moves(agenda))
        self._untracked, self._lookahead = agenda, Lookahead(agenda, self.moves, None)
        self._with_hazards: Lookahead | None = None
        self._most_hazards = 0  # that it counts
        self._searches: dict[bool, Search] = {}

    def soonest(self, left: Remaining | None = None) -> Solution | None:
        """A trip of the fewest turns, with whatever hazards the limit allows."""
        left, limit = left or self.agenda.whole, self.agenda.trip.hazard_limit
        # Counting hazards costs time, and a limit that the quickest trip keeps needs no counting.
        found = self._within(left, None, 0)
        return self._within(left, limit, found.turns) if found and found.hazards > limit else found

    def direct(self, turns: int) -> Solution | None:
        """A trip that goes straight from chit to chit, with no roll and no chit spent.

        It is quick to look for, since it takes the moves from few places, but it may miss one.
        """
        agenda = self._untracked
        lookahead = Lookahead(agenda, self.moves, 0, only=agenda.sites | {agenda.trip.origin})
        search = Search(agenda, self.moves, lookahead, lookahead)
        search.position_limit = POSITION_LIMIT // 10
        try:
            return search.quickest(agenda.starts[0], 0, range(turns, turns + 1))
        except LimitReached:
            return None

    def fastest(self) -> Solution | None:
        """The trip of the fewest turns, then hazards, then chits spent."""
        best, whole = self.soonest(), self.agenda.whole
        if best is None:
            return None
        while best.hazards and (
            safer := self._within(whole, best.hazards - 1, best.turns, best.turns)
        ):
            best = safer
        thriftier = (left for left in self.agenda.starts if left.spendable < best.chits)
        found = (self._within(left, best.hazards, best.turns, best.turns) for left in thriftier)
        return next(filter(None, found), best)

    def front(self) -> list[Solution]:
        """The trips that no other beats."""
        found = []
        for left in self.agenda.starts:
            solution = self.soonest(left)
            while solution:
                found.append(solution)
                fewer = solution.hazards - 1
                solution = self._within(left, fewer, solution.turns) if fewer >= 0 else None
        return unbeaten(found, lambda each: each[:3])

    def _within(
        self, left: Remaining, hazards: int | None, least: int, most: int | None = None
    ) -> Solution | None:
        lengths = range(least, (most or self.agenda.trip.max_turns) + 1)
        if hazards is not None and (self._with_hazards is None or hazards > self._most_hazards):
            self._with_hazards = Lookahead(self._untracked, self.moves, hazards)
            self._most_hazards = hazards
            self._searches.pop(True, None)
        while True:
            search = self._search(counting=hazards is not None)
            try:
                return search.quickest(left, hazards or 0, lengths)
            except LimitReached:
                self._track_more(search)

    def _search(self, *, counting: bool) -> Search:
        if counting not in self._searches:
            with_hazards = self._with_hazards if counting else None
            self._searches[counting] = Search(
                self.agenda, self.moves, self._lookahead, with_hazards
            )
            self._searches[counting].position_limit = POSITION_LIMIT
        return self._searches[counting]

    def _track_more(self, search: Search) -> None:
        """Track the sites whose chits the lookahead has counted on taking again and again."""
        agenda, row = self.agenda, self._lookahead.positions.row
        for site, _ in search.missed.most_common():
            wider = agenda.tracking(agenda.tracked | {site})
            try:
                if len(wider.states) * row > MAX_WIDTH:
                    break
            except TooManyStates:
                break
            agenda = wider
        if agenda is self.agenda:
            search.position_limit = None
        else:
            self.agenda, self._lookahead = agenda, Lookahead(agenda, self.moves, None)
            self._searches.clear()
