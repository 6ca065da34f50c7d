"""The best trips that get through an agenda: by turns, hazard rolls and chits spent."""

from operator import le

from hfplan.planning.tour.agenda import Agenda, Need, TooManyNeeds
from hfplan.planning.tour.moves import Moves
from hfplan.planning.tour.outlook import Outlook
from hfplan.planning.tour.search import Course, Search, Stalled

# These affect only the time taken.
PATIENCE = 6_000  # positions, before the outlook is made to remember more
MAX_WIDTH = 40_000  # bits a place, in an outlook that remembers


class Planner:
    def __init__(self, agenda: Agenda) -> None:
        self.agenda, self.moves = agenda, Moves(agenda)
        self._forgetful, self._outlook = agenda, Outlook(agenda, self.moves, None)
        self._careful: Outlook | None = None
        self._most_hazards = 0  # that it counts
        self._searches: dict[bool, Search] = {}

    def soonest(self, need: Need | None = None) -> Course | None:
        """The fewest turns, with whatever hazards the limit allows."""
        need, limit = need or self.agenda.whole, self.agenda.trip.hazard_limit
        # Counting hazards costs time, and a limit that the quickest trip keeps needs no counting.
        found = self._within(need, None, 0)
        return self._within(need, limit, found.turns) if found and found.hazards > limit else found

    def flawless(self, turns: int) -> Course | None:
        """One that goes straight from chit to chit, with no roll and no chit spent. It is quick to
        look for, since it takes the moves from few places, but it may miss one.
        """
        agenda = self._forgetful
        outlook = Outlook(agenda, self.moves, 0, only=agenda.sites | {agenda.trip.origin})
        search = Search(agenda, self.moves, outlook, outlook)
        search.patience = PATIENCE // 10
        try:
            return search.quickest(agenda.starts[0], 0, range(turns, turns + 1))
        except Stalled:
            return None

    def fastest(self) -> Course | None:
        """The fewest turns, then hazards, then chits spent."""
        best, whole = self.soonest(), self.agenda.whole
        if best is None:
            return None
        while best.hazards and (
            safer := self._within(whole, best.hazards - 1, best.turns, best.turns)
        ):
            best = safer
        thriftier = (need for need in self.agenda.starts if need.spendable < best.chits)
        found = (self._within(need, best.hazards, best.turns, best.turns) for need in thriftier)
        return next(filter(None, found), best)

    def front(self) -> list[Course]:
        """Those that no other beats."""
        found = []
        for need in self.agenda.starts:
            course = self.soonest(need)
            while course:
                found.append(course)
                fewer = course.hazards - 1
                course = self._within(need, fewer, course.turns) if fewer >= 0 else None
        front: list[Course] = []
        for course in sorted(found, key=lambda each: each[:3]):
            if not any(all(map(le, other[:3], course[:3])) for other in front):
                front.append(course)
        return front

    def _within(
        self, need: Need, hazards: int | None, least: int, most: int | None = None
    ) -> Course | None:
        lengths = range(least, (most or self.agenda.trip.max_turns) + 1)
        if hazards is not None and (self._careful is None or hazards > self._most_hazards):
            self._careful = Outlook(self._forgetful, self.moves, hazards)
            self._most_hazards = hazards
            self._searches.pop(True, None)
        while True:
            search = self._search(counting=hazards is not None)
            try:
                return search.quickest(need, hazards or 0, lengths)
            except Stalled:
                self._watch_more(search)

    def _search(self, *, counting: bool) -> Search:
        if counting not in self._searches:
            careful = self._careful if counting else None
            self._searches[counting] = Search(self.agenda, self.moves, self._outlook, careful)
            self._searches[counting].patience = PATIENCE
        return self._searches[counting]

    def _watch_more(self, search: Search) -> None:
        """A search stalls where the outlook counts on taking the same few chits again and again."""
        agenda, row = self.agenda, self._outlook.positions.row
        for site, _ in search.missed.most_common():
            wider = agenda.watching(agenda.watched | {site})
            try:
                if len(wider.needs) * row > MAX_WIDTH:
                    break
            except TooManyNeeds:
                break
            agenda = wider
        if agenda is self.agenda:
            search.patience = None
        else:
            self.agenda, self._outlook = agenda, Outlook(agenda, self.moves, None)
            self._searches.clear()
