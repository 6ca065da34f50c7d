"""Space Diamonds: the book's worked examples, and each action allowed and refused."""

from fractions import Fraction
from pathlib import Path

import pytest
from support.playing import checked, game, held, notes, outcome, play, refusal

from hfplan.board.maps import load_board
from hfplan.engine.action import parse_action
from hfplan.engine.modules.chits.actions import sites_with_chits
from hfplan.engine.modules.chits.pieces import Chit, ChitRace, chits_of, read_chit
from hfplan.engine.standings import standings, winners
from hfplan.files.errors import InputError
from hfplan.rulebook.lookup.book import rulebook

EXAMPLE = Path(__file__).parents[3] / "examples" / "diamonds.toml"
FOUR = ["gem 3", "ice 1", "life 2", "science 4"]
BLUE_ROUTE = "via cycler, geo, sol-earth-l2, mars-flyby, ceres-b1 to ceres-x1"


def sail(at="leo", **keys):
    return game(rules="diamonds", rocket={"at": at}, **keys)


def rocket(at="leo", thruster="3x1", dry=3, wet=8, **keys):
    craft = {"at": at, "thrusters": thruster, "dry": dry, "wet": wet}
    return game(rules="diamonds", rocket=craft, **keys)


def told(state, *lines):
    return notes(outcome(state, *lines), "did")


def chits(state, player="you"):
    return [str(chit) for chit in chits_of(state, player)]


# The worked examples.


def test_ie1g_a_sail_takes_the_green_route_to_mjolnir():
    green = "move via cycler, geo, earth-luna-l1, earth-luna-l5, luna-x1"
    assert refusal(sail(), f"{green} to phobos-b1") == ["iE1c"]
    state = play(sail(), "move via cycler, geo, earth-luna-l1, earth-luna-l5 to luna-x1", "end")
    onward = "move via sol-earth-l4s, venus-b1, sol-venus-l3, venus-b2, sol-earth-l3 to mjolnir"
    assert "net thrust 2, 2 burns, 0 fuel steps" in told(state, onward)
    assert held(play(state, onward)).at == "mjolnir"


def test_ie1j_stopping_on_the_corner_saves_the_pivot():
    assert refusal(sail(), "move via geo, sol-earth-l2, eureka-x3 to eureka-x2") == ["iE1c"]
    state = play(sail(), "move via geo, sol-earth-l2 to eureka-x3", "end")
    assert "0 burns" in told(state, "move to deimos")


def test_ie1l_a_sail_pivots_and_coasts_down_to_deimos():
    line = "move via sol-earth-l2, eureka-x3, sol-mars-l2 to deimos"
    assert "2 burns" in told(sail("geo"), line)
    assert refusal(sail("geo"), line) == []


def flown(state, *lines):
    """The moves' flights, one turn after another."""
    for line in lines:
        yield parse_action(line, state).flight(state, held(state))
        state = play(state, line, "end")


def events(flight):
    """The round spaces by name, and all that costs or gains a burn."""
    spaces = load_board("hf4")
    return [
        "pivot, " * step.pivot
        + (spaces[step.space].name or spaces[step.space].kind)
        + f" pays {step.paid_burns}" * bool(step.paid_burns)
        + f" uses {step.bonus_burns}" * bool(step.bonus_burns)
        + f" gains {step.gained}" * bool(step.gained)
        for step in flight.steps
        if spaces[step.space].kind != "hohmann" or step.pivot
    ]


@pytest.mark.parametrize(
    ("start", "turns"),
    [
        pytest.param(
            sail(),
            {  # five round spaces, and then six
                "via earth-luna-l1, earth-luna-l5 to luna-x1": "Cycler pays 1; belt; GEO pays 1;"
                " Earth-Luna L1; Earth-Luna L5",
                "via sol-earth-l4s, sol-venus-l3, sol-earth-l3 to mjolnir": "Sol-Earth L4s;"
                " burn pays 1; Sol-Venus L3; burn pays 1; Sol-Earth L3; lagrange; Mjolnir",
            },
            id="iE1g",
        ),
        pytest.param(
            sail(),
            {
                "via geo to eureka-x3": "Cycler pays 1; belt; GEO pays 1; Sol-Earth L2",
                "to deimos": "Sol-Mars L2; Deimos",
            },
            id="iE1j",
        ),
        pytest.param(
            sail("geo"),
            {
                "via sol-earth-l2, eureka-x3, sol-mars-l2 to deimos": "Sol-Earth L2;"
                " pivot, hohmann pays 2; Sol-Mars L2; Deimos"
            },
            id="iE1l",
        ),
        pytest.param(
            rocket("geo"),
            {
                "via mars-flyby to ceres-b1": "Sol-Earth L2; burn pays 1; Mars flyby gains 1;"
                " burn uses 1"
            },
            id="iE3a",
        ),
        pytest.param(
            rocket(),
            {
                BLUE_ROUTE: "Cycler pays 1; belt; GEO pays 1; Sol-Earth L2; burn pays 1;"
                " Mars flyby gains 1; burn uses 1",
                "to gefion family barycenter": "pivot, burn pays 3; Gefion Family barycenter",
                "to ceres": "burn pays 1; Ceres",
            },
            id="iE6",
        ),
    ],
)
def test_an_example_passes_the_spaces_and_pays_the_burns_that_its_text_gives(start, turns):
    flights = flown(start, *(f"move {way}" for way in turns))
    assert ["; ".join(events(flight)) for flight in flights] == list(turns.values())


def test_ie2a_a_sail_in_the_mars_zone_has_thrust_1():
    assert "net thrust 1," in told(sail("deimos"), "move to sol-mars-l2")


def test_ie2b_weight_class_changes_a_rockets_thrust():
    line = "move to sol-mars-l2"
    assert "net thrust 4," in told(rocket("deimos", "4x2"), line)
    nine_steps_lighter = "4 1/3"
    assert held(rocket("deimos", "4x2", wet=nine_steps_lighter)).fuel_steps == 14 - 9
    assert "net thrust 5," in told(rocket("deimos", "4x2", wet=nine_steps_lighter), line)
    on_a_comet = rocket("encke", "4x2", wet=nine_steps_lighter)
    filled = play(on_a_comet, *["refuel", "end"] * 4)
    assert held(filled).wet == 20
    beside = next(iter(filled.board.neighbours[held(filled).at]))
    assert "net thrust 2," in told(filled, f"move to {beside}")


def test_ie3a_the_mars_flyby_pays_for_the_next_burn():
    line = "move via sol-earth-l2, mars-flyby to ceres-b1"
    assert "1 burn, 1 fuel step" in told(rocket("geo"), line)


def test_ie6d_a_burn_and_two_pivots_cost_15_steps():
    line = "move via eureka-x3, eureka-x2, earth-b1 to earth-x2"
    start = rocket("sol-earth-l2", "5x3", dry=2)
    assert "net thrust 5, 5 burns, 15 fuel steps" in told(start, line)
    assert held(play(start, line)).wet == Fraction(17, 6)


def test_ie6e_two_steps_are_no_fuel_for_a_5x3():
    stranded = rocket("sol-mars-l2", "5x3", wet="3 1/2")
    assert held(stranded).fuel_steps == 2
    assert refusal(stranded, "move via eureka-x1 to eureka-x2") == ["iE5"]
    assert held(play(stranded, "move to mars-b3")).wet == Fraction(7, 2)


def test_ie6_three_turns_to_ceres():
    state, masses = game(rules="diamonds", setup=True, rocket="3x1"), []
    assert refusal(state, "move via geo, mars-flyby, ceres-x1 to ceres-x2") == ["iE1c"]
    for line in (BLUE_ROUTE, "to gefion family barycenter", "to ceres"):
        state = play(state, f"move {line}", "end")
        masses.append(held(state).wet)
    assert masses == [Fraction(13, 2), Fraction(16, 3), 5]
    assert held(state).fuel_steps == 7


def test_if3_refuelling_first_leaves_the_chit_to_a_rival():
    craft = {"at": "minerva", "thrusters": "3x1"}
    state = game(rules="diamonds", player=[{"name": n, "rocket": craft} for n in ("ann", "bob")])
    state = play(state, "refuel", "move to gefion")
    assert refusal(state, "discover") == ["iD1b"]
    state = play(state, "end", "move to gefion", "discover gem 2", "end")
    assert refusal(state, "discover") == ["iF1"]


# Setup.


def test_the_chits_reach_the_ceres_zone_only_with_rockets():
    def zones(state):
        return {state.board[site].zone for site in sites_with_chits(state)}

    assert zones(sail()) == {"mercury", "venus", "earth", "mars"}
    assert zones(rocket()) == zones(sail()) | {"ceres"}
    assert sites_with_chits(sail(chit_sites=["ceres", "deimos"], taken="deimos")) == {"ceres"}


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ({"player": [{}, {}]}, []),
        ({"rocket": {"thrusters": "5x3", "dry": 4}}, []),
        ({"player": [{}, {"rocket": "3x1"}]}, ["iC1"]),
        ({"rocket": {"at": "geo"}}, ["iC1a"]),
        ({"mission": [{"name": "a", "vp": 1}, {"name": "b", "vp": 1}]}, ["iC1b"]),
        ({"rocket": {"thrusters": "9x1", "dry": 3}}, ["iC1c"]),
        ({"rocket": {"thrusters": "3x1", "wet": 9}}, ["iC1e"]),
        ({"chits": "gem 1"}, ["iC2"]),
    ],
)
def test_setup(keys, rules):
    assert [v.rule for v in checked(rules="diamonds", setup=True, **keys).violations] == rules


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"rocket": "4x2"}, "dry mass of the 4x2"),
        ({"rocket": "hall effect"}, "no spacecraft of Space Diamonds"),
        ({"rocket": "3x1,afterburn=1"}, "no spacecraft of Space Diamonds"),
        ({"rocket": {"dry": 3}}, "a sail has no mass"),
        ({"rocket": {"thrusters": ["3x1", "4x2"]}}, "one thrust triangle"),
        ({"aqua": 3}, "has no Aqua"),
        ({"chits": "gme 3"}, "Did you mean gem"),
        ({"chits": "gem -3"}, "not a chit"),
        ({"taken": "geo"}, "not a site"),
        ({"returned": ["you", "you"]}, "twice"),
        ({"mission": {"name": "red", "vp": 2, "discover": "mars"}}, "Name one of them"),
    ],
)
def test_bad_positions(keys, words):
    with pytest.raises(InputError, match=words):
        game(rules="diamonds", **keys)


@pytest.mark.parametrize(
    ("text", "chit"),
    [
        ("Gem 3 VP", Chit("gem", 3)),
        ("gem 12", Chit("gem", 12)),
        ("ice 2 drops", Chit("ice", None, 2)),
        ("ice 1 2 drops", Chit("ice", 1, 2)),
        ("industrial", Chit("industry")),
        ("?", Chit()),
    ],
)
def test_chits_as_players_write_them(text, chit):
    assert read_chit(text) == chit == read_chit(str(chit))


@pytest.mark.parametrize("line", ["income", "jettison 1 step", "event 3", "move to geo, afterburn"])
def test_what_the_game_lacks_cannot_be_written(line):
    with pytest.raises(InputError):
        play(rocket(), line)


# Moving.


def test_one_move_a_turn_on_either_side_of_the_operation():
    assert refusal(sail("deimos"), "discover", "move to sol-mars-l2") == []
    assert refusal(sail("sol-mars-l2"), "move to deimos", "discover") == []
    assert refusal(sail("sol-mars-l2"), "move to deimos", "move to sol-mars-l2") == ["iD1a"]


def test_waypoints_keep_to_solid_routes_unless_a_dashed_one_is_named():
    assert "1 burn" in told(sail("lmo"), "move to arsia")
    assert set(refusal(sail("lmo"), "move via mars-p2 to arsia")) == {"iE1d"}


def test_isofuel_gives_two_burns_to_the_next_move_only():
    state, line = sail(chits=["isofuel 1", "isofuel 1"]), f"move {BLUE_ROUTE}"
    assert refusal(state, line) == ["iE1c"]
    after = play(state, "spend isofuel", line)
    assert (held(after).at, chits(after)) == ("ceres-x1", ["isofuel 1"])
    assert refusal(state, "spend isofuel", "end", line) == ["iE1c"]
    assert "is lost" in notes(outcome(state, "spend isofuel", "end"), "warning")


def test_ice_is_a_tank_for_each_drop_and_no_operation():
    state = play(rocket("ceres", chits=["ice 1 2 drops", "ice 3"]), "spend ice 1, ice 3", "refuel")
    assert (held(state).wet, chits(state)) == (8 + 3 + 4, [])


def test_spending_is_refused():
    assert refusal(rocket(chits="gem 3"), "spend gem") == ["iB2c"]
    assert refusal(rocket(chits="gem 3"), "spend ice") == ["iE6f"]
    assert refusal(rocket(chits="gem 3"), "spend isofuel") == ["iE3b"]
    assert refusal(sail(chits="ice 1"), "spend ice") == ["iE6f"]
    with pytest.raises(InputError, match="ice 1 or ice 2"):
        play(rocket(chits=["ice 1", "ice 2"]), "spend ice")


def test_ice_melted_on_the_way_keeps_the_lighter_thrust():
    state, line = rocket(thruster="4x2", wet=4, chits="ice 1 2 drops"), f"move {BLUE_ROUTE}"
    assert refusal(state, line) == ["iE6e"]
    assert "net thrust 4," in told(state, "spend ice", line)
    assert "net thrust 5," in told(state, f"{line} melting ice")
    # Two burns empty it, two tanks make it 5, and the third burn takes two steps.
    assert held(play(state, f"{line} melting ice")).wet == Fraction(13, 3)


def test_melting_is_refused():
    state = rocket(thruster="5x3", wet="3 3/4", chits=["ice 1", "gem 2"])
    assert refusal(state, f"move {BLUE_ROUTE} melting ice") == ["iE6e"]
    assert refusal(state, "move to cycler melting gem") == ["iE6f"]


def test_a_1_ends_the_move_and_costs_half_the_chits_rounded_up():
    state = rocket("sol-mars-l4", chits=[*FOUR, "gem 1"])
    line = "move via eros-b3 to eros"
    after = play(state, f"{line}, roll 1 losing gem 3, ice, life")
    assert (held(after).at, held(after).wet) == ("eros-s1", Fraction(15, 2))
    assert chits(after) == ["science 4", "gem 1"]
    assert chits(play(state, f"{line}, roll 1")) == ["gem 3", "science 4"]
    assert held(play(state, f"{line}, roll 2")).at == "eros"
    assert outcome(state, line).odds == Fraction(5, 6)
    assert refusal(state, f"{line}, roll 1 losing ice, life") == ["iE4a"]
    assert refusal(state, f"{line}, roll 2 losing ice") == ["iE4a"]


# Operations and missions.


def test_discover():
    assert chits(play(sail("deimos"), "discover gem 3")) == ["gem 3"]
    assert refusal(sail("geo"), "discover") == ["iF1"]
    assert refusal(sail("ceres"), "discover") == ["iF1"]
    assert refusal(sail("deimos"), "discover at phobos") == ["iF1"]
    assert refusal(sail("deimos"), "discover", "end", "discover") == ["iF1"]


def test_scan():
    assert "Ceres has hydration 4" in told(rocket(), "scan ceres, deimos, eros")
    assert refusal(rocket(), "scan ceres, deimos, eros, phobos") == ["iF2"]
    assert refusal(rocket(taken="eros"), "scan eros") == ["iF2"]
    assert refusal(rocket("ceres"), "scan", "refuel") == ["iD1b"]


def test_refuel():
    assert held(play(rocket("ceres", wet=5), "refuel")).wet == 9
    assert held(play(rocket("ceres", wet=30), "refuel")).wet == 32
    assert refusal(rocket(), "refuel") == ["iF3"]
    assert refusal(sail("ceres"), "refuel") == ["iF3"]


def test_missions():
    missions = [{"name": "Dread", "vp": 3, "discover": "deimos"}, {"name": "Far Out", "vp": 5}]
    state = rocket("deimos", mission=missions)
    assert standings(state)[0].total == 0
    assert standings(play(state, "discover gem 1", "achieve far"))[0].total == 1 + 3 + 5
    assert refusal(state, "achieve dread") == ["iGb"]
    assert refusal(state, "achieve far out", "achieve far out") == ["iGa"]
    assert refusal(state, "achieve a third vp 2") == ["iC1b"]
    assert standings(play(sail(), "achieve secret vp 4"))[0].total == 4


# The ending.


def test_leo_is_barred_without_four_chits_in_hand():
    assert refusal(sail("cycler", chits=FOUR[:3]), "move to leo") == ["iH1"]
    assert refusal(rocket("cycler", chits=FOUR), "spend ice", "move to leo") == ["iH1"]
    home = play(sail("cycler", chits=FOUR), "move to leo")
    assert refusal(home, "scan") == ["iH1a"]
    assert home.rules.is_over(play(home, "end"))


def table(*names):
    seats = [{"name": name, "chits": FOUR, "rocket": {"at": "cycler"}} for name in names]
    return game(rules="diamonds", player=seats)


def test_each_other_player_has_three_more_turns():
    state, turns = play(table("ann", "bob", "cy"), "end", "move to leo", "end"), []
    while not state.rules.is_over(state):
        turns.append(state.active)
        state = play(state, "end")
    assert turns == ["cy", "ann"] * 3
    assert refusal(state, "end") == ["iH1c"]


def test_the_race_scores_4_3_2_1_0_and_ends_when_all_are_home():
    state = play(table("a", "b", "c", "d", "e"), *["move to leo", "end"] * 5)
    assert state.rules.is_over(state)
    assert state.part(ChitRace).returned == ("a", "b", "c", "d", "e")
    assert [score.total - 10 for score in standings(state)] == [4, 3, 2, 1, 0]


def test_gems_break_a_tie_and_then_it_is_shared():
    def best(*hands):
        seats = [{"name": name, "chits": hand} for name, hand in zip("ab", hands, strict=True)]
        return winners(standings(game(rules="diamonds", player=seats)))

    assert best(["life 4"], ["gem 1", "ice 3"]) == ["b"]
    assert best(["gem 2", "life 2"], ["gem 1", "gem 1", "ice 2"]) == ["a", "b"]
    assert best(["life 5"], ["gem 4"]) == ["a"]


def test_turn_order_cites_this_book():
    verdict = checked({"player": "b"}, rules="diamonds", player=[{"name": "a"}, {"name": "b"}])
    assert [violation.rule for violation in verdict.violations] == ["iC3"]


def test_the_example_is_legal_and_speaks_of_nothing_from_hf4(cli):
    check, score = cli("check", EXAMPLE), cli("score", EXAMPLE)
    assert (check.status, score.status) == (0, 0)
    assert "bob wins" in score.out
    assert not any(word in check.out + score.out for word in ("Aqua", "event", "yellow"))


def test_the_manual_lists_every_reading():
    page = (EXAMPLE.parents[1] / "docs" / "readings.md").read_text(encoding="utf-8")
    records = rulebook("diamonds").records()
    rows = [f"| {r.id} | {p.point} | {p.reading} |" for r in records for p in r.open]
    assert [line for line in page.splitlines() if line.startswith("| i")] == rows
