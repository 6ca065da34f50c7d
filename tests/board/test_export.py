import json

import networkx as nx
import pytest
from support.small_maps import SAMPLE, facts

from hfplan.board.export import board_data
from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board
from hfplan.files.errors import InputError


def test_json_keeps_the_contract(cli):
    data = cli("map export").json
    spaces = {space["id"]: space for space in data["spaces"]}
    ceres = {"name": "Ceres", "kind": "site", "zone": "ceres", "size": 6, "hazard": None}
    ceres |= {"lander": None, "flyby": 0, "flyby_season": None, "season": None}
    assert ceres.items() <= spaces["ceres"].items()
    assert "size" not in spaces["leo"]
    assert spaces["venus-flyby"]["flyby_season"] == "blue"
    assert [space["flyby"] for space in spaces.values()].count("oberth") == 1
    first = {"a": "leo", "b": "cycler", "one_way": False, "line_a": None, "line_b": None}
    assert first in data["links"]


def test_hf4_reads_back_from_its_json(cli, tmp_path):
    assert cli("map export --output", tmp_path / "hf4.json").out == ""
    assert facts(load_board(tmp_path / "hf4.json")) == facts(load_board("hf4"))


def test_graphml_has_an_edge_for_each_way_and_keeps_text_as_text(cli, tmp_path):
    source, output = tmp_path / "my.hfmap", tmp_path / "my.GraphML"
    source.write_text(SAMPLE.replace("Low orbit", "<b>&amp;"), encoding="utf-8")
    assert cli("map export --map", source, "--output", output).status == 0
    graph = nx.read_graphml(output)
    assert graph.nodes["orbit"]["name"] == "<b>&amp;"
    assert graph.nodes["comet"]["name"] == "Com\u00e8te 9"
    assert graph.nodes["north"]["size"] == 10
    assert graph.number_of_edges() == 2 * 11 + 2
    assert ("p1", "orbit") not in graph.edges
    assert graph.edges["b1", "x"]["line_target"] == graph.edges["x", "r1"]["line_source"]
    assert graph.edges["b1", "x"]["line_target"] != graph.edges["x", "c1"]["line_source"]


def test_an_unknown_format_writes_nothing(cli, tmp_path):
    outcome = cli("map export --output", tmp_path / "map.png")
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert "json or graphml" in outcome.words


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda d: d.update(version=2), "Upgrade hfplan"),
        (lambda d: d.pop("links"), '"links" is missing'),
        (lambda d: d["spaces"][1].update(hazzard="crash"), "space 2: .*Did you mean hazard"),
        (lambda d: d["spaces"][1].update(kind="moon"), "space 2, kind"),
        (lambda d: d["spaces"][1].update(flyby=-1), "space 2: flyby cannot be"),
        (lambda d: d["spaces"][1].update(grid="left"), "not on the grid"),
        (lambda d: d["links"][0].update(b="nowhere"), "link 1: no space has the id"),
        (lambda d: d["links"][1].update(line_b=None), "link 2: the line at x is wrong"),
        (lambda d: d["roads"].append(["north", "east"]), "roads: no space"),
    ],
)
def test_faults_in_json(tmp_path, damage, words):
    data = board_data(parse_board(SAMPLE))
    damage(data)
    (tmp_path / "my.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match=rf"my\.json.*{words}"):
        load_board(tmp_path / "my.json")


@pytest.mark.parametrize(
    ("text", "words"),
    [('{\n"spaces": [}', "line 2: this is not valid JSON"), ("[" * 100_000, "not a map")],
    ids=["broken", "bottomless"],
)
def test_broken_json(tmp_path, text, words):
    (tmp_path / "my.json").write_text(text)
    with pytest.raises(InputError, match=words):
        load_board(tmp_path / "my.json")
