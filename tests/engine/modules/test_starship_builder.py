"""The Starship Builder variant (iI)."""

from pathlib import Path

import pytest
from support.playing import checked, game, ids, play, refusal

from hfplan.engine.standings import standings

EXAMPLE = Path(__file__).parents[3] / "examples" / "diamonds-builder.toml"
BUILDER = {"rules": "diamonds", "modules": "starship-builder"}
ELECTRIC = ["hall effect", "cascade photovoltaic", "met steamer", "cvd molding"]
NUCLEAR = ["dumbo", "cermet nerva", "nuclear drill", "basalt fiber"]
THRIFTY = ["de laval", "d-t gun", "flywheel compulsator", "kuck mosquito", "froth flotation"]


def seats(*names):
    return [{"name": name} for name in names]


def last_round(*hand):
    """Somebody else holds every refinery but one."""
    decks = game(**BUILDER, player=seats("ann")).rules.catalogue.deck("refinery")
    rest = [card.id for card in decks if card.id != "cvd-molding"]
    return game(**BUILDER, player=[{"name": "ann", "hand": hand}, {"name": "bob", "hand": rest}])


def test_each_takes_one_top_card_a_round():
    state = game(**BUILDER, player=seats("ann", "bob"), decks={"thruster": ["dumbo", "de laval"]})
    assert ids(play(state, "take thruster").player.hand) == ["dumbo"]
    assert refusal(state, "take de laval") == ["iI2a"]
    assert refusal(state, "take dumbo", "take de laval") == ["iI2a"]
    assert refusal(state, "end") == ["iI2a"]


def test_a_new_round_buries_the_top_cards_and_moves_the_first_player():
    decks = {"thruster": ["dumbo", "de laval", "hall effect", "mass driver"]}
    state = game(**BUILDER, player=seats("ann", "bob", "cy"), decks=decks)
    state = play(state, "take dumbo", "end", "take cvd molding", "end", "take met steamer", "end")
    assert state.order == ("bob", "cy", "ann") == (state.active, *state.order[1:])
    assert [state.decks["thruster"][end].id for end in (0, -1)] == [
        "hall-effect",
        "de-laval-nozzle",
    ]
    assert refusal(state, "take de laval") == ["iI2b"]


def test_building_waits_for_a_deck_to_run_out_which_ends_the_draft():
    state, build = last_round(*ELECTRIC[:3], "dumbo"), f"build {', '.join(ELECTRIC)}"
    assert "iI2c" in refusal(state, build)
    built = play(state, "take cvd molding", build)
    assert built.player.hand == ()
    assert refusal(built, build) == ["iI2c"]
    assert refusal(built, "end", "take mass driver") == ["iI2c"]
    assert built.rules.is_over(built)


@pytest.mark.parametrize(
    "cards",
    [
        "hall effect, met steamer, cvd molding",  # no generator
        "hall effect, cascade photovoltaic, cvd molding",
        "hall effect, cascade photovoltaic, met steamer",
        "met steamer, cascade photovoltaic, cvd molding",  # a robonaut's triangle is no thruster
        "hall effect, cascade photovoltaic, met steamer, cvd molding, dumbo",  # never drafted
    ],
)
def test_a_rocket_needs_its_three_cards_from_the_hand(cards):
    assert refusal(last_round(*ELECTRIC[:3]), "take cvd molding", f"build {cards}") == ["iI2c"]


def categories(**rockets):
    state = game(**BUILDER, player=[{"name": name, "rocket": r} for name, r in rockets.items()])
    return {score.player: [line.label for line in score.lines] for score in standings(state)}


def test_the_four_categories():
    # Mass 9, 5 and 8. Thrust 3, 6+3 and 5+1. Consumption 2, 5 and 4/4. Weakest card 1, 5 and 4.
    assert categories(ann=ELECTRIC, bob=NUCLEAR, cy=THRIFTY) == {
        "ann": [],
        "bob": ["lowest mass", "highest thrust", "highest rad-hardness"],
        "cy": ["lowest fuel consumption"],
    }


def test_a_support_outside_the_chain_does_not_count_and_ties_both_score():
    idle_reactor = [*ELECTRIC, "pebble bed"]
    sunlit = ["re solar moth", "rock splitter", "electroforming"]
    found = categories(ann=idle_reactor, bob=sunlit)
    assert "highest thrust" in found["ann"]
    assert "highest thrust" in found["bob"]


def test_a_flawed_rocket_does_not_compete():
    found = categories(ann=ELECTRIC, bob=NUCLEAR[:3])
    assert (len(found["ann"]), found["bob"]) == (4, [])


def test_six_may_play_and_they_start_with_nothing():
    six = seats(*"abcdef")
    assert checked(**BUILDER, setup=True, player=six).legal
    dealt = checked(**BUILDER, setup=True, player=[{"name": "a", "hand": "dumbo"}])
    assert [violation.rule for violation in dealt.violations] == ["iI1"]


def test_the_example(cli):
    result = cli("score --json", EXAMPLE)
    assert (result.status, result.json["game_over"], result.json["leaders"]) == (0, True, ["bob"])
