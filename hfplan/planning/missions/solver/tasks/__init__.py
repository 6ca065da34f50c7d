"""A task is a goal as the solver sees it: where it can be met, and what that does to a label."""

from hfplan.planning.missions.solver.tasks import cargo, fuel, products, sites, spacecraft
from hfplan.planning.missions.solver.tasks.base import Task

TASKS: dict[str, type[Task]] = {
    "reach": Task,
    "prospect": sites.Prospect,
    "industrialize": sites.Industrialize,
    "glory": sites.Glory,
    "colonize": sites.Colonize,
    "anchor": sites.Anchor,
    "elevator": sites.Elevator,
    "refuel": fuel.Refuel,
    "drop": cargo.Drop,
    "jettison": cargo.Jettison,
    "collect": cargo.Collect,
    "produce": products.Produce,
    "promote": products.Promote,
    "sell": products.Sell,
    "deliver": products.Deliver,
    "boost": spacecraft.Boost,
    "use": spacecraft.Use,
}
