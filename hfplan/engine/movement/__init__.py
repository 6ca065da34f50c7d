"""The move checker: works one move through by the rules of section H, or says why it is illegal."""

from hfplan.engine.movement.checker import fly, judge
from hfplan.engine.movement.launch import all_activations
from hfplan.engine.movement.path import next_year_of
from hfplan.engine.movement.rolls import (
    HAZARD_ODDS,
    belt_loss,
    belt_modifier,
    endangered,
    follow_glitch,
    worst,
)
from hfplan.engine.movement.sites import Approach, SiteMethod, ways_to_land, ways_to_lift_off

__all__ = [
    "HAZARD_ODDS",
    "Approach",
    "SiteMethod",
    "all_activations",
    "belt_loss",
    "belt_modifier",
    "endangered",
    "fly",
    "follow_glitch",
    "judge",
    "next_year_of",
    "ways_to_land",
    "ways_to_lift_off",
    "worst",
]
