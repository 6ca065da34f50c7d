"""The keys that Futures add to a position."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from hfplan.board.places import find_place
from hfplan.engine.modules.futures.definitions import FUTURES
from hfplan.engine.modules.futures.stars import Star, Stars, futures_open_to, read_future, stars_of
from hfplan.engine.plan.tables import Texts, about
from hfplan.engine.ruleset import Keys, reading
from hfplan.engine.state import State
from hfplan.files.documents import ANY_CASE, Table
from hfplan.files.errors import InputError

_STAR = re.compile(
    r"(.*?)(?: by (freighter|colonist))?(?: at (.+?))?(?: for ([0-9]{1,3})(?: vp)?)?",
    re.IGNORECASE | re.DOTALL,
)


class FuturesGame(Table):
    war: Annotated[Literal["due", "on", "over"], ANY_CASE] | None = about(
        "The War of Independence."
    )


class FuturesPlayer(Table):
    stars: Texts = about(
        'Futures completed: "tno", "footfall at COMET", "dyson bubble for 10".', ()
    )


def _read_star(state: State, player: str, text: str) -> Star:
    found = _STAR.fullmatch(text.strip())
    assert found
    key = read_future(found[1], state)
    future, comet = FUTURES[key], found[3] and find_place(state.board, found[3]).id
    points = int(found[4] or future.value(state, player)) if future.is_counted_once else 0
    deck = found[2] and found[2].lower()
    if not deck:  # then it came from a card that the player still owns
        deck = next(
            (quest.card.deck for quest in futures_open_to(state, player) if quest.key == key), None
        )
    return Star(player, key, points, comet, deck if key == "beanstalk" else None)


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    earned: list[Star] = []
    for name, table in players.items():
        with reading("stars", name):
            for star in (_read_star(state, name, text) for text in table.stars):
                if star.key in (other.key for other in earned):
                    cause = f"the star of {FUTURES[star.key].name} is given twice"
                    raise InputError(cause, mend="Remove one.")
                earned.append(star)
    fought = any("war" in FUTURES[star.key].rewards for star in earned)
    war: Any = game.war or ("over" if fought else None)
    return state.with_part(Stars(tuple(sorted(earned)), war))


def _star_words(star: Star) -> str:
    points = str(star.points) if FUTURES[star.key].is_counted_once else None
    details = {"by": star.deck, "at": star.comet, "for": points}
    return " ".join([star.key, *(f"{word} {value}" for word, value in details.items() if value)])


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    stars = state.part(Stars)
    owners = {star.owner for star in stars.earned}
    players = {name: {"stars": list(map(_star_words, stars_of(state, name)))} for name in owners}
    return {"war": stars.war} if stars.war else {}, players


KEYS = Keys(_load, _save, FuturesGame, FuturesPlayer)
