"""The opening position (C)."""

from collections import Counter

from hfplan.engine.core.deals import HEROISM_CHITS
from hfplan.engine.draft import Draft
from hfplan.engine.state import LEO, State

SECRETARY_GENERAL_AQUA = 2


def by_clout(state: State) -> str:
    """The player whose crew has the best clout (C8). One without a crew comes last."""
    return min(state.players.values(), key=lambda p: (p.crew and p.crew.clout) or "~").name


def check_chits(draft: Draft) -> None:
    state = draft.state
    if (awarded := sum(player.heroism for player in state.players.values())) > HEROISM_CHITS:
        draft.refuse("C7", f"There are {HEROISM_CHITS} heroism chits, not {awarded}")
    for carrier, chits in Counter(chit.carrier for chit in state.glory.values()).items():
        if carrier and chits > 1:
            draft.refuse("G5a", f"A human carries one glory chit, not {chits}", "Bank the others.")


def set_up(draft: Draft, aqua: dict[str, int]) -> None:
    """Deal each player's starting Aqua, and refuse whatever the plan states otherwise."""
    state = draft.state
    for name, player in state.players.items():
        if not player.crew:
            draft.refuse("C2", f"{name} has no crew", "Give each player a crew.")
        in_play = [card for stack in state.stacks_of(name) for card in stack.cards]
        if player.hand or len(in_play) > 1 or any(s.name != LEO for s in state.stacks_of(name)):
            draft.refuse("C3", f"{name} starts with only a crew, in LEO, and an empty hand")
        if state.aqua(name) not in (0, aqua[name]):
            draft.refuse("C5", f"{name} starts with {aqua[name]} Aqua, not {state.aqua(name)}")
        else:
            draft.earn(name, aqua[name] - state.aqua(name))
    if state.sites or state.glory or state.anarchy or state.year != 1:
        draft.refuse("C", "A game starts in year 1, with an empty map and every glory chit")
    if state.first != by_clout(state):
        draft.refuse("C8", f"The first player is {by_clout(state)}, whose crew has the best clout")
    draft.change(last_year=state.last_year or draft.rules.game_years())
