"""Small random games of Space Diamonds, and trying every turn that the engine accepts in them."""

from dataclasses import replace
from functools import cache
from itertools import permutations
from operator import le

from hfplan.board.loops import gaining_loops
from hfplan.board.model import Board, Link, Space
from hfplan.engine.assembly import assemble
from hfplan.engine.editions.diamonds.actions import Fly, Refuel
from hfplan.engine.modules.chits.actions import Discover, Spend
from hfplan.engine.modules.chits.pieces import Chit, ChitRace, chits_of, read_chit
from hfplan.engine.move import Flight
from hfplan.engine.state import State, Turn
from hfplan.engine.step import step
from hfplan.planning.tour.request import new_game, with_chits, with_craft

HANDS = [
    [],
    [],
    ["ice"],
    ["isofuel"],
    ["ice", "isofuel"],
    ["ice", "ice 1 2 drops"],
    ["isofuel"] * 2,
]
TURNS = [Turn()] * 5 + [Turn(("scan",)), Turn((), frozenset({"move rocket"}))]
TURNS += [Turn((), frozenset({"isofuel 1"}))]
CRAFT = [
    ("sail", None, None),
    ("sail", None, None),
    ("3x1", 3, "3 1/2"),
    ("1x1", 7, "8 1/2"),  # too heavy to burn until it is lighter, which it cannot get
    ("2x1", 7, "9"),  # just over the edge of a weight class
    ("4x2", 4, "5"),
    ("5x3", 6, "8"),
    ("5x3", 6, "7 1/2"),  # fuel for one burn
    ("3x1", 8, "8"),  # dry
    ("3x2", 22, "25"),  # where the strip forks
]


def random_board(rng):
    size, zones = rng.randint(9, 11), rng.choice((["earth"], ["venus", "earth", "mars", "ceres"]))
    kinds = rng.choices(["hohmann", "lagrange", "burn", "burn", "burn"], k=size - 5)
    # Sites come last, as leaves, so that the ways between them take fuel.
    kinds += ["site"] * 4
    spaces = [Space("leo", "lagrange", "earth")]
    for number, kind in enumerate(kinds):
        skull = "crash" if kind in ("burn", "lagrange") and rng.random() < 0.4 else None
        water = rng.choice((0, 0, 1)) if kind == "site" else 0
        flyby = rng.choice((0, 1, 2)) if kind == "lagrange" else 0
        zone = rng.choice(zones)
        spaces.append(Space(f"s{number}", kind, zone, hazard=skull, hydration=water, flyby=flyby))
    pairs = {(rng.randrange(max(i - 2, 0), i), i) for i in range(1, size - 4)}
    pairs |= {(rng.randrange(1, size - 4), i) for i in range(size - 4, size)}
    pairs |= {tuple(sorted(rng.sample(range(size), 2))) for _ in range(rng.randint(0, 2))}
    lines = [[1, 1, 2, 2] if space.kind == "hohmann" else [] for space in spaces]

    def line(end):
        return lines[end].pop(rng.randrange(len(lines[end]))) if lines[end] else None

    links = [
        Link(spaces[a].id, spaces[b].id, rng.random() < 0.05, line(a), line(b))
        for a, b in sorted(pairs)
    ]
    board = Board("random", spaces, links)
    return random_board(rng) if gaining_loops(board) else board


def random_game(rng, held, chits):
    """With at least so many chits held, and so many on the board if it has the sites."""
    board, house = random_board(rng), rng.choice([(), (), ("flyby-once",)])
    state = replace(new_game(None, ()), rules=assemble("diamonds", (), house, board))
    state = with_craft(
        state, rng.choice(["leo", rng.choice(list(board.spaces))]), *rng.choice(CRAFT)
    )
    sites = [site.id for site in rng.sample(board.sites, min(len(board.sites), chits))]
    faces = list(map(read_chit, rng.choice(HANDS)))
    state = with_chits(state, max(held, len(faces)), sites, (), faces)
    return replace(state, turn=rng.choice(TURNS))


def unbeaten(figures):
    return sorted({a for a in figures if not any(b != a and all(map(le, b, a)) for b in figures)})


def exhaustive(start, aim, max_turns, max_hazards, only_fastest=False):
    """The unbeaten (turns, hazards, chits spent). It drops only equal states.

    `aim` has the `first` progress, says when it is `done`, and gives what may come `after` each
    action. Progress that needs no action comes after None.
    """
    roomy = with_chits(start, 5, (), (), [Chit("ice")])

    @cache
    def paths(craft, waiting, melting):
        state, found, seen, queue = replace(roomy.with_stack(craft), turn=waiting), {}, set(), [()]
        for path in queue:
            for space in state.board.neighbours[path[-1] if path else craft.at]:
                move = Fly(via=path, end=space, melting=(Chit("ice"),) * melting)
                flight = move.flight(state, craft)
                if not isinstance(flight, Flight) or flight.move.path[1:] != (*path, space):
                    continue
                bonus = sum(each.gained - each.bonus_burns for each in flight.steps)
                paying = {each.space for each in flight.steps if each.gained and state.rules.house}
                way = (flight.move.path[-2:], flight.paid_burns, bonus, frozenset(paying))
                if not any((*way, rolls) in seen for rolls in range(len(flight.rolls) + 1)):
                    seen.add((*way, len(flight.rolls)))
                    queue.append((*path, space))
                    found.setdefault((space, flight.paid_burns, len(flight.rolls)), move)
        return [(move, rolls) for (_, _, rolls), move in found.items()]

    def options(state):
        usable = [chit for chit in chits_of(state, "you") if chit.kind != "?"]
        ice = [chit for chit in usable if chit.tanks]
        yield from ((Spend(chits=(chit,)), 0, 1) for chit in set(usable))
        if not state.turn.operations:
            yield from ((Discover(), 0, 0), (Refuel(), 0, 0))
        if "move rocket" not in state.turn.used:
            craft, waiting = state.stacks["you", "rocket"], Turn((), state.turn.used)
            for melting in {each for n in range(len(ice) + 1) for each in permutations(ice, n)}:
                for move, rolls in paths(craft, waiting, bool(melting)):
                    yield replace(move, melting=melting), rolls, len(melting)

    @cache
    def outcome(craft, held, turn, action):
        """A move is the same whichever chits are still on the board."""
        state = with_chits(replace(start.with_stack(craft), turn=turn), len(held), (), (), held)
        return step(state, action)

    def play(state, action):
        hunt = state.part(ChitRace)
        if action.verb != "move" or hunt.returned:
            return step(state, action)
        held, turn = chits_of(state, "you"), Turn((), state.turn.used)
        after = outcome(state.stacks["you", "rocket"], held, turn, action)
        if not isinstance(after, State):
            return after
        after = after.with_part(replace(after.part(ChitRace), taken=hunt.taken))
        return replace(after, turn=Turn(state.turn.operations, after.turn.used))

    known, finished = {}, []

    def visit(layer, state, progress, hazards, spent):
        held = tuple(sorted(map(str, chits_of(state, "you"))))
        turn = bool(state.turn.operations), state.turn.used
        hunt = state.part(ChitRace)
        key = state.stacks["you", "rocket"], hunt.taken, hunt.returned, held, turn, progress
        if hazards < known.get(key, 1000 if max_hazards is None else max_hazards + 1):
            known[key] = hazards
            layer.append((state, progress, hazards, spent))

    layer = []
    visit(layer, start, aim.first, 0, 0)
    for turn in range(1, max_turns + 1):
        following = []
        for state, progress, hazards, spent in layer:  # grows as the turn goes on
            if aim.done(state, progress):
                finished.append((turn - (state is start), hazards, spent))
            if any(rolls <= hazards and chits <= spent for _, rolls, chits in finished):
                continue
            for further in aim.after(state, progress, None):
                visit(layer, state, further, hazards, spent)
            for action, rolls, chits in options(state):
                furthers = aim.after(state, progress, action)
                if furthers and isinstance(after := play(state, action), State):
                    for further in furthers:
                        visit(layer, after, further, hazards + rolls, spent + chits)
            visit(following, replace(state, turn=Turn()), progress, hazards, spent)
        layer = [] if finished and only_fastest else following
    return unbeaten(finished)
