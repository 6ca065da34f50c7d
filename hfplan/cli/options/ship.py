"""The options that describe a ship and its situation, shared by every command that flies one."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Annotated, Any, Self

from hfplan.api.ships import load_setting, with_ship
from hfplan.cli.options import completion
from hfplan.cli.options.common import Map, Texts, option
from hfplan.cli.options.game import GameOption
from hfplan.files.errors import InputError
from hfplan.ship.loading import LoadedShip, ShipSpec
from hfplan.ship.ship import Ship

if TYPE_CHECKING:
    from hfplan.planning.stack_view import StackView

_COMPLETERS: dict[str, Callable[..., list[str]]] = {
    **dict.fromkeys(("--card", "--ability"), completion.cards),
    **dict.fromkeys(("--factory", "--colony", "--claim"), completion.places),
}


def _option(flag: str, metavar: str | None, help: str) -> Any:
    return option(flag, metavar, help, autocompletion=_COMPLETERS.get(flag))


Text = str | None
CardFiles = Annotated[Texts, _option("--cards", "FILE", "Cards of your own. Repeatable.")]
BoxFile = Annotated[Text, _option("--box", "FILE", "Your figures for an older game's stand-ins.")]
Rules = Annotated[
    Text, _option("--rules", "EDITION", "hf4, living, diamonds, hf1 or colonization.")
]
HouseRules = Annotated[Texts, _option("--house", "NAME", "A house rule. Repeatable.")]


@dataclass(frozen=True)
class ShipOptions:
    """The options for a ship. Past the first four, the fields are those of `ShipSpec`."""

    ship_file: Annotated[Text, _option("--ship", "FILE", "A ship file. Options override it.")] = (
        None
    )
    game: GameOption = None
    stack: Annotated[Text, _option("--stack", "STACK", "The game's stack, if not the rocket.")] = (
        None
    )
    map_: Map = None
    cards: Annotated[Texts, _option("--card", "NAME", "A card in the stack. Repeatable.")] = None
    thrusters: Annotated[
        Texts, _option("--thruster", "SPEC", "Bare figures: 3x1, 7x2,afterburn=1. Repeatable.")
    ] = None
    dry: Annotated[int | None, _option("--dry", "N", "Dry mass, if not that of the cards.")] = None
    cargo: Annotated[int | None, _option("--cargo", "MASS", "Mass besides the cards.")] = None
    wet: Annotated[Text, _option("--wet", "MASS", 'Wet mass: 8, 8.5 or "8 1/2".')] = None
    tanks: Annotated[int | None, _option("--tanks", "N", "Tanks loaded as fuel.")] = None
    grade: Annotated[Text, _option("--grade", "GRADE", "dirt, water or isotope.")] = None
    craft: Annotated[Text, _option("--as", "CRAFT", "rocket, freighter or mobile-factory.")] = None
    isofuel: Annotated[int | None, _option("--isofuel", "N", "Isofuel chits to spend.")] = None
    glitched: Annotated[bool, _option("--glitched", None, "The stack has a glitch.")] = False
    powersat: Annotated[bool, _option("--powersat", None, "You have Powersat.")] = False
    factories: Annotated[
        Texts,
        _option(
            "--factory",
            "SITE",
            "A factory that you may use. After the site may come ,colony ,water=N ,borrowed"
            " and (for its owner) ,powersat. Repeatable.",
        ),
    ] = None
    colonies: Annotated[
        Texts, _option("--colony", "SITE", "A factory with a colony. Repeatable.")
    ] = None
    claims: Annotated[
        Texts, _option("--claim", "SITE", "Anyone's claim, for a mobile factory. Repeatable.")
    ] = None
    abilities: Annotated[
        Texts,
        _option(
            "--ability",
            "NAME",
            'Your crew, anchored Bernal or colonist elsewhere, or "mass beam". Repeatable.',
        ),
    ] = None
    anarchy: Annotated[bool, _option("--anarchy", None, "Faction privileges are off.")] = False
    card_files: CardFiles = None
    box: BoxFile = None
    rules: Rules = None
    house: HouseRules = None

    def load(self, *, finds_fuel: bool = False) -> LoadedShip[Ship]:
        """Load the ship. `finds_fuel` drops the note that no fuel was given."""
        return with_ship(self.setting(finds_fuel=finds_fuel), in_game=bool(self.game))

    def setting(self, *, finds_fuel: bool = False) -> LoadedShip[Ship | None]:
        """Load the board, the situation and any ship, for a question that needs none."""
        return load_setting(
            self.spec, self.ship_file, self.map_, self.view(), finds_fuel=finds_fuel
        )

    @property
    def spec(self) -> ShipSpec:
        given = {field.name: getattr(self, field.name, None) for field in fields(ShipSpec)}
        return ShipSpec(**{key: value for key, value in given.items() if value is not None})

    def view(self) -> "StackView | None":
        if self.stack and not self.game:
            raise InputError("--stack names a stack in a game", mend="Add --game FILE.")
        return self.game.view(self.stack, self.craft) if self.game else None

    @property
    def place(self) -> str | None:
        """Where a game's ship is."""
        return self.game.view(self.stack, self.craft).place if self.game else None

    def without_ship(self) -> Self:
        """The same options without a game's own ship, for a question about plain burns."""
        return replace(self, game=replace(self.game, with_ship=False)) if self.game else self
