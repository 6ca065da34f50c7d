"""What to do with a hand of cards, and what a card is worth at auction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hfplan.api.request import LAST_YEAR, check_number, several
from hfplan.engine.action import split_list
from hfplan.engine.cards import front
from hfplan.engine.core.decks import pick_up, put_in_hand, visible, whereabouts
from hfplan.engine.draft import Draft
from hfplan.engine.state import LEO, State, Turn
from hfplan.files.errors import InputError
from hfplan.planning.advice import ranking
from hfplan.planning.advice import worth as auctions
from hfplan.planning.advice.estimates import Cache
from hfplan.planning.advice.full_plans import AdvisedMission
from hfplan.planning.advice.lacking import Lack
from hfplan.planning.advice.screening import Progress
from hfplan.planning.advice.this_turn import TurnAdvice, this_turn
from hfplan.planning.advice.worth import Worth
from hfplan.planning.plans.start import rules_for, ship_state
from hfplan.planning.routes.trip import Trip
from hfplan.session import auto
from hfplan.session.answers import Answers
from hfplan.session.session import Session
from hfplan.ship.build import build_ship
from hfplan.ship.card import Card
from hfplan.ship.loading import LoadedShip, ShipSpec, load_ship
from hfplan.ship.ship import Ship

MOST_ROWS = 20
MOST_CARDS = 12


@dataclass(frozen=True)
class Advice:
    state: State
    missions: tuple[AdvisedMission, ...]  # the best first
    turn: TurnAdvice
    complete: bool
    lacks: tuple[Lack, ...]
    completing: tuple[Card, ...]

    def option(self, number: int) -> AdvisedMission:
        """The mission of a row, counted from 1."""
        if not 1 <= number <= len(self.missions):
            mend = f"Choose from 1 to {len(self.missions)}." if self.missions else "There is none."
            raise InputError(f"there is no option {number}", mend=mend)
        return self.missions[number - 1]


@dataclass(frozen=True)
class Appraisal:
    state: State
    cards: tuple[Worth, ...]  # the highest bid first


def advise(
    state: State | None = None,
    *,
    cards: Sequence[str] = (),
    aqua: int | None = None,
    year: int | None = None,
    last_year: int | None = None,
    rows: int = ranking.ROWS,
    progress: Progress | None = None,
) -> Advice:
    """Rank the missions open to the active player. The arguments override the state, if any."""
    check_number("rows", rows, 1, MOST_ROWS)
    state, cache = position(state, cards=cards, aqua=aqua, year=year, last_year=last_year), Cache()
    found = ranking.rank(state, cache, rows, progress)
    turn = this_turn(state, lambda: next(iter(found.missions), None), cache)
    return Advice(state, found.missions, turn, found.complete, found.lacks, found.completing)


def worth(names: Sequence[str], state: State, progress: Progress | None = None) -> Appraisal:
    """Appraise each card for the active player."""
    state = position(state)
    cards = [_patent(state, name) for name in _names(names)]
    if not cards:
        raise InputError("no card was named", mend="Name the card that is on auction.")
    for card in cards:
        if held := whereabouts(replace(state, decks={}), card):
            raise InputError(f"{card.name} is {held}", mend="Name a card that is on auction.")
    return Appraisal(state, tuple(auctions.worth(state, cards, Cache(), progress)))


def play_by_advice(session: Session, turns: int, answers: Answers) -> Iterator[auto.PlayedTurn]:
    """Play so many turns of an open game, or until it is decided."""
    table = auto.OpenTable(session, answers)
    player = auto.AutoPlayer(table)
    position(table.view)
    for _ in range(turns):
        yield player.play_turn()
        if auto.is_decided(table.view):
            return


def new_position(setting: LoadedShip[Ship | None]) -> State:
    """A game of one player who has nothing but what the setting gives, and the starting Aqua."""
    trip = Trip(setting.board, build_ship(), LEO, setting.situation)
    rules = rules_for(trip, setting.catalogue, ())
    _check_rules(rules.edition.cards, rules.edition.title)
    state = replace(ship_state(trip, rules)[0], last_year=rules.game_years())
    return state.with_stack(replace(state.bank(state.active), water=len(rules.decks())))  # C5


def position(
    state: State | None,
    *,
    cards: Sequence[str] = (),
    aqua: int | None = None,
    year: int | None = None,
    last_year: int | None = None,
) -> State:
    """The state with another hand, Bank or year. A crew among the cards goes to LEO."""
    check_number("aqua", aqua, 0, 999)
    check_number("year", year, 1, LAST_YEAR)
    check_number("last_year", last_year, 1, LAST_YEAR)
    state = state or new_position(load_ship(ShipSpec(), None, None))
    _check_rules(state.rules.edition.cards, state.rules.edition.title)
    if names := _names(cards):
        state = _with_hand(state, names)
    if aqua is not None:
        state = state.with_stack(replace(state.bank(state.active), water=aqua))
    if year not in (None, state.year):
        state = replace(state, year=year or 1, turn=Turn(), moved={})
    state = replace(state, last_year=last_year or state.last_year)
    if state.rules.is_over(state):
        mend = "For a longer game, give its last year with --last-year."
        raise InputError(f"the game is over in year {state.year}", mend=mend)
    if len(state.player.hand) > MOST_CARDS:
        cause = (
            f"{len(state.player.hand)} cards are more than the {MOST_CARDS} that advice can weigh"
        )
        raise InputError(cause, mend="Name the likeliest with --card.")
    return visible(state)


def _names(texts: Sequence[str]) -> list[str]:
    return [name for text in several("cards", texts) for name in split_list(text)]


def _check_rules(cards: str, title: str) -> None:
    if cards != "printed":
        raise InputError(
            f"there is no advice for {title}", mend='Plan a trip with "hfplan mission".'
        )


def _with_hand(state: State, names: Sequence[str]) -> State:
    draft = Draft(state.with_player(replace(state.player, hand=())))
    for name in names:
        card = state.rules.catalogue.find(name)
        if card.deck != "crew":
            pick_up(draft, card := _patent(state, name))
            put_in_hand(draft, draft.me, card)
        elif card != state.player.crew:
            if state.player.crew:
                pick_up(draft, state.player.crew)
            draft.change_player(draft.me, crew=card)
            leo = draft.state.stacks[draft.me, LEO]
            draft.put(replace(leo, cards=(*leo.cards, card)))
    return draft.state


def _patent(state: State, name: str) -> Card:
    card = state.rules.catalogue.find(name)
    if card.deck not in state.rules.decks():
        mend = "Name a patent, or give a game with that card's module by --game."
        raise InputError(f"{card.name} is in none of this game's patent decks", mend=mend)
    return front(state.rules.catalogue, card)
