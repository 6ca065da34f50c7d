"""The event roll and its six results (K2)."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from hfplan.engine.action import Action, any_of, maybe, one
from hfplan.engine.cards import patent
from hfplan.engine.core import decks, losses, presence
from hfplan.engine.core.calendar import end_year
from hfplan.engine.draft import Draft, Undecided, Unrolled
from hfplan.engine.movement import endangered, worst
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import CARD, FACE
from hfplan.files.names import listed
from hfplan.rulebook.editions import EVEN_EVENTS
from hfplan.rulebook.seasons import event_follows, event_season, flare_may_follow
from hfplan.rulebook.zones import ZONE_MODIFIER
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card

FLARE_CHANCE = Fraction(1, 3)  # an event roll of 5 or 6 in season red (K2d)


class Event(Action):
    """End the year with its event roll. "choosing" settles ties and picks discards, by card."""

    verb = "event"
    ends_turn = True
    die: int = one(FACE)
    flare: int | None = maybe(FACE, "flare")
    choices: tuple[Card, ...] = any_of(CARD, "choosing")

    def apply(self, draft: Draft) -> None:
        year, house = draft.state.year, draft.rules.house
        if EVEN_EVENTS in house:
            mend = f"The house rule {EVEN_EVENTS} has them after even years."
        else:
            mend = f"If your placard has them after even years, add the house rule {EVEN_EVENTS}."
            draft.note("Events are rolled at the end of odd years.", "unconfirmed")
        if not event_follows(year, house):
            draft.refuse("D2a", f"No event is rolled at the end of year {year}", mend)
        end_year(draft, self)

    def pick(self, cards: list[Card], question: str) -> Card:
        """The only candidate card, or the one named after "choosing"."""
        chosen = [card for card in cards if patent(card) in map(patent, self.choices)] or cards
        if len(chosen) > 1:
            cause = f"{question} {listed((card.name for card in chosen), 'or')}"
            raise Undecided(cause, 'Name one after "choosing".', "choosing", chosen)
        return chosen[0]


def _exposed_stacks(draft: Draft, player: str, event: str) -> Iterator[Stack]:
    state = draft.state
    return (
        s for s in state.stacks_of(player) if s.cards and not draft.rules.sheltered(state, s, event)
    )


def inspiration(draft: Draft, event: Event) -> None:
    """Cycle the top card of each deck (K2a)."""
    decks.turn_over_tops(draft)


def glitch(draft: Draft, event: Event) -> None:
    """Glitch each player's largest stack that has no human (K2b)."""
    for player in draft.state.order:
        eligible = [
            stack for stack in _exposed_stacks(draft, player, "glitch") if not stack.glitched
        ]
        most = max((len(stack.cards) for stack in eligible), default=0)
        # A stack is chosen by naming any card in it.
        tied = {
            next(filter(None, map(stack.card, event.choices)), stack.cards[0]): stack
            for stack in eligible
            if len(stack.cards) == most
        }
        if tied:
            stack = tied[event.pick(list(tied), f"the glitch on {player} goes to the stack with")]
            losses.set_glitch(draft, stack, True)
            draft.note(f"A glitch on {stack} ({player}).")


def pad_explosion(draft: Draft, event: Event) -> None:
    """Decommission each player's heaviest white card in LEO (K2c)."""
    for player in draft.state.order:
        exposed = {
            card: stack
            for stack in _exposed_stacks(draft, player, "pad explosion")
            for card in stack.cards
            if stack.at == LEO and card.side == "white" and card.deck not in ("colonist", "bernal")
        }
        if exposed:
            heaviest = max(card.mass for card in exposed)
            tied = [card for card in exposed if card.mass == heaviest]
            card = event.pick(tied, f"the pad explosion costs {player}")
            losses.decommission(draft, exposed[card], [card], by_choice=False)
            draft.rules.pad_exploded(draft, player, card)


def anarchy(draft: Draft, event: Event) -> None:
    """Start Anarchy (K2e)."""
    draft.change(anarchy=True)


def budget_cuts(draft: Draft, event: Event) -> None:
    """Discard a card from each hand (K2f)."""
    for player in draft.state.order:
        hand = draft.state.players[player].hand
        if hand and not presence.can(draft.state, player, Effect.NO_BUDGET_CUTS):
            card = event.pick(list(hand), f"budget cuts cost {player}")
            decks.pick_up(draft, card)
            decks.put_under_deck(draft, card)
            draft.note(f"{card.name} is discarded ({player}).")


def _in_flare(draft: Draft) -> Iterator[tuple[Stack, list[Card], int]]:
    """Each unsheltered stack, its cards that a flare reaches, and its zone's modifier (K2d)."""
    for stack in [s for name in draft.state.order for s in _exposed_stacks(draft, name, "flare")]:
        working = presence.working(draft.state, stack)
        cards = [
            card
            for card in draft.rules.exposed_to_flares(draft.state, stack)
            if not (card.has(Effect.RADIATION_PROOF) and card in working)
        ]
        yield stack, cards, ZONE_MODIFIER[draft.board[stack.at].zone]


def _flare_harm(draft: Draft) -> Fraction:
    """The chance that a flare harms any card. A freighter's cargo is only glitched (1B6e)."""
    risks: list[tuple[Card, Fraction]] = []
    for stack, cards, modifier in _in_flare(draft):
        craft = draft.rules.role_table[stack.role].craft
        shielded = craft not in (None, "rocket") and draft.rules.edition.glitches
        risks += endangered([c for c in cards if c.deck == "freighter" or not shielded], modifier)
    return worst(risks)


def solar_flare(draft: Draft, event: Event) -> None:
    """Strike every unsheltered stack, with one die for the whole map (K2d)."""
    if not event.flare:
        draft.assume(1 - _flare_harm(draft), "the flare", "flare")
        if not draft.unrolled and any(endangered(c, by) for _, c, by in _in_flare(draft)):
            draft.unrolled.append(Unrolled("flare", "the flare"))  # it may glitch a freighter
        return
    for stack, cards, modifier in _in_flare(draft):
        lost = [c for c in cards if c.rad_hard is not None and c.rad_hard < event.flare + modifier]
        draft.rules.flare_strikes(draft, stack, lost)


def leave_unrolled(draft: Draft) -> None:
    """Go on as if an event did no harm, and count the chance of a flare that would."""
    if flare_may_follow(draft.state.year, draft.rules.house) and (harm := _flare_harm(draft)):
        draft.odds *= 1 - FLARE_CHANCE * harm
        draft.note(
            "The odds count the chance of a flare in an event that is not rolled.", "assumed"
        )
    draft.note("Events that the plan does not roll count as harmless.", "assumed")


_ANY_SEASON = {1: inspiration, 2: inspiration, 3: glitch, 4: pad_explosion}
_BY_SEASON = {"blue": anarchy, "yellow": budget_cuts, "red": solar_flare}

_CHOICES = {
    glitch: ("K2b", "a player's stack of most cards, among those with no human and no glitch"),
    pad_explosion: ("K2c", "a player's heaviest white-side card in LEO"),
    budget_cuts: ("K2f", "one card from each hand"),
}


def event_of(die: int, season: str) -> Callable[[Draft, Event], None]:
    return _ANY_SEASON.get(die) or _BY_SEASON[season]


def resolve(draft: Draft, event: Event) -> None:
    result = event_of(event.die, event_season(draft.state.year))
    draft.note(f"Event: {result.__name__.replace('_', ' ')}.")
    before = draft.state
    result(draft, event)
    if event.flare and result is not solar_flare:
        draft.note("This event is no flare, so the flare die is not used.", "warning")
    if event.choices and result not in _CHOICES:
        draft.note('This event leaves no choice, so "choosing" is not used.', "warning")
    if result in _CHOICES:
        rule, takes = _CHOICES[result]
        for card in event.choices:
            if _whereabouts_and_glitch(before, card) == _whereabouts_and_glitch(draft.state, card):
                draft.refuse(rule, f"{card.name} cannot be chosen", f"The event takes {takes}.")


def _whereabouts_and_glitch(state: State, card: Card) -> tuple[object, ...]:
    stack = state.holder(card)
    return decks.whereabouts(state, card), stack and stack.glitched
