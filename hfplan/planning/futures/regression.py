"""Works back from a Future to outlines that earn it, or to what is lacking."""

from dataclasses import replace
from functools import partial

from hfplan.engine.cards import patent
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.modules._shared.promotion import colony_words
from hfplan.engine.modules.futures import needs
from hfplan.engine.modules.futures.comets import CometMover, comet_thrusters
from hfplan.engine.modules.futures.stars import OpenFuture, absence, futures_open_to, rewards
from hfplan.engine.state import LEO, State, Turn
from hfplan.planning.futures import promoting
from hfplan.planning.futures.attending import attend, attendance, with_supports
from hfplan.planning.futures.cards import source
from hfplan.planning.futures.needs import NeedSteps
from hfplan.planning.futures.outline import (
    THOROUGH_TRIALS,
    Lacking,
    Outline,
    Step,
    Trials,
    any_of,
    in_turn,
)
from hfplan.rulebook.violation import Violation


def _blamed(need: needs.Need, lack: Violation) -> Violation:
    """The lack, with the need that it stands in the way of."""
    if isinstance(need, needs.Fact):
        return lack
    return replace(lack, message=f"It needs {need.words()}. {lack.message}")


class Regression:
    """Goal regression for one Future: its card's promotion, its needs and its epic hazard."""

    def __init__(self, state: State, held: OpenFuture) -> None:
        self._held, self._future, self._me = held, held.future, state.active
        state = replace(state, turn=Turn(), moved={})
        self._start = Outline(state, kept=frozenset({patent(held.card)}))
        self._card, self._needs = held.card, NeedSteps(held, state.active)

    def outlines(self) -> list[Outline]:
        """The card is promoted first, or else last unless it must go along. It raises `Lacking`."""
        with_supports(self._start.state, self._card, LEO)
        needed = [partial(self._needs.met, need) for need in self._future.needs]
        orders: list[list[Step]] = [[self._promoted, *needed]]
        if self._card.side != "purple" and not any(n.attended for n in self._future.needs):
            orders.append([*needed, self._promoted])
        return any_of(orders, lambda steps: in_turn(self._start, [*steps, self._attempt]))

    def lacks(self, first: Lacking) -> list[Violation]:
        """What stops each part of the Future by itself, or else what stopped the whole."""
        found, start = [], replace(self._start, trials=Trials(THOROUGH_TRIALS))
        try:
            start = self._promoted(start)[0]
        except Lacking as lack:
            card, cause = self._card, lack.violation.message
            where = f"{card.name} must be promoted, at {colony_words(card)} or a lab"
            found.append(replace(lack.violation, message=f"{where}. {cause}"))
        try:
            with_supports(start.state, self._card, LEO)
        except Lacking as lack:
            found.append(lack.violation)
        for need in self._future.needs:
            try:
                self._needs.met(need, start)
            except Lacking as lack:
                if lack.violation not in found:
                    found.append(_blamed(need, lack.violation))
        return found or [first.violation]

    def _promoted(self, outline: Outline) -> list[Outline]:
        card = self._card
        steps = (partial(each, card=card) for each in (promoting.producible, promoting.promoted))
        return in_turn(outline, list(steps))

    def _attempt(self, outline: Outline) -> list[Outline]:
        state = outline.state
        held = next(h for h in futures_open_to(state, self._me) if h.key == self._held.key)
        if not absence(state, self._me, held):
            return self._epic_hazard(outline)
        asked = (need.judge(state, self._me).spaces for need in self._future.needs if need.attended)
        cards = attendance(state, self._card, LEO)
        places = next(asked, None) or dict.fromkeys(source(state, c, LEO) for c in cards)
        return any_of(
            places,
            lambda at: in_turn(
                outline, [partial(attend, card=self._card, place=at), self._epic_hazard]
            ),
        )

    def _epic_hazard(self, outline: Outline) -> list[Outline]:
        state, thruster = outline.state, None
        if any(isinstance(need, CometMover) for need in self._future.needs):
            thruster = next((each.thruster for each in comet_thrusters(state, self._me)), None)
        place = source(state, self._card, LEO)
        words = f"face the epic hazard at {state.place(place)}"
        earned = outline.do(words, place, "future", None, key=self._held.key, thruster=thruster)
        home = bernals.home(earned.state, self._me)
        if home and hooks(state).at_war(earned.state) and "war" in rewards(earned.state, self._me):
            return [promoting.unanchor(earned, home)]  # as an Independent must (Gl. War)
        return [earned]
