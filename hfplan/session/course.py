"""The route that a player is following, held against where the game has got to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hfplan.engine.action import Action
from hfplan.engine.words import StackName
from hfplan.files.errors import InputError
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.plans.replay import fly_route
from hfplan.planning.routes.front import Routes
from hfplan.planning.routes.trip import DEFAULT_TURNS, Visit
from hfplan.planning.stack_view import StackView, find_view
from hfplan.session.game import Game
from hfplan.ship.ship import Ship


@dataclass(frozen=True)
class Course:
    routes: Routes
    stack: str  # the name of the one that flies it
    via: tuple[Visit, ...]  # those still to be made

    def view(self, game: Game) -> StackView:
        """With no ship if the stack is lost, or still to be made of the cards in LEO."""
        if (game.state.active, self.stack) in game.state.stacks:
            return find_view(game, self.stack)
        usual = find_view(game)
        return usual if usual.stack.name == self.stack else replace(usual, ship=None)

    def is_done(self, view: StackView) -> bool:
        return view.place in self.routes.destinations and not self.flown([view.place]).via

    def next_move(self, view: StackView) -> PlannedMove | None:
        """None if the game is no longer as the route expects."""
        route, trip = self.routes.best(), self.routes.trip
        own = replace(view.situation(), house=trip.situation.house)
        if not (route and view.ship and own == trip.situation):
            return None
        ship = trip.ship
        for move in route.moves:
            if move.flight.year >= view.year:
                fits = move.flight.move.path[0] == view.place and _alike(ship, view.ship)
                return move if fits else None
            ship = move.flight.after
        return None

    def flown(self, path: Sequence[str]) -> "Course":
        """Without the visits that a move has made."""
        via = list(self.via)
        for index, space in enumerate(path):
            stops = index in (0, len(path) - 1)
            while via and space in via[0].places and (stops or not via[0].stop):
                del via[0]
        return replace(self, via=tuple(via))

    def replanned(self, view: StackView) -> "Course":
        """The same question, for the ship as it is now. A limit on turns keeps its last year."""
        if view.ship is None:
            mend = 'Give it with "set", as in "set rocket 3x1; dry 4; wet 8".'
            raise InputError(f"the game has no {self.stack} to fly this route", mend=mend)
        old, situation = self.routes.trip, view.situation()
        left = min(old.max_turns, max(1, old.year + old.max_turns - view.year))
        trip = replace(
            old,
            board=view.game.state.board,
            ship=view.ship,
            origin=view.place,
            situation=replace(situation, house=situation.house | old.situation.house),
            year=view.year,
            max_turns=DEFAULT_TURNS if old.max_turns == DEFAULT_TURNS else left,
            via=self.via,
        )
        return replace(self, routes=replace(self.routes, trip=trip))

    def is_flown_by(self, craft: StackName) -> bool:
        return self.stack.startswith(craft.name)


def move_actions(view: StackView, move: PlannedMove) -> tuple[Action, ...]:
    """Any jettison, and last the move itself, with only the choices that these rules have."""
    state = replace(view.game.state, year=move.year)
    steps = fly_route(state, view.stack.name, view.place, [move]).steps
    return tuple(action for step in steps for action in step.actions)


def _alike(planned: Ship, real: Ship) -> bool:
    def figures(ship: Ship) -> tuple[object, ...]:
        grade = ship.fuel_steps and ship.grade
        return set(ship.cards), ship.mass, ship.wet, grade, ship.craft, ship.glitched

    return figures(planned) == figures(real)
