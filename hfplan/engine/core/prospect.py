"""Prospecting (I6), by missile, raygun or buggy."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import get_args

from hfplan.board.model import Space
from hfplan.engine import isru
from hfplan.engine.action import Operation, any_of, maybe
from hfplan.engine.cards import patent
from hfplan.engine.core import claims, losses, presence
from hfplan.engine.core.refuel import too_dry
from hfplan.engine.draft import Draft, Impossible, Unrolled
from hfplan.engine.state import Stack, State
from hfplan.engine.words import CARD, FACE, PLACE, ask_consent, choice
from hfplan.files.names import counted
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Ability
from hfplan.ship.card import Card, Platform

_REACH: dict[Platform, tuple[str, str]] = {
    "raygun": ("I6a", "its own site, and adjacent ones that have no atmosphere"),
    "buggy": ("I6b", "its own site, and those on a buggy road from it"),
    "missile": ("I6c", "only the site that it stands on"),
}


@dataclass(frozen=True)
class Prospector:
    """One card and one of its platforms, chosen for the whole operation."""

    state: State
    stack: Stack
    card: Card
    platform: Platform

    @cached_property
    def abilities(self) -> tuple[Ability, ...]:
        return presence.abilities_at(self.state, self.stack.at)

    @cached_property
    def reach(self) -> list[str]:
        return isru.prospecting_reach(self.state.board, self.stack.at, self.platform)

    @property
    def rerolls(self) -> int:
        """How many failures a raygun may roll again in one operation."""
        return isru.rerolls(self.card, self.platform, self.abilities)

    @cached_property
    def hidden_by_atmosphere(self) -> list[str]:
        """The adjacent sites that an atmosphere hides from a raygun (I6a)."""
        board = self.state.board
        near = sorted(isru.adjacent(board, self.stack.at)) if self.platform == "raygun" else []
        return [site for site in near if "atmospheric" in board[site].tags and board[site].is_site]

    def space(self, site: str) -> Space:
        """The site, as its size roll sees it."""
        return self.state.board[site]

    def rolls_for(self, site: str) -> bool:
        return not self.state.rules.claims_without_roll(self.card, site)

    def odds(self, sites: list[str], rerolls_spent: int = 0) -> Fraction:
        spaces = map(self.space, filter(self.rolls_for, sites))
        chances = [isru.prospect_odds(space, self.platform, self.abilities) for space in spaces]
        return isru.odds_of_all(chances, self.rerolls - rerolls_spent)

    def chance(self, site: str) -> Fraction:
        """The chance that one size roll at this site succeeds."""
        return Fraction(sum(self.succeeds(site, die) for die in range(1, 7)), 6)

    def succeeds(self, site: str, die: int) -> bool:
        return die <= isru.highest_roll(self.space(site), self.platform, self.abilities)

    def faults(self, sites: list[str]) -> list[Violation]:
        return [fault for site in sites for fault in self.faults_at(site)]

    def faults_at(self, site: str) -> Iterator[Violation]:
        state, space, place = self.state, self.state.board[site], self.state.place(site)
        if site not in self.reach and site in self.hidden_by_atmosphere:
            message = f"The atmosphere of {place} is opaque to a raygun"
            yield Violation("I6a", message, "Land there to prospect it.")
            return
        if site not in self.reach:
            rule, reach = _REACH[self.platform]
            message = f"{self.card.name} at {state.place(self.stack.at)} cannot prospect {place}"
            terms = state.rules.edition.terms
            subject = terms.missile if self.platform == "missile" else f"a {self.platform}"
            yield Violation(rule, message, f"{capitalized(subject)} reaches {reach}.")
            return
        if state.site(site).claim or state.site(site).busted:
            yield Violation(
                "I6", f"{place} is already {'claimed' if state.site(site).claim else 'busted'}"
            )
        if self.rolls_for(site):
            rating = isru.isru_rating(self.card, space, self.abilities)
            yield from too_dry(state, site, rating, "I6")
        if (
            space.body == "Luna"
            and not state.granted(state.first, "luna")
            and presence.why_no_felony(state, site)
        ):
            mend = ask_consent(state.first, "luna")
            yield Violation("G4b", "Luna is prospected only with the first player's consent", mend)


class Prospect(losses.GlitchTrigger, Operation):
    """Try for claims. Give a die for each site in order, a buggy's second after its first (I6)."""

    verb = "prospect"
    sites: tuple[str, ...] = any_of(PLACE)
    card: Card | None = maybe(CARD, "with")
    platform: Platform | None = maybe(choice(*get_args(Platform), what="platform called"), "by")
    lifting: tuple[str, ...] = any_of(PLACE, "lifting")
    dice: tuple[int, ...] = any_of(FACE, "roll")
    again: tuple[str, ...] = any_of(PLACE, "again")  # where a raygun's re-rolls go, if not in order
    glitch: int | None = maybe(FACE, "glitch")

    def place(self, state: State) -> str:
        return self._choice(state)[0].stack.at

    def _choice(self, state: State) -> tuple[Prospector, list[str]]:
        options = [(each, self._targets(each)) for each in self._prospectors(state)]
        return min(options, key=lambda option: _sort_key(*option))

    def perform(self, draft: Draft) -> list[Stack]:
        prospector, sites = self._choice(draft.state)
        if not sites:
            raise Impossible("I6", "There is no site in reach to prospect", "Land on one first.")
        faults = prospector.faults(sites)
        draft.violations += faults
        lifting = list(self.lifting)
        sites = [
            site for site in sites if draft.board[site].is_site and not draft.state.site(site).claim
        ]
        busted = [] if faults else self._failures(draft, prospector, sites)
        for site in sites:
            if site in busted:
                draft.change_site(site, busted=True)
                draft.note(f"{draft.state.place(site)} is busted.")
            else:
                claims.claim(draft, site, lifting)
        losses.use_cooling(draft, prospector.stack, prospector.card)
        return [prospector.stack]

    def prospectors_for(
        self, state: State, stack: Stack, card: Card, platform: Platform
    ) -> list[Prospector]:
        """The ways in which a card can use one of its platforms."""
        return [Prospector(state, stack, card, platform)]

    def _prospectors(self, state: State) -> list[Prospector]:
        found = [
            prospector
            for stack, card in presence.usable_cards(state)
            if card.isru is not None and (not self.card or patent(card) == patent(self.card))
            for platform in sorted(card.platforms)
            if self.platform in (None, platform)
            for prospector in self.prospectors_for(state, stack, card, platform)
        ]
        idle = None if any(each.reach for each in found) else self._why_idle(state)
        if not found or idle:
            what = self.card.name if self.card else "card"
            kind = f"a {self.platform}" if self.platform else "an ISRU"
            message = f"You have no operational {what} with {kind} platform"
            raise Impossible("I6", message + (" in reach of a site" if found else ""), idle)
        near = [each for each in found if each.reach]
        if self.sites or not near:
            return found
        places = [each.stack.at for each in near if not each.faults(self._targets(each))]
        at = presence.infer_place(state, places or [each.stack.at for each in near], "I6", "")
        return [each for each in near if each.stack.at == at]

    def _why_idle(self, state: State) -> str | None:
        def fits(card: Card) -> bool:
            named = not self.card or patent(card) == patent(self.card)
            return named and card.isru is not None and self.platform in (None, *card.platforms)

        return presence.why_not_working(state, None, fits)

    def _targets(self, prospector: Prospector) -> list[str]:
        """The sites to prospect: those named, its own, or from space all that it reaches."""
        if self.sites:
            return list(dict.fromkeys(self.sites))
        if prospector.stack.at in prospector.reach and not self.platform:
            return [prospector.stack.at]
        legal = [site for site in prospector.reach if not any(prospector.faults_at(site))]
        return legal or prospector.reach[:1] or prospector.hidden_by_atmosphere[:1]

    def _failures(self, draft: Draft, prospector: Prospector, sites: list[str]) -> list[str]:
        """The sites that the dice bust. A roll with no die is taken to succeed."""
        dice, failed, unrolled = list(self.dice), [], []

        def lacks_die(site: str) -> None:
            draft.unrolled.append(Unrolled("roll", f"the size roll for {draft.state.place(site)}"))

        for site in filter(prospector.rolls_for, sites):
            if not dice:
                unrolled.append(site)
                lacks_die(site)
            elif prospector.succeeds(site, dice.pop(0)):
                continue
            elif prospector.platform == "buggy" and not dice:
                draft.odds *= prospector.chance(site)
                lacks_die(site)
            elif prospector.platform != "buggy" or not prospector.succeeds(site, dice.pop(0)):
                failed.append(site)
        if set(self.again) - set(failed if prospector.rerolls else ()):
            draft.note('A site after "again" has no failure to roll again: not used.', "warning")
        # Each failure is rolled again once, and then a second time if a re-roll is left (I6a).
        failed.sort(key=lambda site: site not in self.again)
        once, left, hoped = list(failed), prospector.rerolls, []
        for count, site in enumerate([*once, *once]):
            if not left or site not in failed:
                continue
            if not dice:
                lacks_die(site)
            if count >= len(once) and not dice:
                text = f"You may roll for {draft.state.place(site)} again: give one more die."
                draft.note(text, "warning")
                continue
            left -= 1
            if not dice:
                hoped.append(site)
            if not dice or prospector.succeeds(site, dice.pop(0)):
                failed.remove(site)
        draft.odds *= prospector.odds([*hoped, *unrolled], prospector.rerolls - left)
        if dice:
            given = counted(len(self.dice), "die", "dice")
            message = f"The plan gives {given}, and the rolls take {len(self.dice) - len(dice)}"
            draft.refuse("I6", message, f"Only {draft.terms.rerollers} rolls a failure again.")
        return failed


def _sort_key(prospector: Prospector, sites: list[str]) -> tuple[object, ...]:
    out_of_reach = [site for site in sites if site not in prospector.reach]
    faults = len(prospector.faults(sites))
    return (
        not sites,
        len(out_of_reach),
        sum(site not in prospector.hidden_by_atmosphere for site in out_of_reach),
        bool(out_of_reach) and prospector.platform == "missile",
        faults,
        -len(sites),
        -prospector.odds(sites),
        prospector.card.isru,
    )
