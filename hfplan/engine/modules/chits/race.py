"""The race home, the last three turns and the points (iH)."""

from collections.abc import Iterator

from hfplan.engine.action import Action
from hfplan.engine.core.calendar import end_turn
from hfplan.engine.draft import Draft
from hfplan.engine.modules.chits import pieces
from hfplan.engine.modules.chits.actions import spacecraft
from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN, GEM, LAST_TURNS, ChitRace
from hfplan.engine.ruleset import Points
from hfplan.engine.state import LEO, State
from hfplan.files.names import counted
from hfplan.rulebook.seasons import event_follows
from hfplan.rulebook.violation import Violation

RACE_POINTS = {"first": 4, "second": 3, "third": 2, "fourth": 1, "fifth": 0}  # iH2a
_PLACES = tuple(RACE_POINTS)


def too_few_chits(state: State) -> Violation | None:
    held = len(pieces.chits_of(state, state.active))
    if held >= CHITS_TO_RETURN:
        return None
    message = f"Returning to LEO takes {CHITS_TO_RETURN} chits, and you hold {held}"
    return Violation("iH1", message, f"Discover {CHITS_TO_RETURN - held} more first.")


def come_home(draft: Draft) -> None:
    returned = draft.state.part(ChitRace).returned
    if draft.me in returned:
        return
    pieces.change_race(draft, returned=(*returned, draft.me))
    draft.note(f"Back in LEO, {_PLACES[len(returned)]}.")
    if not returned and len(draft.state.players) > 1:
        draft.note(f"The others have {LAST_TURNS} more turns each.")


class Parade(Action):
    """With 4 chits and a spacecraft in LEO, stop playing. The others get three turns (iH1)."""

    verb = "parade"

    def apply(self, draft: Draft) -> None:
        if all(craft.at != LEO for craft in spacecraft(draft.state)):
            draft.refuse("iH1", "You have no spacecraft in LEO")
        draft.violations += filter(None, [too_few_chits(draft.state)])
        come_home(draft)


def has_ended(state: State) -> bool:
    hunt = state.part(ChitRace)
    return bool(hunt.returned) and not hunt.turns_left


def end_if_all_are_home(draft: Draft) -> None:
    """End the game once every player is back in LEO (iH1c)."""
    if len(draft.state.part(ChitRace).returned) == len(draft.state.players):
        pieces.change_race(draft, turns_left=0)


def skip_if_home(draft: Draft) -> None:
    """Pass the turn of a player who is home (iH1a), counting off the last turns (iH1)."""
    state, hunt = draft.state, draft.state.part(ChitRace)
    if draft.me == hunt.returned[0]:
        pieces.change_race(draft, turns_left=hunt.turns_left - 1)
    ends_the_year = draft.me == state.order[-1] and event_follows(state.year, state.rules.house)
    rolls_event = ends_the_year and "event" in draft.rules.action_table
    if draft.me in hunt.returned and not rolls_event and not has_ended(draft.state):
        end_turn(draft)


def score(state: State, player: str) -> Iterator[Points]:
    returned = state.part(ChitRace).returned
    if player in returned:
        place = _PLACES[returned.index(player)]
        yield Points(f"{place} back in LEO", RACE_POINTS[place], "iH2a")
    for chit in pieces.chits_of(state, player):
        if chit.points is not None:
            yield Points(f"{chit.kind} chit", chit.points, "iH2b")
    for mission in pieces.missions_of(state, player):
        if mission.achieved:
            yield Points(f'mission "{mission.name}"', mission.points, "iH2c")


def gem_points(state: State, player: str) -> int:
    """The points on a player's gem chits, which break ties (iH3)."""
    return sum(chit.points or 0 for chit in pieces.chits_of(state, player) if chit.kind == GEM)


def remarks(state: State, player: str) -> Iterator[str]:
    if unknown := sum(chit.points is None for chit in pieces.chits_of(state, player)):
        yield f"Not counted: {counted(unknown, 'chit')} whose points the plan does not give."


def holdings(state: State, player: str) -> Iterator[str]:
    hunt = state.part(ChitRace)
    if chits := pieces.chits_of(state, player):
        yield f"{counted(len(chits), 'chit')}: {', '.join(map(str, chits))}."
    if missions := pieces.missions_of(state, player):
        names = (
            f"{each.name} ({each.points} VP{', achieved' if each.achieved else ''})"
            for each in missions
        )
        yield f"Missions: {', '.join(names)}."
    if player in hunt.returned:
        yield f"Back in LEO, {_PLACES[hunt.returned.index(player)]}."
