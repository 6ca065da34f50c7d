"""The options that give a player's position: a game, or a hand, a Bank and a year."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from hfplan.cli.options import completion
from hfplan.cli.options.common import Map, Texts, option
from hfplan.cli.options.game import GameOption
from hfplan.cli.options.ship import CardFiles, HouseRules, Rules
from hfplan.files.errors import InputError

if TYPE_CHECKING:
    from hfplan.engine.state import State

Number = int | None


@dataclass(frozen=True)
class PositionOptions:
    """The options that give a position: its pieces, abilities and rules."""

    game: GameOption = None
    cards: Annotated[
        Texts,
        option(
            "--card",
            "NAME",
            "A card in your hand, or your crew. Repeatable.",
            autocompletion=completion.cards,
        ),
    ] = None
    aqua: Annotated[Number, option("--aqua", "N", "In your Bank; 6 by default.")] = None
    # Not `year`, which a game sets to that of its rocket's next move.
    this_year: Annotated[Number, option("--year", "N", "The present year.")] = None
    last_year: Annotated[Number, option("--last-year", "N", "Of the game; 48 by default.")] = None
    factories: Annotated[
        Texts,
        option("--factory", "SITE", "One of yours. Repeatable.", autocompletion=completion.places),
    ] = None
    map_: Map = None
    card_files: CardFiles = None
    rules: Rules = None
    house: HouseRules = None

    def state(self) -> "State":
        from hfplan.api.advice import position

        return position(
            self._start(),
            cards=self.cards or (),
            aqua=self.aqua,
            year=self.this_year,
            last_year=self.last_year,
        )

    @property
    def files(self) -> tuple[str | None, tuple[str, ...]]:
        """The map and the card files that a saved plan must name."""
        if self.game:
            return self.game.game.map, self.game.game.card_files
        return self.map_, tuple(self.card_files or ())

    def _start(self) -> "State":
        from hfplan.api.advice import new_position
        from hfplan.api.ships import load_setting
        from hfplan.ship.loading import ShipSpec

        if not self.game:
            spec = ShipSpec(
                factories=self.factories or (),
                card_files=self.card_files or (),
                rules=self.rules,
                house=self.house or (),
            )
            return new_position(load_setting(spec, None, self.map_))
        if self.factories or self.map_ or self.card_files or self.rules or self.house:
            cause = "a game gives its own factories, map, cards, rules and house rules"
            raise InputError(cause, mend="Leave those options out, or leave out --game.")
        return self.game.game.state
