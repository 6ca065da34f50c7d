"""Finding rules by number and by question, at the command line and for other rulebooks."""

import re
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hfplan.files.cache import package_files
from hfplan.files.errors import InputError
from hfplan.planning.explain.answers import consult
from hfplan.rulebook.lookup.book import Rulebook, rulebook
from hfplan.rulebook.lookup.clauses import asking_clause


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("h5E", "H5e"),
        ("(H5e).", "H5e"),
        ("H 5 e", "H5e"),
        ("I6.1", "I6.1"),
        ("gl bonus-burn", "Gl. Bonus Burn"),
        ("Gl. FINAO", "H7e"),
        ("what does 1b4a say?", "1B4a"),
        ("bonus pivot", "Gl. Bonus Pivot"),
        ("do I need fuel to land on a small asteroid?", "H6a"),
        ("what thrust lands on a 2C asteroid", "H6a"),
        ("I don't quite get lander burns", "H5e"),
        ("whats a therm", "J4"),
        ("how do slingshots work", "H8"),
        ("what is the skull", "H7a"),
        ("how do I industrailize", "I7"),
        ("what is a radiator for", "J4"),  # these two words have one stem
        ("how does radiation work", "H10"),
        ("what is a radiater for", "J4"),
        ("how does radiaton work", "H10"),
        ("what is a moon cable", "Gl. Mooncable"),
        ("what should I do if I run out of cubes", "I7f"),  # these only hint at other topics
        ("does the raygun really work from orbit", "I6a"),
    ],
)
def test_finds(cli, typed, rule):
    outcome = cli("rule --json", typed)
    assert outcome.status == 0
    assert outcome.json["answers"][0]["rule"] == rule
    assert {answer["edition"] for answer in outcome.json["answers"]} == {"hf4"}


def test_best_answer_in_full_and_the_next_two_in_brief(cli):
    outcome = cli("rule can I stop on a lander burn")
    assert outcome.out.startswith("H5e  Lander burns (High Frontier 4 All)\n")
    assert "Example:" in outcome.out
    others = cli("rule --json can I stop on a lander burn").json["answers"][1:]
    assert len(others) == 2
    for other in others:
        assert rulebook("hf4").record(other["rule"]).answer in outcome.words
    assert max(map(len, outcome.out.splitlines())) <= 80


def test_worked_answer_stands_above_the_rule(cli):
    assert cli("rule", "what season is year 3").out.startswith("Year 3 is in season yellow.")


def test_an_open_point_says_so(cli):
    assert (
        "Open point: Entering the same flyby twice in a move. Our reading:" in cli("rule H8d").words
    )


def test_a_section_lists_its_rules(cli):
    under = re.findall(r"(?m)^  (\S+)", cli("rule H5").out.partition("Under H5:\n")[2])
    assert under == ["H5a", "H5b", "H5c", "H5d", "H5e", "H5f"]


def test_contents(cli, hf4):
    assert "H Movement H1 Moving spacecraft" in cli("rule --list").words
    assert len(cli("rule --list --json").json["contents"]) == len(hf4.records())


@pytest.mark.parametrize(
    "question", ["who wants pizza", "how does combat work", "which faction is best", "???", "H5z"]
)
def test_declines(cli, question):
    assert cli("rule", question).status == 1
    outcome = cli("rule --json", question)
    assert (outcome.status, outcome.json["answers"]) == (1, [])


@pytest.mark.parametrize(
    "question", ["is Vesta a good target", "what is Ceres made of", "how do I cross a river"]
)
def test_game_words_alone_bring_no_answer(hf4, question):
    assert consult(hf4, question)[0].records == ()


def test_an_everyday_word_is_not_taken_for_a_slip(hf4):
    assert hf4.words("river concert rovver") == ["river", "concert", "rover"]


@pytest.mark.parametrize(
    ("question", "asking"),
    [
        ("My sail is at Mars. Can it land?", "Can it land?"),
        ("Can it land? My sail is at Mars.", "Can it land?"),
        ("my sail is at mars. how do i land", "how do i land"),
        ("If my sail is at Mars, can it land?", "can it land?"),
        ("my sail is at mars how many burns do i get", "how many burns do i get"),
        ("What is wet mass 8.5, and why?", "What is wet mass 8.5, and why?"),
        ("bonus pivot", "bonus pivot"),
    ],
)
def test_the_clause_that_asks_is_told_from_the_scene(question, asking):
    assert asking_clause(question) == asking


def test_the_clause_that_asks_outweighs_the_scene(hf4):
    assert hf4.look_up("I paid FINAO. How do bonus pivots work?").records[0].id == "Gl. Bonus Pivot"
    assert hf4.look_up("I used a bonus pivot. How does FINAO work?").records[0].id == "H7e"


def test_no_title_or_search_phrase_shows_a_topic_beyond_the_rules(hf4):
    files = package_files("hfplan.rulebook.records.hf4", ".toml").values()
    rules = [rule for file in files for rule in tomllib.loads(file.decode()).get("rule", ())]
    phrases = [phrase for rule in rules for phrase in (rule["title"], *rule.get("asks", ()))]
    assert [phrase for phrase in phrases if hf4.vocabulary.reason_beyond(hf4.words(phrase))] == []


def test_an_unknown_number_points_to_the_nearest(cli):
    assert "The nearest is H5 (Burns)." in cli("rule H5z").words


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rule", "no rule or question"),
        ("rule H5 --list", "takes no question"),
        ("rule H5 --rules hf44", "Did you mean hf4?"),
        (f"rule {'burn ' * 300}", "limit of 1000 letters"),
    ],
)
def test_bad_input(cli, line, words):
    outcome = cli(line)
    assert outcome.status == 2
    assert words in outcome.err


_SEARCH_SYNTAX = st.sampled_from(['"', "*", "NEAR(", "AND", "-", "title:", "\0", "1/0", "year 0"])
_GAME_WORDS = st.sampled_from(["land", "size", "steps to", "ISRU", "Ceres", "belt odds", "thrust"])


@given(st.lists(st.text(max_size=8) | _SEARCH_SYNTAX | _GAME_WORDS | st.integers().map(str)))
def test_any_text_gets_three_answers_at_most(words):
    assert len(consult(rulebook("hf4"), " ".join(words)[:1000])[0].records) <= 3


@pytest.mark.parametrize(
    "name", ["tuning", "tuning_a", "tuning_b", "situations_tuning", "situations_tuning_b"]
)
def test_the_tuning_questions_meet_the_targets(hf4, name):
    file = Path(__file__).parent / "questions" / f"{name}.toml"
    places, declined = [], []
    for question in tomllib.loads(file.read_text(encoding="utf-8"))["questions"]:
        right = [r.id in question["rules"] for r in consult(hf4, question["ask"])[0].records]
        if question["rules"]:
            places.append(right.index(True) if any(right) else None)
        else:
            declined.append(not right)
    assert places.count(0) >= 0.8 * len(places)
    assert places.count(None) <= 0.05 * len(places)
    assert sum(declined) >= 0.9 * len(declined)


@pytest.fixture
def other_game(tmp_path, monkeypatch):
    """Opens a rulebook that lives in a package of its own."""
    folder = tmp_path / "dice_game"
    folder.mkdir()
    (folder / "book.toml").write_text('name = "dice"\ntitle = "Dice"')
    (folder / "vocabulary.toml").write_text('[same]\nore = "rocks"')
    monkeypatch.syspath_prepend(tmp_path)

    def opened(rules, init=""):
        (folder / "__init__.py").write_text(init)
        (folder / "rules.toml").write_text(f"rule = [{rules}]")
        return Rulebook("dice_game")

    yield opened
    del sys.modules["dice_game"]


ORE = '{id = "1", title = "Ore", answer = "Each die at the mine earns one ore."}'
FUEL = '{id = "2", title = "Fuel", answer = "The converter earns fuel."}'


def test_another_game_has_its_own_records_and_words(other_game):
    book = other_game(f"{ORE}, {FUEL}")
    assert [(r.id, r.edition) for r in book.look_up("how do I get rocks").records] == [
        ("1", "dice")
    ]
    assert not book.look_up("how do I get propellant").records
    assert book.record("H5e") is None


def test_a_rulebook_may_borrow_a_vocabulary(other_game):
    book = other_game(f"{ORE}, {FUEL}", 'BORROWS = ["hfplan.rulebook.records.hf4"]')
    assert book.look_up("how do I get propellant").records[0].id == "2"


def test_changed_records_are_read_again(other_game):
    assert other_game(ORE).record("2") is None
    assert other_game(f"{ORE}, {FUEL}").record("2").title == "Fuel"


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (f"{ORE}, {ORE}", 'the id "1" is used twice'),
        (ORE.replace("}", ', related = ["9"]}'), 'the related rule "9" has no record'),
        (ORE.replace("}", ', exceptions = {9 = "No."}}'), 'the related rule "9" has no record'),
        (ORE.replace("title", "titel"), "Did you mean title?"),
    ],
)
def test_faulty_records_are_refused(other_game, rules, words):
    with pytest.raises(InputError, match=r"dice_game/rules\.toml") as raised:
        other_game(rules)
    assert words in str(raised.value)
