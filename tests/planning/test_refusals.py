"""Doing what a refusal advises removes that obstacle, and what it calls hopeless is so."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from support.random_trips import bare_ship, edition_trip, random_trip, real_ship

from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.tanks import loaded, most_tanks
from hfplan.rulebook.editions import find_edition


def with_ship(trip, **changes):
    return replace(trip, ship=replace(trip.ship, **changes))


# What a mend says, and the trip after a player has done it.
MENDS = {
    r"Load (\d+) more tank": lambda trip, n: loaded(trip, int(n)),
    r"Start with .* wet mass (\d+)": lambda trip, n: with_ship(trip, wet=Fraction(n)),
    r"Allow at least (\d+) turn": lambda trip, n: replace(trip, max_turns=int(n)),
    r"Raise --max-hazards to (\d+)": lambda trip, n: replace(trip, max_hazards=int(n)),
    r"Lower --min-odds to ([\d.]+)%": lambda trip, n: replace(trip, min_odds=Fraction(n) / 100),
    r"Empty the strip and load (\w+)": lambda trip, grade: with_ship(trip, grade=grade),
    r"(Avoid) less": lambda trip, _: replace(trip, avoid=frozenset()),
}


def advice(cause):
    """The pattern of a mend that says exactly what to do, with its figure."""
    found = ((pattern, re.match(pattern, cause.mend or "")) for pattern in MENDS)
    return next(((pattern, match[1]) for pattern, match in found if match), None)


def trips(kind):
    for seed in range(25):
        rng = Random(seed)
        sizes = {"size": 9, "most_steps": 3, "most_turns": 4}
        if kind in (bare_ship, real_ship):
            trip = random_trip(rng, kind, **sizes)
        else:
            trip = edition_trip(rng, find_edition(kind), **sizes)
        yield replace(trip, min_odds=rng.choice((0, 0, Fraction(9, 10))), reserve=seed % 5 == 0)


def causes_of(trip, space):
    return [] if SearchResult(trip, [space]).front(space) else Diagnosis(trip).causes(space)


@pytest.mark.parametrize("kind", [bare_ship, real_ship, "hf1", "diamonds"])
def test_doing_what_a_refusal_advises_removes_that_obstacle(kind):
    followed = Counter()
    for trip in trips(kind):
        for space in trip.board.spaces:
            causes = causes_of(trip, space)
            steps = list(map(advice, causes))
            if steps and all(steps):
                mended = trip
                for pattern, figure in steps:
                    mended = MENDS[pattern](mended, figure)
                    followed[pattern] += 1
                left = [advice(cause) for cause in causes_of(mended, space)]
                assert not {p for p, _ in steps} & {p for p, _ in filter(None, left)}, causes
                # Only the limits on risk, and what lay behind an avoided place, can be left.
                risks = trip.min_odds or trip.max_hazards is not None
                assert not left or risks or mended.avoid != trip.avoid, causes
            elif [(cause.mend or "").startswith("Refuel on the way") for cause in causes] == [True]:
                patient = replace(trip, max_turns=60)
                for tanks in {0, most_tanks(trip) // 2, most_tanks(trip)}:
                    assert not SearchResult(loaded(patient, tanks), [space]).front(space), causes
    assert len(followed) >= 3


def test_the_default_limit_on_turns_is_blamed_when_more_would_do(cli):
    trip = "leo sedna --thruster 2x1/2 --thruster 14x8 --dry 3 --tanks 12 --json"
    (cause,) = cli(f"route {trip}").json["reasons"]
    assert cause["message"] == "The trip takes more than 24 turns"
    turns = re.search(r"--max-turns (\d+)", cause["mend"])[1]
    assert int(turns) <= 48
    assert cli(f"route {trip} --max-turns {turns}").status == 0


def test_a_thruster_that_lacks_a_support_is_blamed_before_the_fuel(cli):
    cards = "--card zubrin-gdm --card marx --card 'qu tube' --card mo/li --card nasa"
    first = cli(f"route hertha sedna {cards} --tanks 8 --year 45 --json").json["reasons"][0]
    assert first["rule"] == "J3"
    assert "Zubrin" in first["message"] and "generator" in first["message"]
