"""The hooks that a rulebook fills in, with a file for each subject.

`CoreRules` fills them in for the HF4 core game. A module or an edition is a package under
`modules/` or `editions/` whose class `Rules` extends that, and `assembly.assemble` stacks the
classes that a game asks for. So a hook calls `super()`, unless it replaces the rule beneath it.

A hook that takes a state answers a question. A hook that takes a draft makes something happen.
"""

from hfplan.engine.ruleset.cards import CardRules
from hfplan.engine.ruleset.components import ComponentRules, Role
from hfplan.engine.ruleset.players import PlayerRules
from hfplan.engine.ruleset.scoring import Objective, Points, Result, ScoringRules
from hfplan.engine.ruleset.setup import BadKey, Keys, SetupRules, reading
from hfplan.engine.ruleset.sites import SiteRules
from hfplan.engine.ruleset.space import SpaceRules
from hfplan.engine.ruleset.turns import TurnRules

__all__ = ["BadKey", "Keys", "Objective", "Points", "Result", "Role", "Ruleset", "reading"]


class Ruleset(
    ComponentRules,
    SetupRules,
    TurnRules,
    PlayerRules,
    CardRules,
    SiteRules,
    SpaceRules,
    ScoringRules,
):
    """One game's rules, with the board and cards that it is played with."""
