"""Seeded random play of the solitaire games keeps the invariants."""

import pytest
from support import module_play, random_play
from support.random_play import KITS, Playtest, known_patents

from hfplan.engine.standings import standings
from hfplan.rulebook.lookup.book import rulebook

HERMES_KIT = ["flywheel-tractor", "cvd-molding", "mass-driver", "flywheel-compulsator"]


def half_decks_are_conserved(state):
    """`set` may deal more cards than a deck keeps, which leaves it no unknown ones."""
    placed = known_patents(state)
    assert set(placed.values()) <= {1}
    for name in state.rules.piles():
        known = len(state.rules.patents[name] & set(placed))
        assert state.decks[name].count(None) == max(0, state.rules.pile_size(name) - known), name


def the_verdict_is_in_by_the_end(state):
    objective = state.rules.objective(state)
    assert state.year <= objective.year or objective.result
    assert objective.result or not state.rules.is_over(state)
    assert standings(state)


def _industrialize(c):
    kit = c.kit([(HERMES_KIT, ["hermes-a", "hermes-b"]), KITS[0]])
    return [kit, "set this_turn = none", "prospect", "set this_turn = none", "industrialize"]


def _end_of_turn(c):
    line = module_play._end_of_turn(c)
    regime = "solitaire-assembly" in c.state.rules.modules and line.startswith("event")
    return line + (c.maybe(", regime-change", 0.3) if regime else "")


GENERATORS = random_play.GENERATORS | {
    "research": lambda c: [
        "set this_turn = none; hand = none; aqua = 3" if c.maybe("ready") else "set aqua = 2",
        f"research {c.top_card()}",
    ],
    "industrialize": _industrialize,
    **{verb: module_play.GENERATORS[verb] for verb in ("fundraise", "lobby", "boost", "sell")},
}


@pytest.mark.parametrize(
    ("modules", "players"),
    [
        (["altruism"], 1),
        (["altruism"], 2),
        (["hermes-fall"], 1),
        (["ceo"], 1),
        (["ceo", 0, "solitaire-assembly"], 1),
    ],
    ids=str,
)
def test_random_play(modules, players):
    invariants = [
        random_play.stacks_add_up,
        half_decks_are_conserved,
        the_verdict_is_in_by_the_end,
    ]
    playtest = Playtest({"modules": modules}, GENERATORS, invariants, _end_of_turn, tries=4)
    end = playtest.play_game(1, players)
    assert end.rules.objective(end).result
    assert playtest.accepted["research"] and playtest.accepted["industrialize"]
    assert [rule for rule in playtest.rules_cited if not rulebook("hf4").record(rule)] == []
