"""Points for delegates and from the final law (M2a, O7)."""

from collections.abc import Iterator

from hfplan.board.model import Board
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.modules.module_0 import assembly
from hfplan.engine.modules.module_0.politics import glory_chits
from hfplan.engine.ruleset import Points
from hfplan.engine.state import State
from hfplan.files.names import counted
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import Effect

PIECES = ("claim", "factory", "colony")


def final_law(state: State) -> str | None:
    """The law that scores if the game ends now: none in War, nor in Anarchy under the print."""
    suspended = state.anarchy and not state.rules.revised(Revision.FINAL_LAW_IN_ANARCHY)
    return (
        None if suspended or hooks(state).at_war(state) else assembly.leaders(state, final=True)[0]
    )


def score(state: State, player: str) -> Iterator[Points]:
    seats, own = assembly.seats(state, player), assembly.ideology_of(state.players[player].crew)
    if seats:
        yield Points("delegate" + ("s" if len(seats) > 1 else ""), len(seats), "M2a")
    for bernal in bernals.anchored(state, player):
        for ability in bernals.abilities(state, bernal):
            number = seats.count(own) if ability.where else len(seats)
            if ability.effect is Effect.DELEGATE_VP and number:
                label = f"{bernals.bernal_card(bernal)}, for {counted(number, 'delegate')}"
                yield Points(label, ability.amount * number, "M2d")
    domes = len(state.owned(player, "colony")) + len(bernals.anchored(state, player))
    cubes = len(state.owned(player, "factory")) + hooks(state).loose_cubes(state, player)
    bonuses = {
        "freedom": ("O7a", "factory cubes", cubes),
        "honor": ("O7b", "glory chits", glory_chits(state, player)),
        "unity": ("O7c", "ideologies with your delegates", len(set(seats))),
        "authority": ("O7d", "claim disks", len(state.owned(player, "claim"))),
        "equality": ("O7e", "domes", domes),
        "individuality": ("O7f", "tokens on hazardous sites", _hazardous_tokens(state, player)),
    }
    if (law := final_law(state)) in bonuses and bonuses[law][2]:
        rule, what, number = bonuses[law]
        yield Points(f"the law of {law}, for {what}", number, rule)


def _hazardous_tokens(state: State, player: str) -> int:
    """A player's tokens on hazardous sites. A cube that is also the factory counts once."""
    roles = state.rules.role_table
    pieces = [site for piece in PIECES for site in state.owned(player, piece)]
    figures = [
        stack.at
        for stack in state.stacks_of(player)
        if roles[stack.role].craft and not hooks(state).is_factory(state, stack)
    ]
    return sum(is_hazardous(state.board, space) for space in (*pieces, *figures))


def is_hazardous(board: Board, site: str) -> bool:
    """Whether a lander burn that leads to a site bears a crash hazard."""
    burns: set[str] = set()
    edge = [site] if board[site].is_site else []
    while edge:
        more = [s for s in board.neighbours[edge.pop()] if board[s].lander and s not in burns]
        burns.update(more)
        edge += more
    return any(board[burn].hazard == "crash" for burn in burns)
