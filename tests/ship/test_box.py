"""A box file's strip, crews and decks, in the commands, the plans and the prompt."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from support.older import cited
from support.playing import game
from support.random_trips import random_strip, randoms

from hfplan.files.errors import InputError
from hfplan.ship.strip import HF4_STRIP, Strip

STEPS = "[strip]\nsteps = [7, 5, 4, 3, 3, 2, 2]\n"
CLASSES = 'classes = { probe = "1 4/7", scout = 3, transport = 9, tug = 16 }\n'
CREW = '[crew.nasa]\nmass = 2\nisru = 3\ntriangle = "9x4"\n'
PATENTS = 'patents = ["Hall Effect", "ponderomotive VASIMR"]\n'
SHIP = "--rules hf1 --thruster 3x1 --dry 1"


@pytest.fixture
def box(tmp_path):
    def write(text):
        (tmp_path / "box.toml").write_text(text)
        return tmp_path / "box.toml"

    return write


def test_sevenths_and_their_red_links():
    strip = Strip((7, 5, 2))
    assert strip.burn(F(2), 4) == F(10, 7) == strip.parse_mass("1.43")
    assert strip.index(6) == 7 + 5 + 2 + 1 + 1
    # To the nearest fifth.
    assert [strip.add_mass(1 + F(n, 7), 1) for n in range(7)] == [
        2 + F(n, 5) for n in (0, 1, 1, 2, 3, 4, 4)
    ]
    assert strip.add_mass(F(14, 5), 1) == F(7, 2)  # not 4, which would make a tank out of nothing
    assert strip.add_mass(F(11, 5), -1) == F(8, 7)  # the lighter branch


def test_hf4s_steps_keep_hf4s_links():
    assert Strip((*HF4_STRIP.steps, 1)).add_mass(F(7, 2), 1) == F(14, 3)


@given(rng=randoms)
def test_on_any_strip_red_links_keep_order_and_whole_tanks(rng):
    strip, change = random_strip(rng), rng.choice((-3, -1, 1, 2, 8))
    masses = [mass for mass in strip.positions if 1 <= mass + change <= 32]
    moved = [strip.add_mass(mass, change) for mass in masses]
    assert moved == sorted(moved) and set(moved) <= set(strip.positions)
    assert [int(mass) for mass in moved] == [int(mass) + change for mass in masses]


def test_a_ship_is_weighed_on_the_boxs_strip(cli, box):
    ship = cli(f"ship {SHIP} --wet '1 4/7' --json --box", box(STEPS + CLASSES)).json
    assert (ship["fuel_steps"], ship["weight_class"]) == (4, "probe")
    assert ship["thrusters"][0]["net_thrust"] == 4
    assert not any("Stand-in" in note for note in ship["notes"])


@pytest.mark.parametrize(
    ("text", "standing_in"),
    [
        ("hand_limit = 3", "fuel strip and weight classes"),
        (STEPS, "weight classes"),
        ("[strip]\n" + CLASSES.replace("4/7", "4/9"), "fuel strip"),
    ],
)
def test_what_the_box_leaves_out_is_still_called_a_stand_in(cli, box, text, standing_in):
    note = cli(f"ship {SHIP} --tanks 1 --json --box", box(text)).json["notes"][-1]
    assert note.startswith(f"Stand-in: HF4's {standing_in}.")


@pytest.mark.parametrize("command", ["route leo geo", "fuel leo geo", "reach leo", "land ceres"])
def test_no_answer_calls_a_replaced_strip_a_stand_in(cli, box, command):
    line = f"{command} {SHIP}" + " --tanks 1" * ("fuel" not in command)
    assert "Stand-in" in cli(line).words
    outcome = cli(line, "--box", box(STEPS + CLASSES))
    assert outcome.status == 0 and "stand-in" not in outcome.words.lower()


def test_a_ship_file_names_the_box_and_a_saved_route_does_too(cli, box, tmp_path):
    ship, plan = tmp_path / "ship.toml", tmp_path / "plan.toml"
    box(STEPS + CLASSES + CREW)
    ship.write_text('rules = "hf1"\nbox = "box.toml"\ncards = ["nasa"]\nwet = "3 1/4"\n')
    # One burn of 4 steps: 3 1/4, 3, 2 4/5, 2 3/5, 2 2/5.
    route = cli("route leo cycler --ship", ship, "--save-plan", plan)
    checked = cli("check", plan)
    assert (route.status, checked.status) == (0, 0)
    assert "2 2/5" in route.words and "2 2/5" in checked.words
    assert "stand-in" not in route.words.lower() + checked.words.lower()


def test_a_game_gives_its_box_to_questions(cli, box, tmp_path):
    box(STEPS + CLASSES)
    path = tmp_path / "game.toml"
    path.write_text(
        'rules = "hf1"\nbox = "box.toml"\n[rocket]\nthrusters = "3x1"\ndry = 1\nwet = 2'
    )
    assert cli("ship --json --game", path).json["fuel_steps"] == 7
    assert cli("ship --json --tanks 2 --game", path).json["fuel_steps"] == 7 + 5


def test_a_mission_is_planned_and_checked_on_the_boxs_strip(cli, box, tmp_path):
    box(STEPS + CLASSES)
    mission, plan = tmp_path / "mission.toml", tmp_path / "plan.toml"
    ship = 'rules = "hf1"\nbox = "box.toml"\nthrusters = "3x1"\ndry = 1\n'
    mission.write_text(ship + 'goals = ["reach geo", "reach leo"]\n')
    assert cli("mission", mission, "--save-plan", plan).status == 0
    checked = cli("check", plan)
    assert checked.status == 0 and "1 4/7" in checked.words  # 2 burns out and 1 back, in sevenths


def test_the_decks_hold_the_boxs_patents(cli, box):
    path = str(box(PATENTS))
    state = game(rules="hf1", box=path, wt=0)
    assert (len(state.decks["thruster"]), len(state.decks["robonaut"])) == (2, 12)
    assert cited(state, "research hall effect") == []
    assert cited(state, "research dumbo") == ["Game.Pieces"]
    with pytest.raises(InputError, match="not among the box file's patents"):
        game(rules="hf1", box=path, hand=["dumbo"])
    assert cli("ship --rules hf1 --card timberwind --box", path).status == 2  # Dumbo's black side


def test_a_players_card_replaces_its_stand_in_in_a_plan(cli, tmp_path):
    cards, plan = tmp_path / "cards.toml", tmp_path / "plan.toml"
    face = 'name = "Hall Effect", mass = 3, rad = 5, triangle = "4x3"'
    cards.write_text(f'[[thruster]]\nspectral = "C"\nwhite = {{ {face} }}\n')
    trip = "route leo geo --rules hf1 --card 'hall effect' --wet 6 --cards"
    assert cli(trip, cards, "--save-plan", plan).status == 0
    checked = cli("check", plan)
    assert checked.status == 0 and "6 fuel steps" in checked.words
    assert "stand in for yours" not in checked.words


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[strip]\nsteps = [2, 7]", "line 2: mass 2 to 3 has more steps"),
        ("[strip]\nsteps = [20, 20, 20]", "84 steps from mass 1 to 32. The limit is 80"),
        ("[strip]\nsteps = [0]", "line 2"),
        ("[strip]\n" + CLASSES, "line 2: the fuel strip has no position 1 4/7"),
        (STEPS + CLASSES.replace("9", "3"), "line 3: a transport cannot start at 3"),
        (STEPS + CLASSES.replace("16", "25"), "a tug cannot start at 25"),
        ('patents = ["dumbo", "timberwind"]', "given twice"),
        ('patents = ["nasa"]', "not a patent"),
    ],
)
def test_a_bad_box_is_refused(cli, box, text, complaint):
    outcome = cli(f"ship {SHIP} --box", box(text))
    assert outcome.status == 2 and "box.toml" in outcome.words and complaint in outcome.words


def test_hf4_takes_no_box(cli, box):
    outcome = cli("ship --thruster 3x1 --dry 1 --box", box(STEPS))
    assert outcome.status == 2 and "no stand-ins" in outcome.words


def test_plain_burns_say_that_they_have_no_lander_fuel(cli):
    assert "no lander fuel" in cli("table --from leo --to ceres --net-thrust 3 --rules hf1").words
    assert "lander fuel" not in cli("table --from leo --to ceres --net-thrust 3").words
