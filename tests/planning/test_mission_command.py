"""`mission`, `route --refuel` and `ship --best`, as a player uses them."""

from pathlib import Path

import pytest

from hfplan.planning.missions.goals import split_goals

EXAMPLES = Path(__file__).parents[2] / "examples" / "missions"
TUG = 'cards = ["NASA", "VASIMR", "Flywheel Compulsator"]\n'
MAP = """\
version 1
board "Small"
zone earth
leo   lagrange T31.9 "LEO" shelter
a     burn     T31.2
skull lagrange S31.2 skull
orbit lagrange S31.5 "Orbit"
wet   site     S31.6 "Wet" 1C water=4
dry   site     S32.6 "Dry" 6S water=2
twin  site     S33.6 "Twin" 6C water=4
b     burn     R31.2
c     burn     R31.4
d     burn     R31.6
far   lagrange Q31.5 "Far"
air   lagrange Q32.5 "Air" parachute
deep  site     P32.5 "Deep" 15C water=4
line leo - a - skull - orbit - b - c - d - far
line orbit - wet
line orbit - dry
line far - deep
line far - twin
line leo - air
road dry twin
elevator deep wet
"""
WITH_COMET = MAP + 'comet site Q30.5 "Comet" 1H water=4 season=yellow sungrazer\nline comet - far\n'


@pytest.fixture
def write(tmp_path):
    def written(text, name="mission.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return written


@pytest.fixture
def small(cli, write, tmp_path):
    """Plans a mission on the small map, and has `check` accept the plan that it saves."""

    def plan(text, options=""):
        saved = tmp_path / "plan.toml"
        files = (write(text), "--map", write(MAP, "small.hfmap"), "--force", "--save-plan", saved)
        outcome = cli(f"mission --json {options}", *files)
        assert outcome.status in (0, 1), outcome.err
        if outcome.status == 0:
            assert cli("check", saved).status == 0
            assert cli(f"mission {options}", *files).status == 0
        return outcome.json

    return plan


def actions(answer):
    return [action for turn in answer["plan"]["turns"] for action in turn["do"]]


def figures(answer):
    return [(each["aqua"], each["years"], round(each["odds"], 3)) for each in answer["front"]]


def checked_example(cli, tmp_path, name):
    """The plan, and the position in which `check` says that it ends."""
    saved = tmp_path / "plan.toml"
    answer = cli("mission --json", EXAMPLES / f"{name}.toml", "--force", "--save-plan", saved).json
    verdict = cli("check --json", saved).json
    assert answer["complete"]
    assert verdict["legal"]
    assert verdict["odds"] == pytest.approx(answer["plan"]["odds"])
    assert sum(answer["plan"]["spent"].values()) == answer["plan"]["aqua"]
    return answer["plan"], verdict["position"]


def test_a_crew_returns_from_mars(cli, tmp_path):
    plan, _ = checked_example(cli, tmp_path, "mars-return")
    assert plan["goals"][0]["place"].startswith("mars-")
    assert plan["goals"][-1]["place"] == "leo"
    assert plan["spent"]["boost"] == 1 + 4
    assert {each["tanks"] for each in plan["refuels"] if each["by"] == "isru"} == {1 + 4 - 4}


def test_a_lander_builds_on_ceres(cli, tmp_path):
    plan, position = checked_example(cli, tmp_path, "ceres-factory")
    landing = next(move for move in plan["moves"] if move["path"][-1] == "ceres")
    assert landing["thruster"] == "nasa"
    assert "ceres" in str(position).partition("factories")[2]
    assert plan["goals"][0]["place"] == plan["goals"][4]["place"] != "ceres"


def test_a_sail_goes_to_mercury_on_no_fuel(cli, tmp_path):
    plan, position = checked_example(cli, tmp_path, "mercury-sail")
    assert {move["thruster"] for move in plan["moves"]} == {"photon-heliogyro"}
    assert plan["refuels"] == []
    assert "mercury-north-pole" in str(position).partition("claims")[2]


def test_a_comet_is_caught_and_left_in_its_season(cli, tmp_path):
    plan, _ = checked_example(cli, tmp_path, "comet")
    years = [move["year"] for move in plan["moves"] if "comet-encke" in move["path"]]
    assert len(years) == 2
    assert {year % 12 for year in years} <= {11, 0, 1, 2}


def test_a_freighter_brings_a_product_home(cli, tmp_path):
    plan, position = checked_example(cli, tmp_path, "freighter")
    assert plan["aqua"] == 0
    assert "ion-drive" in str(position).partition("'leo'")[2]


def test_a_terawatt_thruster_reaches_an_exit(cli, tmp_path):
    plan, _ = checked_example(cli, tmp_path, "terawatt-exit")
    assert {(each["by"], each["tanks"]) for each in plan["refuels"]} == {("isotope", 1)}
    assert plan["moves"][-1]["path"][-1] == "sol-oort-exit"


def test_the_sheet_fits_the_terminal_and_is_drawn(cli, tmp_path):
    picture = tmp_path / "trip.svg"
    outcome = cli("mission", EXAMPLES / "mercury-sail.toml", "--picture", picture)
    assert max(map(len, outcome.out.splitlines())) <= 80
    assert "Prospect Mercury North Pole from Sol-Mercury L1" in outcome.words
    assert "Mercury North Pole" in picture.read_text(encoding="utf-8")


def test_the_cap_decides_which_rolls_are_bought_off(small):
    """Boosting costs 5, the tank 1, and each of two crossings of the skull 4."""
    text = TUG + 'goals = ["reach orbit", "return"]'
    assert figures(small(text)) == [(6, 2, 0.694), (10, 2, 0.833), (14, 2, 1)]
    capped = small(text, "--aqua 13")
    assert capped["plan"]["spent"] == {"boost": 5, "fuel": 1, "finao": 4}
    assert ["finao" in action for action in actions(capped) if "move" in action] == [False, True]
    assert small(text, "--option 3")["plan"]["odds"] == 1
    assert figures(small(text, "--min-odds 5/6")) == [(10, 2, 0.833), (14, 2, 1)]


def test_a_choice_of_sites_is_narrowed_by_its_description(small):
    def place(description):
        return small(TUG + f'goals = "land on any {description}"')["plan"]["goals"][0]["place"]

    assert place("C site with hydration 3 or more") == "wet"
    assert place("site with hydration 3 or less") == "dry"
    assert place("C or M site of size 2+") == "twin"


def test_a_buggy_prospects_along_its_road(small):
    cards = 'cards = ["NASA", "Cat Fusion Z-pinch Torch", "Mini-Mag RF", "Bubble Membrane"]\n'
    answer = small(cards + 'goals = "prospect twin"')
    assert answer["plan"]["goals"][0]["place"] == "dry"
    assert "prospect twin" in actions(answer)
    assert answer["plan"]["goals"][0]["place"] == "dry"


def test_an_elevator_takes_the_ship_where_it_could_not_land(small):
    text = TUG + 'factories = "wet"\ngoals = "land deep"\n'
    assert "size 15" in small(text + "max_turns = 4")["reasons"][0]["message"]
    assert any(each.startswith("ride all") for each in actions(small(text + 'elevators = "deep"')))


def test_a_freighter_rides_from_mars_to_phobos(cli, write):
    start = 'cards = "HIIPER"\nfrom = "arsia"\nfactories = "arsia"\nelevators = "arsia"\n'
    plan = cli("mission --json", write(start + 'goals = ["produce ion drive", "reach leo"]')).json
    assert plan["plan"]["moves"][0]["path"][0] == "phobos"


def test_a_borrowed_factory_is_used_by_consent(small):
    answer = small(TUG + 'factories = "dry, borrowed, powersat"\ngoals = "refuel at dry"')
    assert "consent lender to factory" in actions(answer)
    assert answer["plan"]["refuels"][-1]["tanks"] == 7


def test_an_air_eater_scoops_with_one_roll_for_arriving(small):
    cards = 'cards = ["Pulsed Inductive", "AMTEC", "Cermet NERVA", "Bubble Membrane"]\n'
    answer = small(cards + 'boost = false\ngoals = "refuel at air by air-eater"')
    assert figures(answer)[0] == (0, 1, 0.833)
    assert answer["plan"]["refuels"][0]["by"] == "air-eater"


def test_dirt_takes_no_operation(small):
    cards = 'cards = ["Mass Driver", "Flywheel Compulsator", "Rock Splitter"]\nfrom = "wet"\n'
    answer = small(cards + 'goals = ["prospect", "refuel by dirt", "reach far"]')
    assert answer["plan"]["years"] == 1


def test_cargo_is_dropped_and_picked_up(small):
    text = 'thrusters = "3x1"\ndry = 11\ngoals = ["drop 6 cargo at orbit", "pick up dumbo at far"]'
    assert small(text)["plan"]["turns"][-1]["wet_end"] == "5"


def test_a_load_past_the_end_of_the_strip_spills_fuel(small):
    ship = 'thrusters = "5x1"\ndry = 10\nwet = 31\nfrom = "orbit"\n'
    answer = small(ship + 'goals = ["pick up cvd molding at orbit", "reach leo"]')
    assert "jettison 2 water" in actions(answer)


@pytest.mark.parametrize(
    ("text", "options", "goal", "words"),
    [
        (TUG + 'goals = ["reach orbit", "reach far"]', "--aqua 6", 2, "Allow 7 Aqua"),
        (TUG + 'goals = ["reach orbit", "return"]', "--max-turns 1", 2, "Allow 2 turns"),
        (TUG + 'goals = "reach orbit"', "--max-hazards 0", 1, "Accept 1 hazard roll"),
        (TUG + 'goals = ["land dry", "refuel"]', "", 2, "ISRU 4 is higher than hydration 2"),
        (TUG + 'goals = ["land wet", "industrialize"]', "", 2, "no claim"),
        ('thrusters = "2x1"\ndry = 7\ngoals = "land wet"', "", None, ""),
        ('thrusters = "2x1"\ndry = 10\ngoals = "land wet"', "", 1, "2 mass lighter"),
    ],
)
def test_with_no_plan_the_leg_and_the_change_are_named(small, text, options, goal, words):
    answer = small(text, options)
    assert answer.get("failed_goal") == goal
    assert words in str([answer.get("reasons"), answer.get("changes")])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TUG, "this mission has no goals"),
        ('goals = "reach geo"', "has no ship"),
        (TUG + 'goals = [\n"reach geo",\n"prospct"]', "line 4: there is no goal"),
        (TUG + 'goals = "land geo"', "GEO is not a site"),
        (TUG + 'goals = "land any wet site"', '"wet" does not describe a site'),
        (TUG + 'goals = "drop dumbo"', "will not have Dumbo"),
        (TUG + 'goals = "collect"', "no earlier goal drops this"),
        (TUG + 'goals = "refuel by magic"', "way to refuel"),
        (TUG + 'goals = "reach geo"\nfactories = "cerse"', "line 3"),
        (TUG + 'goals = "reach geo"\nelevators = "phobos"', "needs a factory"),
        (TUG + 'goals = "reach geo"\ntanks = 2\nboost = true', "line 4"),
        (TUG + 'goals = "reach geo"\nversion = 2', "newer"),
        ('cards = "VASIMR"\ngoals = "collect marx at leo"\nrules = "hf1"', "no supports"),
        ('thrusters = "3x1"\ndry = 4\ngoals = "reach geo"\nchits = "ice"', "of Space Diamonds"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(cli, write, text, words):
    outcome = cli("mission", write(text))
    assert outcome.status == 2
    assert words in outcome.words


def test_the_plan_never_overwrites_the_mission(cli, write):
    path = write(TUG + 'goals = "reach geo"')
    assert cli("mission", path, "--force", "--save-plan", path).status == 2
    assert "goals" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("rules", ["hf1", "colonization"])
def test_the_older_games_have_missions_too(small, rules):
    supports = ', "Flywheel Compulsator"' * (rules != "hf1")
    text = f'cards = ["VASIMR", "MET Steamer"{supports}]\ncargo = 3\n'
    goals = 'goals = ["prospect wet", "refuel", "reach far", "return"]'
    plan = small(text + goals, f"--rules {rules}")["plan"]
    assert "isru" in [each["by"] for each in plan["refuels"]]
    assert plan["moves"][0]["year"] == (2 if rules == "hf1" else 1)  # it moves before it operates


SHIP = "--card vasimr --card compulsator --card 'met steamer' --wet 7"


def test_a_route_refuels_only_if_it_must(cli, write, tmp_path):
    board, saved = ("--map", write(MAP, "small.hfmap")), tmp_path / "plan.toml"
    plain = cli(f"route leo orbit {SHIP} --json", *board).json["routes"]
    free = cli(f"route leo orbit {SHIP} --json --refuel", *board).json["routes"]
    assert [route | {"refuels": []} for route in plain] == free
    assert cli(f"route leo far {SHIP} --return", *board).status == 1
    there_and_back = f"route leo far {SHIP} --return --refuel"
    route = cli(f"{there_and_back} --json", *board, "--force", "--save-plan", saved).json["routes"][
        0
    ]
    assert (route["to"], route["refuels"][0]["place"]) == ("leo", "wet")
    assert route["fuel_steps"] == sum(move["fuel_steps"] for move in route["moves"]) >= 8
    assert cli("check", saved).status == 0
    assert "LEO to Far and back" in cli(there_and_back, *board).out


HAND = "--card dumbo --card nerva --card vasimr --card compulsator --card 'solar moth'"


def test_a_card_that_must_go_takes_its_supports_or_says_what_it_lacks(cli, write):
    asked = f"ship --best leo twin --map {write(MAP, 'small.hfmap')} --card nasa --must tungsten"
    supported = cli(f"{asked} --card 'cascade photovoltaic' --json").json
    assert supported["stacks"] and not supported["warnings"]
    assert all("cascade-photovoltaic" in stack["cards"] for stack in supported["stacks"])
    assert "Tungsten Resistojet goes along, but will not work: it needs an electric generator" in (
        cli(asked).words
    )


def test_a_game_gives_the_hand_and_its_cards_in_leo_are_not_boosted_again(cli, write):
    def cheapest(position):
        game = write(f'map = "small.hfmap"\n{position}', "game.toml")
        found = cli(f"ship --best leo twin --game {game} --prefer fuel --json").json["stacks"][0]
        return sorted(found["cards"]), found["plans"][0]["aqua"]

    write(MAP, "small.hfmap")
    cards, aqua = cheapest('hand = ["dumbo", "nerva"]')
    assert cards == ["cermet-nerva-fission", "dumbo"]
    boosted = 'hand = ["dumbo"]\n[leo]\ncards = ["nerva"]'
    assert cheapest(boosted) == (cards, aqua - 1)  # the reactor's mass


def test_the_ranking_is_the_front_of_every_stack_planned_alone(cli, write, small):
    board = ("--map", write(MAP, "small.hfmap"))
    ranking = cli(f"ship --best leo twin {HAND} --must 'cvd molding' --card nasa --json", *board)
    engines = ['"Dumbo", "NERVA"', '"VASIMR", "Compulsator"', '"Solar Moth"', '"NASA"']
    stacks = engines + [f"{a}, {b}" for n, a in enumerate(engines) for b in engines[:n]]
    alone = {
        point
        for cards in stacks
        for point in figures(small(f'cards = ["CVD", {cards}]\ngoals = "land twin"'))
    }
    unbeaten = {
        a
        for a in alone
        if not any(b != a and b[0] <= a[0] and b[1] <= a[1] and b[2] >= a[2] for b in alone)
    }
    found = [figures({"front": stack["plans"]}) for stack in ranking.json["stacks"]]
    assert ranking.json["tried"] == len(stacks)
    assert {point for plans in found for point in plans} == unbeaten
    assert found[0][0] == min(unbeaten)
    assert all("cvd-molding" in stack["cards"] for stack in ranking.json["stacks"])


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        (f"--best leo deimos {HAND} --max-turns 3", 0, "The best stacks from LEO to Deimos"),
        ("--best leo geo --card dumbo", 1, "No stack of these cards has a working thruster"),
        ("--best leo luna --card heliogyro", 1, "No stack of these cards can go"),
        ("--best leo geo", 2, "no cards were given"),
        ("--best leo geo --card dumbo --card timberwind", 2, "given twice"),
        ("--best leo geo --card dumbo --dry 4", 2, "--dry cannot be used"),
        ("--card dumbo --must nasa", 2, "Add --best"),
    ],
)
def test_a_ranking_in_words(cli, line, status, words):
    outcome = cli(f"ship {line}")
    assert outcome.status == status
    assert words in outcome.words


class TestShipOptions:
    """Notes and warnings advise options, so a mission takes them, over its file."""

    GOAL = 'goals = ["reach orbit"]\n'

    def thrust(self, answer):
        return answer["plan"]["moves"][0]["net_thrust"]

    def test_an_option_adds_to_the_file_or_replaces_it(self, small):
        text = f'rules = "hf1"\nthrusters = "3x1"\ndry = 4\nwet = 8\n{self.GOAL}'
        options = ("", "--powersat", "--thruster 5x1", "--tanks 0 --dry 20")
        assert [self.thrust(small(text, each)) for each in options[:3]] == [3, 4, 5]
        assert self.thrust(small(text, options[3])) == 1  # a tug

    def test_a_ship_file_lies_under_the_mission(self, small, write):
        ship = write('thrusters = "3x1"\ndry = 4\nwet = 8\n', "ship.toml")
        assert self.thrust(small(self.GOAL, f"--ship '{ship}'")) == 3
        assert self.thrust(small(f'thrusters = "5x1"\n{self.GOAL}', f"--ship '{ship}'")) == 5

    def test_the_house_rule_that_a_warning_names(self, cli):
        file = EXAMPLES / "hf1-freighter.toml"
        assert "--house lander-burns" in cli("mission", file).words
        outcome = cli("mission --house lander-burns", file)
        assert outcome.status == 0 and "cuts through" not in outcome.words

    @pytest.mark.parametrize(
        "options", ["--house bogus", "--map bogus", "--rules bogus", "--wet 1"]
    )
    def test_a_bad_option_is_not_laid_on_the_file(self, cli, write, options):
        outcome = cli(f"mission {options}", write(f'thrusters = "3x1"\ndry = 4\n{self.GOAL}'))
        assert outcome.status == 2 and "mission.toml" not in outcome.err


def test_a_long_stay_on_the_sungrazer_waits_for_a_whole_yellow(cli, write):
    """Two burns of 8 steps take 3 tanks, at 1 a year. Yellow is years 3 to 6, then 15 to 18."""
    goals = '["land on comet", "refuel", "go to c"]'
    mission = write(f'cards = ["NASA"]\nfrom = "far"\nyear = 5\ngoals = {goals}\n')
    answer = cli("mission --json", mission, "--map", write(WITH_COMET, "comet.hfmap")).json
    assert figures(answer) == [(0, 17 - 5 + 1, 1)]


@pytest.mark.parametrize(("year", "status"), [(5, 0), (6, 1)])
def test_what_is_parked_on_a_sungrazer_lasts_only_until_yellow_ends(cli, write, year, status):
    """The trip to `far` and back takes this turn and the next, and yellow ends with year 6."""
    goals = '["leave vasimr", "reach far", "collect"]'
    mission = write(f'{TUG}from = "comet"\ntanks = 4\nyear = {year}\ngoals = {goals}\n')
    assert cli("mission", mission, "--map", write(WITH_COMET, "comet.hfmap")).status == status


def test_goals_need_no_file(cli):
    ship = "--card nasa --card vasimr --card compulsator --json"
    from_the_file = cli("mission --json", EXAMPLES / "mars-return.toml").json["front"]
    for goals in (
        "--goal 'land on mars' --goal refuel --goal return",
        "--goal 'land on mars, refuel, then return'",
        "land on mars, refuel, return",
    ):
        assert cli(f"mission {goals} {ship}").json["front"] == from_the_file


def test_a_comma_parts_goals_only_before_a_verb():
    text = "leave vasimr, marx at geo, land on ceres, vesta or eros; collect and then return"
    goals = ["leave vasimr, marx at geo", "land on ceres, vesta or eros", "collect", "return"]
    assert split_goals(text) == goals
