"""Isotope fuel, whose spectral type is that of its owner's GW thruster (1Cb, 1C1)."""

import re
from dataclasses import replace
from typing import Self

from hfplan.engine.action import flag, maybe
from hfplan.engine.core import presence, refuel, stacks
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import owned_cards
from hfplan.engine.state import ROCKET, Stack, State
from hfplan.engine.words import NUMBER, choice
from hfplan.files.errors import InputError
from hfplan.files.names import counted
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import Effect

GW_THRUSTER = "gw-thruster"


def isotope_type(state: State, player: str) -> str | None:
    return next((card.spectral for card in owned_cards(state, player, GW_THRUSTER)), None)


def isotope_tanks(stack: Stack) -> int:
    """A stack's isotope, as cargo and as loaded fuel."""
    return stack.isotope + stack.fuel_tanks * (stack.grade == "isotope")


def check_trades(draft: Draft) -> None:
    """Refuse a trade that would give a player two types of isotope (1C1c)."""

    def gain(player: str) -> int:
        before, after = (
            sum(map(isotope_tanks, state.stacks_of(player))) for state in (draft.start, draft.state)
        )
        return after - before

    gains = {player: gain(player) for player in draft.state.players}
    for taker in (player for player in gains if gains[player] > 0):
        for giver in (player for player in gains if gains[player] < 0):
            given, kept = (isotope_type(draft.start, player) for player in (giver, taker))
            if given and kept and given != kept:
                message = f"The isotope of {giver} is type {given}, and {taker} stores type {kept}"
                draft.refuse("1C1c", message)


def _doublings(state: State, site: str) -> int:
    """How often Futures and cards at the factory or its Bernal double isotope (2C1a)."""
    aloft = (stack.at for stack in bernals.above(state, site, state.active))
    cards = (card for space in aloft for _, card in presence.usable_cards(state, space))
    found = (*presence.abilities_at(state, site), *(a for card in cards for a in card.abilities))
    return sum(ability.effect is Effect.DOUBLE_ISOTOPE for ability in found)


_WATER = replace(choice("water", what="fuel called"), words=("water",))


class Refuel(refuel.Refuel):
    """Make water, or "isotope" at a factory. With miners, "water N" of the refuels stay water.

    With neither named, a rocket that burns only isotope gets that, where the factory can make it.
    """

    grade: str | None = maybe(_WATER)
    isotope: bool = flag("isotope")
    water: int | None = maybe(NUMBER, "water")

    @classmethod
    def read(cls, text: str, state: State) -> Self:
        """Read the action. Straight after the verb, "water" is a grade unless a number follows."""
        if split := re.fullmatch(r"(?i)\W*water ([0-9]+)(.*)", text):
            return replace(super().read(split[2], state), water=NUMBER.read(split[1], state))
        return super().read(text, state)

    def place(self, state: State) -> str:
        wanted = self.isotope and isotope_type(state, state.active)
        fitting = [
            site
            for site in state.sites
            if state.board[site].spectral == wanted and state.rules.may_use(state, site, "factory")
        ]
        if self.site or not fitting:
            return super().place(state)
        return presence.infer_place(state, fitting, "1C1", "")

    def water_refuels(self, state: State, site: str) -> int:
        return (self.water or 0) if self.isotope else super().water_refuels(state, site)

    def loads_water(self, rocket: Stack) -> bool:
        useless = stacks.burns_only_isotope(rocket) and not (self.grade or self.water)
        return not useless and super().loads_water(rocket)

    def _means_isotope(self, state: State) -> bool:
        if self.grade or self.target or self.method == "isru":
            return False
        rocket, site = state.stacks.get((state.active, ROCKET)), self.place(state)
        return (
            rocket is not None
            and rocket.at == site
            and stacks.burns_only_isotope(rocket)
            and state.board[site].spectral == isotope_type(state, state.active)
            and state.rules.may_use(state, site, "factory")
        )

    def perform(self, draft: Draft) -> list[Stack]:
        if self.grade and self.isotope:
            raise InputError('"water" needs a number here', mend='Write "refuel isotope water 1".')
        if self.water is not None and not self.isotope:
            cause = '"water" only splits a refuel that also makes isotope'
            raise InputError(cause, mend='Leave it out, or add "isotope".')
        if not self.isotope and self._means_isotope(draft.state):
            return replace(self, isotope=True, site=self.place(draft.state)).perform(draft)
        if not self.isotope:
            return super().perform(draft)
        state, site = draft.state, self.place(draft.state)
        self._check_factory(draft, site)
        refuels = draft.rules.refuels(state, site)
        if self.water and draft.rules.revised(Revision.MINERS_REFUEL_ONE_KIND):
            message = "The refuels of one operation are all water or all isotope"
            draft.refuse("2C1a", message, 'Leave out "water" or "isotope".')
        elif (self.water or 0) >= refuels:
            message = f"This operation makes {counted(refuels, 'refuel')}, isotope included"
            draft.refuse("2C1a", message, "Each miner there adds one.")
        tanks = max(1, refuels - (self.water or 0)) * refuel.multiplier(state, site)
        tanks <<= _doublings(state, site)
        draft.note(f"{counted(tanks, 'tank')} of isotope.")
        target = self._keep(draft, site, tanks)
        return [target, *(super().perform(draft) if self.water else ())]

    def _check_factory(self, draft: Draft, site: str) -> None:
        wanted, there = isotope_type(draft.state, draft.me), draft.board[site].spectral
        presence.require_use(draft, site, "factory", "1C1")
        if self.method == "isru" and not self.water:
            draft.refuse("1C1", "Isotope comes only from a factory refuel")
        if wanted is None:
            draft.refuse("1Cb", "Isotope is made only for a GW thruster that you own")
        elif there and there != wanted:
            message = (
                f"Your isotope is type {wanted}, and {draft.state.place(site)} is type {there}"
            )
            draft.refuse("1C1", message, f"Use a type {wanted} factory.")

    def _keep(self, draft: Draft, site: str, tanks: int) -> Stack:
        """Store isotope as fuel if a rocket there keeps it pure (1C1b), or else as tanks."""
        rocket = draft.state.stacks.get((draft.me, ROCKET))
        if rocket and rocket.at == site and not self.target:
            burns = any(card.deck == GW_THRUSTER for card in rocket.cards)
            pure = stacks.mixed(rocket, "isotope") == "isotope"
            if burns and pure and tanks <= stacks.room_for_fuel(rocket):
                stacks.add_fuel(draft, rocket, tanks, "isotope")
                return rocket
        outlets = draft.rules.refuel_outlets(draft.state, site, by_isru=False)
        target = refuel.outlet(draft, self.target, site, outlets, "1C1")
        stacks.add_tanks(draft, target, tanks, "isotope")
        return target
