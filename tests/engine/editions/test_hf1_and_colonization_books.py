"""The two older rulebooks have a record for whatever is cited, in our own words."""

from pathlib import Path

import pytest

from hfplan.engine.assembly import assemble
from hfplan.engine.plan.check import check_plan
from hfplan.engine.plan.read import read_plan
from hfplan.engine.standings import standings
from hfplan.files.cache import package_files
from hfplan.files.names import fold
from hfplan.rulebook.lookup.book import rulebook

EDITIONS = ["hf1", "colonization"]
COPIED_RUN = 8


@pytest.mark.parametrize("edition", EDITIONS)
def test_each_reused_rule_is_cited_by_the_id_of_a_record(edition):
    own, rules = {record.id for record in rulebook(edition).records()}, assemble(edition)
    assert set(rules.edition.citations.values()) - own == set()


@pytest.mark.parametrize(("edition", "vp"), [("hf1", 1 + 1 + 8), ("colonization", 1 + 1 + 1 + 8)])
def test_the_example_is_legal(edition, vp):
    verdict = check_plan(read_plan(Path(__file__).parents[3] / "examples" / f"{edition}.toml"))
    assert (verdict.violations, standings(verdict.state)[0].total) == ((), vp)


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("May a black card be boosted?", "Op.Boost"),
        ("Can I land if my thrust is below the size?", "Move.Landing"),
        ("Do I need a sail to aerobrake?", "Move.Aerobrake"),
        ("Does a raygun work on a site with an atmosphere?", "Op.Prospect.Raygun"),
        ("Must I have a robonaut to industrialize?", "Op.Industrialize"),
        ("Can a factory be retooled?", "Op.Retool"),
        ("May I have two rockets?", "Stack.Rocket"),
        ("Is refuelling allowed on a busted site?", "Op.Refuel"),
        ("Who may jump a claim?", "Faction.Jump"),
        ("Can I pass fuel to another player's rocket?", "Game.Deals"),
    ],
)
def test_each_question_of_the_2010_faq_finds_its_rule(question, rule):
    assert rule in [record.id for record in rulebook("hf1").look_up(question).records]


def runs(text):
    words = [word for word in fold(text).split() if not word.isdigit()]
    return {" ".join(words[at : at + COPIED_RUN]) for at in range(len(words) - COPIED_RUN + 1)}


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_record_repeats_a_run_of_words_from_the_rules_files(shared, edition):
    sources = (shared / "rules" / name for name in ("hf1-basic-game.md", "older-editions.md"))
    theirs = runs(" ".join(source.read_text("utf-8") for source in sources))
    files = package_files(f"hfplan.rulebook.records.{edition}", ".toml")
    ours = runs(" ".join(content.decode() for content in files.values()))
    assert len(ours) > 2000
    assert sorted(ours & theirs) == []
