"""Follows the cargo through a mission's goals, to name the outposts that they form and collect."""

from dataclasses import replace
from itertools import count

from hfplan.engine.cards import patent
from hfplan.engine.state import OUTPOST
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.planning.missions.mission import Goal, Waiting
from hfplan.planning.trip import Trip
from hfplan.ship.card import Card


def _patents(cards: tuple[Card, ...]) -> set[str]:
    return set(map(patent, cards))


class Manifest:
    def __init__(self, trip: Trip) -> None:
        self.goals: list[Goal] = []
        self.waiting: list[Waiting] = []
        self._aboard = _patents(trip.ship.cards)
        self._known = set(self._aboard)
        self._cargo = trip.ship.mass - sum(card.mass for card in trip.ship.cards)
        self._left: list[int] = []  # the drops not yet collected
        self._rocket = trip.ship.craft == "rocket"

    def add(self, goal: Goal) -> None:
        if goal.verb in ("drop", "jettison"):
            self._unload(goal)
        if goal.verb == "drop":
            goal = replace(goal, stack=self._free_name())
            self._left.append(len(self.goals))
        if goal.verb == "produce":
            self._bring(goal.cards)
        self.goals.append(self._collect(goal) if goal.verb == "collect" else goal)

    def _unload(self, goal: Goal) -> None:
        if missing := [card.name for card in goal.cards if patent(card) not in self._aboard]:
            raise InputError(f"the ship will not have {listed(missing)}", mend="Add to its cards.")
        if goal.cargo > self._cargo:
            cause = f"the ship will have {self._cargo} cargo, not {goal.cargo}"
            raise InputError(cause, mend="Raise its cargo or its dry mass.")
        if goal.tanks and not self._rocket:
            raise InputError("only a rocket has fuel to drop (1B4)", mend='Drop "cargo" instead.')
        self._aboard -= _patents(goal.cards)
        self._cargo -= goal.cargo

    def _bring(self, cards: tuple[Card, ...]) -> None:
        if twice := [card.name for card in cards if patent(card) in self._known]:
            cause = f"{listed(twice)} is part of this mission already"
            raise InputError(cause, mend="Name a card that is neither aboard nor used before.")
        self._aboard |= _patents(cards)
        self._known |= _patents(cards)

    def _collect(self, goal: Goal) -> Goal:
        """The latest drop that holds the cards named, or else cards that are waiting."""
        for index in reversed(self._left):
            drop = self.goals[index]
            elsewhere = goal.places and drop.places and not {*goal.places} & {*drop.places}
            if _patents(goal.cards) <= _patents(drop.cards) and not elsewhere:
                self._left.remove(index)
                self.goals[index] = replace(drop, collected=True)
                self._aboard |= _patents(drop.cards)
                self._cargo += drop.cargo
                return replace(goal, stack=drop.stack)
        if not goal.cards or len(goal.places) != 1:
            mend = 'For cards that are waiting, name them and one place: "collect dumbo at ceres".'
            raise InputError("no earlier goal drops this", mend=mend)
        self._bring(goal.cards)
        name = self._free_name(ever=True)
        self.waiting.append(Waiting(name, goal.places[0], goal.cards))
        return replace(goal, stack=name)

    def _free_name(self, ever: bool = False) -> str:
        drops = self.goals if ever else [self.goals[index] for index in self._left]
        taken = {goal.stack for goal in drops}
        return next(name for n in count(1) if (name := f"{OUTPOST} {n}") not in taken)
