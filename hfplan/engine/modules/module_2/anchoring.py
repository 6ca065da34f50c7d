"""Bernals: anchoring, and buying in a second (2A5, 2A7c)."""

from collections import Counter
from dataclasses import replace

from hfplan.engine.action import Action, Operation, any_of, maybe, one
from hfplan.engine.cards import front, patent
from hfplan.engine.core import decks, losses, presence, stacks
from hfplan.engine.core.setup import SECRETARY_GENERAL_AQUA
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.bernals import ANCHORED, BERNAL, bernal_card
from hfplan.engine.modules._shared.hooks import cards_in_play, hooks
from hfplan.engine.modules._shared.spending import cheapest, cooled_chains, to_outpost
from hfplan.engine.modules.module_2.benefits import note_doubtful_home
from hfplan.engine.modules.module_2.colonists import Colonization
from hfplan.engine.move import Die
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import CARD, DIE, FACE
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.rulebook.revisions import Revision
from hfplan.rulebook.zones import ZONES
from hfplan.ship.abilities import Effect, has
from hfplan.ship.card import Card

SECOND_BERNAL_PRICE = 10  # 2A7c
TOO_DIM = ZONES[ZONES.index("jupiter") :]  # for solar supports, without a push (2A5c)


def the_bernal(
    state: State, named: Card | None, rule: str, *, anchored: bool
) -> tuple[Stack, Card]:
    found = [
        (stack, card)
        for stack, card in cards_in_play(state, state.active, BERNAL)
        if (ANCHORED in stack.marks and card == bernal_card(stack)) == anchored
        and (not named or patent(named) == patent(card))
    ]
    if not found:
        what = f"{'' if anchored else 'un'}anchored Bernal"
        lack = f"{named.name} is not an {what} of yours" if named else f"You have no {what} in play"
        raise Impossible(rule, lack)
    if len(found) > 1:
        cause = f"this could be {listed((card.name for _, card in found), 'or')}"
        raise InputError(cause, mend="Name the Bernal.")
    return found[0]


class Anchor(losses.GlitchTrigger, Operation):
    """Anchor a Bernal in a home orbit or beside a factory, giving up its supports (2A5).

    In the living rules an elevator Bernal makes an epic hazard roll to anchor at home.
    """

    verb = "anchor"
    card: Card | None = maybe(CARD)
    supports: tuple[Card, ...] = any_of(CARD, "with")
    die: Die = maybe(DIE, "roll")
    glitch: int | None = maybe(FACE, "glitch")

    def place(self, state: State) -> str:
        return the_bernal(state, self.card, "2A5", anchored=False)[0].at

    def perform(self, draft: Draft) -> list[Stack]:
        state = draft.state
        stack, card = the_bernal(state, self.card, "2A5", anchored=False)
        _check_space(draft, stack, card)
        dim = draft.board[stack.at].zone in TOO_DIM
        dim = dim and not presence.can(state, draft.me, Effect.POWERSAT)
        chains = list(cooled_chains(card, presence.cards_with_abilities(state, stack), dim))
        if (spent := cheapest(self.supports, chains)) is None:
            lit = dim and any(True for _ in cooled_chains(card, stack.cards, False))
            why = " on solar power this far out" if lit else ""
            message = f"{card.name} is not operational{why}"
            draft.refuse("2A5c" if lit else "2A5b", message, "It needs its supports in its stack.")
        losses.decommission(draft, stack, spent or (), by_choice=True)
        if not self._survives(draft, stack.at, card):
            draft.note(f"The epic hazard fails: {card.name} stays unanchored.")
            return [stack]
        bernal = _figure_for(draft, draft.current(stack), card)
        draft.put(replace(bernal, wet=None, marks=frozenset({ANCHORED})))
        draft.note(f"{card.name} is anchored at {state.place(stack.at)}.")
        if bernals.home(draft.state, draft.me) and not bernals.home(state, draft.me):
            _move_in(draft)
        hooks(state).anchored(draft, draft.current(bernal))
        return [stack]

    def _survives(self, draft: Draft, space: str, card: Card) -> bool:
        """Make the hazard roll for anchoring the GEO Elevator, if one is due (2B4f, 2B4i)."""
        elevator = draft.board[space].is_home_orbit and any(
            ability.effect is Effect.DIRECT_BOOST and ability.where in (None, space)
            for ability in card.abilities
        )
        if elevator and draft.rules.revised(Revision.ELEVATOR_ANCHORING_HAZARD):
            return losses.survives_hazard(draft, space, self.die)
        if self.die:
            draft.note("This anchoring is no hazard, so its die is not used.", "warning")
        return True


def _check_space(draft: Draft, stack: Stack, card: Card) -> None:
    state, space, place = draft.state, draft.board[stack.at], draft.state.place(stack.at)
    others = [s for s in state.stacks_at(space.id) if s.role == BERNAL and bernal_card(s) != card]
    fresh = [site for site in bernals.dirtsides(state, space.id) if not bernals.above(state, site)]
    own = any(state.site(site).factory == draft.me for site in fresh)
    if not bernals.is_anchorage(space):
        _refuse_space(draft, space.id)
    elif others:
        raise Impossible("2A5a", f"{place} holds another Bernal")
    elif space.is_home_orbit and bernals.home(state, draft.me):
        raise Impossible("2A5a", "You have a Home Bernal already", "Anchor beside a factory.")
    elif not (fresh or space.is_home_orbit):
        message = (
            f"{place} is no home orbit, and is adjacent to no factory that could be a dirtside"
        )
        draft.refuse("2A5a", message, "A factory on Luna, or that is a dirtside, does not serve.")
    elif not (
        space.is_home_orbit or own or draft.rules.revised(Revision.ANCHORING_OVER_ANY_FACTORY)
    ):
        message = f"{place} is adjacent to no factory of your own that could be a dirtside"
        draft.refuse("2A5a", message, "An opponent's factory serves only in the living rules.")


def _refuse_space(draft: Draft, space: str) -> None:
    place = draft.state.place(space)
    draft.refuse("2A5a", f"No Bernal anchors on a site, a lander burn or a hazard, as {place} is")


def check_position(draft: Draft) -> None:
    """Check the anchored Bernals of a starting position."""
    state = draft.state
    for space, number in Counter(stack.at for stack in bernals.anchored(state)).items():
        if not bernals.is_anchorage(state.board[space]):
            _refuse_space(draft, space)
        if number > 1:
            draft.refuse("2A5a", f"{number} Bernals are anchored at {state.place(space)}")


def _figure_for(draft: Draft, stack: Stack, card: Card) -> Stack:
    if stack.role == BERNAL and bernal_card(stack) == card:
        return stack
    stacks.remove_cards(draft, stack, [card])
    return Stack(draft.me, stacks.free_name(draft.state, draft.me, BERNAL), stack.at, (card,))


def _move_in(draft: Draft) -> None:
    """Move the Bank to the new Home Bernal (2B3a)."""
    state = draft.state
    leo, part, crew = state.stacks[draft.me, LEO], state.part(Colonization), state.player.crew
    note_doubtful_home(draft)
    draft.put(replace(leo, water=0))
    draft.earn(draft.me, leo.water)
    draft.put_part(replace(part, had_home=part.had_home | {draft.me}))
    if draft.me not in part.had_home and crew and has(crew.abilities, Effect.SECRETARY_GENERAL):
        draft.earn(draft.me, SECRETARY_GENERAL_AQUA)
        draft.note(f"Secretary-General: {SECRETARY_GENERAL_AQUA} Aqua for the first Home Bernal.")


class Buy(Action):
    """Pay 10 Aqua to move a second Bernal from your hand to your Home Bernal (2A7c)."""

    verb = "buy"
    card: Card = one(CARD)

    def apply(self, draft: Draft) -> None:
        if self.card.deck != BERNAL:
            raise Impossible("2A7c", f"{self.card.name} is not a Bernal", "Research or boost it.")
        if not (home := bernals.home(draft.state, draft.me)):
            raise Impossible("2A7c", "You have no Home Bernal", "Boost this one instead.")
        decks.take_from_hand(draft, draft.me, self.card, "2A7c")
        draft.pay(draft.me, SECOND_BERNAL_PRICE, "2A7c", "A second Bernal")
        stacks.add_cards(draft, home, [front(draft.rules.catalogue, self.card)])


def check_anchored(draft: Draft) -> None:
    """Refuse any change to an anchored Bernal but unanchoring it."""
    for before in bernals.anchored(draft.start):
        now, card = draft.current(before), bernal_card(before)
        same = card and (held := bernal_card(now)) and patent(held) == patent(card)
        if not (same and now.at == before.at and ANCHORED in now.marks) or now.wet:
            raise fixed(before)


def fixed(bernal: Stack) -> Impossible:
    message = f"{bernal_card(bernal)} is anchored: it cannot move, take fuel, change hands or go"
    return Impossible("Gl. Bernal", message, "Unanchor it first.")


def check_stacks(draft: Draft) -> None:
    for stack in draft.state.stacks.values():
        before = draft.start.stacks.get((stack.owner, stack.name))
        if stack.role != BERNAL or stack == before:
            continue
        if not bernal_card(stack) and not (before and bernal_card(before)):
            others = [s for s in draft.start.stacks_of(stack.owner) if s.role == BERNAL]
            if others:
                places = f"{draft.state.place(others[0].at)}, not {draft.state.place(stack.at)}"
                raise Impossible("Gl. Bernal", f"{stacks.title_of(others[0])} is at {places}")
            mend = "Put that card in first."
            raise Impossible("Gl. Bernal", "A Bernal's stack must hold its Bernal card", mend)
        if not bernal_card(stack):
            to_outpost(draft, stack)
