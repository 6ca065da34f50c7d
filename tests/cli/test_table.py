import subprocess
import sys
import threading

import pytest

from hfplan.planning.tables.parallel import in_order

SHIP = "--thruster 3x1 --dry 4"

HOPS = """\
version 1
board "Hops"
zone earth
leo   lagrange    A1.5 "LEO"
b1    burn        A2.5
orbit lagrange    A3.5 "Orbit"
h1    half-lander A4.5
near  site        A5.5 "Near" 2C water=1
h2    half-lander B3.5
far   site        C3.5 "=Far <b>[bold]" 2S water=3
b2    burn        B1.5
big   site        C1.5 "Big" 9M water=4
line leo - b1 - orbit - h1 - near
line orbit - h2 - far
line leo - b2 - big
"""


@pytest.fixture
def rows(cli):
    def call(line, *more):
        found = cli(f"table --json {line}", *more)
        assert found.status in (0, 1), found.err
        return found.json["rows"]

    return call


@pytest.fixture
def hops(tmp_path):
    path = tmp_path / "hops.hfmap"
    path.write_text(HOPS)
    return f"--map {path.as_posix()}"


def test_two_half_lander_burns_are_two_plain_burns_but_one_step(rows, hops):
    trip = f"{hops} --from near --to far"
    assert rows(f"{trip} --net-thrust 3")[0]["paid_burns"] == 2
    assert rows(f"{trip} {SHIP} --wet 8")[0]["fuel_steps"] == 1


def test_plain_burns_have_no_weight_class(rows, hops):
    assert rows(f"{hops} --to big --net-thrust 10")[0]["paid_burns"] == 1
    assert "H6a" in rows(f"{hops} --to big --net-thrust 9")[0]["why"]


def test_plain_burns_cross_the_mars_flyby_twice_for_kollaa(rows):
    assert rows("--to kollaa --net-thrust 3 --year 7")[0]["paid_burns"] == 3


@pytest.mark.parametrize(
    ("site", "signpost"),
    [("mercury north", 7), ("venus", 3), ("lutetia", 4), ("achilles", 5), ("enceladus", 7)],
)
def test_plain_burns_never_exceed_a_signpost(rows, site, signpost):
    assert rows("--net-thrust 12 --to", site)[0]["paid_burns"] <= signpost


def test_a_limit_leaves_out_places_unless_they_were_named(rows, hops):
    line = f"{hops} --net-thrust 10 --max-burns 1"
    assert [row["to"] for row in rows(line)] == ["Big"]
    assert rows(f"{line} --to near")[0]["why"] == "It takes 2 burns, and the limit is 1."


def test_places_out_of_reach_come_last_and_say_why(rows):
    found = rows(f"{SHIP} --tanks 2")
    reached = [row["fuel_steps"] is not None for row in found]
    assert len(found) == 188 and reached == sorted(reached, reverse=True)
    assert [row["why"] is None for row in found] == reached
    assert len(rows(f"{SHIP} --tanks 2 --in-reach")) == sum(reached)
    assert "size 6 (H6a)" in next(row["why"] for row in found if row["to"] == "Ceres")


def test_a_body_is_the_best_of_its_sites(rows):
    each = rows(f"{SHIP} --tanks 4 --zone mars --size 10")
    (best,) = rows(f"{SHIP} --tanks 4 --to mars")
    assert len(each) == 3 and best["to"] == each[0]["to"]


def test_a_trip_to_where_it_starts(rows):
    assert rows(f"{SHIP} --tanks 4 --to leo")[0]["turns"] == 0
    assert rows(f"{SHIP} --tanks 4 --to leo --via deimos")[0]["turns"] >= 2
    between = rows(f"{SHIP} --tanks 4 --from leo --from geo --to leo --to geo")
    assert [(row["from"], row["to"]) for row in between] == [("LEO", "GEO"), ("GEO", "LEO")]


def test_a_filter_picks_among_a_bodys_sites(rows):
    (row,) = rows(f"{SHIP} --tanks 4 --to mars --hydration 4 --columns hydration")
    assert row["hydration"] == 4


def test_loads_and_years_are_compared_in_order(rows):
    found = rows(f"--to geo {SHIP} --tanks 4-5 --year 1,7 --columns worst-belt")
    # Net thrust 3 as a scout; red adds 2. The heavier ship may jettison, but not for free.
    assert [(r["load"], r["wet"], r["year"], r["worst_belt"]) for r in found] == [
        (4, "8", 1, 3),
        (4, "8", 7, 5),
        (5, "9", 1, 4),
        (5, "9", 7, 6),
    ]


def test_ships_are_compared_by_name(cli, tmp_path):
    files = []
    for folder, spec in (("a", "3x1"), ("b", "5x2")):
        files += ["--ship", tmp_path / folder / "tug.toml"]
        files[-1].parent.mkdir()
        files[-1].write_text(f'version = 1\nthrusters = ["{spec}"]\ndry = 4\ntanks = 4\n')
    found = cli("table --json --to geo", *files).json
    assert [row["fuel_steps"] for row in found["rows"]] == [2, 4]
    assert [row["ship"] for row in found["rows"]] == ["tug", f"tug ({files[-1]})"]
    assert [each["label"] for each in found["about"]].count("Ship") == 2


def test_with_no_fuel_given_each_row_takes_the_fewest_tanks(rows):
    found = rows(f"{SHIP} --to deimos --to hertha --to icarus --columns id,tanks,fuel")
    for row in found:
        enough, short = rows(f"{SHIP} --to {row['id']} --tanks {row['tanks']},{row['tanks'] - 1}")
        assert enough["fuel_steps"] == row["fuel_steps"] and short["fuel_steps"] is None
    assert len({row["tanks"] for row in found}) > 1


def test_columns_that_take_a_replay(rows, hops):
    columns = "burns,wet-end,belts,landing,leave,arrives,odds,way"
    (row,) = rows(f"{hops} --to near {SHIP} --wet 8 --year 4 --columns {columns}")
    assert row == {
        "to": "Near",
        "paid_burns": 2,
        "wet_end": "7",  # a burn and a half, rounded up
        "belts": 0,
        "landing": "powered",
        "can_leave": True,
        "arrival_year": 4,
        "odds": 1.0,
        "way": "Turn 1: east to the Orbit; east to Near.",
        "why": None,
    }


def test_a_dashed_line_is_an_aerobrake_landing_whatever_the_thrust(rows):
    # The 14x8 has the thrust for Mars, but not the 8 steps for a lander burn.
    line = f"--to 'mars north' {SHIP} --thruster 14x8 --tanks 1 --columns landing,leave"
    assert [(row["landing"], row["can_leave"]) for row in rows(line)] == [("aerobrake", False)]


def test_the_whole_front_holds_the_best_and_the_fastest(rows):
    line = f"--to phobos {SHIP} --tanks 4"
    (best,), front = rows(line), rows(f"{line} --front")
    (quick,) = rows(f"{line} --prefer turns")
    costs = [(row["fuel_steps"], row["turns"]) for row in front]
    assert costs[0] == min(costs) == (best["fuel_steps"], best["turns"])
    assert quick["turns"] == min(turns for _, turns in costs) < best["turns"]
    assert (best["fastest"], best["fastest_cost"]) == ("1 turn", quick["fuel_steps"])


def test_sorting_by_columns_that_are_not_shown(rows, hops):
    def order(sort):
        found = rows(f"{hops} --net-thrust 3 --columns id --sort {sort}")
        assert list(found[0]) == ["to", "id", "why"]
        return [row["id"] for row in found]

    assert order("-hydration") == ["big", "far", "near"]
    assert order("size,-to") == ["near", "far", "big"]
    assert order("burns")[-1] == order("-burns")[-1] == "big"  # out of reach, so blank


def test_zones_sort_outwards(rows):
    found = rows("--net-thrust 3 --to ceres --to deimos --to hathor --columns zone --sort zone")
    assert [row["zone"] for row in found] == ["venus", "mars", "ceres"]


def test_matrix(rows, hops):
    far = "=Far <b>[bold]"
    assert rows(f"{hops} --matrix --net-thrust 3") == [
        {"from": "Near", "near": 0, "far": 2, "big": "size"},
        {"from": far, "near": 2, "far": 0, "big": "size"},
        {"from": "Big", "near": "size", "far": "size", "big": 0},
    ]


def test_a_matrix_has_a_row_for_each_figure(rows, hops):
    found = rows(f"{hops} --matrix --from leo --to near --net-thrust 3 --columns burns,turns")
    assert [(row["figure"], row["near"]) for row in found] == [("Burns", 2), ("Turns", 1)]


def test_the_number_of_jobs_does_not_change_the_table(cli):
    line = f"table --matrix --zone mars {SHIP} --tanks 3 --format csv --jobs"
    one, several = cli(line, 1), cli(line, 4)
    assert one.out == several.out and len(one.out.splitlines()) > 10


def test_searches_overlap_but_do_not_run_far_ahead():
    together, started = threading.Barrier(2, timeout=10), []

    def work(task):
        started.append(task)
        if task < 2:
            together.wait()
        return task

    results = in_order(work, range(100), jobs=2)
    assert next(results) == 0 and len(started) < 10
    assert list(results) == list(range(1, 100))


def test_landing_table(rows):
    line = "--landing --thruster 7x2 --dry 4 --wet 9 --to ceres --to deimos --to 'mars north'"
    ceres, deimos, mars = rows(line)
    # As a transport its net thrust is 6, which does not exceed Ceres's size; as a scout, 7 does.
    assert (ceres["landing"], ceres["land_up_to"]) == ("no", "8")
    assert "jettison 2 fuel steps" in ceres["why"]
    assert (deimos["landing"], deimos["liftoff"], deimos["why"]) == ("powered", "powered", None)
    assert (mars["landing"], mars["liftoff"]) == ("aerobrake", "no")
    assert [row["site"] for row in rows(f"{line} --can-leave")] == ["Deimos"]


def test_a_table_with_no_route_exits_1(cli):
    found = cli(f"table --to ceres {SHIP} --tanks 4")
    assert found.status == 1 and "H6a" in found.out


def test_a_failed_export_leaves_the_old_file(cli, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "routes.csv"
    path.write_text("old")
    monkeypatch.setattr("os.fsync", full)
    found = cli("table --to geo --net-thrust 3 --output", path)
    assert found.status == 2 and "No space left" in found.err
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("routes.csv", "old")]


@pytest.mark.parametrize("line", ["table --from all --format csv", "reach leo --all-spaces --json"])
def test_a_closed_pipe_ends_it_quietly(line):
    line = f"-m hfplan {line} --net-thrust 12"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *line.split()], **pipes) as program:
        assert program.stdout.readline()
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", 0)


def test_progress_shows_only_on_a_terminal(cli, monkeypatch):
    monkeypatch.setattr("hfplan.report.progress._DELAY", -1)
    monkeypatch.setenv("TERM", "xterm")
    line = "table --to geo --net-thrust 3-4"
    assert cli(line).err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = cli(line).err
    assert "1 of 2 searches" in shown and shown.endswith("\x1b[2K")  # erased


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--net-thrust 3 --columns fuel", "plain burns have no fuel column"),
        (f"{SHIP} --sort thrust", "only plain burns"),
        ("--net-thrust 3 --output routes.pdf", "does not say which format"),
        ("--net-thrust 3 --format xlsx", "needs a file"),
        ("--net-thrust 3 --format cvs", "csv"),
        ("--net-thrust 3 --json --format csv", "both JSON and csv"),
        ("--net-thrust 3 --matrix --front", "--matrix does not go with --front"),
        ("--net-thrust 3 --landing", "--landing does not go with --net-thrust"),
        (f"{SHIP} --landing --max-hazards 0", "limits on routes"),
        (f"{SHIP} --landing --tanks 1-2", "several ships"),
        (f"{SHIP} --landing --columns turns", "no column called"),
        (f"{SHIP} --year 0", "--year: 0 is out of range"),
        (f"{SHIP} --tanks 2 --wet 8", "given twice"),
        ("--net-thrust 1-12 --from all --year 1-12", "is too large"),
    ],
)
def test_bad_input(cli, options, words):
    found = cli(f"table {options}")
    assert (found.status, found.out) == (2, "")
    assert words in found.words


@pytest.mark.parametrize(
    ("sizes", "words"), [("3+", "size 3 and up"), ("1,3-5,9+", "size 1, 3 to 5 or 9 and up")]
)
def test_a_table_records_a_range_of_sizes_as_a_range(cli, sizes, words):
    assert f"; {words} - " in cli(f"table --net-thrust 6 --size {sizes} --format markdown").words
