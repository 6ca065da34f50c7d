"""The solitaire assembly (4G3). The numbered cases are the worked ones of its rules."""

import pytest
from support.playing import game, ids, notes, outcome, play, refusal, stack
from support.random_play import reloads_equal

from hfplan.engine.core.presence import can
from hfplan.engine.modules.module_0.assembly import Assembly, seats
from hfplan.files.errors import InputError
from hfplan.ship.abilities import Effect

MODULES = [0, "altruism", "solitaire-assembly"]
TOPS = {
    "thruster": ["hall-effect", "dumbo"],
    "robonaut": ["free-electron-laser"],
    "generator": ["cascade-photovoltaic"],
    "radiator": ["qu-tube"],
}


def under(law, **keys):
    start = {"modules": MODULES, "crew": "nasa", "aqua": 6, "decks": TOPS, "delegates": [law]}
    return game(law=law, **start | keys)


def test_1_setup():
    state = game(modules=[*MODULES, 2], crew="nasa", setup=True)
    assert (seats(state, "you"), state.part(Assembly).law) == (["centrist", "honor"], "centrist")
    assert state.rules.free_cubes(state, "you") == 5
    assert (len(state.decks["thruster"]), len(state.decks["colonist"])) == (12, 9)


def test_2_launch_contracts_make_a_boost_free_and_pay_no_fees():
    state = under("individuality", hand=["cvd-molding", "flywheel-tractor"], aqua=9)
    mass = sum(card.mass for card in state.player.hand)
    after = play(state, "boost cvd-molding", "boost flywheel-tractor")
    assert (after.aqua("you"), after.turn.operations) == (9 - mass, ())


@pytest.mark.parametrize(
    ("bonus", "price"),
    [("qu-tube", 0), ("cascade-photovoltaic", 0), ("cascade-photovoltaic, qu-tube", 2)],
)
def test_3_subsidized_research(bonus, price):
    bought = outcome(under("equality"), f"research robonaut, bonus {bonus}")
    assert ids(bought.state.player.hand) == sorted(["free-electron-laser", *bonus.split(", ")])
    assert (bought.violations, bought.state.aqua("you")) == ((), 6 - price)
    assert "Subsidized" in notes(bought, "unconfirmed")


def test_subsidized_research_asks_which_support_and_keeps_the_hand_limit():
    with pytest.raises(InputError, match="generator or a radiator"):
        play(under("equality"), "research robonaut")
    assert len(play(under("equality"), "research thruster").player.hand) == 2
    full = under("equality", hand=["nerva", "cvd-molding", "flywheel-tractor", "mass-driver"])
    assert refusal(full, "research thruster") == ["I2a"]


def test_4_international_assistance_replaces_anarchy_until_blue_ends():
    state = play(under("unity", year=11), "event 5")
    assert not state.anarchy
    reloads_equal(state)
    scooping = "set rocket.cards = ion-drive, dusty-plasma-mhd; rocket.at = earth-p1"
    assert play(state, scooping, "scoop, roll finao").aqua("you") == 6 - 2
    assert can(play(state, "set law = honor", "end", "end"), "you", Effect.HALF_FINAO)
    assert not can(play(state, "end", "end", "end"), "you", Effect.HALF_FINAO)


def test_5_regime_change_is_lobbied_with_the_delegate_that_it_costs():
    state = under("freedom", delegates=["freedom", "authority"], leo=["nerva"])
    changed = outcome(state, "event 4, regime-change")
    after = changed.state
    assert (after.aqua("you"), seats(after, "you")) == (5, ["freedom"])
    assert (after.decks["thruster"][0].id, after.player.hand) == ("dumbo", ())
    assert "Regime Change" in notes(changed, "unconfirmed")


def test_regime_change_cancels_inspiration_and_needs_a_delegate():
    after = play(under("authority"), "event 1, regime-change")
    assert (after.decks["thruster"][0].id, after.aqua("you")) == ("hall-effect", 6)
    assert after.part(Assembly) == Assembly()
    assert refusal(under("honor"), "event 1, regime-change") == ["4G3"]


def test_free_trade_sells_two_cards_at_their_own_prices():
    state = under("freedom", hand=["nerva", "cvd-molding"], leo=["ion-drive"], decks={})
    assert play(state, "sell nerva, cvd-molding").aqua("you") == 6 + 3 + 3
    mixed = outcome(state, "sell nerva, ion-drive")
    assert mixed.state.aqua("you") == 6 + 3 + 10
    assert "black" in notes(mixed, "unconfirmed")


def test_honor_pays_only_for_chits_brought_home():
    glory = ["mars high", "venus high", "mercury low", "ceres on nasa"]
    state = under("honor", glory=glory, rocket=stack("ceres", "nasa"))
    assert play(state, "fundraise").aqua("you") == 6 + 2


def test_unity_makes_lobbying_free_and_lends_no_other_law():
    state = under("unity", delegates=["unity"] * 3 + ["individuality"] * 2, hand=["nerva"])
    assert play(state, "boost nerva").turn.operations == ("boost",)
    lobbied = play(state, "lobby individuality")
    assert (lobbied.aqua("you"), play(lobbied, "boost nerva").turn.operations) == (6, ())


def test_it_also_serves_a_game_with_no_variant():
    state = under("centrist", modules=[0, "solitaire-assembly"])
    assert play(state, "research thruster").aqua("you") == 6
