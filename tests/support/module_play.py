"""Random play with Modules 0, 1 and 2.

`python -m support.module_play`, from the tests folder, prints the counts for each set of modules.
"""

from dataclasses import dataclass

from hfplan.engine.core.claims import free_disks
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import cards_in_play, owned_cards
from hfplan.engine.modules.futures.definitions import FUTURES
from hfplan.engine.modules.module_0.assembly import IDEOLOGIES, Assembly, seats
from hfplan.engine.modules.module_1 import cubes
from hfplan.engine.modules.module_1.freighters import is_lone_cube
from hfplan.engine.standings import standings
from hfplan.rulebook.revisions import Revision
from support import random_play
from support.random_play import KITS, Playtest

MODULE_SETS = [
    [0],
    [1],
    [2],
    [0, 1],
    [0, 2],
    [1, 2],
    [0, 1, 2],
    [0, 1, 2, "futures"],
    [1, 2, "futures", "werners-star"],
    [0, 1, 2, "futures", "werners-star"],
]
MAX_GAMES = 20
MARS = "mars-arsia-mons-caves"
FRESH = "set this_turn = none"  # so that the turn's operation is not already spent


def _ideology(c):
    return c.pick(IDEOLOGIES)


def _seat(c):
    return c.pick(seats(c.state, c.state.active), "honor")


def _star(c):
    return c.maybe(f" star {_ideology(c)}", 0.2)


def _factory(c, site, key="factories"):
    """A line that clears the map's sites and gives the active player these."""
    pieces = ("claims", "factories", "colonies")
    cleared = (f"{name}.{piece} = none" for name in c.state.players for piece in pieces)
    return f"set {'; '.join(cleared)}; busted = none; {key} = {site}"


def _prepared(c, *lines):
    """The last line, half the time after those that prepare it."""
    return list(lines if c.maybe("all") else lines[-1:])


def _next_player(c):
    order = c.state.order
    return order[(order.index(c.state.active) + 1) % len(order)]


def _every_cube_seated(c):
    me = c.state.active
    cubes_held = len(seats(c.state, me)) + c.state.rules.free_cubes(c.state, me)
    return f"set delegates = {', '.join([_seat(c)] * cubes_held) or 'none'}"


def _own(c, deck, otherwise):
    """The active player's card of a deck, so that `set` does not deal them a second."""
    held = [card for _, card in cards_in_play(c.state, c.state.active, deck)]
    return c.card(held) if held else otherwise


def _fleet(c):
    card = _own(c, "freighter", c.pick(["fission-gcr", "d-nanotube-dirt-launcher"]))
    return f"set freighter.cards = {card}; freighter.at = {c.pick(['phobos', 'leo', MARS])}"


def _bernal(c, at):
    card = c.pick(["sso-diplomatic", "tourism-hotel", "l1-climate-control-bernal"])
    return f"set bernal 1.cards = {card}; bernal 1.at = {at}; bernal 1.anchored = true"


def _colonist(c):
    return c.card(card for _, card in cards_in_play(c.state, c.state.active, "colonist"))


def _with_nanofacture(c):
    kit = "met-steamer, cvd-molding, superconducting-adductor"
    return [_fleet(c), _bernal(c, "lmo"), f"set rocket.cards = {kit}; rocket.at = lmo", FRESH]


def _future(c):
    card, sites = c.pick(
        [
            ("blue-goo-sybonts", "achilles, aeneas"),
            ("kaluga-naniteers", "pluto, sedna"),
            ("iceworms", "ceres, rhea, dione"),
            ("eugenic-pilgrims", "comet-encke"),
        ]
    )
    mover = "set rocket.cards = 9x1; rocket.at = comet-encke"
    attempt = f"future {FUTURES[c.state.rules.catalogue[card].future].name}, roll {c.die()}"
    return [_factory(c, sites), f"set outpost 1 = {card}", mover, FRESH, attempt, "inspire"]


GENERATORS = random_play.GENERATORS | {
    "fundraise": lambda c: (
        f"fundraise{c.maybe(f' place {_seat(c)}')}"
        f"{c.maybe(f' shift {_seat(c)} to {_ideology(c)}')}{_star(c)}"
        f"{c.maybe(f' oust {c.player()} from {_ideology(c)}', 0.1)}"
    ),
    "lobby": lambda c: _prepared(
        c, "set aqua = 2; law = centrist; delegates = honor", f"lobby {_seat(c)}{_star(c)}"
    ),
    "delegate": lambda c: [
        _factory(c, "deimos"),
        f"set rocket.cards = {c.state.player.crew.id}; rocket.at = deimos",
        "colonize",
        "delegate",
        "delegate",
    ],
    "recall": lambda c: _prepared(c, _every_cube_seated(c), f"recall {_seat(c)}"),
    "promote": lambda c: [
        _factory(c, "deimos", "colonies"),
        f"set rocket.cards = {c.pick(['dense-plasma-h-b-focus-fusion', 'smart-pets'])}",
        "set rocket.at = deimos",
        FRESH,
        f"promote {c.pick(['dense-plasma-h-b-focus-fusion', 'smart-pets'])}",
        "refuel at deimos" + ", isotope" * ("1" in c.state.rules.modules),
    ],
    "bigcube": lambda c: [
        _fleet(c),
        f"move {c.pick(['freighter', 'mobile-factory'])} {c.path('freighter')}",
        f"bigcube to {c.pick([c.own_site(), 'leo'])}",
        f"move mobile-factory from deimos to phobos, roll {c.die()}",
    ],
    "stow": lambda c: [_factory(c, "deimos"), _fleet(c), f"stow {c.own_site()} to outpost"],
    "elevator": lambda c: [
        _factory(c, MARS),
        _fleet(c),
        FRESH,
        f"elevator phobos, roll {c.die()}",
    ],
    "ride": lambda c: _prepared(
        c,
        _factory(c, MARS),
        f"set elevators = phobos; rocket.at = {MARS}",
        f"ride {c.stack_card()}",
    ),
    "nanofacture": lambda c: _prepared(c, *_with_nanofacture(c), "nanofacture"),
    "anchor": lambda c: [
        f"set rocket.cards = l5s-cancer-hospital, cascade-photovoltaic; rocket.at = "
        f"{c.pick(['geo', 'sso', 'lmo', 'cycler'])}",
        FRESH,
        f"anchor l5s-cancer-hospital{c.glitch()}",
    ],
    "unanchor": lambda c: f"unanchor{c.maybe(' dirt 3')}{c.maybe(f' retiring {_colonist(c)}')}",
    "buy": lambda c: _prepared(
        c, _bernal(c, "geo"), "set aqua = 12; hand = l2-collimator", "buy l2-collimator"
    ),
    "exomigrate": lambda c: _prepared(
        c, _bernal(c, "lmo"), f"exomigrate {c.card(c.state.rules.catalogue.deck('colonist'))}"
    ),
    "homestead": lambda c: _prepared(
        c,
        _factory(c, "ceres"),
        "set outpost 1 = malcolm, ion-drive; outpost 1.at = leo",
        FRESH,
        "homestead with ion-drive settler malcolm",
    ),
    "return": lambda c: f"return to {c.pick(['leo', 'bernal'])}",
    "relinquish": lambda c: _prepared(
        c, f"set rocket.cards = {c.state.player.crew.id}; rocket.at = sedna", "glory", "relinquish"
    ),
    "disembark": lambda c: _prepared(
        c,
        f"set rocket.cards = {c.state.player.crew.id}; rocket.at = ceres",
        f"consent {_next_player(c)} to cargo",
        f"transfer {c.state.player.crew.id} to {_next_player(c)}'s outpost",
        f"disembark {c.state.player.crew.id}",
    ),
    "ascend": lambda c: _prepared(
        c,
        _factory(c, MARS),
        _bernal(c, "lmo"),
        f"set rocket.at = {MARS}",
        FRESH,
        f"ascend {c.stack_card()}",
    ),
    "produce": lambda c: _prepared(
        c, _factory(c, "ceres"), "set hand = ion-drive", FRESH, "produce ion-drive"
    ),
    "revive": lambda c: _prepared(
        c, _factory(c, "ceres"), "set busted = hygiea", c.kit(KITS[2:3]), FRESH, "revive"
    ),
    "scoop": lambda c: _prepared(c, c.kit(KITS[3:4]), FRESH, f"scoop, roll {c.die()}"),
    "dirt": lambda c: _prepared(c, c.kit(KITS[1:2]), "dirt"),
    "deliver": lambda c: _prepared(
        c,
        _factory(c, "deimos"),
        "set rocket.cards = ion-drive; rocket.at = deimos; rocket.water = 2",
        FRESH,
        "deliver ion-drive",
    ),
    "jump": lambda c: _prepared(
        c,
        _factory(c, "ceres"),
        f"set {c.player()}.claims = deimos; abilities = felonious",
        f"set rocket.cards = {c.state.player.crew.id}; rocket.at = deimos",
        "jump",
    ),
    "abandon": lambda c: _prepared(c, _factory(c, "vesta"), "abandon factory at vesta"),
    "boost": lambda c: _prepared(
        c, "set hand = dumbo; aqua = 9", FRESH, f"boost dumbo to {c.pick(['leo', c.role()])}"
    ),
    "drive": lambda c: _prepared(
        c,
        f"set rocket.cards = {c.state.player.crew.id}, nanobot, penning-trap; rocket.at = {MARS}",
        "drive to mars-north-pole",
    ),
    "lighten": lambda c: _prepared(c, c.kit(KITS[1:2]), "lighten microtube-array"),
    "sell": lambda c: _prepared(
        c,
        "set hand = dumbo, nerva",
        FRESH,
        "sell dumbo" + c.maybe(", nerva") * ("0" in c.state.rules.modules),
    ),
    # Out of their years, since in them they would end the turn.
    "event": lambda c: ["event 1"] * (c.state.year % 2 == 0),
    "legacy": lambda c: ["legacy honor"] * (c.state.year % 12 > 0),
    "future": _future,
    "inspire": lambda c: _prepared(c, "set this_turn.used = seti", "inspire"),
    "grant": lambda c: [
        f"set war = {c.pick(['on', 'over', 'over'])}",
        FRESH,
        f"grant {c.top_card()}",
    ],
}


def _end_of_turn(c):
    state = c.state
    if "0" not in state.rules.modules:
        return random_play._end_of_turn(c)
    if state.year % 12 == 0 or c.maybe("wrongly", 0.03):
        return f"legacy {_ideology(c)}{c.maybe(f' naming {c.player()}')}"
    line = random_play._end_of_turn(c)
    more = f"{c.maybe(f', purge {c.die()}', 0.3)}{c.maybe(f', insure {c.player()}', 0.1)}"
    return line + more * line.startswith("event")


class TooManyPieces(Exception):
    pass


def pieces_suffice(state):
    for name in state.players:
        if min(state.rules.free_cubes(state, name), free_disks(state, name)) < 0:
            raise TooManyPieces
        for limit in state.rules.card_limits():
            if len(owned_cards(state, name, limit.deck)) > limit.most:
                raise TooManyPieces


def figures_hold_their_cards(state):
    for stack in state.stacks.values():
        assert stack.role != "freighter" or cubes.freighter_in(stack)
        assert stack.role != "mobile-factory" or is_lone_cube(stack)
        assert stack.role != "bernal" or bernals.bernal_card(stack)
        assert not stack.marks or (stack.role == "bernal" and stack.wet is None)
    for player, site in state.part(cubes.Fleet).factory.items():
        assert (state.site(site).factory, cubes.big_cube(state, player).at) == (player, site)


def colonists_and_delegates_are_conserved(state):
    assert {player for player, _ in state.part(Assembly).delegates} <= set(state.players)
    if "2" in state.rules.modules:
        placed = random_play.known_patents(state)
        unseen = state.rules.patents["colonist"] - set(placed)
        assert len(unseen) == state.decks["colonist"].count(None)
        hands = (card for player in state.players.values() for card in player.hand)
        assert all(state.rules.is_patent(state, card) for card in hands)


@dataclass
class ModulePlaytest(Playtest):
    """Half of what it tries is a kind of action that has not yet gone both ways."""

    def wanted(self, rules):
        solo = ("consent", "give", "cede", "handover", "jump", "heroism")
        closed = {"0": ["income"], "1": ["deliver"], "werners-star": solo}
        never = {verb for module in rules.modules for verb in closed.get(module, ())}
        never.add("grant" if rules.revised(Revision.NO_WAR_GRANTS) else "ascend")
        accepted = set(rules.action_table) - never - set(self.accepted)
        return accepted | (set(rules.action_table) - {"end", "return"} - set(self.refused))

    def play_turn(self, rng, state):
        wanted = sorted(self.wanted(state.rules) & set(GENERATORS))
        verbs = [*wanted, *rng.sample(sorted(GENERATORS), min(len(wanted) or 20, 20))]
        self.generators = {verb: GENERATORS[verb] for verb in verbs}
        standings(state)
        return super().play_turn(rng, state)

    def try_line(self, state, line):
        if line == "end" and state.rules.at_war(state) and bernals.home(state, state.active):
            state = super().try_line(state, "set war = over")  # an Independent could not go on
        try:
            return super().try_line(state, line)
        except TooManyPieces:
            assert line.startswith("set"), line  # which may hand out more than there are
            self.accepted["set"] -= 1
            self.refused["set"] += 1
            return state


def module_playtest(modules, **position):
    """Games, until every kind of action has been both accepted and refused."""
    invariants = [figures_hold_their_cards, colonists_and_delegates_are_conserved]
    playtest = ModulePlaytest(
        {"modules": modules, **position},
        invariants=[pieces_suffice, *random_play.INVARIANTS, *invariants],
        end_of_turn=_end_of_turn,
    )
    for seed in range(MAX_GAMES):
        state = playtest.play_game(seed, players=1 if "werners-star" in modules else 3)
        if not playtest.wanted(state.rules):
            break
    return playtest, state.rules


if __name__ == "__main__":
    for each in MODULE_SETS:
        played, _ = module_playtest(each)
        print(each, played.accepted.total(), "accepted,", played.refused.total(), "refused")
