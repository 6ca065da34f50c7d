"""A plan as a file for `check`."""

from collections.abc import Sequence
from dataclasses import replace

from hfplan.board.maps import built_in_name
from hfplan.engine.modules.chits.actions import Spend, isofuel_spent
from hfplan.engine.modules.chits.pieces import ISOFUEL, Chit, ChitRace, chits_of
from hfplan.engine.plan.read import PlanFile, PlanTurn
from hfplan.engine.plan.write import plan_text
from hfplan.engine.state import Turn
from hfplan.files.paths import relative_name
from hfplan.planning.plans.plan import Plan
from hfplan.ship.catalogue import load_catalogue


def plan_file(plan: Plan, map_: str | None = None, card_files: Sequence[str] = ()) -> PlanFile:
    """The plan as `check_plan` and `plan_text` take it, naming the files that it was made with."""
    situation = plan.trip.situation
    if not plan.record:
        catalogue = load_catalogue(card_files, replacing=situation.edition.has_stand_ins)
        plan = replace(plan, record=plan.recorded(catalogue))
    start, actions, me = plan.start, dict(plan.actions), plan.start.active
    if start.year in actions and (waiting := (Chit(ISOFUEL),) * isofuel_spent(start)):
        # A file cannot say that isofuel is waiting for the move, so it is spent again.
        held = {me: (*chits_of(start, me), *waiting)}
        start = replace(start.with_part(replace(start.part(ChitRace), chits=held)), turn=Turn())
        actions[start.year] = (Spend(chits=waiting), *actions[start.year])
    lone = me if me == next(iter(start.players)) else None
    turns = tuple(PlanTurn(each, year, None if lone else me) for year, each in actions.items())
    return PlanFile(start, turns, False, lone, map_, tuple(card_files), box=situation.box_file)


def file_text(
    path: str, plan: Plan, heading: str, map_: str | None, card_files: Sequence[str]
) -> str:
    """The text of the plan for a file at `path`, which names other files from its own folder."""
    file = plan_file(plan, map_, card_files)
    file = replace(
        file,
        map=map_ and (built_in_name(map_) or relative_name(map_, path)),
        card_files=tuple(relative_name(each, path) for each in card_files),
        box=file.box and relative_name(file.box, path),
    )
    return plan_text(file, "".join(c if c.isprintable() or c == "\n" else " " for c in heading))
