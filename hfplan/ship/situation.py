"""What a move depends on besides the board and the ship."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hfplan.board.model import Space
from hfplan.rulebook.editions import FLYBY_ONCE, HF4, Edition
from hfplan.ship.abilities import Ability
from hfplan.ship.card import Card
from hfplan.ship.strip import HF4_STRIP, Strip

if TYPE_CHECKING:
    from hfplan.ship.box import Box


@dataclass(frozen=True, slots=True)
class Factory:
    """A factory that the player may use: their own, a borrowed one or a hijacked one (H6c)."""

    colony: bool = False
    water: int = 0  # tanks standing at the site, for an acetylene liftoff
    powersat: bool = False  # a borrowed factory's owner has Powersat (N5)


@dataclass(frozen=True)
class Situation:
    # The player's abilities that do not come from this stack: Powersat, an anchored Bernal's...
    abilities: tuple[Ability, ...] = ()
    crew_privilege: bool = True  # whether a crew aboard brings its privilege; not in Anarchy
    factories: Mapping[str, Factory] = field(default_factory=dict)  # by site id
    claims: frozenset[str] = frozenset()  # anyone's; a mobile factory assists itself there (1B6b)
    edition: Edition = HF4
    house: frozenset[str] = frozenset()
    box: "Box | None" = None  # in an edition that has stand-ins
    # Whether a move may switch off a card that is in its way (J3). In a plan that is an action.
    switches_off: bool = True
    dirt_thrusters_only: bool = False  # as for a Bernal's stack (2B2c)
    # The player's other cards on the space where one move starts, which it may irradiate (J1c).
    beside: tuple[Card, ...] = field(default=(), compare=False)
    # What a game adds, though no move depends on it.
    busted: frozenset[str] = field(default=frozenset(), compare=False)
    # The sites that any robonaut claims with no roll (V5c).
    free_claims: frozenset[str] = field(default=frozenset(), compare=False)
    aqua: int | None = field(default=None, compare=False)  # in the player's Bank

    @property
    def any_taken(self) -> bool:
        return bool(self.claims or self.factories or self.busted)

    def taken(self, site: str) -> str | None:
        """Why a site can no longer be prospected (I6): it is "busted" or "claimed"."""
        if site in self.busted:
            return "busted"
        return "claimed" if site in self.claims or site in self.factories else None

    def bars_landing(self, craft: str, site: Space) -> bool:
        """A mobile factory lands only on a claim, or on a site of size 1 (1B6b, 1B9c)."""
        needs_claim = craft == "mobile-factory" and self.edition.cubes_need_claims
        return needs_claim and site.size > 1 and self.taken(site.id) != "claimed"

    @property
    def strip(self) -> Strip:
        """The fuel strip of this game, for building a ship."""
        return self.box.strip if self.box else HF4_STRIP

    @property
    def box_file(self) -> str | None:
        return self.box.path if self.box else None

    @property
    def flyby_once(self) -> bool:
        return self.edition.flyby_once or FLYBY_ONCE in self.house
