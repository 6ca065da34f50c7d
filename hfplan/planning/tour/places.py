"""Sets of places, in the two forms that the lookahead and the search are quickest with."""

from collections.abc import Iterable, Iterator
from functools import cached_property

Mask = int  # a byte for each place, which is 1 for those in the set


class Places:
    """Equal sets are made one object, so they are told apart by identity."""

    def __init__(self, members: tuple[int, ...]) -> None:
        self.members = members

    @cached_property
    def mask(self) -> Mask:
        return mask_of(self.members)


def mask_of(places: Iterable[int]) -> Mask:
    return sum(1 << 8 * place for place in set(places))


def members_of(mask: Mask) -> Iterator[int]:
    flags, place = mask.to_bytes(mask.bit_length() // 8 + 1, "little"), -1
    while (place := flags.find(1, place + 1)) >= 0:
        yield place
