"""Each rule, by a case that it refuses and a case much like it that it allows."""
# ruff: noqa: E501

import pytest
from support.playing import game, refusal, stack

HALL = ("hall-effect", "cascade-photovoltaic")
WORKS = ("met-steamer", "cvd-molding", "cascade-photovoltaic")
RAILGUN = ("helical-railgun", "superconducting-adductor")
SCOOPER = ("ion-drive", "dusty-plasma-mhd")
FOUR = ["dumbo", "mass-driver", "met-steamer", "cvd-molding"]
SIX = ["eros", "toro", "ivar", "nyx", "nereus", "oljato"]
NINE = [*SIX, "eureka", "didymos", "belenus"]
MARS, CAVES, LUNA = "mars-north-pole", "mars-arsia-mons-caves", "shackleton"


def on(at, *cards, **keys):
    return {"rocket": stack(at, *cards, **keys)}


def bob(**keys):
    return {"player": [{"name": "bob", **keys}], "first": "you"}


def tanks(*places):
    return {"outpost": [stack(place, water=1) for place in places]}


FLYER = on("leo", *HALL, tanks=3)
TABLE = {"player": [{"name": "bob"}, {"name": "cy"}], "aqua": 1}

# The rule; a position and lines whose last it refuses; then what makes them legal: other
# position keys, or other lines.
CASES = [
    ("D1a", FLYER, "move to cycler | move to leo", "move to cycler | end | move to leo"),
    ("D1b", {}, "income | income", "income | end | income"),
    ("D2a", {"year": 2}, "event 1", {"year": 3}),
    ("M1", {"year": 48, "years": 48}, "end | income", {"years": 60}),
    ("E2", {}, "move to geo", FLYER),
    ("E3", tanks("geo", "lmo", "sso"), "end", tanks("geo", "lmo")),
    ("E4", FLYER | {"leo": "dumbo"}, "swap leo to outpost", "swap rocket to outpost"),
    ("E6b", {"outpost": stack("leo", *HALL, water=2)}, "move outpost to cycler", "swap outpost to rocket | fuel 2 | move to cycler"),
    ("E7c", on("geo", "nasa"), "jettison nasa", {"anarchy": True}),
    ("E7c", on("geo", "nasa", "dumbo"), "grind nasa", "grind dumbo"),
    ("F3a", on("leo", *HALL) | {"aqua": 30}, "fuel 28", "fuel 27"),
    ("G1", on("geo", *HALL) | {"leo": "dumbo"}, "load dumbo", FLYER),
    ("G1", FLYER, "unload 4 fuel", "unload 3 fuel"),
    ("G1b", FLYER | {"aqua": 2}, "fuel 3", {"aqua": 3}),
    ("G1b", FLYER | tanks("geo"), "fuel 1 from outpost", tanks("leo")),
    ("G1c", on("geo", *RAILGUN), "dirt", on("eros", *RAILGUN)),
    ("G1c", on("eros", "met-steamer", "cascade-photovoltaic"), "dirt", on("eros", *RAILGUN)),
    ("G1c", on("eros", "pulsed-plasmoid"), "dirt", {"factories": "eros"}),
    ("G1c", on("eros", "norse"), "dirt 2", "dirt 1"),
    ("G1c", on("eros", "norse"), "dirt | dirt", "dirt | end | dirt"),
    ("G1e", bob(**FLYER) | tanks("geo"), "swap bob's rocket to outpost", "swap outpost to rocket"),
    ("G1f", FLYER, "jettison 8 steps", "jettison 7 steps"),
    ("G1g", FLYER, "jettison dumbo", "jettison hall effect"),
    ("G1g", on("geo", "qu tube light"), "lighten qu tube", on("geo", "qu tube")),
    ("G2a", on("geo", *HALL, water=1), "fuel 2", "fuel 1"),
    ("G2b", on("geo", *HALL, wet="7 1/2"), "drain 3", "drain 2"),
    ("G2c", on("geo", "qu tube", tanks=1), "lighten qu tube, grind", on("geo", "qu tube", tanks=1, grade="dirt")),
    ("G3", on("ceres", "nasa") | {"claims": "ceres"}, "colonize", {"factories": "ceres"}),
    ("G3", on("ceres", "dumbo") | {"factories": "ceres"}, "colonize", on("ceres", "nasa")),
    ("G3", on("ceres", "nasa") | {"colonies": "ceres"}, "colonize", {"colonies": [], "factories": "ceres"}),
    ("G3a", on("kreutz", "nasa") | {"factories": "kreutz"}, "colonize", on("kreutz", "taikonauts")),
    ("G4", on("ceres", "nasa") | bob(claims="ceres"), "jump", {"anarchy": True}),
    ("G4", on("ceres", "taikonauts") | bob(factories="ceres"), "jump", bob(claims="ceres")),
    ("G4", on("ceres", "dumbo") | bob(claims="ceres") | {"anarchy": True}, "jump", on("ceres", "nasa")),
    ("G4", on("ceres", "taikonauts") | bob(claims="ceres", **on("ceres", "nasa")), "jump", "consent bob to overlook | jump"),
    ("G4", on("ceres", "nasa") | bob(claims="ceres", crew="taikonauts"), "jump", "consent bob to felony | jump"),
    ("G4a", on("ceres", "taikonauts") | bob(claims="ceres") | {"claims": NINE}, "jump", "jump lifting eros"),
    ("G4b", on(LUNA, *RAILGUN) | bob() | {"first": "bob", "to_play": "you"}, "prospect", "consent bob to luna | prospect"),
    ("G4b", on(LUNA, *RAILGUN, "nasa") | bob() | {"first": "bob", "to_play": "you"}, "prospect", {"anarchy": True}),
    ("G5", on("ceres", "nasa") | bob(glory="ceres"), "glory", bob(glory="mars")),
    ("G5", on("lmo", "nasa"), "glory", on("deimos", "nasa")),
    ("G5a", on("ceres", "nasa") | {"glory": "mars on nasa"}, "glory", {"glory": "mars low"}),
    ("L", on("ceres", "nasa") | {"visited": "ceres"}, "glory", {"visited": "vesta"}),
    ("L", on("deimos", "nasa", tanks=4), "move to sol-mars-l2 | end | move to deimos | glory", "move via sol-mars-l2, mars-b3 to phobos | glory"),
    ("G6", {"crew": "nasa", "hand": "dumbo"}, "discard nasa", "discard dumbo"),
    ("G6", {}, "discard dumbo", on("geo", "dumbo")),
    ("G6a", {"factories": "ceres"}, "abandon claim at ceres", "abandon factory at ceres | abandon claim at ceres"),
    ("G6b", {"colonies": "ceres"}, "abandon factory at ceres", {"colonies": [], "factories": "ceres"}),
    ("G7", on("geo", *HALL, glitched=True), "repair", {"crew": "norse"}),
    ("G7", on("geo", *HALL, glitched=True) | bob(crew="norse"), "repair", "consent bob to repair | repair"),
    ("H1b", bob() | FLYER, "move to cycler | handover rocket to bob | end | move to leo", "handover rocket to bob | end | move to cycler"),
    ("H4a", FLYER, "move from geo to cycler", "move from leo to cycler"),
    ("H7e", on("earth-r1", "nasa") | {"aqua": 3}, "move via earth-p1 to leo, finao", on("earth-r1", "anonymous")),
    ("H9b", on(MARS, "nasa"), f"drive to {CAVES}", on(MARS, "un")),
    ("H9b", on(MARS, "un"), "drive to phobos", f"drive to {CAVES}"),
    ("H9b", on(MARS, "un"), f"drive to {CAVES} | drive to {MARS}", f"drive to {CAVES} | end | drive to {MARS}"),
    ("I2", {"decks": {"thruster": ["dumbo"]}}, "research mass driver", "research thruster"),
    ("I2", bob(hand="dumbo") | {"aqua": 0}, "research dumbo", bob()),
    ("I2a", {"hand": FOUR}, "research hall effect", {"hand": FOUR[:3]}),
    ("I2a", {"hand": FOUR}, "research hall effect", {"crew": "shimizu"}),
    ("I2b", bob(aqua=5) | {"aqua": 5}, "research dumbo, bid 2, bob 1", "research dumbo, bid 2, bob 2"),
    ("I2c", bob(aqua=1) | {"aqua": 0}, "research dumbo, bid bob 2", bob(aqua=2)),
    ("I2e", bob() | {"aqua": 0}, "research dumbo, bid bob 0, winner bob", bob(crew="spacex")),
    ("I2g", {}, "research dumbo, bonus qu tube", "research dumbo, bonus penning trap"),
    ("I3", {"crew": "nasa", "hand": "dumbo"}, "sell nasa", "sell dumbo"),
    ("I3a", {}, "sell dumbo", {"hand": "dumbo"}),
    ("I3b", on("geo", "ion-drive"), "sell ion drive", on("leo", "ion-drive")),
    ("I4", {"hand": list(HALL), "aqua": 4}, "boost hall effect, cascade photovoltaic", {"aqua": 5}),
    ("I4", {"hand": "hall-effect", "aqua": 1, "crew": "nasa"}, "boost hall effect", {"aqua": 2}),
    ("I4", {"hand": "qu-tube", "aqua": 1}, "boost qu tube", "boost qu tube light"),
    ("I4", {}, "boost dumbo", {"hand": "dumbo"}),
    ("I4a", {"hand": "dumbo"}, "boost timberwind", "boost dumbo"),
    ("I5", on("geo", "nasa"), "refuel", on("ceres", "nasa")),
    ("I5a", on("hygiea", "nasa"), "refuel", on("ceres", "nasa") | bob(claims="ceres")),
    ("I5a", on("ceres", "met-steamer"), "refuel", on("ceres", *WORKS) | {"busted": "ceres"}),
    ("I5b", {"claims": "eros"}, "refuel at eros by factory", {"factories": "eros"}),
    ("I5c", on("geo", *SCOOPER), "scoop", on("earth-p1", *SCOOPER)),
    ("I5c", on("earth-p1", *HALL), "scoop", on("earth-p1", *SCOOPER)),
    ("I5c", on("earth-p1", *SCOOPER), "scoop | move to leo", "scoop | end | move to leo"),
    ("I6", on("hygiea", "nasa"), "prospect", on("hygiea", *WORKS)),
    ("I6", on("ceres", "nasa") | {"busted": "ceres"}, "prospect", {"busted": []}),
    ("I6", on("ceres", "nasa") | bob(claims="ceres"), "prospect", bob()),
    ("I6", on("ceres", "met-steamer"), "prospect", on("ceres", *WORKS)),
    ("I6", on("deimos", *WORKS), "prospect, roll 3 1", on("deimos", "nanobot")),
    ("I6a", on("lmo", *RAILGUN), f"prospect {CAVES} by raygun", on(CAVES, *RAILGUN)),
    ("I6a", on("lmo", *RAILGUN), "prospect deimos by raygun", on("mars-b3", *RAILGUN)),
    ("I6b", on(MARS, "nanobot"), "prospect deimos", f"prospect {CAVES}"),
    ("I6c", on("mars-b3", *WORKS), "prospect deimos", on("deimos", *WORKS)),
    ("I7", on("ceres", *WORKS), "industrialize", {"claims": "ceres"}),
    ("I7", on("ceres", *WORKS[:2]) | {"claims": "ceres"}, "industrialize", on("ceres", *WORKS)),
    ("I7", on("ceres", "nasa", "cvd-molding") | {"claims": "ceres"}, "industrialize", {"outpost": stack("ceres", "nanobot")}),
    ("I7", on("ceres", *WORKS) | {"factories": "ceres"}, "industrialize", {"factories": [], "claims": "ceres"}),
    ("I7", on("ceres", *WORKS[:2], "magnetoshell-plasma-parachute") | {"claims": "ceres"}, "industrialize", on("ceres", *WORKS)),
    ("I7", on("pluto", *WORKS) | {"claims": "pluto"}, "industrialize", {"abilities": "powersat"}),
    ("I7f", on("ceres", *WORKS) | {"claims": "ceres", "factories": SIX}, "industrialize", "abandon factory at eros | industrialize"),
    ("I8", {"hand": "hall-effect", "claims": "ceres"}, "produce hall effect", {"factories": "ceres"}),
    ("I8", {"hand": list(HALL), "factories": "ceres"}, "produce hall effect, cascade photovoltaic", "produce ion drive"),
    ("I8a", {"hand": "dumbo", "factories": "ceres"}, "produce dumbo", {"factories": ["ceres", "eros"]}),
    ("I8b", {"crew": "nasa", "hand": "dumbo", "factories": "eros"}, "produce nasa", "produce dumbo"),
    ("I9", on("ceres", "ion-drive", water=3) | {"factories": "ceres"}, "deliver ion drive", on("ceres", "ion-drive", water=4)),
    ("I9", on("bennu", "hall-effect") | {"factories": "bennu"}, "deliver hall effect", on("bennu", "ion-drive")),
    ("I9", on("bennu", "ion-drive"), "deliver ion drive", {"factories": "bennu"}),
    ("J1c", on("leo", "b612", "ablative-plate", "project-valkyrie", "lyman-alpha-trap", "hula-hoop", tanks=4), "move to cycler with ablative plate using project valkyrie, lyman alpha trap, hula hoop", {"anarchy": True}),
    ("J2e", on("hygiea", "termite-nest") | {"busted": "hygiea"}, "revive", on("hygiea", "termite-nest", "penning-trap")),
    ("J2e", on("eros", "termite-nest", "penning-trap") | {"busted": ["eros", "dresda"]}, "revive", on("dresda", "termite-nest", "penning-trap")),
    ("Gl. Mooncable", on("leo", *RAILGUN), "mooncable", {"crew": "nasrda"}),
    ("Gl. Mooncable", on("lmo", *RAILGUN) | {"crew": "nasrda"}, "mooncable 7", on("geo", *RAILGUN)),
    ("Gl. Mooncable", on("leo", "nasrda"), "mooncable 2", "mooncable 1"),
    ("Gl. Mooncable", on("leo", "nasrda"), "mooncable | mooncable", "mooncable | end | mooncable"),
    ("Gl. Mooncable", on("leo", *RAILGUN) | bob(crew="nasrda"), "mooncable", "consent bob to mooncable | mooncable"),
    ("Lc", bob() | {"aqua": 0}, "heroism", TABLE),
    ("Lc", TABLE | {"heroism": 4}, "heroism bob", {"heroism": 3}),
    ("Lc", TABLE | {"years": 48, "year": 48}, "heroism", {"year": 47}),
    ("N", TABLE, "give 1 to you", "give 1 to bob"),
    ("N1", TABLE, "give 2 aqua to bob", "give 1 aqua to bob"),
    ("N2", TABLE, "give dumbo to bob", {"hand": "dumbo"}),
    ("N2a", TABLE | {"hand": "dumbo"}, "give dumbo to bob | end | give dumbo to cy", "give dumbo to bob | end | end | end | give dumbo from bob to cy"),
    ("N3", FLYER | bob(**on("leo", "dumbo")), "load dumbo from bob's rocket", "consent bob to cargo | load dumbo from bob's rocket"),
    ("N3", TABLE, "cede ceres to bob", {"claims": "ceres"}),
    ("N3b", bob(claims=NINE) | {"claims": "ceres"}, "cede ceres to bob", bob(claims=SIX)),
    ("N3b", FLYER | bob(**on("geo", "dumbo")), "handover rocket to bob", "handover rocket to bob as outpost"),
    ("N3c", bob(**FLYER) | on("geo", "dumbo", tanks=1), "drain from bob's rocket", "drain"),
    ("Nb", bob() | {"crew": "nasa", "hand": "dumbo"}, "give nasa to bob", "give dumbo to bob"),
    ("N4a", TABLE, "consent bob to push", bob(crew="esa")),
    ("N4b", TABLE, "consent bob to felony", bob(crew="taikonauts")),
    ("N4c", TABLE, "consent bob to mooncable", bob(crew="nasrda")),
    ("N4d", TABLE, "consent bob to repair", bob(crew="norse")),
    ("N4e", TABLE, "consent bob to luna", {"first": "bob", "to_play": "you"}),
    ("N6", on("eros", "nasa") | bob(factories="eros"), "refuel by factory", "consent bob to factory | refuel"),
    ("N6", on("eros", "taikonauts") | bob(colonies="eros"), "refuel by factory", bob(factories="eros")),
    ("N6", on("eros", *WORKS) | bob(claims="eros"), "industrialize", "consent bob to claim | industrialize"),
    ("I6", on("ceres", "dumbo") | bob(**on("ceres", "nasa")), "prospect", "consent bob to cards | prospect"),
]  # fmt: skip


@pytest.mark.parametrize(("rule", "position", "lines", "mend"), CASES, ids=[c[0] for c in CASES])
def test_a_rule_refuses_and_allows(rule, position, lines, mend):
    assert set(refusal(game(**position), *lines.split(" | "))) == {rule}
    position, lines = (position | mend, lines) if isinstance(mend, dict) else (position, mend)
    assert refusal(game(**position), *lines.split(" | ")) == []
