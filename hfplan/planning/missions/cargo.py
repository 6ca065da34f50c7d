"""Follows the cargo through a mission's goals, to name the outposts that they form and collect."""

from dataclasses import replace
from itertools import count

from hfplan.engine.cards import patent
from hfplan.engine.core.decks import in_hand, pick_up, put_in_hand
from hfplan.engine.draft import Draft
from hfplan.engine.state import OUTPOST, ROCKET, Stack, State
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.planning.missions.mission import FREIGHTER
from hfplan.planning.plans.goal import Goal
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship

# What a factory or a Bernal's anchoring may use up (I7, 2A5).
_USED_UP = ("robonaut", "refinery", "generator", "reactor", "radiator")
_NOT_IN_EVERY_GAME = ("glory", "colonize", "sell", "deliver", "promote", "anchor", "elevator")


def _patents(cards: tuple[Card, ...]) -> set[str]:
    return set(map(patent, cards))


class Manifest:
    """Takes the goals one by one. A card that they need, and the position lacks, is put there."""

    def __init__(self, state: State, craft: str, ship: Ship) -> None:
        self.goals: list[Goal] = []
        self._draft = Draft(state)
        self._aboard = _patents(ship.cards)
        self._known = set(self._aboard)
        self._cargo = ship.mass - sum(card.mass for card in ship.cards)
        self._left: list[int] = []  # the drops not yet collected
        self._craft: str = ship.craft
        self._cards = list(ship.cards)  # all that have been aboard
        self._given_up: set[str] = set()  # what may be back in the hand
        self._standing = [stack for stack in state.stacks_of(state.active) if stack.name != craft]
        self._made: list[Card] = []  # the products so far
        self._is_followed = True  # whether what is aboard is known

    @property
    def state(self) -> State:
        return self._draft.state

    def add(self, goal: Goal) -> None:
        self._check_rules(goal)
        if goal.verb in ("drop", "jettison"):
            self._unload(goal)
        if goal.verb == "drop":
            goal = replace(goal, stack=self._free_name([self.goals[n] for n in self._left]))
            self._left.append(len(self.goals))
        elif goal.verb == "jettison":
            self._given_up |= _patents(goal.cards)
        elif goal.verb in ("industrialize", "anchor"):
            self._given_up |= {patent(card) for card in self._cards if card.deck in _USED_UP}
        elif goal.verb in ("produce", "boost"):
            goal = self._take_from_hand(goal)
        elif goal.verb == "collect":
            goal = self._collect(goal)
        elif goal.verb == "use":
            self._turn_to(goal)
        elif goal.verb in ("sell", "deliver", "promote") and not goal.cards:
            goal = self._with_only_card(goal)
        self.goals.append(goal)

    def _turn_to(self, goal: Goal) -> None:
        """The cargo is still followed if the stack is one that no goal has touched."""
        named = [stack for stack in self._standing if goal.craft in (stack.name, stack.role)]
        self._is_followed = len(named) == 1 and not self._made
        self._cards = [card for stack in named for card in stack.cards]
        self._craft, self._aboard = goal.craft, _patents(tuple(self._cards))
        self._known, self._cargo = set(self._aboard), sum(s.water + s.ballast for s in named)
        self._standing = [stack for stack in self._standing if stack not in named]

    def _check_rules(self, goal: Goal) -> None:
        rules = self.state.rules
        verb = goal.verb if goal.verb in _NOT_IN_EVERY_GAME else "move"
        role = goal.craft.rstrip("0123456789 ") or ROCKET
        lacks_isotope = goal.method == "isotope" and "1" not in rules.modules
        lacking = {verb: verb not in rules.verbs, role: role not in rules.role_table}
        for word, lacks in (lacking | {"isotope": lacks_isotope}).items():
            if lacks:
                mend = "Leave that goal out, or play with the module that has it."
                raise InputError(f'these rules have no "{word}"', mend=mend)

    def _with_only_card(self, goal: Goal) -> Goal:
        """The goal with the card that it must mean: the last product, or the only one that fits."""
        stacks = list(self.state.stacks_of(self._draft.me))
        aboard = [card for card in self._cards if patent(card) in self._aboard]
        for cards in (self._made[-1:], aboard, [card for stack in stacks for card in stack.cards]):
            if goal.verb == "promote":
                fitting = [card for card in cards if card.promotion and card.side != "purple"]
            else:
                fitting = [c for c in cards if c in self._made or c.side == "black"]
                fitting = [c for c in fitting if c.deck != FREIGHTER] or fitting
            if fitting:
                break
        if len(fitting) != 1:
            could = f"could be {listed((card.name for card in fitting), 'or')}"
            cause = f'"{goal.verb}" {could if fitting else "needs a card"}'
            raise InputError(cause, mend=f'Name it after "{goal.verb}".')
        verb, _, rest = goal.text.partition(" ")
        return replace(goal, text=f"{verb} {fitting[0].name} {rest}".rstrip(), cards=(fitting[0],))

    def _unload(self, goal: Goal) -> None:
        if not self._is_followed:
            return
        if missing := [card.name for card in goal.cards if patent(card) not in self._aboard]:
            raise InputError(f"the ship will not have {listed(missing)}", mend="Add to its cards.")
        if goal.cargo > self._cargo:
            cause = f"the ship will have {self._cargo} cargo, not {goal.cargo}"
            raise InputError(cause, mend="Raise its cargo or its dry mass.")
        if goal.tanks and self._craft != "rocket":
            cause = f"only a rocket has fuel to drop ({self.state.rules.edition.cite('1B4')})"
            raise InputError(cause, mend='Drop "cargo" instead.')
        self._aboard -= _patents(goal.cards)
        self._cargo -= goal.cargo

    def _take_from_hand(self, goal: Goal) -> Goal:
        """Produce or boost. A card that the player lacks is taken to be in the hand."""
        craft, draft = goal.craft or self._craft, self._draft
        if craft == ROCKET and self._craft == FREIGHTER and goal.verb == "produce":
            mend = "Produce for the rocket first, or give it a mission of its own."
            raise InputError("a freighter flies this part of the mission", mend=mend)
        if craft != self._craft and craft != OUTPOST:
            if craft == FREIGHTER:
                self._check_no_freighter()
            self._craft, self._aboard, self._cargo = craft, set(), 0
        for card in goal.cards:
            held = draft.state.holder(card) or in_hand(draft.state, draft.me, card)
            if not held and patent(card) not in self._known and card.deck != "crew":
                pick_up(draft, card)
                put_in_hand(draft, draft.me, card)
        self._known -= self._given_up & _patents(goal.cards)
        self._given_up -= _patents(goal.cards)
        self._bring(goal.cards)
        self._made += goal.cards if goal.verb == "produce" else ()
        return replace(goal, craft=FREIGHTER) if craft == FREIGHTER else goal

    def _check_no_freighter(self) -> None:
        for other in (stack for stack in self._standing if stack.name == FREIGHTER):
            cause = f"you have a freighter already, at {self.state.place(other.at)}"
            mend = 'Begin with "use freighter" to give it the mission, or unload it.'
            raise InputError(cause, mend=mend)

    def _bring(self, cards: tuple[Card, ...]) -> None:
        if twice := [card.name for card in cards if patent(card) in self._known]:
            cause = f"{listed(twice)} is part of this mission already"
            raise InputError(cause, mend="Name a card that is neither aboard nor used before.")
        self._aboard |= _patents(cards)
        self._known |= _patents(cards)
        self._cards += cards

    def _collect(self, goal: Goal) -> Goal:
        """The latest drop that holds the cards named, or else a stack that stands already."""
        for index in reversed(self._left):
            drop = self.goals[index]
            elsewhere = goal.places and drop.places and not {*goal.places} & {*drop.places}
            if _patents(goal.cards) <= _patents(drop.cards) and not elsewhere:
                self._left.remove(index)
                self.goals[index] = replace(drop, collected=True)
                self._aboard |= _patents(drop.cards)
                self._cargo += drop.cargo
                return replace(goal, stack=drop.stack, cargo=drop.cargo, cards=drop.cards)
        if goal.cards and _patents(goal.cards) <= _patents(tuple(self._made)):
            return goal
        stack = self._find_standing(goal) or self._set_down(goal)
        self._bring(goal.cards or stack.cards)
        return replace(goal, stack=stack.name, cards=goal.cards or stack.cards)

    def _find_standing(self, goal: Goal) -> Stack | None:
        for stack in reversed(self._standing):
            named = all(map(stack.card, goal.cards)) if goal.cards else stack.role == OUTPOST
            if named and stack.at in (goal.places or [stack.at]):
                if not goal.cards:
                    self._standing.remove(stack)
                return stack
        return None

    def _set_down(self, goal: Goal) -> Stack:
        """An outpost of the cards that the goal says are waiting."""
        if not goal.cards or len(goal.places) != 1:
            mend = 'For cards that are waiting, name them and one place: "collect dumbo at ceres".'
            raise InputError("no earlier goal drops this, and no outpost holds it", mend=mend)
        for card in goal.cards:
            if patent(card) not in self._known:
                pick_up(self._draft, card)
        stack = Stack(self._draft.me, self._free_name(self.goals), goal.places[0], goal.cards)
        self._draft.put(stack)
        return stack

    def _free_name(self, others: list[Goal]) -> str:
        taken = {goal.stack for goal in others}
        taken |= {stack.name for stack in self.state.stacks_of(self._draft.me)}
        return next(name for n in count(1) if (name := f"{OUTPOST} {n}") not in taken)
