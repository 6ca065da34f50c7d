"""Alien Frontiers test tools: positions from text, random positions, and brute force."""

from itertools import combinations, permutations, product

import tomli_w

from hfplan.alien import actions as do
from hfplan.alien.check import check
from hfplan.alien.engine import play
from hfplan.alien.game import Docked, Game, Player
from hfplan.alien.game_file import parse_game
from hfplan.alien.numbering import load_numbering
from hfplan.alien.pieces import (
    COPIES,
    DICE_CARD_FUEL,
    PORTS,
    Card,
    Cost,
    Die,
    Facility,
    Field,
    Territory,
)
from hfplan.alien.planner.plan import Result
from hfplan.alien.scoring import score

NUMBERING = load_numbering()


def game_text(red=None, blue=None, *, others=(), turns=(), dummies=None, **table):
    """Red and Blue, then any others; or, given two dummies, Red, Green, Blue and Yellow."""
    players = [{"name": "Red", **(red or {})}, {"name": "Blue", **(blue or {})}]
    players += [
        {"name": name, **more}
        for name, more in zip(("Green", "Yellow"), others or dummies or (), strict=False)
    ]
    if dummies:
        players = [
            players[0],
            players[2] | {"dummy": True},
            players[1],
            players[3] | {"dummy": True},
        ]
    turns = [{"roll": roll, "actions": lines} for roll, *lines in (t.split("; ") for t in turns)]
    return tomli_w.dumps({**table, "player": players, "turn": turns})


def checked(*turns, **position):
    """The verdict on turns, each written as "roll; action; action"."""
    return check(parse_game(game_text(turns=turns, **position), "game.toml"), NUMBERING)


def facts(game):
    """Red's figures by name, and the others' as in "Blue fuel"."""
    found = {}
    for player in game.players:
        figures = {
            "fuel": player.fuel,
            "ore": player.ore,
            "hub": player.hub,
            "left": player.supply,
            "ships": game.fleet(player),
            "cards": len(player.cards),
            "points": score(game, player).points,
            "docked": sum(ship.owner == player.name for ship in game.docked),
        }
        found |= {f"{player.name} {key}".removeprefix("Red "): n for key, n in figures.items()}
    return found


def result_of(game, name):
    player = game.player(name)
    points, cards = score(game, player).points, tuple(sorted(player.cards))
    fleet = game.fleet(player)
    return Result(points, player.supply, player.hub, fleet, player.ore, player.fuel, cards)


def replayed(game, roll, actions):
    """The result of a turn according to the checker, which must find it legal."""
    turn = play.begin(game, roll)
    for action in actions:
        play.act(turn, action)
    play.end(turn)
    assert not turn.violations, (list(map(str, actions)), turn.violations)
    return result_of(turn.game, game.to_play.name)


def wastes(worse, better):
    """Whether two results differ only in that one has less fuel, ore or Hub progress."""
    bare = {"hub": 0, "ore": 0, "fuel": 0}
    return worse._replace(**bare) == better._replace(**bare) and all(
        getattr(worse, key) <= getattr(better, key) for key in bare
    )


def hauls(game):
    rivals = [player for player in game.players if player is not game.to_play]
    for rival in rivals:
        yield from ((do.Theft(rival.name, card),) for card in rival.cards)
    shares = [product(range(min(p.fuel, 4) + 1), range(min(p.ore, 4) + 1)) for p in rivals]
    for share in product(*shares):
        if sum(map(sum, share)) <= 4:
            yield tuple(
                do.Theft(p.name, Cost(*x)) for p, x in zip(rivals, share, strict=True) if any(x)
            )


def candidates(turn, display):
    """Actions of the kinds that the planner covers, for the checker to sift."""
    dice = sorted(ship.die for ship in turn.unplaced)
    one, two, three = (dict.fromkeys(combinations(dice, n)) for n in (1, 2, 3))
    for facility in (Facility.SOLAR, Facility.MINE, Facility.ARTIFACT):
        yield from (do.Dock(facility, ships) for ships in one)
    yield from (do.Dock(Facility.HUB, ships) for ships in (*one, *two, *three))
    for pair in (ships for ships in two if ships[0].value == ships[1].value):
        yield from (do.Dock(Facility.MARKET, pair), do.Dock(Facility.SHIPYARD, pair))
    for ships in three:
        if ships[0].value == ships[2].value:
            yield from (do.Dock(Facility.CONSTRUCTOR, ships, land) for land in Territory)
        elif ships[0].value + 2 == ships[1].value + 1 == ships[2].value:
            yield from (do.Raid(ships, haul) for haul in hauls(turn.game))
    for ships in (ships for ships in one if ships[0].value == 6):
        yield from (do.Dock(Facility.TERRAFORM, ships, land) for land in Territory)
    if turn.player.hub == 7:
        yield from map(do.Launch, Territory)
    if turn.unclaimed:
        yield from (do.Claim(card) for card in display if card in turn.game.display)
    yield from (do.Trade(), do.BuyRelic())
    for card in (c for c in turn.player.cards if c in DICE_CARD_FUEL and c not in turn.used):
        chosen = dict.fromkeys(permutations(dice, 2 if card is Card.GRAVITY else 1))
        yield from (do.ChangeDice(card, ships) for ships in chosen)


def attempt(turn, action):
    """The turn after an action, if the checker allows it."""
    after = turn.copy()
    play.act(after, action)
    return None if after.violations else after


def endings(turn):
    over = 0 if turn.game.over else play.excess(turn)
    for fuel in range(over + 1):
        last = attempt(turn, do.Drop(Cost(fuel, over - fuel))) if over else turn.copy()
        if last:
            play.end(last)
            if not last.violations:
                yield last.game


def _fingerprint(turn):
    game = turn.game
    whole = vars(turn) | vars(game) | {"game": None}
    for key in ("unplaced", "unclaimed", "docked", "used"):
        whole[key] = sorted(whole[key])
    return repr(whole | {"colonies": sorted(game.colonies.items())})


def naive_results(game, roll):
    """Every result that the checker accepts, by trying every action in every order."""
    display, name = list(filter(None, game.display)), game.to_play.name
    results, seen, pending = set(), set(), [play.begin(game, roll)]
    while pending:
        turn = pending.pop()
        results.update(result_of(end, name) for end in endings(turn))
        for action in () if turn.game.over else candidates(turn, display):
            after = attempt(turn, action)
            if after and (mark := _fingerprint(after)) not in seen:
                seen.add(mark)
                pending.append(after)
    return results


def small_case(rng, dice, most_cards=2):
    """A random position, often crowded, and a roll for its first player."""
    deck = [card for card, copies in COPIES.items() for _ in range(copies)]
    players = [
        Player(name, 8, rng.randint(0, 3), rng.randint(0, 3), ships=6)
        for name in ("Red", "Blue", "Green", "Yellow")[: rng.randint(2, 4)]
    ]
    game, red = Game(players), players[0]
    red.cards = rng.sample(list(DICE_CARD_FUEL), rng.randint(0, most_cards))
    red.hub = rng.choice((0, 0, 4, 5, 6, 7))
    for card in red.cards:
        deck.remove(card)
    rng.shuffle(deck)
    game.display = [deck.pop() for _ in range(3)]
    for player in players:
        for _ in range(rng.choice((0, 2, 4, 6, 7))):
            game.land(player, rng.choice(list(Territory)))
    game.fields = {field: rng.choice(list(Territory)) for field in Field if rng.random() < 0.3}
    crowd = rng.random()
    for rival in players[1:]:
        rival.cards = [deck.pop() for _ in range(rng.randint(0, 1))]
    for facility in (each for each in PORTS if each is not Facility.HUB):
        free = game.free_ports(facility, red)
        for _ in range(free if rng.random() < crowd else rng.randrange(free)):
            game.docked.append(Docked("Blue", Die(rng.randint(1, 5)), facility))
    if dice > 3 and game.has_bonus("Red", Territory.BURROUGHS):
        game.relic = "Red"
    red.ships = dice - bool(game.relic)
    faces = rng.choice(((1, 2, 3, 4, 5, 6), (5, 6), (2, 3, 6), (1, 2, 3)))
    return game, tuple(Die(rng.choice(faces)) for _ in range(dice))
