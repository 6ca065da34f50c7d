"""hfplan as dealer: shuffled decks, and dice that undo cannot change."""

import contextlib
import io
import random
from collections import Counter

import pytest

from hfplan.engine.assembly import assemble
from hfplan.engine.core.decks import visible
from hfplan.engine.plan.check import check_plan
from hfplan.engine.plan.read import parse_plan, read_plan
from hfplan.files.errors import InputError
from hfplan.session.answers import Answers
from hfplan.session.dealer import DealtGame
from hfplan.session.game import Refused, new_header
from hfplan.session.session import Session
from hfplan.session.shuffle import deal_decks

RAYGUN = "set rocket.cards = quantum-cascade-laser, casimir-battery, hula-hoop, dusty-plasma-mhd"
BUGGY = "set rocket.cards = nanobot, penning-trap; rocket.at = deimos"
# Down Mars' aerobrake path, through one hazard.
ABOVE_MARS = "set rocket.cards = 9x1; rocket.tanks = 4; rocket.at = lmo"
DESCENT = "move to mars-arsia-mons-caves, landing aerobrake"


def dealt(seed, *lines, modules=("altruism",), crews=("nasa",)):
    game = DealtGame(seed, crews, modules)
    for line in lines:
        game.play(line)
    return game


def opened(path, seed=7):
    header = new_header(str(path), None, ["altruism"], (), None, (), crews=["nasa"], seed=seed)
    return Session(str(path), header)


def typed(session, *lines):
    """The last line as it was recorded."""
    for line in lines:
        done = session.play(session.read(line), Answers())
    return str(done[-1].action)


class TestDecks:
    def test_a_seed_always_deals_the_same_cards(self):
        """Saved games hold their decks, but a player may pass a seed to a friend."""
        rules = assemble("hf4", ["altruism"])
        assert deal_decks(rules, 7)["thruster"][:2] == ["metastable-helium", "hall-effect"]
        assert deal_decks(rules, 7) != deal_decks(rules, 8)

    @pytest.mark.parametrize(("modules", "size"), [([], 12), (["altruism"], 6)])
    def test_every_card_is_as_likely_to_be_on_top(self, modules, size):
        rules = assemble("hf4", modules)
        decks = [deal_decks(rules, seed)["thruster"] for seed in range(600)]
        assert {len(set(deck)) for deck in decks} == {size}
        tops = Counter(deck[0] for deck in decks)
        assert len(tops) == 12
        assert 25 < min(tops.values()) <= max(tops.values()) < 75

    @pytest.mark.parametrize(("more", "size"), [([], 6), ([0, "solitaire-assembly"], 12)])
    def test_the_mass_driver_is_anywhere_among_the_top_six(self, more, size):
        rules = assemble("hf4", ["hermes-fall", *more])
        decks = [deal_decks(rules, seed)["thruster"] for seed in range(60)]
        assert {len(set(deck)) for deck in decks} == {size}
        assert {deck.index("mass-driver") for deck in decks} == set(range(6))

    def test_the_view_shows_only_the_top_cards(self):
        view = dealt(7).view
        assert all(deck[0] and not any(deck[1:]) for deck in view.decks.values())

    def test_a_new_top_card_is_announced(self):
        done = dealt(7).play("research thruster")
        assert done.notes[-1].text.startswith("Now on top: Hall Effect (thruster)")


class TestDice:
    def test_the_event_die_is_fair(self):
        dice = Counter(dealt(seed).play("end").action.die for seed in range(60))
        assert sorted(dice) == [1, 2, 3, 4, 5, 6]
        assert 3 < min(dice.values()) <= max(dice.values()) < 20

    def test_a_buggy_rolls_again_only_after_a_failure(self):
        rolls = [dealt(seed, BUGGY).play("prospect") for seed in range(20)]
        assert all(done.odds == 1 for done in rolls)
        assert {(done.action.dice[0] == 1, len(done.action.dice)) for done in rolls} == {
            (True, 1),
            (False, 2),
        }

    def test_the_order_of_a_rayguns_sites_changes_no_roll(self):
        there = f"{RAYGUN}; rocket.at = hermes-barycenter; hand = none"
        for seed in range(4):
            one, other = (dealt(seed, there) for _ in range(2))
            dice = one.play("prospect hermes-a, hermes-b").action.dice
            assert other.play("prospect hermes-b, hermes-a").action.dice == dice[::-1]

    def test_a_hazard_is_rolled_unless_it_is_bought_off(self):
        dice = {dealt(seed, ABOVE_MARS).play(DESCENT).action.dice[0] for seed in range(30)}
        assert dice == {1, 2, 3, 4, 5, 6}
        for words in ("finao", "roll finao"):
            game = dealt(0, ABOVE_MARS)
            assert game.play(f"{DESCENT}, {words}").action.dice == ("finao",)
            assert game.view.aqua("you") == 2

    def test_two_glitch_rolls_in_a_turn_are_independent(self):
        glitched = "set rocket.cards = hall-effect; rocket.at = geo; rocket.glitched = true"
        tanks = "set outpost 1.at = geo; outpost 1.water = 2"
        pairs = []
        for seed in range(12):
            game = dealt(seed, glitched, tanks)
            first = game.play("fuel 1").action.glitch
            if ("you", "rocket") in game.view.stacks:
                pairs.append((first, game.play("fuel 1").action.glitch))
        assert all(all(pair) for pair in pairs)
        assert any(first != second for first, second in pairs)

    @pytest.mark.parametrize("line", ["prospect, roll 1", f"{DESCENT}, roll 6", "event 1"])
    def test_the_player_gives_no_dice(self, line):
        with pytest.raises(InputError, match="hfplan rolls"):
            dealt(7, BUGGY).play(line)

    def test_an_illegal_action_is_refused_and_changes_nothing(self):
        game = dealt(7)
        before = game.text()
        with pytest.raises(Refused):
            game.play("prospect")
        assert game.text() == before


class TestEvents:
    CUTS = ("research thruster", "end", "end")  # seed 7 then rolls budget cuts

    def test_the_player_chooses_among_what_they_can_see(self):
        def last(options):
            assert [len(option.state.player.hand) for option in options] == [2, 2, 2]
            assert all(option.state == visible(option.state) for option in options)
            return options[-1]

        game = dealt(7, *self.CUTS)
        assert str(game.play("end", last).action) == "event 5 choosing qu-tube"

    def test_a_rolled_event_may_be_typed_with_its_choice(self):
        game = dealt(7, *self.CUTS, "event 5 choosing metallic-hydrogen")
        assert [card.id for card in game.view.player.hand] == ["metastable-helium", "qu-tube"]

    def test_regime_change_is_offered(self):
        modules = ["0", "altruism", "solitaire-assembly"]
        game = dealt(7, modules=modules, crews=["taikonauts"])
        assert game.play("end", lambda options: options[-1]).action.regime_change

    def test_a_shuffled_queue_is_dealt(self):
        bernal = "set bernal 1.cards = sso-diplomatic; bernal 1.at = lmo; bernal 1.anchored = true"
        game = dealt(7, f"{bernal}; emancipated = true; decks.colonist = none", modules=["2"])
        with pytest.raises(InputError, match="exomigrate"):
            game.play("income")
        (colonist,) = game.play("exomigrate").action.cards
        assert game.view.holder(colonist)


class TestAtThePrompt:
    def test_undo_buys_no_new_roll(self, tmp_path):
        session = opened(tmp_path / "solo.toml")
        typed(session, BUGGY)
        rolled = typed(session, "prospect"), typed(session, "end")
        session.undo()
        session.undo()
        again = Session(session.path)
        typed(again, "set aqua = 9")
        assert (typed(again, "prospect"), typed(again, "end")) == rolled

    def test_play_deals_shows_and_records(self, cli, tmp_path, monkeypatch):
        path, options = tmp_path / "solo.toml", "--module altruism --crew nasa --seed 7"
        monkeypatch.setattr("sys.stdin", io.StringIO("status\nresearch thruster\n" + "end\n" * 48))
        played = cli(f"play {options}", path)
        assert played.status == 0
        assert "thruster Metastable Helium" in played.words
        assert "Target: 40 VP after year 48" in played.words
        assert "The game is lost" in played.words
        verdict = check_plan(read_plan(path))
        assert (verdict.legal, verdict.odds, verdict.notes("assumed")) == (True, 1, [])
        for changed in ("--seed 8", "--crew esa"):
            assert "this game was begun" in cli(f"play {changed}", path).words

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ("--seed 1", "--crew"),
            ("--seed 1 --crew nasa --rules hf1", "does not deal"),
            ("--crew dumbo", "not a crew"),
            ("--crew nasa --crew isro", "twice"),
            ("--crew nasa --crew esa --module ceo", "1 player"),
        ],
    )
    def test_a_game_that_cannot_be_dealt_leaves_no_file(self, cli, tmp_path, options, words):
        outcome = cli(f"play {options}", tmp_path / "solo.toml")
        assert (outcome.status, words in outcome.words) == (2, True), outcome.words
        assert not (tmp_path / "solo.toml").exists()


@pytest.mark.parametrize(
    ("modules", "crews"),
    [
        (["altruism"], ["nasa", "esa"]),
        (["hermes-fall", "1", "2"], ["roscosmos"]),
        (["0", "ceo", "solitaire-assembly"], ["taikonauts"]),
    ],
    ids=str,
)
def test_check_replays_a_whole_dealt_game(modules, crews):
    rng, game = random.Random(1), dealt(3, modules=modules, crews=crews)
    while not (view := game.view).rules.is_over(view):
        hand = [card.id for card in view.player.hand] or ["dumbo"]
        craft = view.stacks.get((view.active, "rocket")) or view.bank(view.active)
        place = rng.choice(sorted(view.board.neighbours[craft.at]))
        lines = [f"research {rng.choice(view.rules.decks())}", f"boost {rng.choice(hand)}"]
        lines += [f"sell {rng.choice(hand)}", "income", "fundraise", "fuel 2", f"move to {place}"]
        for line in rng.sample(lines, 4):
            with contextlib.suppress(Refused, InputError):
                assert game.play(line).odds == 1
        game.play("end", rng.choice)
    verdict = check_plan(parse_plan(game.text()))
    assert (verdict.violations, verdict.odds) == ((), 1)
    assert visible(verdict.state) == game.view
