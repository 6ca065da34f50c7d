"""Random play with each legal set of modules keeps the invariants and reaches every action."""

import pytest
from support.module_play import MODULE_SETS, module_playtest

from hfplan.rulebook.lookup.book import rulebook


@pytest.mark.parametrize("modules", MODULE_SETS, ids=str)
def test_random_play(modules):
    playtest, rules = module_playtest(modules, year=10, years=13)
    assert playtest.wanted(rules) == set()
    assert [rule for rule in playtest.rules_cited if not rulebook("hf4").record(rule)] == []
