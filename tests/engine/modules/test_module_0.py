"""The assembly, each law, and the rulebook's examples."""

from functools import partial

import pytest
from support import playing
from support.colonizing import anchored, points, rival
from support.playing import held, ids, notes, outcome, play, refusal, stack

from hfplan.engine.modules.module_0.assembly import Assembly, seats
from hfplan.files.errors import InputError

game = partial(playing.game, modules=[0], crew="nasa", first="you")  # NASA is white: honor


def law(state):
    return state.part(Assembly).law


def test_setup_seats_one_delegate_each_and_makes_no_tally():
    state = game(setup=True, player=rival(crew="spacex"))
    assert (seats(state, "you"), seats(state, "bob"), law(state)) == (
        ["honor"],
        ["individuality"],
        "centrist",
    )
    assert [state.rules.free_cubes(state, name) for name in ("you", "bob")] == [5, 6]


def test_fundraise_replaces_income():
    assert refusal(game(), "income") == ["O2b"]
    state = play(game(), "fundraise place honor shift honor to unity")
    assert (state.aqua("you"), seats(state, "you"), law(state)) == (1, ["unity"], "unity")


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        ("place equality", []),
        ("place freedom star freedom", ["O2b"]),
        ("shift equality to centrist", []),
        ("shift equality to honor", ["O2b"]),
        ("shift honor to unity star unity", ["O2b"]),
        ("star freedom", ["O3a"]),
    ],
)
def test_where_a_fundraiser_may_place_and_shift(words, rules):
    assert refusal(game(delegates="equality"), f"fundraise {words}") == rules


def test_a_shift_round_the_ring_is_unconfirmed():
    result = outcome(game(delegates="honor"), "fundraise shift honor to unity")
    assert "order of the ideologies" in notes(result, "unconfirmed")


def test_a_tie_keeps_the_star_or_is_the_players_to_break():
    state = game(delegates=["honor", "unity"])
    with pytest.raises(InputError, match="tied between honor and unity"):
        play(state, "fundraise")
    state = play(state, "fundraise star unity", "end")
    assert law(play(state, "fundraise")) == "unity"


def test_delegates_and_factories_share_the_cubes():
    state = game(delegates=["honor"] * 5, factories="deimos", law="honor")
    assert refusal(state, "fundraise place honor") == ["I7f"]
    assert refusal(state, "recall honor", "fundraise place honor") == []
    assert refusal(state, "recall honor", "recall honor") == ["I7f"]


def test_a_colony_earns_a_delegate_at_once_or_not_at_all():
    state = play(game(rocket=stack("deimos", "nasa"), factories="deimos"), "colonize")
    assert law(play(state, "delegate")) == "honor"
    assert refusal(state, "delegate unity") == ["O2c"]
    assert refusal(state, "delegate", "delegate") == ["O2c"]
    assert refusal(state, "fundraise", "delegate") == ["O2c"]


def test_lobbying_buys_a_law_for_one_turn():
    state = game(delegates=["freedom"] * 2, aqua=2, hand=["dumbo", "hall effect"], law="honor")
    line = "sell dumbo, hall effect"
    assert refusal(state, line) == ["I3"]
    after = play(state, "lobby freedom")
    assert (after.aqua("you"), seats(after, "you"), law(after)) == (1, ["freedom"], "freedom")
    assert play(after, line).aqua("you") == 6
    assert "O4" in refusal(after, "lobby freedom")


@pytest.mark.parametrize(
    ("position", "line", "rules"),
    [
        ({"law": "unity"}, "lobby honor", ["O5c"]),
        ({"law": "unity", "anarchy": True}, "lobby honor", []),
        ({"law": "honor"}, "lobby honor", ["O4"]),
        ({"law": "honor", "anarchy": True}, "lobby honor", []),
        ({"law": "honor"}, "lobby centrist", ["O4a"]),
        ({"law": "honor"}, "lobby freedom", ["O4"]),
        ({"aqua": 0}, "lobby honor", ["O4"]),
    ],
)
def test_who_may_lobby(position, line, rules):
    assert (
        refusal(game(**{"delegates": ["honor", "centrist"], "aqua": 1, **position}), line) == rules
    )


def test_example_o5b_honor_pays_by_glory_chits():
    assert play(game(law="honor"), "fundraise").aqua("you") == 0
    assert play(game(law="honor", glory=["mars low", "ceres high"]), "fundraise").aqua("you") == 2


def test_unity_brings_in_each_law_with_two_delegates():
    for honor, aqua in ((1, 1), (2, 0)):
        state = game(law="unity", delegates=["unity"] * 3 + ["honor"] * honor)
        assert play(state, "fundraise").aqua("you") == aqua


def test_martial_law_works_in_the_fundraise_that_brings_it():
    state = game(delegates=["unity", "authority"], player=rival(delegates="freedom"))
    after = play(state, "fundraise shift unity to authority oust bob from freedom")
    assert seats(after, "bob") == []
    assert refusal(state, "fundraise star unity oust bob from freedom") == ["O5d"]


def test_research_grants_replace_the_auction():
    state = game(law="equality", aqua=1, hand=["dumbo", "nerva", "mass driver", "met steamer"])
    after = play(state, "research hall effect")
    assert (after.aqua("you"), len(after.player.hand)) == (0, 5)
    assert refusal(state, "research hall effect, bonus cascade photovoltaic") == ["O5e"]


def test_example_o5f_freedom_to_roam():
    catalogue = game().rules.catalogue
    thruster = next(
        c for c in catalogue.faces("thruster") if (c.side, c.spectral) == ("black", "M")
    )
    bob = rival(factories="psyche")
    position = {
        "hand": thruster.id,
        "player": bob,
        "rocket": stack("psyche", thrusters="1x1", tanks=3),
    }
    produce = f"produce {thruster.id} at psyche"
    state = game(**position, law="individuality")
    beside = next(iter(state.board.neighbours["psyche"]))
    assert refusal(state, produce, f"move to {beside}, liftoff factory-assist") == []
    assert refusal(state, produce, "end", "end", f"deliver {thruster.id}")[0] == "I9"
    assert refusal(game(**position), produce) == ["N6"]
    assert refusal(game(**position, law="individuality", anarchy=True), produce) == ["N6"]


def test_example_o5g_insurance_needs_a_delegate_in_the_centre():
    position = {"leo": ["hall effect"], "player": rival(delegates=["centrist"] * 2)}
    assert play(game(**position), "event 4").aqua("you") == 0
    assert play(game(**position, delegates="centrist"), "event 4").aqua("you") == 2


def test_insurance_is_lobbied_out_of_turn():
    state = game(leo=["hall effect"], delegates=["centrist", "honor"], law="honor", aqua=1)
    after = play(state, "event 4 insure you")
    assert (after.aqua("you"), seats(after, "you"), after.turn.used) == (2, ["honor"], frozenset())
    assert refusal(state, "event 1 insure you") == ["O4a"]


def test_example_k2e_a_purge_in_honor():
    state = game(delegates=["honor"] * 2, player=rival(delegates="honor"))
    state = play(state, "event 5 purge 2")
    assert (seats(state, "you"), seats(state, "bob"), state.anarchy) == (["honor"], [], True)


def cycle_end(**position):
    return game(**{"year": 12, "player": [*rival(), {"name": "cat"}], **position})


def test_a_cycle_ends_with_a_legacy_vote_and_a_new_first_player():
    state = play(cycle_end(), "legacy freedom naming cat")
    assert (state.part(Assembly).legacy, state.first, state.active) == (("freedom",), "cat", "cat")
    assert refusal(cycle_end(), "legacy freedom naming you") == ["O6b"]
    assert refusal(cycle_end(year=11), "legacy freedom") == ["O6"]
    assert play(cycle_end(), "end", "end", "end").first == "bob"


def test_martial_law_keeps_the_first_player_except_in_anarchy():
    assert play(cycle_end(law="authority"), "legacy honor").first == "you"
    assert play(cycle_end(law="authority", anarchy=True), "legacy honor").first == "bob"


def test_the_new_first_player_supplies_the_sunspot_cube():
    bob = rival(delegates=["unity"] * 6, factories="deimos")
    assert len(seats(play(cycle_end(player=bob), "legacy honor recalling unity"), "bob")) == 5
    assert (
        play(cycle_end(player=bob), "legacy honor abandoning deimos").owned("bob", "factory") == []
    )
    sites = ["deimos", "phobos", "ceres", "vesta", "psyche", "hygiea", "eureka"]
    assert play(cycle_end(player=rival(colonies=sites)), "legacy honor").first == "you"


def test_legacy_votes_count_only_in_the_final_vote():
    state = game(year=48, years=48, delegates="honor", legacy="freedom", factories="deimos")
    assert law(play(state, "fundraise")) == "honor"
    final = play(state, "legacy freedom")
    assert (law(final), points(final, "O7a")) == ("freedom", 1)


@pytest.mark.parametrize(
    ("ideology", "rule", "bonus"),
    [
        ("freedom", "O7a", 2),
        ("honor", "O7b", 1),
        ("unity", "O7c", 2),
        ("authority", "O7d", 3),
        ("equality", "O7e", 1),
    ],
)
def test_the_final_laws_bonus(ideology, rule, bonus):
    sites = {"claims": "ceres", "factories": "vesta", "colonies": "deimos", "glory": "mars low"}
    position = {**sites, "delegates": [ideology, ideology, "centrist"]}
    assert points(game(**position), rule) == bonus
    assert points(game(**position), "M2a") == 6 + 3
    assert points(game(**position, anarchy=True), rule) == 0


def test_individuality_scores_tokens_behind_a_hazardous_lander_burn():
    board = game().board
    burn = next(
        s
        for s in board
        if s.lander
        and s.hazard == "crash"
        and any(board[n].is_site for n in board.neighbours[s.id])
    )
    site = next(space for space in board.neighbours[burn.id] if board[space].is_site)
    position = {"factories": [site, "deimos"], "rocket": stack(site, "nasa")}
    assert points(game(**position, delegates="individuality"), "O7f") == 3


def test_diplomatic_bernals_score_delegates():
    for card, at, bonus in (("sso diplomatic", "sso", 1), ("diplomatic lab", "lmo", 3)):
        delegates = ["honor", "unity", "unity"]
        state = game(modules=[0, 2], bernal=[anchored(at, card)], delegates=delegates)
        assert points(state, "M2d") == bonus


def test_a_colonist_who_settles_can_bring_two_delegates():
    position = {"rocket": stack("deimos", "malcolm"), "factories": "deimos"}
    queue = {"colonist": ["biomechs"]}
    state = game(
        modules=[0, 2], **position, bernal=[anchored("geo", "sso diplomatic")], decks=queue
    )
    state = play(state, "colonize", "delegate", "delegate")
    assert seats(state, "you") == ["freedom", "unity"]
    assert "biomechs" in ids(held(state, "bernal 1").cards)


def test_freedom_counts_mobile_factories_as_factory_cubes():
    fleet = {"freighter": stack("leo", "fission gcr"), "mobile_factory": {"at": "geo"}}
    assert points(game(modules=[0, 1], **fleet, delegates="freedom"), "O7a") == 2


def test_an_illegal_delegate_is_refused_before_the_tie_that_it_makes():
    assert refusal(game(delegates="honor"), "fundraise place equality") == ["O2b"]
