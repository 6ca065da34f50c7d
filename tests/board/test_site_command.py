import pytest
from support.small_maps import SAMPLE


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ceres", "size 6, type C, hydration 4"),
        ("ceres", "Net thrust 7 or more"),
        ("ceres", "1 half lander burn"),
        ("ceres", "Ceres: solar modifier -2"),
        ("halley", "only in red: years 7, 8, 9 and 10 of every 12"),
        ("mars", "Mars has 3 sites."),
        ("mars north pole", "Aerobrake from Mars polar orbit: 1 parachute."),
        ("arsia", "Elevator May be built to Phobos"),
        ("shackleton", "By buggy to Luna Aristarchus Plateau"),
        ("venus", "From LVO: 3 lander burns and 1 skull."),
        ("venus flyby", "2 bonus burns, only in blue: years 1, 2, 11 and 12"),
        ("solar oberth", "equal to base thrust"),
        ("pluto", "no solar power without a push"),
        ("geo", "the surface of Earth"),
        ("leo", "Sheltered"),
        ("halley-c3", "Passing is a pivot"),
    ],
)
def test_what_is_printed(cli, name, words):
    outcome = cli(f"site {name}")
    assert outcome.status == 0
    assert words in outcome.words
    assert max(map(len, outcome.out.splitlines())) <= 80


def test_json_on_a_users_map(cli, tmp_path):
    (tmp_path / "my.hfmap").write_text(SAMPLE, encoding="utf-8")
    north, south = cli("site rust --json --map", tmp_path / "my.hfmap").json["places"]
    assert (north["landing_thrust"], north["zone_modifier"], north["roads"]) == (11, -1, ["south"])
    assert [(w["path"], w["aerobrake"], w["hazards"]) for w in north["ways_in"]] == [
        (["orbit", "d1", "north"], False, 1),
        (["orbit", "p1", "north"], True, 1),
        (["south", "hop", "north"], False, 0),
    ]
    assert {"id": "p1", "out": False, "in": True} in north["neighbours"]
    assert south["elevators"] == ["orbit"]


def test_a_slip_is_bad_input(cli):
    outcome = cli("site cerse")
    assert (outcome.status, outcome.out) == (2, "")
    assert "Did you mean Ceres?" in outcome.err
