"""`mission` with the older games' factories and freighters, as a player meets it."""

import io
import re
from pathlib import Path

import pytest

from hfplan.rulebook.lookup.book import rulebook

EXAMPLES = Path(__file__).parents[2] / "examples"
DEIMOS = 'rules = "hf1"\nfactories = "deimos"\n'
HOME = 'goals = ["produce nanobot to freighter", "return"]'


@pytest.fixture
def ask(cli, tmp_path):
    """Has `check` accept any plan that is found."""

    def call(text, *options):
        file, saved = tmp_path / "mission.toml", tmp_path / "plan.toml"
        file.write_text(text, encoding="utf-8")
        outcome = cli("mission", file, *options, "--force", "--save-plan", saved)
        assert outcome.status or cli("check", saved).status == 0
        return outcome

    return call


@pytest.fixture
def game(cli, tmp_path, monkeypatch):
    """The example game, with its last turn's production still to come, after these lines."""

    def call(*lines):
        path = tmp_path / "game.toml"
        text = (EXAMPLES / "hf1.toml").read_text(encoding="utf-8")
        path.write_text(text.replace('"produce nanobot to freighter"', ""), encoding="utf-8")
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert cli("play", path).status == 0
        return path

    return call


def verbs(outcome):
    turns = outcome.json["plan"]["turns"]
    return {turn["year"]: [line.split()[0] for line in turn["do"]] for turn in turns}


def test_a_factory_makes_the_black_side_of_the_robonaut_that_built_it(ask):
    text = (EXAMPLES / "missions" / "hf1-freighter.toml").read_text(encoding="utf-8")
    done = verbs(ask(text, "--json"))
    assert [done[year] for year in (4, 5, 6)] == [["industrialize"], ["produce"], ["move"]]
    sheet = ask(text).words
    assert "to make Nanobot" in sheet and "as a new freighter" in sheet


def test_the_sheet_is_in_the_words_and_rules_of_2010(ask):
    text = DEIMOS + 'cards = "hall effect"\ngoals = ["produce nanobot", "return", "drop nanobot"]'
    sheet = ask(text, "--max-turns", "4", "--prefer", "safety").words
    assert "Retool" in sheet and not re.search("Aqua|FINAO|Bank|Belt", sheet)
    cited = set(re.findall(r"\(([A-Z][A-Za-z.]+)\)", sheet))
    assert cited and cited <= {record.id for record in rulebook("hf1").records()}


def test_a_product_that_is_given_spares_the_retooling(ask):
    unsaid = ask(DEIMOS + HOME, "--json")
    assert verbs(unsaid)[1] == ["retool"] and "products =" in unsaid.json["notes"][-1]
    assert verbs(ask(f'{DEIMOS}products = "nanobot at deimos"\n{HOME}', "--json"))[1] == ["produce"]


def test_a_game_gives_its_products(ask, game):
    assert verbs(ask(HOME, "--json", "--game", game()))[14] == ["produce"]
    retooled = verbs(ask(HOME, "--json", "--game", game("set hand mag sail", "retool to mag sail")))
    assert (retooled[15], retooled[16]) == (["retool"], ["produce"])


def test_the_operation_after_this_years_move_is_used(ask, game):
    moved = game("move to sol-mars-l2 with hall effect")
    assert verbs(ask(HOME, "--json", "--game", moved))[14] == ["produce"]


def test_a_games_freighter_has_missions_and_bars_a_second(ask, game):
    launched = game("produce nanobot to freighter")
    flown = ask('goals = "return"', "--json", "--game", launched, "--stack", "freighter")
    assert verbs(flown) == {15: ["move"], 16: ["move"]}
    second = ask('goals = "produce mag sail to freighter"', "--game", launched)
    assert second.status == 2 and "a freighter already" in second.words


@pytest.mark.parametrize("rules", ["hf4", "colonization"])
def test_a_freighter_card_is_produced_before_its_cargo(ask, rules):
    text = f'rules = "{rules}"\nfactories = "phobos"\ngoals = ['
    assert ask(text + '"produce nanobot to freighter"]').status == 1
    both = ask(text + '"produce poodle steam to freighter", "produce nanobot", "return"]', "--json")
    assert verbs(both)[2] == ["produce", "move"]


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (DEIMOS + 'goals = "produce mitee to freighter"', 1, "type M, and Deimos is type C"),
        ('rules = "hf1"\n' + HOME, 1, "You have no factory (Op.Produce)"),
        (DEIMOS + 'goals = ["produce nanobot to freighter", "land ceres"]', 1, "your factories"),
        (DEIMOS + 'as = "freighter"\ngoals = "reach geo"', 2, "only while it has cargo"),
        (DEIMOS + 'products = "nanobot"\n' + HOME, 2, "line 3"),
        (DEIMOS + 'products = "nanobot at ceres"\n' + HOME, 2, "no factory on ceres"),
        (DEIMOS + 'products = "mitee at deimos"\n' + HOME, 2, "not of type C"),
        (
            DEIMOS + 'products = ["nanobot at deimos", "mag sail at deimos"]\n' + HOME,
            2,
            "one product",
        ),
        ('cards = "nasa"\nproducts = "nanobot at deimos"\n' + HOME, 2, "of the 2010 game"),
        (DEIMOS + 'cards = "met steamer"\ngoals = "produce nanobot"', 2, "part of this mission"),
        (
            DEIMOS + 'goals = ["produce nanobot to freighter", "produce mag sail to rocket"]',
            2,
            "a freighter flies this part",
        ),
    ],
)
def test_what_cannot_be_done_is_explained(ask, text, status, words):
    outcome = ask(text)
    assert outcome.status == status and words in outcome.words
