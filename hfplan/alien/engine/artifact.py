"""The Alien Artifact's display, the deck and the discard pile."""

from hfplan.alien.actions import Claim, Cycle
from hfplan.alien.engine.turn import Turn
from hfplan.alien.pieces import CLAIM_TOTAL, DISPLAY_SIZE, Card, Facility
from hfplan.files.names import listed

_RULE = Facility.ARTIFACT.rule


def cycle(turn: Turn, action: Cycle) -> None:
    if not turn.cycles:
        message = "Each ship docked at the Alien Artifact cycles the cards once, and none is left"
        turn.refuse(_RULE, message, "Dock another ship there first.")
    turn.cycles = max(turn.cycles - 1, 0)
    turn.game.discards += turn.game.display
    turn.game.display = []
    for card in (*action.revealed, *[None] * DISPLAY_SIZE)[:DISPLAY_SIZE]:
        _reveal(turn, card)


def claim(turn: Turn, action: Claim) -> None:
    total = sum(die.value for die in turn.unclaimed)
    if total < CLAIM_TOTAL:
        message = (
            f"A claim needs ships totalling {CLAIM_TOTAL}, and those docked for it total {total}"
        )
        turn.refuse(_RULE, message, f"Dock {CLAIM_TOTAL - total} more at the Alien Artifact.")
    turn.unclaimed = ()
    if pick_up(turn, action.card, turn.game.display, "on display", _RULE):
        _reveal(turn, action.revealed)


def pick_up(turn: Turn, card: Card, pile: list[Card | None], where: str, rule: str) -> bool:
    """Take a face-up card, which may be one left unnamed. Says whether the pile had it."""
    player = turn.player
    if card in player.cards:
        turn.refuse(rule, f"{player.name} already holds the {card}", "Take another card.")
        return False
    there = card in pile or (None in pile and turn.game.unseen(card) > 0)
    if there:
        pile.remove(card if card in pile else None)
    else:
        named = listed(filter(None, pile), "or")
        turn.refuse(rule, f"The {card} is not {where}", f"Take the {named}." if named else None)
    player.cards.append(card)
    return there


def _reveal(turn: Turn, card: Card | None) -> None:
    game = turn.game
    if game.deck_size <= 0:
        game.discards.clear()  # shuffled into a new deck
    if card and game.unseen(card) <= 0:
        message = f"The deck holds no {card}: every copy is held, on display or discarded"
        turn.refuse("alien-tech", message, "Check the cards named so far.")
    if game.deck_size > 0:
        game.display.append(card)
