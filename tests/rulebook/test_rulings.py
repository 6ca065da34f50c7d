"""A ruling comes with its exceptions, by the text and the modules that the table plays."""

import pytest

from hfplan.rulebook.lookup.book import rulebook
from hfplan.ship.abilities import PRIVILEGES, Effect
from hfplan.ship.catalogue import load_catalogue


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("H6a", "acetylene"),
        ("H3a", "GW or TW afterburn costs one step"),
        ("H10", "freighter's cargo is not lost"),
        ("H7e", "no FINAO in war"),
        ("I1", "With Module 0 there is no income"),
        ("I2a", "Shimizu has no such limit"),
        ("I6.5", "Termite Nest"),
        ("K2f", "Cancer Hospital"),
        ("B6a", "off during anarchy"),
        ("G3", "robot colonist cannot settle"),
    ],
)
def test_a_rule_names_its_exceptions(cli, rule, words):
    assert words in cli(f"rule {rule}").words.partition("Exceptions:")[2]
    assert words in cli(f"rule {rule} --json").json["answers"][0]["text"]


def test_every_privilege_says_when_it_is_off(hf4):
    named = {record.title.lower().replace("-", " "): record for record in hf4.records()}
    for privilege in PRIVILEGES:
        assert "Home Bernal" in named[privilege.replace("_", " ")].text


def test_every_sail_that_is_immune_is_named_by_the_belt_and_flare_rules(hf4):
    immune = [card.name for card in load_catalogue() if card.has(Effect.RADIATION_PROOF)]
    assert len(immune) == 4
    assert all(name in hf4.record(rule).text for name in immune for rule in ("H10", "K2d"))


@pytest.mark.parametrize(
    ("rule", "printed", "living"),
    [
        ("H6c", "you still pay for each lander burn", "pays for the first lander burn"),
        ("I9", "one black card", "white or black"),
        ("K2d", "lost whole", "only turns light"),
        ("C", "2 to 5 players", "2 to 6 players"),
        ("O5d", "After the tally", "As you begin a fundraise"),
    ],
)
def test_each_text_gives_its_own_ruling(rule, printed, living):
    texts = [rulebook(name).record(rule).text for name in ("hf4", "living")]
    assert [(printed in text, living in text) for text in texts] == [(True, False), (False, True)]


def test_the_answer_says_where_the_other_text_differs(cli):
    assert "The living rules differ: The card may be white or black." in cli("rule I9").words
    living = cli("rule I9 --rules living").words
    assert "The 2021 print differs: A white card cannot be sent." in living
    assert "differ" not in cli("rule H5a").words


@pytest.mark.parametrize("rules", ["hf4", "living"])
def test_compare_shows_both_texts(cli, rules):
    editions = cli(f"rule H6c --compare --json --rules {rules}").json["editions"]
    assert [each["edition"] for each in editions[:2]] == ["hf4", "living"]
    assert "pays for the first lander burn" in editions[1]["answers"][0]["text"]
    for rule in ("H6c", "I9"):  # I9 has no counterpart in another game
        words = cli(f"rule {rule} --compare --rules {rules}").words
        assert all(text in words for text in rulebook("hf4").record(rule).difference)


@pytest.fixture
def game(tmp_path):
    def saved(header, *actions):
        path = tmp_path / "game.toml"
        path.write_text(f"version = 1\n{header}\n[[turn]]\ndo = {list(actions)}\n")
        return f"--game {path}"

    return saved


def test_a_game_hides_the_exceptions_of_other_modules(cli, game):
    assert "Module 0" not in cli(f"rule I1 {game('')}").words
    words = cli(f"rule I1 {game('modules = [0]')}").words
    assert "With your modules: - With Module 0 there is no income" in words
    assert "war" not in words


def test_a_game_ranks_its_own_rules_first(cli, game):
    question = "'how do I get more money as my operation'"
    assert cli(f"rule {question} --json {game('')}").json["answers"][0]["rule"] == "I1"
    assert all(
        each["in_play"] for each in cli(f"rule {question} --json {game('')}").json["answers"]
    )


def test_a_rule_of_a_module_that_is_not_in_play_says_so(cli, game):
    words = cli(f"rule how far does a freighter move {game('')}").words
    assert "This needs Module 1, which your game does not use." in words
    assert "does not use" not in cli(f"rule 1B4 {game('modules = [1]')}").words


def test_a_game_gives_its_edition_and_house_rules(cli, game):
    diamonds = game('rules = "diamonds"')
    assert cli(f"rule landing --json {diamonds}").json["answers"][0]["edition"] == "diamonds"
    even = game('house = ["even-events"]')
    assert "An event is rolled" in cli(f"rule what season is year 4 {even}").words


def test_a_worked_answer_knows_the_games_sites(cli, game):
    words = cli(f"rule can I prospect Hertha {game('', 'set busted = hertha')}").words
    assert "Hertha is busted in your game" in words
