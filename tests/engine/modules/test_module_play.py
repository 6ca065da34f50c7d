"""Random play with each legal set of modules keeps the invariants and reaches every action."""

import pytest
from support.module_play import MODULE_SETS, module_playtest

from hfplan.rulebook.lookup.book import rulebook

GAMES = [*(("hf4", modules) for modules in MODULE_SETS), ("living", [0, 1, 2, "futures"])]


@pytest.mark.parametrize(("edition", "modules"), GAMES, ids=str)
def test_random_play(edition, modules):
    playtest, rules = module_playtest(modules, rules=edition, year=10, years=13)
    assert playtest.wanted(rules) == set()
    assert [rule for rule in playtest.rules_cited if not rulebook("hf4").record(rule)] == []
