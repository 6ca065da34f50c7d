"""Seeded random play of whole games, which checks invariants after every action.

A module or an edition makes its own `Playtest`, adding to GENERATORS and INVARIANTS. A generator
takes a `Chance` and returns a line, or several to be tried in order. They need not be legal.
`python -m support.random_play`, from the tests folder, prints the counts for the core game.
"""

import random
from collections import Counter
from copy import copy
from dataclasses import dataclass, field

from hfplan.engine.action import parse_action
from hfplan.engine.cards import card_words, patent
from hfplan.engine.core.claims import free_disks
from hfplan.engine.core.deals import GRANTS
from hfplan.engine.plan.read import PlanFile, parse_plan
from hfplan.engine.plan.write import plan_text
from hfplan.engine.state import State
from hfplan.engine.step import step
from hfplan.files.errors import InputError
from hfplan.ship import strip
from support.playing import game

CREWS = [
    ("un", "b612"),
    ("taikonauts", "roscosmos"),
    ("nasa", "isro"),
    ("esa", "anonymous"),
    ("spacex", "norse"),
    ("nasrda", "shimizu"),
]
SITES = ["deimos", "phobos", "mars-north-pole", "mars-arsia-mons-caves", "hygiea", "oljato"]

# Chance alone never builds a factory, so `set` now and then puts a working stack somewhere.
KITS = [
    (["met-steamer", "cvd-molding", "superconducting-adductor"], SITES),
    (["helical-railgun", "flywheel-compulsator", "microtube-array"], [*SITES, "leo"]),
    (["nanobot", "termite-nest", "penning-trap"], ["hygiea"]),
    (["ion-drive", "dusty-plasma-mhd"], ["earth-p1", "mars-p2", "geo"]),
    (["quantum-cascade-laser", "casimir-battery", "hula-hoop", "dusty-plasma-mhd"], ["mars-b3"]),
]


@dataclass
class Chance:
    """Random choices that mostly make sense in a state."""

    random: random.Random
    state: State

    def pick(self, items, otherwise="leo"):
        items = list(items)
        return self.random.choice(items) if items else otherwise

    def maybe(self, words, chance=0.5):
        return words if self.random.random() < chance else ""

    def number(self, most=4):
        return self.random.randint(1, most)

    def die(self):
        return self.number(6)

    def glitch(self):
        return self.maybe(f", glitch {self.die()}")

    def player(self):
        return self.pick(self.state.players)

    def stacks(self):
        return list(self.state.stacks_of(self.state.active))

    def stack(self):
        return self.pick(stack.name for stack in self.stacks())

    def role(self):
        return self.pick(self.state.rules.role_table)

    def card(self, cards):
        return self.pick(map(card_words, cards), "dumbo")

    def hand_card(self):
        return self.card(self.state.player.hand)

    def stack_card(self, fits=lambda card: True):
        return self.card(card for stack in self.stacks() for card in stack.cards if fits(card))

    def site(self):
        return self.pick([*self.state.sites, *SITES])

    def own_site(self):
        return self.pick(self.state.owned(self.state.active, "claim"), "deimos")

    def go_to(self, piece, owner=None):
        sites = self.state.owned(owner or self.state.active, piece)
        return f"set rocket.at = {self.pick(sites, 'deimos')}"

    def top_card(self):
        name = self.pick(self.state.rules.decks())
        deck, placed = self.state.decks[name], known_patents(self.state)
        unseen = (c for c in self.state.rules.catalogue.deck(name) if patent(c) not in placed)
        return self.card(deck[:1] if deck and deck[0] else unseen)

    def path(self, craft="rocket"):
        stack = self.state.stacks.get((self.state.active, craft))
        path = [stack.at if stack else "leo"]
        for _ in range(self.number(3)):
            path.append(self.pick(sorted(self.state.board.neighbours[path[-1]])))
        return (f"via {', '.join(path[1:-1])} " if path[2:] else "") + f"to {path[-1]}"

    def kit(self, kits=KITS):
        cards, places = self.pick(kits)
        crew = self.state.player.crew
        listed = ", ".join([*cards, *([crew.id] if self.maybe("crew") else [])])
        where = f"rocket.at = {self.pick(places)}; rocket.water = {self.number(5) - 1}"
        return f"set rocket.cards = {listed}; rocket.tanks = {self.number()}; {where}"


def _produce(c):
    fitting = [
        card
        for card in c.state.player.hand
        for site in c.state.owned(c.state.active, "factory")
        if card.spectral == c.state.board[site].spectral
    ]
    return f"produce {c.card(fitting or c.state.player.hand)}"


GENERATORS = {
    "set": lambda c: c.pick(
        [c.kit(), c.kit(), f"set aqua = {c.number(12) - 3}", "set busted = hygiea"]
    ),
    "move": lambda c: (
        f"move {c.path()}{c.maybe(', afterburn', 0.1)}{c.maybe(f', roll {c.die()}', 0.3)}"
    ),
    "income": lambda c: "income",
    "research": lambda c: f"research {c.top_card()}" + c.maybe(f", bid {c.player()} {c.number()}"),
    "sell": lambda c: f"sell {c.pick([c.hand_card(), c.stack_card()])}",
    "boost": lambda c: f"boost {c.hand_card()}{c.maybe(' to rocket', 0.3)}",
    "refuel": lambda c: f"refuel{c.maybe(' to outpost')}{c.glitch()}",
    "scoop": lambda c: f"scoop, roll {c.pick([c.die(), 'finao'])}{c.glitch()}",
    "prospect": lambda c: f"prospect{c.maybe(f', roll {c.die()}')}{c.glitch()}",
    "revive": lambda c: "revive",
    "industrialize": lambda c: [
        c.kit(KITS[:1]),
        "prospect",
        "set this_turn = none",
        "industrialize",
    ][c.pick([0, 3, 3]) :],
    "produce": _produce,
    "deliver": lambda c: [
        c.go_to("factory"),
        f"deliver {c.stack_card(lambda card: card.side == 'black')}",
    ],
    "transfer": lambda c: (
        f"transfer {c.pick([c.stack_card(), 'all', '1 water', '1 fuel'])} "
        f"{c.maybe(f'from {c.stack()} ')}to {c.maybe(c.player() + ' ', 0.2)}{c.role()}{c.glitch()}"
    ),
    "unload": lambda c: f"unload {c.pick([c.stack_card(), '1 fuel'])}",
    "swap": lambda c: f"swap {c.stack()} to {c.role()}",
    "jettison": lambda c: f"jettison {c.pick([c.stack_card(), '2 steps', '1 water'])}",
    "lighten": lambda c: f"lighten {c.stack_card(lambda card: card.light)}{c.maybe(', grind')}",
    "fuel": lambda c: f"fuel {c.number()}{c.glitch()}",
    "drain": lambda c: f"drain {c.maybe(str(c.number()))}",
    "grind": lambda c: f"grind {c.stack_card()}",
    "dirt": lambda c: f"dirt {c.maybe(str(c.number()))}",
    "mooncable": lambda c: [
        c.kit(KITS[1:2]),
        "set rocket.at = leo",
        c.maybe("set abilities = mooncable") or "set abilities = none",
        "mooncable",
    ],
    "colonize": lambda c: [c.go_to("factory"), "colonize"],
    "glory": lambda c: "glory",
    "drive": lambda c: [f"set rocket.at = {SITES[2]}", f"drive to {c.pick(SITES[2:4])}"],
    "jump": lambda c: [
        f"set abilities = {c.pick(['felonious', 'none'])}",
        c.go_to("claim", c.player()),
        "jump",
    ],
    "discard": lambda c: f"discard {c.pick([c.hand_card(), c.stack_card()])}",
    "abandon": lambda c: f"abandon {c.pick(['claim', 'factory'])} at {c.site()}",
    "disable": lambda c: f"disable {c.pick([c.hand_card(), c.stack_card()])}",
    "repair": lambda c: f"repair {c.stack()}",
    "consent": lambda c: f"consent {c.player()} to {c.pick(GRANTS)}",
    "give": lambda c: f"give {c.pick([c.hand_card(), '2 aqua'])} to {c.player()}",
    "cede": lambda c: f"cede {c.own_site()} to {c.player()}",
    "handover": lambda c: f"handover {c.stack()} to {c.player()}{c.maybe(' as outpost')}",
    "heroism": lambda c: f"heroism {c.player()}",
}


def _end_of_turn(c):
    """Lines that end the turn somehow, the likeliest first."""
    last = c.state.active == c.state.order[-1]
    if last and (c.state.year % 2 or c.maybe("wrongly", 0.1)):
        return f"event {c.die()}{c.maybe(f', flare {c.die()}')}"
    return "end"


def known_patents(state):
    places = [
        *(player.hand for player in state.players.values()),
        *(stack.cards for stack in state.stacks.values()),
        *state.decks.values(),
    ]
    return Counter(
        patent(card) for cards in places for card in cards if card and card.deck != "bare"
    )


def cards_are_conserved(state):
    placed = known_patents(state)
    assert set(placed.values()) <= {1}, [card for card, count in placed.items() if count > 1]
    for name in state.rules.decks():
        unseen = [c for c in state.rules.catalogue.deck(name) if patent(c) not in placed]
        assert len(unseen) == state.decks[name].count(None), name
    assert all(state.holder(player.crew) for player in state.players.values() if player.crew)


def pieces_are_conserved(state):
    for name in state.players:
        assert 0 <= state.rules.free_cubes(state, name) <= state.rules.cubes
        assert 0 <= free_disks(state, name) <= state.rules.disks
    for site in state.sites.values():
        assert bool(site.claim) >= bool(site.factory) >= bool(site.colony)
        assert not (site.claim and site.busted)


def stacks_add_up(state):
    for stack in state.stacks.values():
        assert min(stack.water, stack.isotope) >= 0  # Aqua is the Bank's water
        assert stack.wet_mass >= stack.dry
        assert (
            stack.wet is None or stack.wet in strip.HF4_STRIP.positions or stack.wet > strip.MAX_WET
        )
        assert stack.wet is None or state.rules.role_table[stack.role].craft == "rocket"


INVARIANTS = [cards_are_conserved, pieces_are_conserved, stacks_add_up]


def reloads_equal(state):
    text = plan_text(PlanFile(state))
    assert parse_plan(text).start == state, text


@dataclass
class Playtest:
    position: dict = field(default_factory=dict)  # more keys for the opening, such as modules
    generators: dict = field(default_factory=GENERATORS.copy)
    invariants: list = field(default_factory=INVARIANTS.copy)
    end_of_turn: object = _end_of_turn
    crews: list = field(default_factory=CREWS.copy)
    tries: int = 10  # actions in each turn
    accepted: Counter = field(default_factory=Counter)
    refused: Counter = field(default_factory=Counter)
    rules_cited: set = field(default_factory=set)

    def play_game(self, seed, players=3):
        """The final state of one whole game."""
        rng = random.Random(seed)
        crews = [rng.choice(faces) for faces in rng.sample(self.crews, players)]
        seats = [{"name": f"p{seat}", "crew": crew} for seat, crew in enumerate(crews, 1)]
        state = game(**{"setup": True, "player": seats, **self.position})
        while not state.rules.is_over(state):
            state = self.play_turn(rng, state)
        reloads_equal(state)
        return state

    def play_turn(self, rng, state):
        verbs = [verb for verb in self.generators if verb in state.rules.action_table]
        often = [verb for verb in ("set", "move", "prospect", "industrialize") if verb in verbs]
        for verb in rng.choices(verbs + often * 2, k=self.tries):
            lines = self.generators[verb](Chance(rng, state))
            for line in [lines] if isinstance(lines, str) else lines:
                state = self.try_line(state, line)
        if rng.random() < 0.05:
            reloads_equal(state)
        turn = (state.year, state.active)
        state = self.try_line(state, self.end_of_turn(Chance(rng, state)))
        for _ in range(20):
            if (state.year, state.active) != turn:
                return state
            # Too many outposts, as like as not.
            outposts = [s.name for s in state.stacks_of(state.active) if s.role == "outpost"]
            for surplus in outposts[2:]:
                state = self.try_line(state, f"set {surplus} = none")
            state = self.try_line(state, "end")
        raise AssertionError(f"the turn cannot be ended:\n{plan_text(PlanFile(state))}")

    def try_line(self, state, line):
        action = parse_action(line, state)
        assert parse_action(str(action), state) == action, line
        before = {name: copy(value) for name, value in vars(state).items() if name != "rules"}
        try:
            after = step(state, action)
        except InputError:  # it needs a choice that the line does not make
            after = []
        assert all(getattr(state, name) == value for name, value in before.items()), line
        if not isinstance(after, State):
            self.refused[action.verb] += 1
            self.rules_cited.update(violation.rule for violation in after)
            return state
        self.accepted[action.verb] += 1
        for invariant in self.invariants:
            try:
                invariant(after)
            except AssertionError as error:
                raise AssertionError(f"after {line!r} in\n{plan_text(PlanFile(state))}") from error
        return after

    def report(self):
        verbs = sorted(self.accepted | self.refused)
        rows = [(verb, self.accepted[verb], self.refused[verb]) for verb in verbs]
        rows.append(("all", self.accepted.total(), self.refused.total()))
        rows.insert(0, ("action", "accepted", "refused"))
        return "\n".join(f"{verb:15}{yes:>9}{no:>9}" for verb, yes, no in rows)


def core_playtest(games=2):
    playtest = Playtest()
    for seed in range(games):
        playtest.play_game(seed, players=(5, 2, 3, 4)[seed % 4])
    return playtest


if __name__ == "__main__":
    print(core_playtest(games=12).report())
