"""One move with one activation, space by space (H3 to H10)."""

from collections.abc import Iterable
from dataclasses import replace

from hfplan.board.model import Board, Space
from hfplan.engine.move import Flight, Method, Move, Roll, Step
from hfplan.engine.movement import sites
from hfplan.engine.movement.burns import Burns, EntryCost, SavedBonuses
from hfplan.engine.movement.dangers import RollResolver
from hfplan.engine.movement.drops import Drop, DroppingMove, drops_of
from hfplan.engine.movement.launch import immobile, out_of_fuel, overweight
from hfplan.engine.movement.path import is_pivot, label, out_of_season
from hfplan.engine.movement.rolls import belt_modifier
from hfplan.engine.movement.sites import Approach, SiteMethod
from hfplan.engine.movement.stack import MovingStack
from hfplan.rulebook.editions import ISOFUEL_BURNS
from hfplan.rulebook.seasons import season_of
from hfplan.rulebook.violation import Violation
from hfplan.rulebook.zones import ZONES
from hfplan.ship.abilities import Effect
from hfplan.ship.active_abilities import ActiveAbilities, cards_barring_aerobrakes
from hfplan.ship.played_board import extra_burns
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.thrust import Activation


class MoveChecker:
    """Use once. The path must be unbroken, and the afterburn affordable."""

    def __init__(
        self,
        board: Board,
        ship: Ship,
        move: Move,
        year: int,
        situation: Situation,
        activation: Activation,
        kept: SavedBonuses,
    ) -> None:
        self.board, self.ship, self.move, self.year = board, ship, move, year
        self.situation, self.activation = situation, activation
        self.edition = situation.edition
        self.season = season_of(year)
        self.thruster = activation.thruster
        # Net thrust is fixed now for the whole move, the class read after the afterburn (H3).
        paid = activation.afterburn_steps
        wet = ship.strip.burn(ship.wet, paid) if paid else ship.wet
        self.net_thrust = activation.net_thrust(wet, board[move.path[0]], situation)
        self.stack = MovingStack(ship, activation, situation)
        self.freighter = self.thruster if ship.craft != "rocket" else None
        extra = extra_burns(board.spaces, situation) if self.freighter else 0
        self.burns = Burns(activation, self.net_thrust, kept, ISOFUEL_BURNS * move.isofuel, extra)
        self.dangers = RollResolver(self.stack, move.dice, self.freighter, self.edition)
        self.emergency_sail = self.edition.emergency_sail and self._needs_emergency_sail()
        self.failed_at: Space | None = None  # where the thruster stopped working
        self._glitch_disabled = False  # whether the glitch roll just made has broken the chain
        self.rewarded: set[str] = set()  # the spaces whose bonus has been taken
        self.liftoff: SiteMethod | None = None
        self.landing: SiteMethod | None = None
        self.steps: list[Step] = []
        self.switched_off: set[str] = set()
        self.to_drop = drops_of(move)
        self.dropped: list[Drop] = []
        self.violations = list(overweight(ship, self.thruster))
        self.violations += immobile(ship, move, activation, self.net_thrust)

    def _needs_emergency_sail(self) -> bool:
        """Whether the move is by emergency sail, as a rocket's with no fuel must be (iE5)."""
        if self.activation.chain.consumption:
            return out_of_fuel(self.ship, self.activation)
        one_burn = len(self.move.path) == 2 and self.board[self.move.path[1]].kind == "burn"
        return one_burn and self.net_thrust.total <= 0 and not self.move.isofuel

    def run(self) -> Flight | list[Violation]:
        path = self.move.path
        self.stack.lose(self.activation.irradiated)  # J1c
        for place in range(1, len(path)):
            pivot = place > 1 and is_pivot(self.board, *path[place - 2 : place + 1])
            self._step(self.board[path[place - 1]], self.board[path[place]], pivot)
            if self._cut_short:
                break
            if path[place] in self.to_drop:
                self._drop(self.board[path[place]])
        self._check_declarations()
        fuel_steps = self.burns.fuel_steps
        self.violations += self.burns.over_limit(self.board[path[0]])
        self._check_fuel(fuel_steps)
        self.violations += self.dangers.misused_dice(cut_short=self._cut_short)
        return self.violations or self._flight(fuel_steps)

    @property
    def _cut_short(self) -> bool:
        return self._wrecked or self.dangers.halted

    @property
    def _wrecked(self) -> bool:
        """Whether the spacecraft is lost. A freighter stack is lost with its card (1B7)."""
        no_freighter = self.freighter is not None and not self.stack.holds(self.freighter)
        return self.dangers.crashed or no_freighter or self.stack.is_empty

    def _step(self, here: Space, there: Space, pivot: bool) -> None:
        """Enter one space: pay for it, then take losses, then gain bonuses."""
        cards, rolled, was_working = self.stack.cards, len(self.dangers.rolls), not self.failed_at
        dark = self.activation.is_dark(there)
        self._check_entry(here, there, dark)
        if here.is_site and not self.steps:
            self._lift_off(here, there)
        charge, gained, if_glitched = EntryCost(), 0, None
        if self.dangers.crashed:
            there = here
        else:
            free = self.emergency_sail or self._acetylene_pays(here)
            charge = EntryCost() if free else self._pay(here, there, pivot)
            if_glitched = self._take_losses(there, dark)
            gained = self._gain_bonus(there, was_working)
            if there.is_site and not self._wrecked:
                self._land(here, there)
        lost = () if cards is self.stack.cards else [c for c in cards if not self.stack.holds(c)]
        self.steps.append(
            Step(
                there.id,
                pivot,
                *charge,
                gained=gained,
                rolls=tuple(self.dangers.rolls[rolled:]),
                lost=tuple(lost),
                thruster_failed=was_working and self.failed_at is not None,
                if_glitched=if_glitched,
            )
        )

    def _drop(self, space: Space) -> None:
        self._check_fuel(self.burns.fuel_steps)
        drop = self.stack.shed(self.to_drop.pop(space.id), self.burns.fuel_steps)
        if drop.cards or drop.water:
            self.dropped.append(drop)
        if not (self.failed_at or self.stack.chain_holds()):
            self.failed_at = space
            self.steps[-1] = replace(self.steps[-1], thruster_failed=True)

    def _check_fuel(self, needed: int) -> None:
        for violation in self.burns.short_of_fuel(self.stack.ship, needed):
            self._refuse_once(violation)

    def _check_entry(self, here: Space, there: Space, dark: bool) -> None:
        if not (self.thruster.is_terawatt and self.edition.terawatts_ignore_seasons):  # 1C3b
            self.violations += out_of_season(self.board, here, there, self.year)
        if there.hazard == "aerobrake":
            self._check_aerobrake(there, self.stack.in_force(dark))
        for ability in self.thruster.abilities:
            heated = ability.effect is Effect.SOLAR_HEATED and not self.activation.pushed
            if heated and ability.where not in ZONES[ZONES.index(there.zone) :]:
                message = (
                    f"{self.thruster} goes no further out than the {str(ability.where).title()}"
                    f" zone, and {label(there)} is in the {there.zone.title()} zone"
                )
                self._refuse_once(Violation("1B4", message, f"It needs {self.edition.terms.push}."))

    def _check_aerobrake(self, space: Space, in_force: ActiveAbilities) -> None:
        for card in cards_barring_aerobrakes(in_force, self.thruster, self.situation):
            message = f"{card} bars the stack from the aerobrake hazard at {label(space)}"
            mend = "Take another route, or another thruster."
            if card.id != self.thruster.id:
                mend = 'Switch it off first with "disable", or take another route.'
            self._refuse_once(Violation("J2e", message, mend))
        self.switched_off |= {c.id for c in in_force.active if c.has(Effect.NO_AEROBRAKES)}

    def _acetylene_pays(self, here: Space) -> bool:
        """Whether the water of an acetylene liftoff pays for this step's lander burn (H6c)."""
        lifted = here.is_site and self.liftoff is not None and self.liftoff.method == "acetylene"
        return lifted and self.edition.acetylene_pays_first_burn

    def _pay(self, here: Space, there: Space, pivot: bool) -> EntryCost:
        charge = self.burns.charge(here, there, pivot)
        if charge.paid and self.failed_at:  # coasting (H2b)
            message = (
                f"{self.thruster} stopped working at {label(self.failed_at)},"
                f" so it cannot burn to enter {label(there)}"
            )
            mend = "Stop before the lander burn." if here.lander else f"Stop at {label(here)}."
            self._refuse_once(Violation("H2b", message, mend))
        return charge

    def _take_losses(self, space: Space, dark: bool) -> Roll | None:
        """Make a space's rolls. Returns the glitch roll that a freighter was spared, if any."""
        if space.hazard == "aerobrake":  # whatever the roll (H6b)
            self.stack.lose(card for card in self.stack.cards if card.has(Effect.SAIL))
        spared, self._glitch_disabled = None, False
        if space.oberth or space.flyby_in(self.season):
            spared = self.dangers.glitch(space, dark)
            self._glitch_disabled = self.activation.works_at(space) and not self.stack.chain_holds()
        assisted = not self.steps and self.liftoff and self.liftoff.method == "factory-assist"
        if space.hazard and not assisted and self.dangers.rolls_hazard(space, dark):  # H6c
            self.dangers.hazard(space.hazard, space, dark)
        if space.kind == "belt" and not self._wrecked:
            self.dangers.belt(space, belt_modifier(self.net_thrust.total, self.season), dark)
        if not (self.failed_at or (self.activation.works_at(space) and self.stack.chain_holds())):
            self.failed_at = space
        return spared

    def _gain_bonus(self, space: Space, was_working: bool) -> int:
        spared = was_working and self._glitch_disabled and self.edition.flyby_outlasts_glitch
        if (self.failed_at and not spared) or self.emergency_sail:  # H8a
            return 0
        if self.activation.is_unpowered:
            return 0
        first_time = space.id not in self.rewarded
        gained = 0
        if first_time or not self.situation.flyby_once:  # H8d
            gained += space.flyby_in(self.season)
        if first_time and space.oberth:  # H8e
            gained += self.activation.triangle.thrust + self.activation.afterburn_gain
        if first_time and space.kind == "belt" and self.thruster.has(Effect.MAG_SAIL):  # H8f
            gained += 1
        self.rewarded.add(space.id)
        self.burns.bonus += gained
        return gained

    def _lift_off(self, site: Space, first: Space) -> None:
        approach = self._approach(site, first, leaving=True)
        hazard = self.dangers.rolls_hazard(first, self.activation.is_dark(first))
        ways = sites.ways_to_lift_off(approach, self.ship.wet)
        self.liftoff = self._use(ways, self.move.liftoff, approach, hazard_ahead=hazard)

    def _land(self, last: Space, site: Space) -> None:
        if self.situation.bars_landing(self.ship.craft, site):
            self.violations.append(sites.no_claim_to_land_on(site))
            return
        approach = self._approach(site, last, leaving=False)
        dashed = self.board.neighbours[last.id][site.id].one_way
        ways = sites.ways_to_land(approach, by_aerobrake_path=dashed)
        self.landing = self._use(ways, self.move.landing, approach, hazard_ahead=False)

    def _approach(self, site: Space, beside: Space, *, leaving: bool) -> Approach:
        in_force = self.stack.in_force(self.activation.is_dark(site))
        thrust = self.net_thrust.total
        working = self.failed_at is None and not self.activation.is_unpowered
        return Approach(
            site, beside, self.thruster, thrust, in_force, self.situation, working, leaving
        )

    def _use(
        self,
        ways: Iterable[SiteMethod],
        asked: Method | None,
        approach: Approach,
        *,
        hazard_ahead: bool,
    ) -> SiteMethod | None:
        """Use the method asked for, or else the legal one with the fewest rolls."""
        way = sites.choose(ways, asked, approach, hazard_ahead=hazard_ahead)
        if isinstance(way, Violation):
            self.violations.append(way)
            return None
        self.burns.lander_fuel += way.fuel
        if way.rolls:
            dark = self.activation.is_dark(approach.site)
            self.dangers.hazard("factory-assist", approach.site, dark)
        return way

    def _check_declarations(self) -> None:
        move = self.move
        for method, end, verb in ((move.liftoff, 0, "starts"), (move.landing, -1, "ends")):
            if method and not (space := self.board[move.path[end]]).is_site:
                message = f"The move {verb} at {label(space)}, which is not a site"
                self.violations.append(Violation("H6", message, f'Leave out "{method}".'))
        if not move.dice and len(self.steps) < len(move.path) - 1:
            end_space = label(self.board[self.steps[-1].space])
            message = f"The sail burns up at {end_space}, and nothing is left to go on"
            self.violations.append(Violation("H6b", message, "Take a route with no aerobrake."))

    def _refuse_once(self, violation: Violation) -> None:
        """Record a violation, unless its rule was broken at an earlier space."""
        if all(known.rule != violation.rule for known in self.violations):
            self.violations.append(violation)

    def _flight(self, fuel_steps: int) -> Flight:
        after, lost, lightened = self.stack.settle(fuel_steps)
        if self.move.isofuel:
            after = replace(after, isofuel=after.isofuel - self.move.isofuel)
        move = replace(
            self.move,
            thruster=None if self.activation.is_unpowered else self.thruster.id,
            supports=tuple(card.id for card in self.activation.chain.cards[1:]),
            liftoff=self.liftoff.method if self.liftoff else None,
            landing=self.landing.method if self.landing else None,
            switched_off=tuple(sorted(self.switched_off)),
        )
        if isinstance(move, DroppingMove):
            move = replace(move, drops=tuple(self.dropped), wet=self.stack.ship.wet)
        return Flight(
            move,
            self.year,
            self.ship,
            after,
            self.activation,
            self.net_thrust,
            tuple(self.steps),
            fuel_steps,
            water_paid=self.liftoff.water if self.liftoff else 0,
            aqua_paid=self.dangers.aqua_paid,
            lost=lost,
            lightened=lightened,
            wrecked=self._wrecked,
            halted=self.dangers.halted,
            emergency_sail=self.emergency_sail,
            lander_fuel=self.burns.lander_fuel,
        )
