"""Points, tie-breaks and the winner."""

from dataclasses import dataclass

from hfplan.alien.game import Game, Player
from hfplan.alien.pieces import POINT_CARDS, Card, Field, Territory

_TIE_BREAKS = ("points", "Alien Tech cards", "ore", "fuel")


@dataclass(frozen=True)
class Score:
    player: Player
    colonies: int
    territories: tuple[Territory, ...]
    cards: tuple[Card, ...]
    positron: bool

    @property
    def points(self) -> int:
        return self.colonies + len(self.territories) + len(self.cards) + self.positron

    @property
    def sort_key(self) -> tuple[int, ...]:
        return self.points, len(self.player.cards), self.player.ore, self.player.fuel


@dataclass(frozen=True)
class Standings:
    scores: tuple[Score, ...]  # best first, without the dummies
    leaders: tuple[str, ...]
    decided_by: str | None  # None when the leaders are level on everything


def score(game: Game, player: Player) -> Score:
    held = tuple(land for land in Territory if game.controller(land) == player.name)
    return Score(
        player,
        colonies=sum(game.colonies[land, player.name] for land in Territory),
        territories=held,
        cards=tuple(card for card in POINT_CARDS if card in player.cards),
        positron=game.fields.get(Field.POSITRON) in held,
    )


def standings(game: Game) -> Standings:
    scores = [score(game, player) for player in game.players if not player.dummy]
    scores.sort(key=lambda each: each.sort_key, reverse=True)
    first, second = scores[0].sort_key, scores[1].sort_key
    differences = (what for what, a, b in zip(_TIE_BREAKS, first, second, strict=True) if a != b)
    leaders = tuple(each.player.name for each in scores if each.sort_key == first)
    return Standings(tuple(scores), leaders, next(differences, None))
