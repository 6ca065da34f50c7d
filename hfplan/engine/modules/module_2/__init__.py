"""Module 2, Colonization: Bernals and colonists.

Its rulebook was not available. The rules are put together from the core glossary, Module 1, the
cards and a fan compilation, and a result that rests on a doubtful point says so.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol, cast

from hfplan.engine.action import Action, Operation
from hfplan.engine.cards import front, patent
from hfplan.engine.core import claims, decks, losses, market, moving, presence, stacks
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.bernals import ANCHORED, BERNAL
from hfplan.engine.modules._shared.hooks import Limit, ModuleRules
from hfplan.engine.modules._shared.promotion import Promote
from hfplan.engine.modules._shared.selling import Sell
from hfplan.engine.modules.module_2 import anchoring, colonists, standing, works
from hfplan.engine.modules.module_2.colonists import COLONIST, Colonization
from hfplan.engine.modules.module_2.keys import KEYS
from hfplan.engine.move import Flight
from hfplan.engine.plan.override import Set
from hfplan.engine.ruleset import Keys, Points, Role
from hfplan.engine.state import LEO, Stack, State
from hfplan.files.names import counted
from hfplan.ship.abilities import Ability, Effect, has
from hfplan.ship.card import Card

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
            *(anchoring.Anchor, anchoring.Unanchor, anchoring.Buy, Promote),
            *(colonists.Exomigrate, colonists.Homestead),
            *(works.Ascend, works.Boost, works.Produce, works.Dirt, Sell),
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
        """2A3e."""
        robot = card.deck == COLONIST and not self.is_human(state, card)
        return robot or super().may_trade(state, card)

    def humans_at(self, state: State, space: str) -> set[str]:
        aboard = {stack.owner for stack in state.stacks_at(space) if bernals.bernal_card(stack)}
        return super().humans_at(state, space) | aboard

    def shows_fuel(self, stack: Stack) -> bool:
        return ANCHORED not in stack.marks and super().shows_fuel(stack)

    def outlets(self, state: State, site: str) -> set[str]:
        return super().outlets(state, site) | colonists.workplaces(state, site)

    def refuels(self, state: State, space: str) -> int:
        """2C1a."""
        miners = colonists.specialists(state, "miner", colonists.workplaces(state, space))
        return super().refuels(state, space) + len(miners)

    def colonist_limit(self, state: State, player: str) -> int:
        return sum(1 + bernals.is_lab(stack) for stack in bernals.anchored(state, player))

    # Abilities.

    def privileged(self, state: State, player: str) -> bool:
        """B6a."""
        if not bernals.home(state, player):
            return False
        if state.anarchy and has(
            standing.card_abilities(state, player), Effect.PRIVILEGE_IN_ANARCHY
        ):
            state = replace(state, anarchy=False)
        return super().privileged(state, player)

    def abilities(self, state: State, player: str) -> tuple[Ability, ...]:
        found = [*super().abilities(state, player), *standing.card_abilities(state, player)]
        crew = state.players[player].crew
        if crew and has(found, Effect.BOTH_PRIVILEGES) and self.privileged(state, player):
            found += self.catalogue.flip(crew).abilities if crew.other_side else ()
        if has(found, Effect.SKUNKWORKS) and any(
            has(standing.card_abilities(state, other), Effect.IMPOSES_HAND_LIMIT)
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
        """2A5, 2B3f."""
        if event == "glitch" and presence.can(state, stack.owner, Effect.GLITCH_FREE):
            return True
        docked = any(bernal.at == stack.at for bernal in bernals.anchored(state))
        return docked or super().sheltered(state, stack, event)

    def score(self, state: State, player: str) -> Iterator[Points]:
        yield from super().score(state, player)
        yield from standing.score(state, player)

    def remarks(self, state: State, player: str) -> Iterator[str]:
        yield from super().remarks(state, player)
        if doubt := standing.doubtful_home(state, player):
            yield f"Unconfirmed: {doubt}"

    # Procedures and reactions.

    def vet(self, draft: Draft) -> None:
        super().vet(draft)
        anchoring.vet(draft)
        for player in draft.state.players:
            if (surplus := -colonists.vacancies(draft.state, player)) > 0:
                message = f"The position gives {player} {counted(surplus, 'colonist')} too many"
                draft.refuse("2Ca", message, "Each anchored Bernal allows 1, or 2 if promoted.")

    def before(self, draft: Draft, action: Action) -> None:
        # The settler's delegate may come before the colonist who replaces them.
        settling = action.verb == "delegate" and any(
            mark.startswith("delegate ") for mark in draft.state.turn.used
        )
        if not (isinstance(action, Set | colonists.Exomigrate) or settling):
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

    def spend_operation(self, draft: Draft, action: Operation) -> None:
        state, specialty = draft.state, PROFESSIONS.get(action.verb)
        if specialty:
            for card in colonists.specialists(
                state, specialty, {cast(OnSite, action).place(state)}
            ):
                if (mark := f"profession {patent(card)}") not in state.turn.used:
                    draft.mark(mark)
                    draft.note(f"{card.name} does this for free.")
                    return
        super().spend_operation(draft, action)

    def after(self, draft: Draft, action: Action) -> None:
        if not isinstance(action, Set | anchoring.Unanchor):
            anchoring.check_anchored(draft)
        if not isinstance(action, Set):
            anchoring.check_stacks(draft)
            colonists.track_passengers(draft)
        super().after(draft, action)
        for stack in draft.state.stacks.values():
            if stack.glitched and presence.can(draft.state, stack.owner, Effect.GLITCH_FREE):
                losses.set_glitch(draft, stack, False)

    def send_home(self, draft: Draft, owner: str, card: Card) -> None:
        if card.deck == COLONIST and self.is_human(draft.state, card):
            decks.put_under_deck(draft, card)
        else:
            super().send_home(draft, owner, card)

    def murdered(self, draft: Draft, owner: str, card: Card) -> None:
        super().murdered(draft, owner, card)
        if card.deck == COLONIST:
            decks.pick_up(draft, card)
            stacks.add_cards(draft, draft.state.bank(owner), [front(self.catalogue, card)])
            if card.side == "purple":
                draft.note("A colonist killed by a felony comes back unpromoted.", "unconfirmed")

    def flown(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        super().flown(draft, stack, flight)
        if stack.role == BERNAL and not flight.activation.is_unpowered:
            draft.once("fly a Bernal", "2A2f", "Only one Bernal a turn moves under its own thrust")
            if flight.activation.thruster != (card := bernals.bernal_card(stack)):
                mend = f'Add "with {card}", or carry it in the rocket.'
                draft.refuse(
                    "Gl. Bernal", "A Bernal's stack flies on the Bernal's own thrust", mend
                )

    def turn_starts(self, draft: Draft) -> None:
        super().turn_starts(draft)
        if bernals.home(draft.state, draft.me) and not self.at_war(draft.state):
            draft.earn(draft.me, 1)  # 2B3d

    def turn_ends(self, draft: Draft) -> None:
        if colonists.vacancies(draft.state, draft.me) > 0 and draft.state.decks[COLONIST]:
            draft.note('A colonist whom "exomigrate" does not name is left out.', "assumed")
        standing.note_doubtful_home(draft)
        super().turn_ends(draft)

    def year_ends(self, draft: Draft) -> None:
        super().year_ends(draft)
        state = draft.state
        for player in state.order[1:]:
            claimant = presence.can(state, player, Effect.ALWAYS_FIRST_PLAYER)
            if claimant and self.free_cubes(state, player) > 0:
                draft.change(first=player)
                draft.note(f"The first player is now {player}.")


def _search_deck(draft: Draft, lot: Card | str) -> None:
    """The Renaissance Man brings the chosen card to the top."""
    state = draft.state
    if isinstance(lot, Card) and presence.can(state, draft.me, Effect.SEARCHES_DECK):
        card, deck = front(draft.rules.catalogue, lot), state.decks.get(lot.deck, ())
        if card in deck or (None in deck and not decks.whereabouts(state, card)):
            decks.pick_up(draft, card)
            decks.set_deck(draft, card.deck, [card, *draft.state.decks[card.deck]])
