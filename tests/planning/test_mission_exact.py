"""The planner against exhaustive search through the turn engine, on small boards."""

import os
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

import pytest
from support.exhaustive_missions import Exhaustive
from support.random_trips import random_board

from hfplan.board.maps import load_board
from hfplan.board.model import Board, Link, Space
from hfplan.engine.plan.check import check_plan
from hfplan.planning.missions.front import solve
from hfplan.planning.missions.goals import parse_goal
from hfplan.planning.missions.solver import optimiser
from hfplan.planning.missions.start import new_mission
from hfplan.planning.plans.saving import plan_file
from hfplan.planning.routes.trip import Trip
from hfplan.ship.loading import ShipSpec, load_ship
from hfplan.ship.situation import Factory

# Exhaustive search takes seconds for most seeds. These are quick, and cover each kind of mission.
DEEP = os.environ.get("HYPOTHESIS_PROFILE") == "deep"
SEEDS = range(200) if DEEP else (0, 4, 6, 12, 15, 17, 22, 164)  # 164 parks on a sungrazer
PRODUCTION_SEEDS = range(200) if DEEP else (1, 2, 4, 6, 8, 9, 10, 11)
RULES = ("hf4", "hf4", "hf4", "hf1", "hf4", "colonization")
TUGS = (
    ["vasimr", "flywheel compulsator"],
    ["dumbo", "cermet nerva"],
    ["mass driver", "flywheel compulsator"],
    ["photon heliogyro"],
    ["re solar moth"],
    ["ablative plate", "mini-mag rf"],
)
LANDERS = ("nasa", "b612", "norse", "nasrda", "anonymous")
WORKS = ["tungsten resistojet", "cvd molding", "radioisotope stirling"]


def mission(board, cards, goals, *, cargo=0, aqua=20, turns=6, year=1, situation=None, **more):
    of_the_ship = {key: more.pop(key, None) for key in ("rules", "craft", "box")}
    loaded = load_ship(ShipSpec(cards=cards, cargo=cargo, **of_the_ship))
    situation = replace(loaded.situation, **(situation or {}))
    trip = Trip(board, loaded.ship, "leo", situation, year, turns, exact=True)
    goals = [parse_goal(text, board, loaded.catalogue) for text in goals]
    start = {"boost": more.pop("boost", False), "products": dict(more.pop("products", ()))}
    return replace(new_mission(trip, loaded.catalogue, goals, **start), aqua=aqua, **more)


def planned_front(asked):
    """In the figures that the checker gives for each plan."""
    front = []
    for choice in solve(asked).options:
        verdict = check_plan(plan_file(choice.plan))
        assert verdict.legal
        assert float(verdict.odds) == pytest.approx(choice.odds, rel=1e-4)
        front.append((choice.aqua, choice.turns, 1 - verdict.odds))
    return front


def small_board(rng):
    """With LEO, and at least one site."""
    board = random_board(rng, rng.randint(4, 6))
    ids = {space.id: space.id for space in board} | {"s0": "leo"}
    spaces = [Space("leo", "lagrange", "earth")] + [
        replace(s, hydration=rng.choice((2, 4, 4)), spectral="C") if s.is_site else s
        for s in list(board)[1:]
    ]
    links = [Link(ids[k.a], ids[k.b], k.one_way, k.line_a, k.line_b) for k in board.links]
    usable = board["s0"].kind != "hohmann" and any(space.is_site for space in spaces)
    return Board("small", spaces, links) if usable else small_board(rng)


def random_mission(rng, rules):
    board = small_board(rng)
    sites = [site.id for site in board.sites]
    site = " or ".join(rng.sample(sites, rng.randint(1, len(sites))))
    stops = [space.id for space in board if not space.lander]
    orbit, other = rng.choice(stops), rng.choice(stops)
    tug, lander = rng.choice(TUGS), rng.choice(LANDERS)
    works = WORKS
    if rules == "hf1":  # which has no supports
        tug, works = tug[:1], WORKS[:2]
    if rules != "hf4":
        lander = "nasa"
    leave = f"leave {', '.join(tug)} at {orbit}"
    cards, goals = rng.choice(
        [
            ([*tug, lander], [f"land {site}", "refuel", "return"]),
            ([*tug, lander], [f"prospect {site}", f"refuel at {other}", f"reach {orbit}"]),
            ([*tug, lander], [leave, f"land {site}", "collect", "return"]),
            ([*tug, lander], [leave, f"refuel at {site}", "collect", f"reach {other}"]),
            ([*tug, lander], [f"reach {orbit}", f"drop {tug[-1]} at {other}", f"land {site}"]),
            ([*tug, *works], [f"prospect {site}", "industrialize", "refuel", "return"]),
        ]
    )
    boost, ship = rng.random() < 0.5, load_ship(ShipSpec(cards=cards, rules=rules)).ship
    return mission(
        board,
        cards,
        goals,
        cargo=max(rng.choice((6, 7, 8, 10, 14, 22)) - ship.mass, 0),
        aqua=rng.randint(2, 4) + boost * ship.mass,
        turns=rng.randint(3, 5),
        year=rng.randint(1, 12),
        situation={"factories": {each: Factory() for each in sites if rng.random() < 0.2}},
        rules=rules,
        boost=boost,
        refuels_anywhere=rng.random() < 0.15,
    )


def random_production(rng, rules, box):
    """A factory's product, carried by the rocket or by a freighter."""
    board = small_board(rng)
    sites = [site.id for site in board.sites]
    site, orbit = rng.choice(sites), rng.choice([space.id for space in board if not space.lander])
    first, second = rng.sample(("ion drive", "mag sail", "dual-stage 4-grid"), 2)
    tug = rng.choice([each for each in TUGS if "photon heliogyro" not in each])
    tug, works = (tug[:1], WORKS[:2]) if rules == "hf1" else (tug, WORKS)
    to = rng.choice(("", " to freighter"))
    launch = f"produce {first} to freighter"
    cards, goals = rng.choice(
        [
            (tug, [f"produce {first}{to}", "return"]),
            (tug, [f"produce {first}", f"produce {second}{to}", f"reach {orbit}"]),
            (tug, [f"reach {orbit}", launch, "return"]),
            (tug, [f"refuel at {site}", f"produce {first} at {site}", "return"]),
            (
                [*tug, *works],
                [f"prospect {site}", "industrialize", f"produce {first}{to}", "return"],
            ),
            ((), [launch, f"produce {second}", "return"]),
            ((), [launch, f"drop {first} at {orbit}", f"produce {second}", f"land {site}"]),
            (["cvd molding"], [f"produce {first}", f"reach {orbit}"]),
        ]
    )
    rocket = tug[0] in cards
    built = [] if "industrialize" in goals else [site]
    built += [each for each in sites if each != site and rng.random() < 0.4]
    made = zip(built, rng.sample(("hall-effect", "mag-sail", "dual-stage-4-grid"), 3), strict=False)
    boost = rocket and rng.random() < 0.5
    return mission(
        board,
        cards,
        goals,
        cargo=rng.choice((1, 3, 6)) * rocket,
        aqua=rng.randint(2, 4) + 8 * (boost and "industrialize" in goals),
        turns=rng.randint(4, 6),
        year=rng.randint(1, 12),
        situation={"factories": dict.fromkeys(built, Factory())},
        rules=rules,
        craft=None if rocket else "freighter",
        box=box,
        boost=boost,
        products=tuple(each for each in made if rules == "hf1" and rng.random() < 0.5),
        refuels_anywhere=rng.random() < 0.15,
    )


def possible_mission(rng, rules, make=random_mission):
    """Most random missions have no plan, and agreeing on that shows little."""
    for _ in range(rng.choice((1, 30, 30, 30, 30))):
        asked = make(rng, rules)
        if solve(asked).options:
            break
    return asked


@pytest.mark.parametrize("seed", SEEDS)
def test_the_front_is_that_of_exhaustive_search(seed):
    asked = possible_mission(Random(seed), RULES[seed % len(RULES)])
    assert planned_front(asked) == Exhaustive(asked).front()


@pytest.mark.parametrize("seed", PRODUCTION_SEEDS)
def test_the_front_of_a_production_is_that_of_exhaustive_search(seed, tmp_path):
    rules, box = ("hf1", "hf1", "colonization")[seed % 3], tmp_path / "box.toml"
    box.write_text("version = 1\nfreighter_cards = false\n")
    asked = possible_mission(Random(seed), rules, partial(random_production, box=str(box)))
    assert planned_front(asked) == Exhaustive(asked).front()


def line_board(spaces, *ways):
    links = [Link(a, b) for way in ways for a, b in zip(way.split(), way.split()[1:], strict=False)]
    return Board("drawn", [Space("leo", "lagrange", "earth"), *spaces], links)


def site(name, hydration=4, size=1):
    return Space(name, "site", "earth", size=size, hydration=hydration, spectral="C")


def burns(*ids):
    return [Space(each, "burn", "earth") for each in ids]


def test_a_flare_counts_against_the_tug_that_waits_in_orbit():
    """The lander is safe on its site, but year 7 ends with the tug in the open."""
    leo = Space("leo", "lagrange", "earth", tags=frozenset({"shelter"}))
    spaces = [leo, Space("orbit", "lagrange", "earth"), site("rock")]
    board = Board("drawn", spaces, [Link("leo", "orbit"), Link("orbit", "rock")])
    cards = ["hall effect", "cascade photovoltaic", "nasa"]  # the generator's rad-hardness is 1
    goals = ["leave hall effect, cascade photovoltaic at orbit", "land rock", "collect", "return"]
    asked = mission(board, cards, goals, aqua=0, turns=7, year=6)
    one_flare = Fraction(1, 3) * Fraction(5, 6)
    # Setting out in year 10 takes 8 years, and in year 8 meets the flare of year 9.
    assert planned_front(asked) == Exhaustive(asked).front() == [(0, 4, one_flare)]
    later = mission(board, cards, goals, aqua=0, turns=8, year=6)
    assert planned_front(later) == [(0, 4, one_flare), (0, 8, 0)]


def test_the_best_first_leg_spoils_the_whole():
    """The near site is cheaper and no slower to reach, but it lies two burns from the goal."""
    spaces = [site("near"), site("far"), Space("end", "lagrange", "earth"), *burns(*"abcdef")]
    board = line_board(spaces, "leo a near d e f end", "leo b c far end")
    cards = ["vasimr", "flywheel compulsator"]
    first_leg = solve(mission(board, cards, ["land near or far"], cargo=6))
    assert first_leg.options[0].plan.end == "near"
    greedy = mission(board, cards, ["land near", "reach end"], cargo=6, aqua=4)
    whole = mission(board, cards, ["land near or far", "reach end"], cargo=6, aqua=4)
    # At dry mass 11 a tank is one step, and so one burn.
    assert planned_front(greedy)[0][0] == 4
    assert planned_front(whole) == Exhaustive(whole).front() == [(2, 2, 0)]


def test_an_operation_before_a_short_hop_leaves_none_for_after_it():
    """The boost takes the operation of year 1, so the prospecting waits for year 2."""
    board = line_board([site("rock", size=6)], "leo rock")
    cards = ["nasa", "cvd molding"]
    assert planned_front(mission(board, cards, ["prospect rock"], boost=True)) == [(3, 2, 0)]
    assert planned_front(mission(board, cards, ["prospect rock"])) == [(0, 1, 0)]


def test_a_fuller_ship_does_not_hide_one_that_still_has_its_operation():
    """Refuelling again in year 2 gives more fuel, but puts off the prospecting."""
    spaces = [site("well"), site("rock"), *burns("a", "b")]
    board = line_board(spaces, "leo a well b rock")
    cards, goals = ["nasa", "vasimr", "flywheel compulsator"], ["refuel at well", "prospect rock"]
    asked = mission(board, cards, goals, aqua=1, turns=3)
    assert planned_front(asked) == Exhaustive(asked).front() == [(1, 2, Fraction(5, 6))]


def test_a_scoop_may_be_better_for_arriving_a_year_later():
    """The boost takes the operation of year 1, and only the turn of arriving has no roll (I5c)."""
    air = Space("air", "lagrange", "earth", hazard="aerobrake")
    cards = ["pulsed inductive", "amtec", "cermet nerva", "bubble membrane"]
    goals = ["refuel at air by air-eater"]
    asked = mission(line_board([air], "leo air"), cards, goals, turns=2, boost=True)
    assert planned_front(asked)[0][1:] == (2, Fraction(1, 6))


def test_loading_cargo_can_lose_a_fraction():
    """From 5 1/3 the red line goes to 6, and comes back to 5 (F2b)."""
    spaces = [Space("dock", "lagrange", "earth"), Space("end", "lagrange", "earth")]
    board = line_board([*spaces, *burns(*"abc")], "leo a b dock c end")
    cards = ["vasimr", "flywheel compulsator"]

    def least_aqua(*goals):
        return planned_front(mission(board, cards, goals))[0][0]

    assert least_aqua("reach dock", "reach end") == 1
    assert least_aqua("collect nasa at dock", "drop nasa", "reach end") == 2


def test_fuel_is_parked_in_orbit_when_the_lander_must_be_light():
    """The lander has thrust 7 only up to wet mass 8, and the way home takes more fuel than that."""
    spaces = [Space("orbit", "lagrange", "earth"), site("world", 0, 6), *burns("a")]
    board = line_board(spaces, "leo a orbit world")
    cards = ["ponderomotive vasimr", "cvd molding", "flywheel compulsator", "nasrda"]

    def front(leaving):
        goals = [f"leave {leaving} at orbit", "land world", "collect", "return"]
        asked = mission(board, cards, goals, cargo=3, aqua=2, turns=4)
        return planned_front(asked), asked

    chosen, asked = front("vasimr, cvd")
    assert chosen == Exhaustive(asked).front() == [(2, 4, 0)]
    assert front("vasimr, cvd, 0 tanks")[0] == []


def test_the_odds_are_exact_fractions():
    board = line_board(
        [Space("skull", "lagrange", "earth", hazard="crash"), site("rock", size=2)],
        "leo skull rock",
    )
    asked = mission(board, ["nasa"], ["prospect rock"])
    assert planned_front(asked) == [(0, 1, 1 - Fraction(5, 6) / 3), (4, 1, Fraction(2, 3))]


def test_taking_the_loads_in_batches_loses_nothing_on_the_real_board(monkeypatch):
    board = load_board("hf4")
    cards = ["nasa", "vasimr", "flywheel compulsator"]
    asked = mission(board, cards, ["prospect mars", "refuel", "return"], aqua=16, turns=5)
    in_batches = [choice.figures for choice in solve(asked).options]
    monkeypatch.setattr(optimiser, "_BATCH_EDGES", ())
    assert len(in_batches) > 5
    assert [choice.figures for choice in solve(asked).options] == in_batches


def factory_on_rock(goals, cards=("hall effect",), **more):
    """One burn each way: LEO, a, rock."""
    board = line_board([site("rock"), *burns("a")], "leo a rock")
    more = {"rules": "hf1", "situation": {"factories": {"rock": Factory()}}} | more
    return mission(board, cards, goals, **more)


def lines_of(asked):
    turns = solve(asked).options[0].plan.actions.values()
    return [[action.verb for action in actions] for actions in turns]


def test_a_freighter_of_2010_leaves_in_the_turn_after_it_is_made():
    goals, made = ["produce ion drive", "return"], (("rock", "hall-effect"),)
    asked = factory_on_rock(goals, (), craft="freighter", products=made)
    assert lines_of(asked) == [["produce"], ["move"]]
    assert lines_of(factory_on_rock(goals, (), craft="freighter")) == [
        ["retool"],
        ["produce"],
        ["move"],
    ]


def test_a_factory_is_retooled_on_the_way_to_it():
    """Thrust 1 makes one burn a turn, and the operation after the first is otherwise idle."""
    board = line_board([site("rock"), *burns("a", "b")], "leo a b rock")
    factories = {"factories": {"rock": Factory()}}
    asked = mission(
        board, ["cvd molding"], ["produce ion drive"], rules="hf1", craft="freighter",
        situation=factories,
    )  # fmt: skip
    assert lines_of(asked) == [["move", "retool"], ["move", "produce"]]


def test_in_colonization_the_rocket_and_its_freighter_move_in_one_turn(tmp_path):
    (box := tmp_path / "box.toml").write_text("version = 1\nfreighter_cards = false\n")
    goals = ["reach a", "produce ion drive at rock to freighter", "return"]
    asked = factory_on_rock(goals, ["re solar moth"], rules="colonization", box=str(box), aqua=1)
    assert planned_front(asked) == [(1, 1, 0)]


def test_a_freighter_takes_the_slow_way_round_air_that_would_burn_its_sail():
    air = Space("air", "lagrange", "earth", hazard="aerobrake")
    board = line_board([site("rock"), air, *burns("a", "b")], "leo a b rock", "rock air leo")

    def fewest_turns(card):
        goals, factories = [f"produce {card}", "return"], {"factories": {"rock": Factory()}}
        asked = mission(board, (), goals, rules="hf1", craft="freighter", situation=factories)
        return min(turns for _, turns, _ in planned_front(asked))

    assert (fewest_turns("ion drive"), fewest_turns("mag sail")) == (3, 4)
