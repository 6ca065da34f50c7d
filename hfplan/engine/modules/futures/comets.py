"""The thruster that New Venus and Footfall give up to move a comet (1D5a, 1D5f)."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from hfplan.engine.core import stacks
from hfplan.engine.modules.futures.needs import Need, Pieces, Progress, Where
from hfplan.engine.movement import all_activations
from hfplan.engine.movement.launch import usable_fuel
from hfplan.engine.state import Stack, State
from hfplan.ship.card import Card
from hfplan.ship.thrust import Activation

COMET = Where("a synodic comet", lambda space: space.is_site and space.season is not None)
THRUST = 7


class CometThruster(NamedTuple):
    """A thruster that could move a comet, and the fewest supports that give it the thrust."""

    stack: Stack
    thruster: Card
    supports: tuple[Card, ...]


def comet_thrusters(state: State, player: str) -> list[CometThruster]:
    """The thrusters that could move a comet, counting an afterburn that can be paid."""
    found: list[CometThruster] = []
    for site in Pieces(1, "factory", COMET).held(state, player):
        for stack in state.stacks_of(player, site):
            ship, situation = stacks.as_ship(state, stack), state.rules.situation(state, stack)
            for activation in all_activations(ship, situation):
                steps, card = activation.afterburn_steps, activation.thruster
                needed = max(steps, activation.fuel_to_activate)
                if needed > usable_fuel(ship, card) or state.rules.is_human(state, card):
                    continue
                thrust = activation.net_thrust(ship.spend(steps).wet, state.board[site], situation)
                if thrust.total >= THRUST:
                    found.append(CometThruster(stack, card, _fewest_supports(activation)))
    found.sort(key=lambda mover: -len(mover.supports))
    return list({mover.thruster: mover for mover in found}.values())


def _fewest_supports(activation: Activation) -> tuple[Card, ...]:
    chain = activation.chain
    return next(
        (*chain.supports, *radiators)
        for count in range(len(chain.radiators) + 1)
        for radiators in combinations(chain.radiators, count)
        if replace(chain, radiators=radiators).therms_short <= activation.afterburn
    )


@dataclass(frozen=True)
class CometMover(Need):
    with_supports: bool = False

    def words(self) -> str:
        thruster = f"an operational thruster of net thrust {THRUST} or more to give up"
        thruster += " with its supports" if self.with_supports else ""
        return f"{thruster}, at a factory of yours on {COMET.words}"

    def judge(self, state: State, player: str) -> Progress:
        factory = Pieces(1, "factory", COMET).judge(state, player)
        return Progress(
            bool(comet_thrusters(state, player)), "", [*factory.spaces, *factory.serving]
        )
