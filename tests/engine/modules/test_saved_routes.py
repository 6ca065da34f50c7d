"""A route of any kind of craft is saved as a plan that `check` accepts."""

import pytest

SHIPS = {
    "freighter": "deimos phobos --card 'fission gcr' --cargo 2",
    "mobile factory": "deimos phobos --card 'fission gcr' --as mobile-factory",
    "mobile factory between claims": (
        "deimos eichsfeldia --card 'd-nanotube dirt' --as mobile-factory"
        " --factory deimos --factory eichsfeldia"
    ),
    "GW thruster": "leo deimos --card 'levitated dipole' --card 'microtube array' --tanks 2",
    "solar GW thruster": "leo vesta --card 'dense plasma' --card 'flywheel compulsator' --tanks 2",
    "TW thruster": "leo vesta --card crossfire --card 'superconducting adductor' --tanks 2",
    "TW thruster out of season": (
        "leo encke --card crossfire --card 'superconducting adductor' --tanks 2 --year 5"
    ),
    "Bernal": "leo geo --card 'sso diplomatic' --card 'cascade photovoltaic' --tanks 8",
}


@pytest.mark.parametrize("ship", SHIPS)
def test_a_saved_route_is_legal(cli, tmp_path, ship):
    plan = tmp_path / "plan.toml"
    routed = cli(f"route {SHIPS[ship]} --save-plan {plan}")
    assert plan.exists(), routed
    assert "Legal" in cli(f"check {plan}").out, plan.read_text()


def test_a_saved_games_mobile_factory_is_routed_and_saved(cli, tmp_path):
    game, plan = tmp_path / "game.toml", tmp_path / "plan.toml"
    game.write_text('modules = 1\nfreighter = "fission gcr"\nmobile_factory = { at = "deimos" }\n')
    routed = cli(f"route deimos phobos --game {game} --stack mobile-factory --save-plan {plan}")
    assert plan.exists(), routed
    assert "Legal" in cli(f"check {plan}").out
