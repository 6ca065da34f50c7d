"""The one fuel strip that a player's Bernals share (2B2c, 2B2d)."""

from dataclasses import replace

from hfplan.engine.action import Action
from hfplan.engine.core import cargo, stacks
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared.bernals import ANCHORED, BERNAL, bernal_card
from hfplan.engine.modules.module_2.anchoring import Anchor
from hfplan.engine.state import Stack, State
from hfplan.engine.words import Amount
from hfplan.files.names import counted
from hfplan.rulebook.revisions import Revision


def _fuelled(state: State, player: str) -> list[Stack]:
    return [stack for stack in state.stacks_of(player) if stack.role == BERNAL and stack.wet]


def give_up(draft: Draft, action: Action) -> None:
    """Take a Bernal off the fuel strip. Its water becomes tanks, or is lost."""
    fuelled = _fuelled(draft.state, draft.me)
    if not (fuelled and isinstance(action, cargo.Transfer | cargo.Swap | Anchor)):
        return
    items = action.items if isinstance(action, cargo.Transfer) else ()
    if any(isinstance(item, Amount) and item.unit == "fuel" for item in items):
        return  # the player says where the fuel goes
    trial = Draft(draft.state)
    action.apply(trial)
    for bernal in fuelled:
        card = bernal_card(bernal)
        after = card and trial.state.holder(card)
        if not after or (after.role == BERNAL and ANCHORED not in after.marks):
            continue
        kept = bernal.grade != "dirt" and not draft.rules.revised(Revision.BERNAL_FUEL_IS_DIRT)
        if kept and bernal.fuel_tanks:
            stacks.convert_tanks(draft, bernal, bernal.fuel_tanks, bernal.grade)
            draft.note(f"The fuel of {bernal} becomes {counted(bernal.fuel_tanks, 'tank')} (2B2d).")
        else:
            steps = counted(bernal.fuel_steps, "step")
            draft.note(f"{stacks.title_of(bernal)} loses {steps} of fuel (2B2d).", "warning")
        draft.put(replace(draft.current(bernal), wet=None))


def check(draft: Draft) -> None:
    """Check the fuel that an action has loaded into Bernals."""
    for player in draft.state.players:
        fuelled = _fuelled(draft.state, player)
        if len(fuelled) > max(1, len(_fuelled(draft.start, player))):
            mend = "Empty the other's strip first."
            draft.refuse("2B2d", "Only one of your Bernals at a time holds fuel", mend)
        for bernal in fuelled if draft.rules.revised(Revision.BERNAL_FUEL_IS_DIRT) else ():
            if bernal.grade != "dirt":
                draft.put(replace(bernal, grade="dirt"))
