"""A move as a part of the turn (D1a, H1b). `movement` judges the flight itself."""

from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import get_args

from hfplan.board.model import Board
from hfplan.engine.action import Action, any_of, flag, maybe, one
from hfplan.engine.cards import patent
from hfplan.engine.core import losses, presence, stacks
from hfplan.engine.core.calendar import UNCONFIRMED_SEASONS
from hfplan.engine.core.stacks import THE_ROCKET, title_of
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.move import HAZARD_ROLLS, Die, Flight, Method, Move
from hfplan.engine.state import Stack, State
from hfplan.engine.waypoints import Path, find_paths
from hfplan.engine.words import CARD, DIE, PLACE, STACK, StackName, choice
from hfplan.files.errors import InputError
from hfplan.files.names import counted, listed
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Effect, has
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Factory, Situation
from hfplan.ship.supports import Chain
from hfplan.ship.thrust import Activation

METHOD = replace(choice(*get_args(Method), what="method called"), label="METHOD")


def situation(state: State, stack: Stack) -> Situation:
    rules, factories = state.rules, {}
    for site, pieces in state.sites.items():
        if pieces.factory is None:
            continue
        own = pieces.factory == state.active
        # A crew aboard can hijack a factory as it arrives.
        if own or rules.may_use(state.with_stack(replace(stack, at=site)), site, "factory"):
            water = sum(s.water for s in state.stacks_of(stack.owner, site) if s.name != stack.name)
            lender = not own and state.granted(pieces.factory, "factory")
            powersat = lender and presence.can(state, pieces.factory, Effect.POWERSAT)
            factories[site] = Factory(bool(pieces.colony), water, powersat)
    return Situation(
        rules.abilities(state, stack.owner),
        crew_privilege=False,  # it is among the abilities, and a passenger's does not count (N3d)
        factories=factories,
        claims=frozenset(site for site, pieces in state.sites.items() if pieces.claim),
        edition=rules.edition,
        house=rules.house,
    )


class Fly(Action):
    """Move a spacecraft. Give every space after "via", or only as many as make the way clear."""

    verb = "move"
    aliases = ("fly",)
    craft: StackName = one(STACK, default=THE_ROCKET)
    start: str | None = maybe(PLACE, "from")
    via: tuple[str, ...] = any_of(PLACE, "via")
    end: str = one(PLACE, "to")
    thruster: Card | None = maybe(CARD, "with")
    supports: tuple[Card, ...] = any_of(CARD, "using")
    afterburn: bool = flag("afterburn")
    liftoff: Method | None = maybe(METHOD, "liftoff")
    landing: Method | None = maybe(METHOD, "landing")
    finao: bool = flag("finao")  # for every hazard roll that has no die
    dice: tuple[Die, ...] = any_of(DIE, "roll")

    def apply(self, draft: Draft) -> None:
        stack = stacks.find_craft(draft, self.craft)
        if stack.owner != draft.me:
            raise Impossible("D1a", f"{title_of(stack)} is {stack.owner}'s to move")
        if self.start not in (None, stack.at):
            places = f"{draft.state.place(stack.at)}, not {draft.state.place(self.start or '')}"
            raise Impossible("H4a", f"{title_of(stack)} is at {places}")
        _check_unmoved(draft, stack)
        flight = self.flight(draft.state, stack)
        if draft.rules.edition.seasons and _rests_on_season(draft.state, flight):
            draft.note(UNCONFIRMED_SEASONS, "unconfirmed")
        if isinstance(flight, Flight):
            self.carry_out(draft, stack, flight)
            if flight.activation.edition.lander_burns != draft.rules.edition.lander_burns:
                draft.note(
                    "That bonus burns pay for lander burns in this assist (2B4).", "unconfirmed"
                )
            if spare := self.dice[len(flight.rolls) :]:
                left = counted(len(spare), "die is", "dice are")
                draft.note(f"The move is cut short, so {left} not used.", "warning")
        else:
            draft.violations += flight
            draft.put(replace(stack, at=self.end))

    def carry_out(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        _carry_out(draft, stack, flight)

    def board(self, state: State, stops: tuple[str, ...]) -> Board:
        """The routes on which to fill in the way between waypoints."""
        return state.board

    def flight(self, state: State, stack: Stack) -> Flight | list[Violation]:
        """Fly the one legal path through the waypoints, or say what is wrong with the cheapest."""
        stops = (stack.at, *self.via[self.via[:1] == (stack.at,) :], self.end)
        if stops == (stack.at, stack.at):
            return [Violation("H4", f"{title_of(stack)} is at {state.place(stack.at)} already")]
        thrusters = [card for card in stack.cards if not self.thruster or card == self.thruster]
        pivots = max((card.triangle.pivots for card in thrusters if card.triangle), default=0)
        found = find_paths(self.board(state, stops), stops, pivots)
        if not found:
            message = f"No one move leads through {listed(map(state.place, stops))}"
            return [Violation("H4", message, "A move ends at a site, and obeys the arrows.")]
        ship = stacks.as_ship(state, stack)
        beside = tuple(card for cards in _cards_beside(state, stack).values() for card in cards)
        setting = replace(state.rules.situation(state, stack), switches_off=False, beside=beside)

        def fly(way: Path, dice: tuple[Die, ...] = ()) -> Flight | list[Violation]:
            move = self._move(stack, way, dice)
            flight = state.rules.fly(state, ship, move, setting)
            if isinstance(flight, Flight):
                return flight
            return _by_ordinary_burns(state, ship, move, setting) or flight

        tried = {way: fly(way) for way in found}
        legal = [way for way in found if isinstance(tried[way], Flight)]
        if len(legal) > 1:
            raise _ambiguous(state, legal)
        way = legal[0] if legal else found[0]
        hoped = tried[way]
        dice = self._dice(hoped) if isinstance(hoped, Flight) else ()
        return fly(way, dice) if dice else hoped

    def _move(self, stack: Stack, way: Path, dice: tuple[Die, ...]) -> Move:
        thruster = (stack.card(self.thruster) or self.thruster).id if self.thruster else None
        supports = tuple((stack.card(card) or card).id for card in self.supports) or None
        return Move(way.path, thruster, supports, self.afterburn, self.liftoff, self.landing, dice)

    def _dice(self, hoped: Flight) -> tuple[Die, ...]:
        if not self.finao:
            return self.dice
        rest = hoped.rolls[len(self.dice) :]
        return (*self.dice, *("finao" if roll.kind in HAZARD_ROLLS else None for roll in rest))


def _by_ordinary_burns(state: State, ship: Ship, move: Move, situation: Situation) -> Flight | None:
    """The move with bonus burns paying for its lander burns, if it ends in a Lab's assist (2B4)."""
    helped = has(situation.abilities, Effect.ASSIST_THROUGH_LANDERS)
    if not (
        helped and move.path[-1] in situation.factories and move.landing in (None, "factory-assist")
    ):
        return None
    plain = replace(situation, edition=replace(situation.edition, lander_burns="plain"))
    flight = state.rules.fly(state, ship, replace(move, landing="factory-assist"), plain)
    return flight if isinstance(flight, Flight) else None


def _rests_on_season(state: State, flight: Flight | list[Violation]) -> bool:
    if not isinstance(flight, Flight):
        return any(violation.rule == "B7h" for violation in flight)
    spaces = (state.board[space] for space in flight.move.path)
    red_belt = state.season == "red" and any(roll.kind == "belt" for roll in flight.rolls)
    return red_belt or any(space.season or space.flyby_season for space in spaces)


def _ambiguous(state: State, legal: list[Path]) -> InputError:
    choices = []
    for way in legal:
        elsewhere = {space for other in legal if other != way for space in other.path}
        own = [space for space in way.path if space not in elsewhere] or way.path[1:-1]
        mark = next(
            (space for space in own if state.board[space].name),
            own[len(own) // 2] if own else way.path[-1],
        )
        choices.append(
            f"via {mark} ({counted(way.burns, 'burn')}, {counted(way.hazards, 'hazard')})"
        )
    return InputError(f"this move could go {listed(choices, 'or')}", mend="Add a waypoint.")


def _check_unmoved(draft: Draft, stack: Stack) -> None:
    state = draft.state
    moved = [card.name for card in stack.cards if patent(card) in state.moved]
    if stack.travelled:
        moved.append(counted(len(stack.travelled), "tank"))
    if moved and f"move {stack.name}" not in state.turn.used:
        draft.refuse("H1b", f"Already moved this year: {listed(moved)}", "Wait for your next turn.")
    if f"scoop {stack.name}" in state.turn.used and f"move {stack.name}" not in state.turn.used:
        draft.refuse("I5c", f"{title_of(stack)} has scooped, which ends its movement for the turn")
    draft.once(f"move {stack.name}", "D1a", f"{title_of(stack)} has already moved this turn")


def activation_mark(stack: Stack, chain: Chain) -> str:
    """The mark that records a move's thruster for the turn, if it still worked at the end."""
    return f"activated {stack.name} {chain.card.id} {chain.consumption}"


def _cards_beside(state: State, stack: Stack) -> dict[Stack, tuple[Card, ...]]:
    """The cards of the owner's other stacks on its space."""
    if state.rules.uncorrected:
        return {}
    others = (other for other in state.stacks_of(stack.owner, stack.at) if other.name != stack.name)
    return {other: presence.cards_with_abilities(state, other) for other in others}


def _irradiate(draft: Draft, stack: Stack, activation: Activation) -> None:
    """Destroy what Project Valkyrie irradiates in the stacks beside the rocket (J1c, A2c)."""
    if not (level := activation.chain.radiation):
        return
    victims = {
        other: [card for card in cards if card.rad_hard is not None and card.rad_hard < level]
        for other, cards in _cards_beside(draft.state, stack).items()
    }
    for card in (*activation.irradiated, *(card for cards in victims.values() for card in cards)):
        if draft.rules.is_human(draft.state, card):
            deed = f"Irradiating {card.name}"
            presence.commit_felony(draft, stack.at, "J1c", deed, victim=False)
    for other, cards in victims.items():
        losses.decommission(draft, other, cards, by_choice=False)


def _carry_out(draft: Draft, stack: Stack, flight: Flight) -> None:
    draft.flown.append((stack, flight))
    _irradiate(draft, stack, flight.activation)
    if not any(step.thruster_failed for step in flight.steps):
        draft.mark(activation_mark(stack, flight.activation.chain))
    draft.pay(draft.me, flight.aqua_paid, "H7e", capitalized(draft.terms.finao))
    owed = flight.water_paid
    for store in draft.state.stacks_of(stack.owner, stack.at):
        if store.name != stack.name and (paid := min(owed, store.water)):
            stacks.take_tanks(draft, store, paid, "water", "H6c")
            owed -= paid
    unrolled = (roll.safe for roll in flight.rolls if roll.die is None)
    draft.assume(prod(unrolled, start=Fraction(1)), "this move")
    draft.note(summary(draft.state, flight))
    wet = stack.wet and stack.strip.burn(stack.wet, flight.fuel_steps)
    arrived = replace(stack, at=flight.end, wet=wet, glitched=flight.after.glitched)
    tanks = arrived.water + arrived.isotope + arrived.fuel_tanks
    draft.put(replace(arrived, travelled=(draft.me,) * tanks))
    real = (patent(card) for card in stack.cards if card.deck != "bare")
    draft.change(moved={**draft.state.moved, **dict.fromkeys(real, draft.me)})
    if any(roll.kind in HAZARD_ROLLS and roll.die == 1 for roll in flight.rolls):
        losses.lose_tanks(draft, arrived)
    losses.lighten(draft, arrived, flight.lightened)
    losses.decommission(draft, arrived, flight.lost, by_choice=False)
    draft.rules.flown(draft, stack, flight)


def summary(state: State, flight: Flight) -> str:
    start = state.place(flight.move.path[0])
    named = [state.board[step.space].name for step in flight.steps[:-1]]
    way = f", via {listed(filter(None, named))}" if any(named) else ""
    figures = [
        "no thruster"
        if flight.activation.is_unpowered
        else f"{state.rules.edition.terms.net_thrust} {flight.net_thrust.total}",
        counted(flight.paid_burns, "burn"),
        counted(flight.fuel_steps, "fuel step"),
    ]
    if rolls := [roll.kind for roll in flight.rolls if roll.safe < 1 or roll.die is not None]:
        figures.append(f"rolls: {listed(rolls)}")
    return f"From {start} to {state.place(flight.end)}{way}: {', '.join(figures)}."
