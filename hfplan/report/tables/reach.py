"""The answer of `reach` as JSON: the whole front of each place."""

from hfplan.board.describe import describe
from hfplan.planning.notices import BOUNDED
from hfplan.planning.routes.search_result import Cost
from hfplan.planning.tables.entries import DepartureSearch
from hfplan.planning.tables.routes import RouteTable


def reach_data(question: RouteTable) -> dict[str, object]:
    search = question.search(question.departures[0])
    board = search.trip.board
    fronts = {entry.cost.space: entry.front for entry in question.entries(search) if entry.cost}
    return {
        "complete": search.complete,
        "places": [
            {
                "id": space_id,
                "name": describe(board, space_id),
                "front": [_cost_data(search, cost) for cost in front],
            }
            for space_id, front in fronts.items()
        ],
        **({} if fronts else {"reason": question.why_nothing(search)}),
        "notes": [*question.notes, *([BOUNDED] if not search.complete else [])],
    }


def _cost_data(search: DepartureSearch, cost: Cost) -> dict[str, object]:
    spent = "fuel_steps" if search.departure.net_thrust is None else "paid_burns"
    odds = search.result.odds(cost)
    return {
        spent: cost.fuel_steps,
        "turns": cost.turns,
        "hazards": cost.hazards,
        "worst_belt": cost.worst_belt,
        **({} if odds is None else {"odds": odds}),
    }
