from dataclasses import dataclass
from typing import Annotated

import pytest
import typer
from support.stacks import CATALOGUE

from hfplan.cli.options.groups import grouped
from hfplan.report.card import card_lines
from hfplan.report.prose import plain
from hfplan.report.ship import strip_rows
from hfplan.ship.build import build_ship
from hfplan.ship.strip import HF4_STRIP

SOLAR = 'ship --card "hall effect" --card "cascade photovoltaic" --tanks 3'


def test_ship_json_keeps_the_contract(cli):
    data = cli(f"{SOLAR} --json").json
    assert (data["dry"], data["wet"], data["fuel_steps"]) == (5, "8", 7)
    (thruster,) = data["thrusters"]
    assert thruster.items() >= {"name": "Hall Effect", "operational": True, "net_thrust": 3}.items()
    assert cli(f"{SOLAR} --json --at ceres").json["thrusters"][0]["net_thrust"] == 1


def test_a_thruster_that_is_not_operational(cli):
    (thruster,) = cli("ship --card monatomic --card pebble --tanks 1 --json").json["thrusters"]
    assert (thruster["operational"], thruster["net_thrust"]) == (False, None)
    assert thruster["chains"][0]["afterburn_thrust"] == 11
    assert "1 therm short" in thruster["lacks"]


def test_ship_text(cli):
    outcome = cli(f"{SOLAR} --card nasa --card brayton --powersat")
    for part in (
        "Dry mass 7, wet mass 10 (transport): 6 steps of water.",
        "3 base - 1 transport + 0 Earth zone + 1 push = 3",
        "for 2 steps: 14 base + 1 afterburn - 1 transport = 14",
        "Brayton Turbine needs a stationary or burst reactor.",
    ):
        assert part in outcome.words
    assert max(map(len, outcome.out.splitlines())) <= 80


@pytest.mark.parametrize("dry", [1, 5, 23, 32])
def test_the_chits_point_at_their_positions(dry):
    for wet in (mass for mass in HF4_STRIP.positions if mass >= dry):
        rows = strip_rows(build_ship([], ["3x1"], dry=dry, wet=wet))
        columns = [column for column, mark in enumerate(rows[2]) if mark != " "]
        chits = {
            HF4_STRIP.positions[columns.index(at)] for at, mark in enumerate(rows[3]) if mark == "^"
        }
        assert chits == {dry, wet}
        assert max(map(len, rows)) <= 80


@pytest.mark.parametrize("line", ["ship", "ship --card nope", "card", "card --list nope"])
def test_bad_input_exits_2(cli, line):
    outcome = cli(line)
    assert (outcome.status, outcome.out) == (2, "")


def test_card_shows_the_named_face_and_then_the_other(cli):
    assert [c["id"] for c in cli("card ion drive --json").json["cards"]] == [
        "ion-drive",
        "hall-effect",
    ]
    assert "Heavy mass 1, rad-hardness 0, 2 therms Light mass 0" in cli("card bubble light").words


def test_card_lists(cli):
    assert len(cli("card --list --json").json["cards"]) == len(CATALOGUE)
    assert "refinery: 12 cards" in cli("card --list refineries").words
    listing = cli("card --list").words
    assert "Card Mass Rad Thrust Needs" in listing
    assert "Hall Effect 2 5 3x2 electric - Ion Drive 1 5 2x1/2 electric" in listing


def test_every_card_can_be_shown():
    text = plain(card_lines(list(CATALOGUE)))
    assert all(card.name in text for card in CATALOGUE)
    assert "None" not in text


def test_a_command_takes_several_groups():
    @dataclass
    class Fuel:
        tanks: Annotated[int, typer.Option("--load")] = 0

    @dataclass
    class Limits:
        turns: int = 24

    app, calls = typer.Typer(), []

    @app.command()
    @grouped
    def command(place: str, fuel: Fuel, limits: Limits, quiet: bool = False):
        calls.append((place, fuel, limits, quiet))

    app(["ceres", "--load", "3", "--quiet"], standalone_mode=False)
    assert calls == [("ceres", Fuel(3), Limits(24), True)]


def test_an_ability_that_does_not_reach_the_ship_is_said(cli):
    implants = f'{SOLAR} --ability "josephson implants"'
    assert "Not counted: Josephson Implants work only on their own space" in cli(implants).words
    assert "Not counted" not in cli(f"{implants} --rules living").words


def test_a_card_says_where_the_living_rules_play_it_differently(cli):
    assert "in the print, only on its own space (2C4)" in cli("card josephson").words
    assert "living rules it works only at Sol-Earth L1" in cli("card climate control").words
    assert "living" not in cli("card frankenstein").words  # it says "your" in both books


def test_a_name_that_fits_both_faces_of_one_card_shows_that_card(cli):
    names = [card["name"] for card in cli("card heatsink --json").json["cards"]]
    assert names == ["Li Heatsink Fountain", "Thermochemical Heatsink Fountain"]
    assert "could be" in cli("card heat pipe").err
