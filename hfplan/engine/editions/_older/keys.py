"""What the older games add to a plan's position, and the keys of HF4 that they lack."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from hfplan.board.places import find_place
from hfplan.engine.cards import patent
from hfplan.engine.editions._older import achievements, colonies
from hfplan.engine.editions._older.achievements import Achievements
from hfplan.engine.editions._older.base import older
from hfplan.engine.plan.tables import Count, Texts, about
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import State
from hfplan.files.documents import Table
from hfplan.files.errors import InputError
from hfplan.files.names import one_of
from hfplan.ship.edition_cards import check_in_box

Saved = tuple[dict[str, Any], dict[str, dict[str, Any]]]


class FeatsTable(Table):
    eureka: Annotated[Count, Field(ge=1, le=6)] | None = about(
        "2010 and 2014: the die rolled for Eureka, a science site on 4 to 6."
    )


class PlayerFeatsTable(Table):
    wt: Count | None = about("2010 and 2014: WT in the depot, in place of aqua.")
    glories: Texts = about('2010 and 2014: glory earned, such as "mars".', ())
    landings: Texts = about('2010 and 2014: glory still to bring home, as "mars by CARD".', ())
    ventures: Texts = about('2010 and 2014: ventures, such as "tourism".', ())


def stated(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    _check_pieces(state)
    _check_cards(state)
    glories: dict[str, str] = {}
    landings, ventures = set(), set()
    for name, table in players.items():
        for glory in (_read_glory(text, state) for text in table.glories):
            if glories.setdefault(glory, name) != name:
                raise InputError(f"two players have the {glory} glory", mend="Remove one.")
        landings |= {_read_landing(text, state) for text in table.landings}
        ventures |= {(achievements.read_venture(text, state), name) for text in table.ventures}
        if table.wt is not None:  # the loader adds the aqua afterwards
            bank = state.bank(name)
            state = state.with_stack(replace(bank, water=bank.water + table.wt - table.aqua))
    part = Achievements(
        frozenset(glories.items()), frozenset(landings), frozenset(ventures), game.eureka
    )
    cubes = Counter(find_place(state.board, s).id for t in players.values() for s in t.colonies)
    further = colonies.Colonies({site: number - 1 for site, number in cubes.items() if number > 1})
    return achievements.settled(state.with_part(part).with_part(further))


def _read_glory(text: str, state: State) -> str:
    return one_of(text, list(older(state).glories), "glory called")


def _read_landing(text: str, state: State) -> tuple[str, str]:
    glory, _, human = text.partition(" by ")
    card = state.rules.catalogue.find(human) if human.strip() else None
    if not (card and state.holder(card) and card.deck in ("crew", "colonist")):
        cause = f'the landing "{text:.40}" names no human in a stack'
        raise InputError(cause, mend='Write it like "mars by NASA".')
    return _read_glory(glory, state), patent(card)


def _check_pieces(state: State) -> None:
    title = state.rules.edition.title
    if state.glory:
        raise InputError(f"{title} has no glory chits", mend='Write "glories", not "glory".')
    foreign = {
        "heroism": any(player.heroism for player in state.players.values()),
        "anarchy": state.anarchy,
        "visited": any(site.visited for site in state.sites.values()),
        "glitched": any(stack.glitched for stack in state.stacks.values()),
    }
    for key in (key for key, given in foreign.items() if given):
        raise InputError(f'the key "{key}" has no place in {title}', mend="Remove it.")


def _check_cards(state: State) -> None:
    players = state.players.values()
    cards = [card for stack in state.stacks.values() for card in stack.cards]
    cards += [card for player in players for card in (player.crew, *player.hand) if card]
    cards += [card for deck in state.decks.values() for card in deck if card]
    for card in cards:
        check_in_box(card, state.rules.edition, older(state).box)
    crews = [player.crew for player in players if player.crew]
    if len(set(crews)) < len(crews):
        raise InputError("two players have the same crew", mend="Give one another faction.")


def _save(state: State) -> Saved:
    part, players = state.part(Achievements), {}
    for name in state.players:
        cards = {patent(card): card for stack in state.stacks_of(name) for card in stack.cards}
        landings = (f"{glory} by {cards[key].id}" for glory, key in part.landings if key in cards)
        players[name] = stated(
            {
                "colonies": colonies.of(state, name),
                "glories": achievements.glories_of(state, name),
                "landings": sorted(landings),
                "ventures": achievements.ventures_of(state, name),
            }
        )
    return stated({"eureka": part.eureka}), players


KEYS = Keys(_load, _save, FeatsTable, PlayerFeatsTable)
