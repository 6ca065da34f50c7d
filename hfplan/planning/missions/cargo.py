"""Follows the cargo through a mission's goals, to name the outposts that they form and collect."""

from dataclasses import replace
from itertools import count

from hfplan.engine.cards import patent
from hfplan.engine.state import OUTPOST
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.planning.missions.mission import FREIGHTER, Goal, Waiting
from hfplan.planning.routes.trip import Trip
from hfplan.ship.card import Card

_WORKS = ("robonaut", "refinery", "generator", "reactor")  # what a factory may use up (I7)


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
        self._craft: str = trip.ship.craft
        self._edition = trip.situation.edition
        self._cards = list(trip.ship.cards)  # all that have been aboard
        self._given_up: set[str] = set()  # what may be back in the hand

    def add(self, goal: Goal) -> None:
        if goal.verb in ("drop", "jettison"):
            self._unload(goal)
        if goal.verb == "drop":
            goal = replace(goal, stack=self._free_name())
            self._left.append(len(self.goals))
        if goal.verb == "jettison":
            self._given_up |= _patents(goal.cards)
        if goal.verb == "industrialize":
            self._given_up |= {patent(card) for card in self._cards if card.deck in _WORKS}
        if goal.verb == "produce":
            goal = self._produce(goal)
        self.goals.append(self._collect(goal) if goal.verb == "collect" else goal)

    def _unload(self, goal: Goal) -> None:
        if missing := [card.name for card in goal.cards if patent(card) not in self._aboard]:
            raise InputError(f"the ship will not have {listed(missing)}", mend="Add to its cards.")
        if goal.cargo > self._cargo:
            cause = f"the ship will have {self._cargo} cargo, not {goal.cargo}"
            raise InputError(cause, mend="Raise its cargo or its dry mass.")
        if goal.tanks and self._craft != "rocket":
            cause = self._edition.recite("only a rocket has fuel to drop (1B4)")
            raise InputError(cause, mend='Drop "cargo" instead.')
        self._aboard -= _patents(goal.cards)
        self._cargo -= goal.cargo

    def _produce(self, goal: Goal) -> Goal:
        craft = goal.craft or self._craft
        if craft != self._craft:
            if craft != FREIGHTER:
                mend = "Produce for the rocket first, or give it a mission of its own."
                raise InputError(f"a {self._craft} flies this part of the mission", mend=mend)
            self._craft, self._aboard, self._cargo = craft, set(), 0
        self._known -= self._given_up & _patents(goal.cards)
        self._given_up -= _patents(goal.cards)
        self._bring(goal.cards)
        return replace(goal, craft=craft)

    def _bring(self, cards: tuple[Card, ...]) -> None:
        if twice := [card.name for card in cards if patent(card) in self._known]:
            cause = f"{listed(twice)} is part of this mission already"
            raise InputError(cause, mend="Name a card that is neither aboard nor used before.")
        self._aboard |= _patents(cards)
        self._known |= _patents(cards)
        self._cards += cards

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
