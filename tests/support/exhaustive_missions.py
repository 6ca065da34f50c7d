"""A mission's front found with no planner: by trying every allowed action in the turn engine."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

from hfplan.engine.action import parse_action
from hfplan.engine.cards import card_words
from hfplan.engine.core.stacks import as_ship, room_for_fuel
from hfplan.engine.editions.hf1.operations import Products
from hfplan.engine.move import HAZARD_ROLLS
from hfplan.engine.state import Turn
from hfplan.engine.step import attempt
from hfplan.files.errors import InputError
from hfplan.planning.plans.start import with_aqua
from hfplan.rulebook.seasons import season_of
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.edition_cards import FREIGHTER_CUBE
from support.exhaustive import danger, legal_flights, pareto

ME = "you"
BANK = 500
SPARE = "outpost 9"


def names(cards):
    return ", ".join(map(card_words, cards))


class Exhaustive:
    """A node is a position, the goals met, and a phase: "launch", "free" or "refuelling"."""

    def __init__(self, mission):
        self.mission, self.trip = mission, mission.trip
        self.start, self.name = with_aqua(mission.start, BANK), mission.craft
        self.states, self.numbers = [], {}
        self.flights = {}
        self.parsed = cache(lambda line: parse_action(line, self.start))
        self.choices, self.ending = cache(self.choices), cache(self.ending)

    def front(self):
        """Each unbeaten (Aqua, years, chance of failure)."""
        state, spent = self.start, 0
        if self.mission.boosted:
            state = self.play(state, f"boost {names(self.mission.boosted)} to rocket")[0]
            spent = sum(card.mass for card in self.mission.boosted)
        found, nodes = [], [(self.number(state), 0, "launch", spent, Fraction(1))]
        for turn in range(1, self.trip.max_turns + 1):
            seen, ended, year = defaultdict(list), [], self.trip.year + turn - 1
            for node in nodes:  # which grows
                number, done, phase, spent, odds = node
                costs = seen[number, done, phase]
                if spent > self.mission.aqua or any(a <= spent and b >= odds for a, b in costs):
                    continue
                costs.append((spent, odds))
                if done == len(self.mission.goals):
                    busy = self.states[number].turn.used or self.states[number].turn.operations
                    found.append(
                        (
                            spent,
                            turn - (not busy),
                            1 - odds * (self.ending(number, year)[1] if busy else 1),
                        )
                    )
                    continue
                for after, more, now, aqua, chance in self.choices(number, done, phase):
                    nodes.append((after, done + more, now, spent + aqua, odds * chance))
                ended.append(node)
            nodes = []
            for number, *rest, odds in ended:
                after, no_flare = self.ending(number, year)
                nodes.append((after, *rest, odds * no_flare))
        return pareto(found)

    def number(self, state):
        """Positions that differ in nothing that a plan depends on have one number."""
        stacks = frozenset(replace(s, travelled=()) for s in state.stacks.values())
        pieces = frozenset((at, s.claim, s.factory) for at, s in state.sites.items() if s.claim)
        products = frozenset(state.part(Products).products.items())
        key = stacks, pieces, products, state.turn, season_of(state.year)
        if key not in self.numbers:
            self.numbers[key] = len(self.states)
            self.states.append(state)
        return self.numbers[key]

    def ending(self, number, year):
        """The position once this year has ended, and the odds of its flare."""
        state, odds = self.play(replace(self.states[number], year=year), "end")
        return self.number(state), odds

    def play(self, state, *lines):
        """The position and the odds, or None if the rules refuse."""
        odds = Fraction(1)
        for line in lines:
            try:
                outcome = attempt(state, self.parsed(line))
            except InputError:
                return None
            if outcome.violations or not outcome.odds:
                return None
            state, odds = outcome.state, odds * outcome.odds
        return state.with_stack(replace(state.bank(ME), water=BANK)), odds

    def choices(self, number, done, phase):
        state = self.states[number]
        return [
            (self.number(played[0]), more, now, aqua, played[1])
            for lines, more, now, aqua in self.actions(state, done, phase)
            if (played := self.play(state, *lines))
        ]

    def actions(self, state, done, phase):
        """Lines to play, the goals that they meet, the next phase, and their price."""
        goals, goal = self.mission.goals, self.mission.goals[done]
        name = "freighter" if any(g.craft == "freighter" for g in goals[:done]) else self.name
        craft, factories = state.stacks.get((ME, name)), state.owned(ME, "factory")
        if self.trip.situation.edition.name == "hf1":
            for site, card in product(factories, self.products(done)):
                yield [f"retool {site} to {card}"], 0, phase, 0
        launches = goal.craft == "freighter" and (ME, "freighter") not in state.stacks
        for site in (goal.places or factories) if launches else ():
            yield [f"produce {names(goal.cards)} at {site} to freighter"], 1, "free", 0
        if craft is None or launches:
            return
        if craft.fuel_steps and phase == "free" and not state.moved:
            yield ["jettison 1 step"], 0, phase, 0
        if phase == "launch":
            yield [], 0, "free", 0
            if craft.at == "leo":
                yield ["fuel 1 from leo"], 0, phase, 1
                yield ["mooncable"], 0, phase, 0
            return
        travels = goal.places or goal.verb in ("industrialize", "collect", "produce")
        if travels and phase == "free":
            yield from ((lines, 0, phase, aqua) for lines, aqua in self.moves(state, craft))
            if self.mission.refuels_anywhere:
                yield from ((lines, 0, phase, aqua) for lines, aqua in self.fills(state, craft))
        if goal.verb == "prospect":
            for site in goal.places or [craft.at]:
                yield [f"prospect {site}"], 1, "free", 0
        elif craft.at in goal.places or not goal.places:
            yield from getattr(self, goal.verb)(state, craft, goal, phase)

    def reach(self, state, craft, goal, phase):
        yield [], 1, "free", 0

    def industrialize(self, state, craft, goal, phase):
        for card in craft.cards:
            line = f"industrialize {craft.at} with {card_words(card)}"
            yield [line], 1, "free", 0
            if self.trip.situation.edition.name == "hf1":
                for made in self.products(0):
                    yield [f"{line} product {made}"], 1, "free", 0

    def products(self, done):
        return [names(g.cards) for g in self.mission.goals[done:] if g.verb == "produce"]

    def produce(self, state, craft, goal, phase):
        yield [f"produce {names(goal.cards)} at {craft.at} to {craft.name}"], 1, "free", 0

    def drop(self, state, craft, goal, phase):
        for tanks in range(craft.fuel_tanks + 1 if goal.collected else 1):
            fuel = f"{tanks} fuel, " * bool(tanks)
            yield (
                [f"unload {fuel}{names(goal.cards)} from {craft.name} to {goal.stack}"],
                1,
                "free",
                0,
            )

    def collect(self, state, craft, goal, phase):
        if left := state.stacks.get((ME, goal.stack)):
            fuel = [f"fuel {left.water} from {goal.stack}"] * bool(left.water)
            yield [f"load {names(left.cards)} from {goal.stack}", *fuel], 1, "free", 0

    def refuel(self, state, craft, goal, phase):
        fills = [*self.fills(state, craft), *[(["fuel 1 from leo"], 1)] * (craft.at == "leo")]
        yield from ((lines, 0, "refuelling", aqua) for lines, aqua in fills)
        fresh = replace(state, turn=Turn()).with_stack(replace(craft, wet=None))
        empty = fresh.stacks[ME, self.name]
        if craft.at == "leo" or any(
            self.gains(fresh, each) for each, _ in self.fills(fresh, empty)
        ):
            yield [], 1, "free", 0

    def gains(self, state, lines):
        played = self.play(state, *lines)
        return played and played[0].stacks[ME, self.name].wet

    def fills(self, state, craft):
        yield from (([line], 0) for line in ("dirt", "scoop", "mooncable"))
        if f"move {self.name}" not in state.turn.used:
            yield ["scoop, roll finao"], self.price(state, craft)
        edition = self.trip.situation.edition
        if edition.name == "colonization":
            yield from (([f"refuel by {method}"], 0) for method in ("isru", "factory", "dirt"))
            return
        for method in ("isru", "factory"):
            line = f"refuel at {craft.at} by {method} to {SPARE}"
            if made := self.play(replace(state, turn=Turn()), line):
                tanks = made[0].stacks[ME, SPARE].water
                most = min(tanks, room_for_fuel(craft))
                for loaded in [most] if edition.jettison else range(1, most + 1):
                    rest = [f"jettison all from {SPARE}"] * (loaded < tanks)
                    yield [line, f"fuel {loaded} from {SPARE}", *rest], 0

    def price(self, state, craft):
        return active_abilities(craft.cards, state.rules.situation(state, craft)).finao_price

    def moves(self, state, craft):
        if f"move {craft.name}" in state.turn.used:
            return
        ship, situation = as_ship(state, craft), state.rules.situation(state, craft)
        if ship.craft == "freighter" and not ship.thrusters:
            ship = replace(ship, cards=(*ship.cards, FREIGHTER_CUBE))
        dry = {at: replace(each, water=0) for at, each in situation.factories.items()}
        trip = replace(self.trip, situation=replace(situation, factories=dry))
        key = (ship, craft.at, season_of(state.year), *dry)
        if key not in self.flights:
            self.flights[key] = self.unbeaten(legal_flights(trip, ship, craft.at, state.year))
        for flight in self.flights[key]:
            move, rolls = flight.move, [roll.kind in HAZARD_ROLLS for roll in flight.rolls]
            if ship.craft == "freighter" and flight.lost:
                continue
            line = f"move {craft.name} via {', '.join(move.path[:-1])} to {flight.end}"
            line += f" with {move.thruster}" * (move.thruster != FREIGHTER_CUBE.id)
            if supports := flight.activation.chain.cards[1:]:
                line += f" using {names(supports)}"
            line += " afterburn" * move.afterburn
            for bought in range(sum(rolls) + 1):
                dice = [
                    "finao" if r and sum(rolls[:n]) < bought else "?" for n, r in enumerate(rolls)
                ]
                rolled = f" roll {' '.join(dice)}" * bool(bought)
                yield [line + rolled], bought * self.price(state, craft)

    @staticmethod
    def unbeaten(flights):
        """Of those with the same outcome, the ones that no other beats on hazards and belts."""
        kept = defaultdict(dict)
        for flight in flights:
            kept[flight.end, flight.after].setdefault(danger([flight], True), flight)
        return [each[cost] for each in kept.values() for cost in pareto(each)]
