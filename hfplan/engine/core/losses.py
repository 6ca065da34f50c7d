"""Decommissioning (E7), and the glitch and hazard rolls that cause it outside a move."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from hfplan.engine.action import Action
from hfplan.engine.cards import patent
from hfplan.engine.core.decks import put_in_hand
from hfplan.engine.core.presence import abilities_at, cards_with_abilities, commit_felony, is_dark
from hfplan.engine.core.stacks import add_cards, change_cargo, remove_cards, warn_of_waste
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.move import Die
from hfplan.engine.movement.rolls import HAZARD_ODDS, glitch_roll
from hfplan.engine.state import LEO, Glory, Stack
from hfplan.files.names import listed
from hfplan.rulebook.revisions import Revision
from hfplan.ship.active_abilities import ActiveAbilities
from hfplan.ship.card import Card
from hfplan.ship.supports import chains


def decommission(draft: Draft, stack: Stack, cards: Iterable[Card], *, by_choice: bool) -> None:
    stack = draft.current(stack)
    lost = list(dict.fromkeys(filter(None, map(stack.card, cards))))
    if not lost:
        return
    owners = [draft.rules.owner(draft.state, stack, card) for card in lost]
    remove_cards(draft, stack, lost)
    if by_choice:
        warn_of_waste(draft, stack)
    else:
        draft.note(f"Lost from {stack}: {listed(card.name for card in lost)}.")
        if not draft.current(stack).cards:
            lose_tanks(draft, stack)  # E7b
    for owner, card in zip(owners, lost, strict=True):
        _release(draft, card)
        draft.rules.send_home(draft, owner, card)
        draft.rules.card_lost(draft, stack, card, by_choice)


def _release(draft: Draft, card: Card) -> None:
    """Bank a lost card's glory chit low side up (Lb), and forget that the card has moved."""
    glory = {
        zone: Glory(chit.owner) if chit.carrier == patent(card) else chit
        for zone, chit in draft.state.glory.items()
    }
    moved = {key: mover for key, mover in draft.state.moved.items() if key != patent(card)}
    draft.change(glory=glory, moved=moved)


def send_home(draft: Draft, owner: str, card: Card) -> None:
    if card.deck == "crew":  # E7c
        add_cards(draft, draft.state.bank(owner), [card])
    elif card.deck != "bare":
        put_in_hand(draft, owner, card)


def decommission_by_choice(draft: Draft, stack: Stack, cards: list[Card]) -> None:
    """Decommission by choice, which for a human is a felony (E7c)."""
    state, rules = draft.state, draft.rules
    victims = {c: rules.owner(state, stack, c) for c in cards if rules.is_human(state, c)}
    for card in victims:
        commit_felony(draft, stack.at, "E7c", f"Decommissioning {card.name}", victim=False)
        draft.once("murder", "E7c", "Only one human a turn may be decommissioned by choice")
    decommission(draft, stack, cards, by_choice=True)
    for card, owner in victims.items():
        rules.murdered(draft, owner, card)


def lose_tanks(draft: Draft, stack: Stack) -> None:
    """Empty a stack of all but its cards. The Bank's Aqua is safe."""
    stack = draft.current(stack)
    if stack.name != LEO and stack != draft.state.bank(stack.owner):
        change_cargo(draft, stack, water=0, isotope=0, ballast=0)


def lighten(draft: Draft, stack: Stack, radiators: Sequence[Card]) -> None:
    if radiators:
        draft.note(f"Turned light: {listed(card.name for card in radiators)}.")
    stack, turned = draft.current(stack), set(map(patent, radiators))
    cards = tuple(c.light if c.light and patent(c) in turned else c for c in stack.cards)
    change_cargo(draft, stack, cards=cards)


def use_cooling(draft: Draft, stack: Stack, card: Card) -> None:
    """Turn a heatsink light if this card cannot work without it (Gl. Orientation)."""
    stack = draft.current(stack)
    options = chains(
        card, cards_with_abilities(draft.state, stack), dark=is_dark(draft.state, stack)
    )
    if spent := min((chain.heatsinks for chain in options), key=len, default=()):
        lighten(draft, stack, spent)


def harm(draft: Draft, stack: Stack, cards: list[Card]) -> None:
    """Decommission the cards that failed a roll, but only turn heavy radiators light (E7d)."""
    lighten(draft, stack, [card for card in cards if card.light])
    decommission(draft, stack, [card for card in cards if not card.light], by_choice=False)


def survives_hazard(draft: Draft, space: str, die: Die) -> bool:
    """Make a hazard roll, or pay for FINAO (H7, H7e)."""
    if die == "finao":
        price = ActiveAbilities((), (), abilities_at(draft.state, space)).finao_price
        draft.pay(draft.me, price, "H7e", "FINAO")
    elif die is None:
        draft.assume(HAZARD_ODDS, "the hazard roll")
    return die != 1


class GlitchTrigger(Action):
    """An action that is a glitch trigger. It declares `glitch`, the die, as its last slot."""

    is_transfer: ClassVar[bool] = False

    def perform(self, draft: Draft) -> list[Stack]:
        """Carry out the action, and return the stacks that took part, as they were before."""
        raise NotImplementedError

    def is_trigger(self, draft: Draft) -> bool:
        return True

    def apply(self, draft: Draft) -> None:
        die = getattr(self, "glitch", None)
        if taking_part := self._triggered(draft):
            roll_for_glitch(draft, taking_part, die, transfer=self.is_transfer)
            if not self._is_possible(draft, {stack.at for stack in taking_part}):
                draft.note("The glitch has made this impossible; any operation is spent.")
                return
        elif die:
            draft.note("No glitch is triggered, so the glitch die is not used.", "warning")
        self.perform(draft)

    def _triggered(self, draft: Draft) -> list[Stack]:
        """The stacks that take part, if any of them is glitched."""
        if not any(stack.glitched for stack in draft.state.stacks.values()):
            return []
        if not self.is_trigger(draft):
            return []
        trial = Draft(draft.state)
        taking_part = self.perform(trial)
        glitched = any(stack.glitched for stack in taking_part)
        return taking_part if glitched and not trial.violations else []

    def _is_possible(self, draft: Draft, spaces: set[str]) -> bool:
        """Whether the action can still be done on the spaces where it was meant."""
        trial = Draft(draft.state)
        try:
            elsewhere = any(stack.at not in spaces for stack in self.perform(trial))
        except Impossible:
            return False
        return not (trial.violations or (elsewhere and not draft.rules.uncorrected))


def roll_for_glitch(
    draft: Draft, taking_part: list[Stack], die: int | None, *, transfer: bool = False
) -> None:
    """Make a glitch roll against all the owner's stacks on that space (Gl. Glitch Roll).

    In the living rules it strikes only the glitched stack, or both stacks of a transfer (G1h).
    """
    space, owners = taking_part[0].at, {stack.owner for stack in taking_part}
    struck = [stack for stack in draft.state.stacks_at(space) if stack.owner in owners]
    if draft.rules.revised(Revision.GLITCH_ROLL_SPARES_OTHER_STACKS):
        struck = [draft.current(s) for s in dict.fromkeys(taking_part) if s.glitched or transfer]
    exposed = {stack: cards_with_abilities(draft.state, stack) for stack in struck}
    if die is None:
        cards = [card for cards in exposed.values() for card in cards]
        draft.assume(glitch_roll(space, None, cards).safe, "the glitch roll", "glitch")
        return
    for stack, held in exposed.items():
        harm(draft, stack, [card for card in held if card.rad_hard == die])


def tanks_trigger(draft: Draft) -> bool:
    """Whether a transfer in which no card moves is a glitch trigger (G1h)."""
    return not draft.rules.revised(Revision.ONLY_CARDS_TRIGGER_GLITCHES)


def set_glitch(draft: Draft, stack: Stack, glitched: bool) -> None:
    draft.put(replace(draft.current(stack), glitched=glitched))


def spread_glitch(draft: Draft, source: Stack, target: Stack) -> None:
    """Glitch both stacks of a transfer, if either was glitched (G1h)."""
    if source.glitched or target.glitched:
        set_glitch(draft, source, True)
        set_glitch(draft, target, True)
