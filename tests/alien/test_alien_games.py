"""Seeded random whole games, with a real deck beside the engine's account of it."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from support.alien import NUMBERING, attempt, candidates, checked, endings

from hfplan.alien import actions as do
from hfplan.alien.engine import play
from hfplan.alien.engine.dummy import play_dummy
from hfplan.alien.pieces import COPIES, FIELD_OF, PORTS, Card, Cost, Die, Facility, Field, Territory


class Deck:
    def __init__(self, rng):
        self.rng, self.cards = rng, list(Counter(COPIES).elements())
        rng.shuffle(self.cards)

    def draw(self, number, discards=()):
        drawn, discards = [], list(discards)
        while len(drawn) < number and (self.cards or discards):
            if not self.cards:
                self.cards, discards = self.rng.sample(discards, len(discards)), []
            drawn.append(self.cards.pop())
        return tuple(drawn)


def other_powers(turn, rng):
    game, (here, there) = turn.game, rng.sample(list(Territory), 2)
    one, other = (rng.choice(game.players).name for _ in range(2))
    yield from (do.PlaceField(card, here) for card in FIELD_OF)
    yield from (do.RemoveField(rng.choice(list(Field))), do.TakeDiscard(rng.choice(list(Card))))
    yield from (do.MoveColony(one, here, there), do.SwapColonies(one, here, other, there))
    yield from (do.Borrow(here), do.Cycle())
    if turn.unplaced:
        yield do.Reroll((turn.unplaced[0].die,), (Die(rng.randint(1, 6)),))
    if game.docked:
        owner, die, facility = ship = rng.choice(game.docked)
        yield from (
            do.Shoot(((owner, die),), facility),
            do.Destroy(*ship),
            do.Teleport(die, facility),
        )


def eagerness(action, rng):
    lands = isinstance(action, do.Launch) or getattr(action, "territory", None)
    builds = getattr(action, "facility", None) in (Facility.HUB, Facility.MINE, Facility.SHIPYARD)
    return rng.random() + 0.4 * bool(lands) + 0.2 * builds + isinstance(action, do.Claim)


def human_turn(game, deck, rng):
    roll = tuple(Die(rng.randint(1, 6)) for _ in range(game.fleet(game.to_play)))
    turn, lines = play.begin(game, roll), [" ".join(map(str, roll))]
    while not turn.game.over:
        options = [*candidates(turn, turn.game.display), *other_powers(turn, rng)]
        options.sort(key=lambda action: -eagerness(action, rng))
        action = next((each for each in options if attempt(turn, each)), None)
        if not action:
            break
        if isinstance(action, do.Cycle):
            action = do.Cycle(deck.draw(3, turn.game.discards + turn.game.display))
        elif isinstance(action, do.Claim):
            action = replace(action, revealed=next(iter(deck.draw(1, turn.game.discards)), None))
        turn = attempt(turn, action)
        lines.append(str(action))
    after, player = next(endings(turn)), turn.player
    kept = after.player(player.name)
    if any(dropped := Cost(player.fuel - kept.fuel, player.ore - kept.ore)):
        lines.append(str(do.Drop(dropped)))
    return after, "; ".join(lines)


def assert_conserved(game, deck, colonies):
    held = [card for player in game.players for card in player.cards]
    assert Counter([*held, *game.display, *game.discards, *deck.cards]) == COPIES
    assert sum(ship.die.relic for ship in game.docked) <= bool(game.relic)
    assert min(game.colonies.values(), default=0) >= 0
    for player in game.players:
        landed = sum(game.colonies[land, player.name] for land in Territory)
        assert landed + player.supply == colonies[player.name]
        own = sum(ship.owner == player.name and not ship.die.relic for ship in game.docked)
        assert own + player.on_faction_board <= player.ships
        assert 3 <= player.ships <= 6
        assert min(player.fuel, player.ore, player.supply) >= 0
        assert all(game.free_ports(facility, player) >= 0 for facility in PORTS)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "seats", [{}, {"others": [{}]}, {"others": [{}, {}]}, {"dummies": ({}, {}), "factions": True}]
)
def test_a_random_game_conserves_its_pieces_ends_and_replays_from_its_record(seed, seats):
    rng = random.Random(seed)
    deck, turns = Deck(rng), []
    hands = {name: {"cards": list(deck.draw(1))} for name in ("red", "blue")}
    position = {**seats, **hands, "display": list(deck.draw(3))}
    game = checked(**position).game
    colonies = {player.name: player.supply for player in game.players}
    while not game.over and len(turns) < 400:
        if game.to_play.dummy:
            d10s = iter(lambda: rng.randint(1, 10), None)
            played = play_dummy(game, [next(d10s) for _ in range(3)], d10s, NUMBERING)
            game, record = played.game, " ".join(map(str, (*played.roll, *played.rerolls)))
        else:
            game, record = human_turn(game, deck, rng)
        turns.append(record)
        assert_conserved(game, deck, colonies)
    assert game.over
    verdict = checked(*turns, **position)
    assert (verdict.violations, verdict.game) == ((), game)
