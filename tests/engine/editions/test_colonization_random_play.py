"""Random games of Colonization keep the invariants, and cite only that rulebook."""

import pytest
from support import older

from hfplan.engine.assembly import assemble
from hfplan.engine.editions._older.base import faction
from hfplan.engine.editions.colonization.government import GOVERNMENTS
from hfplan.rulebook.lookup.book import rulebook

KITS = [
    (["met-steamer", "cvd-molding", "dusty-plasma-mhd"], ["deimos", "phobos", "toro", "pluto"]),
    (["pulsed-plasmoid", "smart-pets", "heavy-water-survivalists"], ["leo", "geo", "pluto"]),
]
SCENES = [
    "set bernal.cards = space-elevator-lab, flywheel-compulsator; bernal.at = mars-b3",
    "set freighter.cards = fission-gcr, hall-effect; freighter.at = deimos",
    "set this_turn = none",
]
_UNPROMOTED = "set bernal.cards = geo-elevator-bernal, dusty-plasma-mhd; bernal.at = mars-b3"
_AT_DEIMOS = "set rocket.cards = met-steamer; rocket.at = deimos"
_ROBOT = "set leo = smart-pets"
_COLONY = "set claims = deimos; factories = deimos; colonies = deimos"


def _ballot(c):
    return f"to {c.pick(GOVERNMENTS)}, bid {c.player()} {c.number(2)}"


def _staged(c, *lines):
    """The last line, as often as not after those that make it legal: chance alone seldom does."""
    return [*lines[:-1], "set this_turn = none", lines[-1]] if c.maybe("staged") else lines[-1:]


def _in_power(c):
    own = (name for name, g in GOVERNMENTS.items() if g.ruling == faction(c.state, c.state.active))
    return f"set government = {c.pick(own)}"


def _rival(c):
    return c.pick(name for name in c.state.players if name != c.state.active)


def _crew_at(c, site):
    return f"set rocket.cards = {c.state.player.crew.id}; rocket.at = {site}"


def _colonize(c):
    site = c.site()
    return _staged(c, f"set colonies = none; factories = {site}", _crew_at(c, site), "colonize")


def _antitrust(c):
    return _staged(c, _in_power(c), f"set {_rival(c)}.hand = dumbo, vasimr", "antitrust dumbo")


def _seize(c):
    site, rival = "luna-shackleton-polar-rim", _rival(c)
    held = f"set {rival}.claims = {site}; {rival}.factories = {site}"
    return _staged(c, _in_power(c), held, f"seize {site}")


def _jump(c):
    lawless = f"set government = anarchy; {_rival(c)}.claims = eros"
    return _staged(c, lawless, _crew_at(c, "eros"), "jump")


def _venture(c):
    name, venture = c.pick(c.state.rules.ventures.items())
    sites = [s.id for s in c.state.board.sites if s.spectral == venture.spectral]
    claims = ", ".join(c.random.sample(sites, venture.claims))
    return _staged(c, f"set claims = {claims}; wt = 9", f"venture {name}")


def _end_of_turn(c):
    if c.state.active != c.state.order[-1] or not c.state.year % 2:
        return "end"
    die = c.die()
    election = die > 4 and c.state.season == "blue"
    return f"event {die} {_ballot(c) if election else f'flare {c.die()}'}"


GENERATORS = {
    "set": lambda c: c.pick([c.kit(KITS), f"set wt = {c.number(14)}", *SCENES]),
    "move": lambda c: c.pick(
        [f"move {craft} {c.path(craft)}" for craft in ("rocket", "freighter", "bernal")]
        + [f"move mobile-factory from {c.own_site()} to mars-b3"]
        + [f"move to geo dropping {c.stack_card()} at heo, roll {c.die()}"]
    ),
    "boost": lambda c: (
        f"boost {c.hand_card()}{c.maybe(' to bernal', 0.2)}{c.maybe(', ersatz', 0.2)}"
    ),
    "industrialize": lambda c: [
        *(c.kit(KITS[:1]), "prospect", "set this_turn = none"),
        f"industrialize{c.maybe(' mobile', 0.2)}",
    ][c.pick([0, 3, 3]) :],
    "recruit": lambda c: f"recruit {c.card(c.state.rules.catalogue.deck('colonist'))}",
    "poach": lambda c: _staged(c, f"set {_rival(c)}.leo = smart-pets", "poach smart-pets"),
    "activism": lambda c: f"activism {_ballot(c)}",
    "antitrust": _antitrust,
    "print": lambda c: _staged(c, SCENES[1], "set hand = dumbo", "print dumbo for hall-effect"),
    "promote": lambda c: _staged(c, _COLONY, _UNPROMOTED, "promote geo-elevator-bernal"),
    "suffrage": lambda c: _staged(c, _in_power(c), _ROBOT, f"suffrage roll {c.die()}"),
    "seize": _seize,
    "jump": _jump,
    "liquidate": lambda c: _staged(c, c.kit(KITS), "set rocket.at = leo", "liquidate"),
    "stow": lambda c: _staged(
        c, "set colonies = none; factories = deimos", SCENES[1], "stow deimos to freighter"
    ),
    "withdraw": lambda c: _staged(c, _COLONY, "withdraw deimos"),
    "venture": _venture,
    "ride": lambda c: _staged(c, c.kit(KITS), "set ventures = elevator; rocket.at = leo", "ride"),
    "war": lambda c: ["set government = anarchy; this_turn = none", "war"],
    "refuel": lambda c: _staged(c, _COLONY, _AT_DEIMOS, "refuel"),
    "transfer": lambda c: _staged(
        c, c.kit(KITS), f"transfer {c.pick([c.stack_card(), '1 water'])} from rocket to outpost"
    ),
    "colonize": _colonize,
    "produce": lambda c: _staged(c, _COLONY, "set hand = hall-effect", "produce ion-drive"),
    "future": lambda c: _staged(c, "set endgame = true", f"future {c.pick(['failed', '10'])}"),
    "footfall": lambda c: _staged(c, "set endgame = true", "footfall"),
    "election": lambda c: f"election {_ballot(c)}",
}


@pytest.fixture(scope="module")
def playtest():
    playtest = older.playtest("colonization", GENERATORS, end_of_turn=_end_of_turn)
    verbs = set(assemble("colonization").action_table)
    for seed, players in enumerate((5, 2, 3, 5, 4, 5)):
        playtest.position |= {"years": 14, "endgame": players == 3}
        over = playtest.play_game(seed, players)
        playtest.try_line(over, f"election to {('antinuke', 'war')[seed % 2]}")
        if seed >= 2 and verbs <= set(playtest.accepted):
            break
    return playtest


def test_every_kind_of_action_is_accepted(playtest):
    verbs = set(assemble("colonization").action_table)
    assert verbs - set(playtest.accepted) == set()


def test_every_rule_cited_is_one_of_this_rulebooks(playtest):
    own = {record.id for record in rulebook("colonization").records()}
    assert len(playtest.rules_cited) > 25
    assert playtest.rules_cited - own == set()
