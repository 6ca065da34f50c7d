"""How a game is put together, set up and written down (C)."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from hfplan.engine.draft import Draft
from hfplan.engine.state import State
from hfplan.files.errors import InputError

if TYPE_CHECKING:
    from hfplan.files.documents import Table


@dataclass(frozen=True)
class Keys:
    """Keys that a module adds to the position, at the top of the file and for each player."""

    # Gets the top table and each player's by name. Raises InputError for what will not do.
    load: Callable[[State, Any, Mapping[str, Any]], State]
    # The same two as plain data, leaving out whatever is at its default.
    save: Callable[[State], tuple[dict[str, Any], Mapping[str, dict[str, Any]]]]
    game: "type[Table] | None" = None
    player: "type[Table] | None" = None


class BadKey(Exception):
    """An error in one of a module's keys, on its way to being given its line."""

    def __init__(self, error: InputError, key: str, player: str | None) -> None:
        self.error, self.key, self.player = error, key, player


@contextmanager
def reading(key: str, player: str | None = None) -> Iterator[None]:
    """Blame an InputError raised inside on this key, the game's or a player's."""
    try:
        yield
    except InputError as error:
        raise BadKey(error, key, player) from None


class SetupRules:
    requires: ClassVar[tuple[str, ...]] = ()  # the modules that a module needs

    @property
    def player_counts(self) -> range:
        raise NotImplementedError

    @classmethod
    def needs(cls, chosen: tuple[str, ...]) -> tuple[str, ...]:
        """The modules that this one needs, given all that were chosen."""
        return cls.requires

    def position_keys(self) -> list[Keys]:
        return []

    def set_up(self, draft: Draft) -> None:
        """Turn seated players with their crews into the opening position."""

    def check_position(self, draft: Draft) -> None:
        """Refuse a starting position that no legal play leads to, and settle what is due in it."""
