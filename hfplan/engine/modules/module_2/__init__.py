"""Module 2, Colonization: Bernals and colonists.

Its rulebook was seen only in part. The core glossary, Module 1, the cards and a fan compilation
fill the gaps, and a result that rests on a doubtful point says so.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol, cast

from hfplan.engine.action import Action, Operation
from hfplan.engine.cards import front, patent
from hfplan.engine.core import claims, decks, losses, market, moving, presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.bernals import ANCHORED, BERNAL
from hfplan.engine.modules._shared.hooks import Limit, ModuleRules
from hfplan.engine.modules._shared.promotion import Promote
from hfplan.engine.modules._shared.selling import Sell
from hfplan.engine.modules.module_2 import (
    anchoring,
    benefits,
    colonists,
    fuel_strip,
    unanchoring,
    works,
)
from hfplan.engine.modules.module_2.colonists import COLONIST, Colonization
from hfplan.engine.modules.module_2.keys import KEYS
from hfplan.engine.move import Flight
from hfplan.engine.plan.override import Set
from hfplan.engine.ruleset import Keys, Points, Role
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import ask_consent
from hfplan.files.names import counted
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import Ability, Effect, has
from hfplan.ship.card import Card
from hfplan.ship.situation import Situation

# 2C1b, 2C1c: who does which operation for free, once a turn.
PROFESSIONS = {
    **dict.fromkeys(("prospect", "promote"), "prospector"),
    **dict.fromkeys(("industrialize", "anchor", "nanofacture"), "industrialist"),
}


class OnSite(Protocol):
    def place(self, state: State) -> str: ...


class Rules(ModuleRules):
    def actions(self) -> list[type[Action]]:
        return [
            *super().actions(),
            *(anchoring.Anchor, unanchoring.Unanchor, anchoring.Buy, Promote),
            *(colonists.Exomigrate, colonists.Homestead),
            *(works.Ascend, works.Boost, works.Produce, works.Dirt, Sell),
            works.Deliver,
            *([works.Return] if self.revised(Revision.CREW_MAY_RETURN_TO_LEO) else []),
        ]

    def roles(self) -> list[Role]:
        return [*super().roles(), Role(BERNAL, 2, "rocket", (ANCHORED,))]

    def decks(self) -> list[str]:
        return [*super().decks(), BERNAL]

    def piles(self) -> list[str]:
        return [*super().piles(), COLONIST]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), KEYS]

    def card_limits(self) -> list[Limit]:
        return [*super().card_limits(), Limit(BERNAL, 2, "Bernal", "2A7c")]

    def game_lengths(self) -> tuple[str, tuple[int, ...]] | None:
        return super().game_lengths() or ("M1a", (60,))

    # Whose, where and who.

    def bank(self, state: State, player: str) -> str:
        home = bernals.home(state, player)
        return home.name if home else super().bank(state, player)

    def glory_homes(self, state: State, player: str) -> set[str]:
        return super().glory_homes(state, player) | {LEO}

    def owner(self, state: State, stack: Stack, card: Card) -> str:
        riding = card.deck == COLONIST and state.part(Colonization).passengers.get(patent(card))
        return riding or super().owner(state, stack, card)

    def is_human(self, state: State, card: Card) -> bool:
        freed = card.deck == COLONIST and state.part(Colonization).emancipated
        return freed or super().is_human(state, card)

    def may_trade(self, state: State, card: Card) -> bool:
        """Whether a card can change owners, as a robot can even when promoted (2A3e)."""
        robot = card.deck == COLONIST and not self.is_human(state, card)
        return robot or super().may_trade(state, card)

    def humans_at(self, state: State, space: str) -> set[str]:
        aboard = {stack.owner for stack in state.stacks_at(space) if bernals.bernal_card(stack)}
        return super().humans_at(state, space) | aboard

    def shows_fuel(self, stack: Stack) -> bool:
        return ANCHORED not in stack.marks and super().shows_fuel(stack)

    def outlets(self, state: State, site: str) -> set[str]:
        """A factory's site, and the Bernals that it is a dirtside of (2A7d, 2A7e)."""
        above = bernals.above(state, site)
        open_ = (s for s in above if bernals.may_use(state, s) or state.granted(s.owner, "cargo"))
        return super().outlets(state, site) | {stack.at for stack in open_}

    def refuel_outlets(self, state: State, site: str, *, by_isru: bool) -> set[str]:
        """The spaces from which a refuel may draw on this site, Bernals included (2B2b)."""
        if by_isru and self.revised(Revision.DIRTSIDES_GIVE_ONLY_FACTORY_REFUEL):
            return {site}
        return self.outlets(state, site) | unanchoring.just_left(state, site)

    def check_distant_outlet(self, draft: Draft, stack: Stack, site: str, rule: str) -> None:
        state, own_rule = draft.state, "2A7e" if rule == "I8" else "2A7d"
        name, place = bernals.bernal_card(stack), state.place(site)
        above = next((each for each in bernals.above(state, site) if each.at == stack.at), None)
        if above and stack.at not in self.outlets(state, site):
            message = f"The Bernal above {place} is {above.owner}'s"
            raise Impossible(own_rule, message, ask_consent(above.owner, "factory"))
        if above:
            message = f"Only a factory refuel sends its tanks up from {place}"
            raise Impossible("2B2b", message, "Make the water into a stack on the site.")
        if stack.role == BERNAL and ANCHORED not in stack.marks:
            message = f"{name} is not anchored, so it has no dirtside"
            raise Impossible(own_rule, message, "Anchor it beside the factory first.")
        if stack.role == BERNAL:
            raise Impossible(own_rule, f"{place} is not a dirtside of {name}")

    def situation(self, state: State, stack: Stack) -> Situation:
        return replace(super().situation(state, stack), dirt_thrusters_only=stack.role == BERNAL)

    def free_cubes(self, state: State, player: str) -> int:
        return super().free_cubes(state, player) + self._leads_without_cube(state, player)

    def _leads_without_cube(self, state: State, player: str) -> bool:
        """Whether the Climate Control Bernal stands in for the sunspot cube (2B4c)."""
        if player != state.first or not self.revised(Revision.CLIMATE_CONTROL_AT_L1):
            return False
        return presence.can(state, player, Effect.ALWAYS_FIRST_PLAYER)

    def refuels(self, state: State, space: str) -> int:
        """One refuel, and one more for each miner (2C1a)."""
        miners = colonists.specialists(state, "miner", colonists.workplaces(state, space))
        return super().refuels(state, space) + len(miners)

    def colonist_limit(self, state: State, player: str) -> int:
        return sum(1 + bernals.is_lab(stack) for stack in bernals.anchored(state, player))

    # Abilities.

    def privileged(self, state: State, player: str) -> bool:
        """Whether a privilege is on, which takes a Home Bernal (B6a)."""
        if not bernals.home(state, player):
            return False
        if state.anarchy and has(
            benefits.card_abilities(state, player), Effect.PRIVILEGE_IN_ANARCHY
        ):
            state = replace(state, anarchy=False)
        return super().privileged(state, player)

    def abilities(self, state: State, player: str) -> tuple[Ability, ...]:
        found = [*super().abilities(state, player), *benefits.card_abilities(state, player)]
        crew = state.players[player].crew
        lawful = state.players[player].privilege and not (state.anarchy or self.at_war(state))
        if crew and lawful and has(found, Effect.BOTH_PRIVILEGES):  # with no Home Bernal too (2C4j)
            faces = (crew, self.catalogue.flip(crew)) if crew.other_side else (crew,)
            found += [a for face in faces for a in face.abilities if a not in found]
        if has(found, Effect.SKUNKWORKS) and any(
            has(benefits.card_abilities(state, other), Effect.IMPOSES_HAND_LIMIT)
            for other in state.players
            if other != player
        ):
            found = [ability for ability in found if ability.effect is not Effect.SKUNKWORKS]
        return tuple(found)

    def unopposed(self, state: State) -> bool:
        return presence.can(state, state.active, Effect.ARMED_FELONIES)

    def felonious(self, state: State, space: str) -> bool:
        return super().felonious(state, space) or self.unopposed(state)

    def sheltered(self, state: State, stack: Stack, event: str) -> bool:
        """Whether a stack is safe from an event, as it is beside an anchored Bernal (2B3f)."""
        if event == "glitch" and presence.can(state, stack.owner, Effect.GLITCH_FREE):
            return True
        docked = any(bernal.at == stack.at for bernal in bernals.anchored(state))
        return docked or super().sheltered(state, stack, event)

    def score(self, state: State, player: str) -> Iterator[Points]:
        yield from super().score(state, player)
        yield from benefits.score(state, player)

    def remarks(self, state: State, player: str) -> Iterator[str]:
        yield from super().remarks(state, player)
        if doubt := benefits.doubtful_home(state, player):
            yield f"Unconfirmed: {doubt}"

    # Procedures and reactions.

    def check_position(self, draft: Draft) -> None:
        super().check_position(draft)
        anchoring.check_position(draft)
        for player in draft.state.players:
            if (surplus := -colonists.vacancies(draft.state, player)) > 0:
                message = f"The position gives {player} {counted(surplus, 'colonist')} too many"
                draft.refuse("2Ca", message, "Each anchored Bernal allows 1, or 2 if promoted.")

    def before(self, draft: Draft, action: Action) -> None:
        # The settler's delegate may come before the colonist who replaces them.
        settling = action.verb == "delegate" and any(
            mark.startswith("delegate ") for mark in draft.state.turn.used
        )
        if not (
            isinstance(action, Set | colonists.Exomigrate)
            or settling
            or self._rebuilds(draft.state, action)
        ):
            colonists.fill_vacancies(draft)
        if isinstance(action, claims.Abandon) and bernals.above(draft.state, action.site):
            draft.refuse("I7f", "A dirtside's cube cannot be taken back")
        if isinstance(action, moving.Fly):
            named = stacks.named_stacks(draft.state, action.craft)
            if named and all(ANCHORED in stack.marks for stack in named):
                raise anchoring.fixed(named[0])
        if isinstance(action, market.Research) and action.is_auction(draft.state):
            _search_deck(draft, action.lot)
        super().before(draft, action)
        if not self.uncorrected:
            fuel_strip.give_up(draft, action)

    def _rebuilds(self, state: State, action: Action) -> bool:
        """Whether a robot just decommissioned is built again, with no exomigration (2C2b)."""
        if self.revised(Revision.ROBOT_LEAVES_A_VACANCY) or not isinstance(action, works.Produce):
            return False
        return any(f"decommissioned {patent(card)}" in state.turn.used for card in action.cards)

    def spend_operation(self, draft: Draft, action: Operation) -> None:
        state, specialty = draft.state, PROFESSIONS.get(action.verb)
        if specialty:
            space = cast(OnSite, action).place(state)
            aloft = action.verb == "prospect" and not self.board[space].is_site  # 2Cb
            works_here = not aloft or self.revised(Revision.PROSPECTORS_WORK_FROM_SPACE)
            for card in colonists.specialists(state, specialty, {space}) if works_here else ():
                if (mark := f"profession {patent(card)}") not in state.turn.used:
                    draft.mark(mark)
                    draft.note(f"{card.name} does this for free.")
                    return
        super().spend_operation(draft, action)

    def after(self, draft: Draft, action: Action) -> None:
        # As a year ends, a Bernal may burn up with the sungrazer.
        if not (isinstance(action, Set | unanchoring.Unanchor) or action.ends_turn):
            anchoring.check_anchored(draft)
        if not isinstance(action, Set):
            anchoring.check_stacks(draft)
            fuel_strip.check(draft)
            colonists.track_passengers(draft)
            if self.revised(Revision.TWO_SUBSTITUTE_DOMES):
                benefits.check_domes(draft)
        super().after(draft, action)
        # Only now has a mobile factory that left stopped being a dirtside.
        if self.revised(Revision.LAST_DIRTSIDE_UNANCHORS) and not isinstance(
            action, Set | unanchoring.Unanchor
        ):
            unanchoring.unanchor_by_force(draft)
        for stack in draft.state.stacks.values():
            if stack.glitched and presence.can(draft.state, stack.owner, Effect.GLITCH_FREE):
                losses.set_glitch(draft, stack, False)

    def send_home(self, draft: Draft, owner: str, card: Card) -> None:
        if card.deck == COLONIST and self.is_human(draft.state, card):
            decks.put_under_deck(draft, card)
            return
        home = bernals.home(draft.state, owner)
        to_hand = self.revised(Revision.LOST_BERNAL_TO_THE_HAND)
        if card.deck == "crew":
            stacks.add_cards(draft, _returns_to(draft.state, owner), [card])
        elif card.deck == BERNAL and home and bernals.bernal_card(home) and not to_hand:
            stacks.add_cards(draft, home, [front(self.catalogue, card)])  # 2B1a
        else:
            super().send_home(draft, owner, card)

    def card_lost(self, draft: Draft, stack: Stack, card: Card, by_choice: bool) -> None:
        super().card_lost(draft, stack, card, by_choice)
        if card.deck == COLONIST and by_choice and decks.in_hand(draft.state, draft.me, card):
            draft.mark(f"decommissioned {patent(card)}")

    def factory_built(self, draft: Draft, site: str, spent: tuple[Card, ...]) -> None:
        super().factory_built(draft, site, spent)
        if not self.uncorrected:
            colonists.settle_with_support(draft, site, spent)

    def murdered(self, draft: Draft, owner: str, card: Card) -> None:
        super().murdered(draft, owner, card)
        if card.deck == COLONIST:
            decks.pick_up(draft, card)
            stacks.add_cards(draft, _returns_to(draft.state, owner), [front(self.catalogue, card)])

    def flown(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        super().flown(draft, stack, flight)
        if stack.role == BERNAL and not flight.activation.is_unpowered:
            draft.once(
                "fly a Bernal", "2B2d", "Only one Bernal's stack a turn activates a thruster"
            )

    def turn_starts(self, draft: Draft) -> None:
        super().turn_starts(draft)
        if bernals.home(draft.state, draft.me) and not self.at_war(draft.state):
            draft.earn(draft.me, 1)  # 2B3d

    def turn_ends(self, draft: Draft) -> None:
        if colonists.vacancies(draft.state, draft.me) > 0 and draft.state.decks[COLONIST]:
            draft.note('A colonist whom "exomigrate" does not name is left out.', "assumed")
        benefits.note_doubtful_home(draft)
        super().turn_ends(draft)

    def year_ends(self, draft: Draft) -> None:
        super().year_ends(draft)
        state = draft.state
        for player in state.order[1:]:
            claimant = presence.can(state, player, Effect.ALWAYS_FIRST_PLAYER)
            has_cube = self.free_cubes(state, player) > 0
            if claimant and (has_cube or self.revised(Revision.CLIMATE_CONTROL_AT_L1)):
                draft.change(first=player)
                draft.note(f"The first player is now {player}.")


def _returns_to(state: State, player: str) -> Stack:
    """Where a player's decommissioned human reappears (2B3a)."""
    to_leo = player in state.part(Colonization).return_to_leo
    return state.stacks[player, LEO] if to_leo else state.bank(player)


def _search_deck(draft: Draft, lot: Card | str) -> None:
    """Bring the chosen card to the top of its deck, for the Renaissance Man."""
    state = draft.state
    if isinstance(lot, Card) and presence.can(state, draft.me, Effect.SEARCHES_DECK):
        card, deck = front(draft.rules.catalogue, lot), state.decks.get(lot.deck, ())
        if card in deck or (None in deck and not decks.whereabouts(state, card)):
            decks.pick_up(draft, card)
            decks.set_deck(draft, card.deck, [card, *draft.state.decks[card.deck]])
