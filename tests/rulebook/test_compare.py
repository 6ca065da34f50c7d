"""`rule --compare`, and the file that ties the editions' records together."""

import pytest

from hfplan.rulebook.lookup.book import rulebook
from hfplan.rulebook.lookup.compare import BOOKS, point_of, points


def rules(result):
    return {e["edition"]: [a["rule"] for a in e["answers"]] for e in result.json["editions"]}


def test_every_id_of_a_point_is_a_record_and_titles_differ():
    tied = [(name, id_) for point in points() for name, ids in point.rules.items() for id_ in ids]
    assert len(tied) > 300
    assert [(n, i) for n, i in tied if getattr(rulebook(n).record(i), "id", None) != i] == []
    assert len({point.title for point in points()}) == len(points())


@pytest.mark.parametrize("name", [name for name in BOOKS if name != "hf4"])
def test_every_record_of_the_smaller_books_has_a_point(name):
    assert [record.id for record in rulebook(name).records() if not point_of(record)] == []


def test_a_question_shows_each_editions_rule(cli):
    result = cli("rule 'hazard roll' --compare --json")
    assert rules(result) == {
        "hf4": ["H7"],
        "diamonds": ["iE4a", "iE4"],
        "hf1": ["Move.Hazard"],
        "colonization": ["Move.Hazard"],
    }
    assert result.json["answers"][0]["rule"] == "H7"


def test_an_edition_with_no_such_rule_is_said_to_be_silent(cli):
    silent = {e["edition"]: e["silent"] for e in cli("rule H10 --compare --json").json["editions"]}
    assert silent == {"hf4": False, "diamonds": True, "hf1": True, "colonization": False}
    assert "diamonds Silent" in cli("rule H10 --compare").words


@pytest.mark.parametrize(
    ("words", "point"),
    [
        ("iE1l", "Landing and liftoff"),  # another book's number
        ("H5", "Burns"),
        ("H5 --rules colonization", "Site refuel"),  # the same number in the book asked for
        ("I2b", "Research"),  # by the rule above it
        ("isofuel", "Isofuel and ice chits"),  # a word that HF4 lacks
        ("factory assist", "Factory-assist"),
    ],
)
def test_finds_the_point(cli, words, point):
    assert cli(f"rule {words} --compare --json").json["point"] == point


def test_the_rule_asked_for_leads_its_edition(cli):
    assert rules(cli("rule I2b --compare --json"))["hf4"] == ["I2b", "I2"]


def test_a_rule_with_no_counterpart_claims_no_silence(cli):
    result = cli("rule I9 --compare")
    assert result.status == 0
    assert "No rule of another edition is recorded" in result.words
    assert "Silent" not in result.words


def test_no_answer_and_bad_input(cli):
    nothing = cli("rule 'xyzzy plugh' --compare --json")
    assert (nothing.status, nothing.json["answers"]) == (1, [])
    assert cli("rule --list --compare").status == 2


def test_a_number_of_another_book_is_pointed_to(cli):
    assert "Add --rules diamonds" in cli("rule iF1").words


def test_a_book_does_not_decline_what_lies_beyond_its_lender(cli):
    assert cli("rule 'what is space diamonds' --rules diamonds --json").json["answers"]
