"""Worked answers. The figures come from the rules' examples and the printed board and cards."""

import subprocess
import sys

import pytest

from hfplan.planning.explain.answers import consult

CASES = [
    ("how many tanks does ISRU 2 get on Ceres?", "I5a", "ISRU 2 gets 3 tanks"),
    ("ISRU 0, hydration 4: how many tanks?", "I5a", "gets 5 tanks"),
    ("how much water does isru3 get at two drops", "I5a", "ISRU 3 gets no water"),
    ("how much water can I get at Ceres", "I5a", "1 with ISRU 4, 2 with ISRU 3"),
    ("how many tanks does nasa get on the moon", "I5a", "ISRU 4 gets no water at Luna Shack"),
    ("how many tanks does China get on Ceres", "I5a", "Taikonauts card has ISRU 4. ISRU 4 gets 1"),
    ("how many tanks does NASA get on Ceres with ISRU 2", "I5a", "ISRU 2 gets 3 tanks"),
    ("how much water can I get at un-claimed Ceres", "I5a", "1 with ISRU 4, 2 with ISRU 3"),
    ("what are ESA's odds of prospecting Deimos", "I6.3", "too dry for ISRU 4"),
    ("what thrust do I need to land on Ceres", "H6a", "net thrust 7 to land"),
    ("do I need fuel to land on Ceres", "H6a", "1 half lander burn"),
    ("do I need fuel to land on Deimos", "H6a", "no lander burn"),
    ("can thrust 4 land on a size 4 site", "H6a", "Net thrust 4 is not enough"),
    ("can I land on Psyche with 6 thrust", "H6a", "Net thrust 6 is enough"),
    ("can I land on Mars with thrust 3?", "H6a", "aerobrake landing there needs no thrust"),
    ("what are my odds of prospecting Dresda?", "I6.3", "2 in 6 (33%)"),
    ("chance to claim a size 1 site with a buggy", "I6.3", "11 in 36 (31%)"),
    ("odds of prospecting Ceres", "I6.3", "cannot fail"),
    ("odds of prospecting the moon", "I6.3", "1st Player's consent"),
    ("belt odds for rad-hard 3 at thrust 2", "H10", "1 in 6 (17%) in blue or yellow"),
    ("belt odds for rad-hard 4 at net thrust -1 in red", "H10", "is 4 in 6 (67%) in red."),
    ("what are the odds for the Photon Kite Sail in a belt", "H10", "immune"),
    ("how many steps between 5 and 2", "F1a", "13 fuel steps"),
    ("how many steps from 8\u00bd to 5 1/3?", "F1a", "7 fuel steps"),
    ("how many steps from 8.2 to 5", "F1a", "no position 8.2"),
    ("what season is year 20", "K1", "season red"),
    ("which season is it in year two", "K1", "season blue"),
    ("what does the Hall Effect need?", "J3", "needs an electric generator"),
    ("does the Ablative Plate need a reactor", "J3", "burst or exotic reactor"),
    ("what does the H2-O2 Fuel Cell need", "J3", "H2-O2 Fuel Cell needs"),  # H2 is a rule too
    ("what does the Poodle Steam need", "J3", "Poodle Steam needs"),
    ("what size is Psyche", "B7a", "size 5"),
    # The exceptions that would decide the case.
    ("what thrust do I need to lift off from Mars", "H6a", "by acetylene rocketplane"),
    ("can I land on Psyche with 2 thrust", "H6a", "With a factory there you may land or leave"),
    ("what thrust do I need to land on Halley", "H6a", "except to a TW thruster"),
    ("how many tanks does ISRU 4 get on Deimos", "I5a", "A factory makes 7"),
    ("belt odds for rad-hard 1 at thrust 2", "H10", "heavy radiator only turns light"),
]


@pytest.mark.parametrize(("question", "rule", "words"), CASES)
def test_worked_answer_comes_with_its_rule(hf4, question, rule, words):
    finding, worked = consult(hf4, question)
    assert (worked.rule, worked.leads) == (rule, True)
    assert finding.records[0].id == rule
    assert words in " ".join(worked.sentences)


@pytest.mark.parametrize(
    "question",
    [
        "if I land on Ceres do I get glory",
        "how much thrust to land on a moon",
        "can a freighter land on a size 1 site",
        "how many tanks does my factory on Ceres give",
        "3 burns at consumption 2 comes to how many steps",
        "what is the solar modifier in the Ceres zone",
    ],
)
def test_a_name_or_figure_alone_brings_no_worked_answer(hf4, question):
    finding, worked = consult(hf4, question)
    assert finding.records
    assert worked is None


@pytest.mark.parametrize(
    ("question", "rule", "name"),
    [
        ("can I land on Cerse with thrust 5", "H6a", "Ceres"),
        ("how much water can I get on Hygeia", "I5a", "Hygiea"),
        ("odds of prospecting Dreda", "I6.3", "Dresda"),
        ("what thrust to land on Mers", "H6a", "Mars"),
        ("what does the Hlal Effect need", "J3", "Hall Effect"),
    ],
)
def test_a_misspelt_name_is_offered_and_not_guessed(hf4, question, rule, name):
    finding, worked = consult(hf4, question)
    assert finding.records[0].id == rule
    (offer,) = worked.sentences
    assert offer.startswith(f"Did you mean {name}?")


def test_a_worked_answer_leaves_the_best_ranked_rule_on_top(cli):
    question = "how many steps does an afterburn cost from wet 8 to 6"
    assert [a["rule"] for a in cli("rule --json", question).json["answers"]][:2] == ["H3a", "F1a"]
    text = cli("rule", question).words
    assert text.startswith("H3a Afterburn")
    assert "From mass 8 down to 6 is 4 fuel steps." in text


def test_a_rule_about_the_site_named_comes_next(hf4):
    assert consult(hf4, "odds of claiming Sedna")[0].records[1].id == "1D4c"


def test_the_sites_of_one_body_are_told_once_if_alike(hf4):
    assert len(consult(hf4, "what thrust to land on Luna")[1].sentences) == 1
    assert len(consult(hf4, "how much water can I get on Luna")[1].sentences[:-1]) == 2


def test_a_plain_question_loads_neither_board_nor_cards(hf4):
    question = "do I need fuel to land on a small asteroid?"
    script = (
        f"import sys; from hfplan.cli.main import run; run(['rule', {question!r}]);"
        "print([m for m in sys.modules if m.startswith(('hfplan.board.', 'hfplan.ship.card_'))])"
    )
    outputs = [subprocess.check_output([sys.executable, "-c", script], text=True) for _ in "12"]
    assert outputs[-1].endswith("[]\n")  # the first run fills the cache
