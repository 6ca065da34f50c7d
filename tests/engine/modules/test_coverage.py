"""The manual leaves out no rule, ability, action or Future."""

import re
from pathlib import Path

import pytest

from hfplan.engine.assembly import assemble
from hfplan.engine.modules.futures.definitions import FUTURES
from hfplan.rulebook.lookup.book import rulebook
from hfplan.ship.abilities import Effect
from hfplan.ship.descriptions import effect_name

ROOT = Path(__file__).parents[3]
ENGINE = ROOT / "hfplan" / "engine"
COVERAGE, MODULES = (
    (ROOT / "docs" / f"{n}.md").read_text("utf-8") for n in ("coverage", "modules")
)


def rows(heading):
    section = COVERAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    table = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("| ")]
    return [[cell.strip() for cell in row] for row in table[1:]]


def listed_rules():
    for row in rows("Core rules") + rows("Modules"):
        for item in row[0].split(", "):
            run = re.fullmatch(r"(\w+?)(\d+) to \1(\d+)", item)
            yield from (
                (f"{run[1]}{n}" for n in range(int(run[2]), int(run[3]) + 1)) if run else [item]
            )


def test_every_numbered_rule_has_a_row():
    listed = set(listed_rules())
    numbered = (re.fullmatch(r"([12]?[A-Z])\d*", record.id) for record in rulebook("hf4").records())
    sections = {found[0]: found[1] for found in numbered if found}
    leaves = set(sections) - {chapter for rule, chapter in sections.items() if rule != chapter}
    assert len(leaves) > 120
    assert sorted(rule for rule in leaves if not {rule, sections[rule]} & listed) == []


@pytest.mark.parametrize("effect", Effect)
def test_every_ability_has_a_row_that_names_the_code_for_it(effect):
    (code,) = [
        r[1] for r in rows("Privileges and card abilities") if f"`{effect_name(effect)}`" in r[0]
    ]
    source = (ENGINE / f"{code.strip('`')}.py").read_text("utf-8")
    # Therms are summed over a whole chain, so a radiator cools its own supports with no more said.
    assert f"Effect.{effect.name}" in source or effect is Effect.COOLS_OWN_SUPPORTS


def test_every_action_and_future_is_in_the_manual():
    core = assemble().action_table
    actions = assemble("hf4", [0, 1, 2, "futures"]).action_table
    usages = [action.usage() for verb, action in actions.items() if core.get(verb) is not action]
    manual = MODULES.replace("\\|", "|")
    assert [usage for usage in usages if f"`{usage}`" not in manual] == []
    told = (f"| {each.asks()} | {each.gives()} |" for each in FUTURES.values())
    assert [row for row in told if row not in manual] == []
