"""The thruster that New Venus and Footfall give up to move a comet (1D5a, 1D5f)."""

from dataclasses import dataclass

from hfplan.engine.core import stacks
from hfplan.engine.modules.futures.needs import Finding, Need, Pieces, Where
from hfplan.engine.movement import all_activations
from hfplan.engine.state import Stack, State
from hfplan.ship.card import Card

COMET = Where("a synodic comet", lambda space: space.is_site and space.season is not None)
THRUST = 7


def comet_movers(state: State, player: str) -> list[tuple[Stack, Card]]:
    """Each thruster that would do, as its stack stands. An afterburn counts if it can be paid."""
    found: list[tuple[Stack, Card]] = []
    for site in Pieces(1, "factory", COMET).held(state, player):
        for stack in state.stacks_of(player, site):
            ship, situation = stacks.as_ship(state, stack), state.rules.situation(state, stack)
            for activation in all_activations(ship, situation):
                steps, card = activation.afterburn_steps, activation.thruster
                if steps <= ship.fuel_steps and not state.rules.is_human(state, card):
                    thrust = activation.net_thrust(
                        ship.spend(steps).wet, state.board[site], situation
                    )
                    found += [(stack, card)] * (thrust.total >= THRUST)
    return list(dict.fromkeys(found))


@dataclass(frozen=True)
class CometMover(Need):
    def words(self) -> str:
        thruster = f"an operational thruster of net thrust {THRUST} or more to give up"
        return f"{thruster}, at a factory of yours on {COMET.words}"

    def judge(self, state: State, player: str) -> Finding:
        factory = Pieces(1, "factory", COMET).judge(state, player)
        return Finding(bool(comet_movers(state, player)), "", [*factory.spaces, *factory.serving])
