"""A ship, compiled to the variants that it can become and the drives that each can use."""

from array import array
from collections.abc import Collection, Iterator
from dataclasses import replace
from math import ceil
from operator import ge, or_
from typing import NamedTuple

from hfplan.files.errors import InputError
from hfplan.rulebook.editions import ISOFUEL_BURNS
from hfplan.search import problem as marks
from hfplan.search.compile.network import CompiledBoard
from hfplan.search.compile.terrain import (
    acetylene_indexes,
    descent_marks,
    glitch_faces,
    mark,
    mark_spaces,
)
from hfplan.search.problem import Drive, Terrain
from hfplan.ship.abilities import Effect, amount
from hfplan.ship.card import Card
from hfplan.ship.played_board import extra_burns
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import MAX_DRY, MAX_WET
from hfplan.ship.thrust import Activation, activations, unpowered

MAX_VARIANTS = 64


class _Candidate(NamedTuple):
    activation: Activation
    thrust: dict[int, int]  # by sample place
    losses: tuple[tuple[Card, ...], tuple[Card, ...]]
    merits: tuple[object, ...]  # more is better in each

    def beats(self, other: "_Candidate") -> bool:
        return self.losses == other.losses and all(map(ge, self.merits, other.merits))  # type: ignore[arg-type]


class Drives:
    """Variant 0 is the ship as given. A start may have less fuel than it, but not more.

    The board must be compiled from the one that `as_played` gives. `repairs` are the places where
    a stop removes a glitch.
    """

    def __init__(
        self,
        board: CompiledBoard,
        ship: Ship,
        situation: Situation,
        barred: Collection[int] = (),
        repairs: Collection[int] = (),
    ) -> None:
        self._board, self._situation = board, situation
        self._edition = situation.edition
        self._barred, self._repairs = barred, repairs
        self._sample_of = board.samples_given(situation.factories)
        self._samples = tuple(dict.fromkeys(self._sample_of))
        self._terrains: dict[object, Terrain] = {}
        self.variants = [ship]
        self.drives: list[Drive] = []
        self.activations: list[Activation] = []
        for variant, each in enumerate(self.variants):  # grows as drives are found to lose cards
            candidates = self._unbeaten(each)
            for candidate in candidates:
                for drive in self._drives(variant, candidate):
                    self.drives.append(drive)
                    self.activations.append(candidate.activation)
            falling = unpowered(each, situation)
            if (
                falling
                and not _is_overweight(each, falling.thruster)
                and not any(map(_always_coasts, candidates))
            ):
                self.drives.append(self._descent(variant, falling))
                self.activations.append(falling)

    @property
    def powered(self) -> list[Drive]:
        return [drive for drive in self.drives if not drive.unpowered]

    def _unbeaten(self, ship: Ship) -> list[_Candidate]:
        candidates = map(self._candidate, _distinct(ship, self._situation))
        if not self._edition.jettison:
            return list(candidates)  # a thirstier drive may be the way to get lighter
        kept: list[_Candidate] = []
        for candidate in candidates:
            candidate = candidate._replace(merits=(*candidate.merits, _can_pay(ship, candidate)))
            if not any(other.beats(candidate) for other in kept):
                kept = [other for other in kept if not candidate.beats(other)] + [candidate]
        return kept

    def _candidate(self, activation: Activation) -> _Candidate:
        chain, spaces, thrust = activation.chain, self._board.spaces, {}
        consumption = chain.consumption
        nets = activation.net_thrusts([spaces[place] for place in self._samples], self._situation)
        strongest = max(map(abs, nets))
        if strongest > marks.MAX_THRUST or consumption.denominator > marks.MAX_DENOMINATOR:
            cause = f"{chain.card.name}'s thrust or fuel consumption is beyond the search's limits"
            raise InputError(cause, mend="Check the figures on its cards.")
        for place, net in zip(self._samples, nets, strict=True):
            thrust[place] = net if activation.works_at(spaces[place]) else marks.NO_START
        fails_on = _fails_on(activation)
        merits = (
            *thrust.values(),
            -activation.afterburn_steps,
            -consumption,
            -activation.fuel_to_activate,
            -activation.fuel_to_burn,
            activation.bonus_pivots,
            activation.pushed,
            _oberth(activation),
            chain.card.has(Effect.MAG_SAIL),
            chain.card.is_terawatt,
            not chain.card.has(Effect.NO_AEROBRAKES),
            not fails_on & marks.DARK,
            not fails_on & marks.AEROBRAKE,
        )
        return _Candidate(activation, thrust, (activation.irradiated, chain.heatsinks), merits)

    def _drives(self, variant: int, candidate: _Candidate) -> Iterator[Drive]:
        """One for each number of isofuel chits that the move could spend."""
        for isofuel in range(self.variants[variant].isofuel + 1):
            drive = self._drive(variant, candidate, isofuel)
            if self._edition.emergency_sail:
                drive = replace(drive, fewest_steps=ceil(candidate.activation.chain.consumption))
            if candidate.activation.fuel_to_burn > drive.fewest_steps:  # F4c
                yield replace(drive, can_pay=False)
                drive = replace(drive, fewest_steps=candidate.activation.fuel_to_burn)
            yield drive
            if self._edition.emergency_sail and not isofuel:
                yield _emergency_sail(drive)

    def _drive(self, variant: int, candidate: _Candidate, isofuel: int) -> Drive:
        ship, activation = self.variants[variant], candidate.activation
        thruster, consumption = activation.thruster, activation.chain.consumption
        thrust = array("i", map(candidate.thrust.__getitem__, self._sample_of))
        lost = activation.irradiated
        sails = tuple(c for c in ship.cards if c.has(Effect.SAIL) and c not in lost)
        freighter, edition = thruster.deck == "freighter", self._edition
        return Drive(
            variant=variant,
            thrust=thrust,
            weighed=activation.weighed,
            afterburn=activation.afterburn_steps,
            numerator=consumption.numerator,
            denominator=consumption.denominator,
            can_pay=_can_pay(ship, candidate),
            pivots=activation.bonus_pivots,
            oberth=_oberth(activation),
            mag_sail=thruster.has(Effect.MAG_SAIL),
            any_season=thruster.is_terawatt and edition.terawatts_ignore_seasons,  # 1C3b
            unaided_size=self._unaided_size(thruster),
            fails_on=_fails_on(activation),
            acetylene=acetylene_indexes(self._board, ship, self._situation),
            terrain=self._terrain(variant, activation, lost, isofuel),
            burnt=self._terrain(variant, activation, (*lost, *sails), isofuel) if sails else None,
            bonus=ISOFUEL_BURNS * isofuel,
            extra_burns=freighter and extra_burns(self._board.by_id, self._situation),
            least_thrust=edition.least_thrust,
            fewest_steps=activation.fuel_to_activate,
            acetylene_pays_burn=edition.acetylene_pays_first_burn,
            lander_fuel=edition.lander_fuel
            and not freighter
            and activation.triangle.burns(ship.grade),
            jettison=edition.jettison or not self.variants[0].fuel_steps,  # then it is all one
        )

    def _descent(self, variant: int, activation: Activation) -> Drive:
        """The drive of a move with no thruster, which follows one aerobrake path (H6b)."""
        drive = self._drive(variant, self._candidate(activation), isofuel=0)
        starts, limits = descent_marks(self._board, self._edition)

        def limited(terrain: Terrain) -> Terrain:
            return replace(terrain, marks=array("i", map(or_, terrain.marks, limits)))

        return replace(
            drive.with_terrains(limited),
            thrust=array("i", (0 if start else marks.NO_START for start in starts)),
            unpowered=True,
        )

    def _unaided_size(self, thruster: Card) -> int:
        if not self._edition.size_test:
            return marks.ANY_SIZE
        if thruster.deck != "freighter":
            return -1
        if self._edition.freighters_need_factories:
            return marks.ANY_SIZE
        return max(1, amount(thruster.abilities, Effect.LANDS_UNAIDED))

    def _terrain(
        self, variant: int, activation: Activation, lost: tuple[Card, ...], isofuel: int
    ) -> Terrain:
        heatsinks = activation.chain.heatsinks
        thruster = activation.thruster
        matters = thruster.deck == "freighter" or thruster.has(Effect.NO_AEROBRAKES)
        key = (variant, lost, heatsinks, activation.pushed, matters and thruster, isofuel)
        if key not in self._terrains:
            ship, board, situation = self.variants[variant], self._board, self._situation
            cards = tuple(card for card in ship.cards if card not in lost)
            marked, hardness = mark_spaces(
                board, cards, situation, thruster=thruster, pushed=activation.pushed
            )
            mark(marked, self._barred, marks.BARRED)
            sites = (place for place in board.marked if marked[place] & marks.SITE)
            closed = [at for at in sites if situation.bars_landing(ship.craft, board.spaces[at])]
            mark(marked, closed, marks.BARRED)
            mark(marked, self._repairs, marks.REPAIRS)
            only_sails = all(card.has(Effect.SAIL) and card.deck != "bare" for card in cards)
            if cards and only_sails and ship.mass == sum(card.mass for card in ship.cards):
                fatal = [place for place in board.marked if marked[place] & marks.AEROBRAKE]
                mark(marked, fatal, marks.BARRED)  # nothing would be left to arrive
            after = replace(ship.after_losing(lost, heatsinks), isofuel=ship.isofuel - isofuel)
            repaired = replace(after, glitched=False) if self._repairs else after
            self._terrains[key] = Terrain(
                marked,
                hardness,
                glitch_faces(ship, cards, situation),
                ends_as=self._variant(after),
                repaired_as=self._variant(repaired),
                shift=_shift(ship, lost, heatsinks) if after.dry != ship.dry else None,
            )
        return self._terrains[key]

    def _variant(self, ship: Ship) -> int:
        known = [(each.cards, each.isofuel, each.glitched) for each in self.variants]
        if (ship.cards, ship.isofuel, ship.glitched) in known:
            return known.index((ship.cards, ship.isofuel, ship.glitched))
        if len(known) == MAX_VARIANTS:
            cause = f"this stack could lose cards in more than {MAX_VARIANTS} ways"
            raise InputError(cause, mend="Give some heatsinks on their light sides.")
        self.variants.append(ship)
        return len(known)


def _emergency_sail(drive: Drive) -> Drive:
    """One space for nothing, for a rocket with no fuel or a sail with no thrust (iE5)."""
    free = array("i", (each & ~marks.BURN for each in drive.terrain.marks))
    sail = replace(drive, terrain=replace(drive.terrain, marks=free), burnt=None, one_space=True)
    if drive.numerator:
        return replace(sail, fewest_steps=0, most_steps=drive.fewest_steps - 1)
    becalmed = (net if net <= 0 else marks.NO_START for net in drive.thrust)
    return replace(sail, thrust=array("i", becalmed))


def _distinct(ship: Ship, situation: Situation) -> Iterator[Activation]:
    """The activations that a plan may use, the plainest of each set with the same figures."""
    # Killing a Human is a felony. Other cards are irradiated only if nothing else would move.
    able = [a for a in activations(ship, situation) if not _is_overweight(ship, a.thruster)]
    legal = [a for a in able if not any(card.human for card in a.irradiated)]
    usable = [activation for activation in legal if not activation.irradiated] or legal
    seen = set()
    for each in sorted(usable, key=lambda a: (a.afterburn, len(a.chain.cards))):
        if each.fuel_to_activate and not each.triangle.burns(ship.grade):  # H2a
            continue
        chain = each.chain
        modifier = sum(card.thrust_modifier for card in chain.modifiers)
        solar = (chain.solar_thrust, chain.needs_sunlight)
        key = (chain.card, each.afterburn, modifier, chain.consumption, solar)
        losses = (each.irradiated, chain.heatsinks)
        if (key, losses) not in seen:
            seen.add((key, losses))
            yield each


def _always_coasts(candidate: _Candidate) -> bool:
    """Whether it can make any move that needs no thruster, and at no cost."""
    activation = candidate.activation
    costly = any(candidate.losses) or activation.afterburn or activation.fuel_to_activate
    barred = activation.thruster.has(Effect.NO_AEROBRAKES)
    return not (costly or barred or marks.NO_START in candidate.thrust.values())


def _is_overweight(ship: Ship, thruster: Card) -> bool:
    if ship.craft == "rocket":
        return ship.dry > MAX_DRY or ship.wet > MAX_WET  # F2a, F3a
    load, limit = ship.mass - thruster.mass, thruster.load_limit
    if ship.craft == "mobile-factory" and (load > 0 or len(ship.cards) > 1):  # 1B6a
        return True
    return limit is not None and load > limit  # 1B3a


def _can_pay(ship: Ship, candidate: _Candidate) -> bool:
    activation = candidate.activation
    return activation.triangle.burns(ship.grade) or not activation.chain.consumption


def _oberth(activation: Activation) -> int:
    return activation.triangle.thrust + activation.afterburn_gain  # H8e


def _fails_on(activation: Activation) -> int:
    chain = activation.chain
    dark = chain.needs_sunlight and activation.meets_darkness
    return dark * marks.DARK | any(c.has(Effect.SAIL) for c in chain.cards) * marks.AEROBRAKE


def _shift(ship: Ship, lost: tuple[Card, ...], lightened: tuple[Card, ...]) -> list[int]:
    shift, strip = [0] * (marks.TOP_INDEX + 1), ship.strip
    for steps in range(ship.fuel_steps + 1):
        before = ship.spend(steps)
        shift[strip.index(before.wet)] = strip.index(before.after_losing(lost, lightened).wet)
    return shift
