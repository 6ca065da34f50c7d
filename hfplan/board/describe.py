"""Words by which a player finds a space. Most have no printed name, so landmarks must serve."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from math import inf

from hfplan.board.landmarks import (
    NEAR,
    NEAR_ENOUGH,
    bearing,
    colours_at,
    distance,
    landmarks_near,
    lies_towards,
    line_ahead,
    name_in_sentence,
    noun,
    ordinal,
    spaces_near,
)
from hfplan.board.model import Board, Space

_LANDMARKS_TRIED = 5
_CLEAR_GAP = 0.3  # in squares: with less between them, it is hard to see which space is nearer

# How hard a phrase is to follow, in letters of its length.
_PER_SQUARE = 12  # between the space and its landmark
_PER_COUNT = 14  # for each like space to count past, where no line leads through them
_UNCLEAR = 40
_NOT_NEAR = 200

_Phrase = tuple[float, str]  # how hard it is to follow, and its words


def describe(board: Board, space_id: str) -> str:
    """The space's name, or a short noun phrase such as "the 2nd corner from Pholus"."""
    space = board[space_id]
    return space.name or space.hint or _describer(board).phrase(space_id)


def locate(board: Board, space_id: str) -> str:
    """The description, with the id if the map gives another space the same name or hint."""
    words = describe(board, space_id)
    return f"{words} ({space_id})" if words in _repeated(board) else words


@lru_cache(maxsize=8)
def _repeated(board: Board) -> set[str]:
    seen: dict[str, str] = {}
    given = ((words, space.id) for space in board if (words := space.name or space.hint))
    return {words for words, space_id in given if seen.setdefault(words, space_id) != space_id}


class _Describer:
    """Works out each phrase when it is first wanted. Each fits one space alone."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.phrase = cache(self._phrase)
        self.noun = cache(lambda space_id: noun(board, space_id))
        self.lines_from = cache(self._lines_from)
        self.around = cache(self._around)

    def _phrase(self, space_id: str) -> str:
        space = self.board[space_id]
        phrases = [*self.between(space), *self.along_lines(space)]
        for landmark in landmarks_near(self.board, space, NEAR_ENOUGH)[:_LANDMARKS_TRIED]:
            phrases += self.by_compass(space, landmark)
        if space.is_site or not phrases:
            return f"the {self.noun(space_id)} {space_id}"
        return min((effort + len(words), words) for effort, words in phrases)[1]

    def _lines_from(self, start: str) -> list[list[str]]:
        firsts = self.board.neighbours[start]
        return [line_ahead(self.board, start, first, flown=False) for first in firsts]

    def _around(self, landmark: str, thing: str) -> list[Space]:
        """The unnamed spaces of one look that are near a landmark, nearest first."""
        near = spaces_near(self.board, self.board[landmark], NEAR_ENOUGH + _CLEAR_GAP)
        return [space for space in near if not space.name and self.noun(space.id) == thing]

    def between(self, space: Space) -> Iterator[_Phrase]:
        """Phrases like "the belt between GEO and the Cycler"."""
        board, thing = self.board, self.noun(space.id)
        named = [board[beside] for beside in board.neighbours[space.id] if board[beside].name]
        for one, other in combinations(named, 2):
            shared = board.neighbours[one.id].keys() & board.neighbours[other.id].keys()
            if sum(self.noun(beside) == thing for beside in shared) == 1:
                effort = max(_effort(space, one), _effort(space, other)) - 25
                ends = f"{name_in_sentence(one)} and {name_in_sentence(other)}"
                yield effort, f"the {thing} between {ends}"

    def along_lines(self, space: Space) -> Iterator[_Phrase]:
        """Phrases like "the 2nd corner from Pholus", which count along a printed line."""
        board, thing = self.board, self.noun(space.id)
        for back in self.lines_from(space.id):
            landmark = next((board[passed] for passed in back if board[passed].name), None)
            if landmark is None:
                continue
            lines = self.lines_from(landmark.id)
            alike = [[each for each in line if self.noun(each) == thing] for line in lines]
            effort, name = _effort(space, landmark), name_in_sentence(landmark)
            beside = [each for each in board.neighbours[landmark.id] if self.noun(each) == thing]
            if beside == [space.id]:
                nearest = self.around(landmark.id, thing)[:1]
                yield (
                    effort + _UNCLEAR * (nearest not in ([], [space])),
                    f"the {thing} next to {name}",
                )
            for line, found in zip(lines, alike, strict=True):
                if space.id not in found:
                    continue
                count = found.index(space.id) + 1
                rivals = [
                    o for o, f in zip(lines, alike, strict=True) if o != line and f[count - 1 :]
                ]
                counted = f"the {ordinal(count)} {thing}"
                way = bearing(landmark, board[line[0]])
                if not rivals:
                    yield effort + 4, f"{counted} from {name}"
                elif way and not any(
                    lies_towards(way, landmark, board[other[0]]) for other in rivals
                ):
                    yield effort, f"{counted} going {way} from {name}"

    def by_compass(self, space: Space, landmark: Space) -> Iterator[_Phrase]:
        """Phrases like "the burn north of Apophis" or "the burn on the red line east of LMO"."""
        if not (way := bearing(landmark, space)):
            return
        thing, apart = self.noun(space.id), distance(landmark, space)
        that_way = [
            each for each in self.around(landmark.id, thing) if lies_towards(way, landmark, each)
        ]
        for colour in (None, *colours_at(self.board, space.id)):
            alike = [
                each for each in that_way if not colour or colour in colours_at(self.board, each.id)
            ]
            before = alike.index(space)
            close = sum(abs(distance(landmark, each) - apart) < _CLEAR_GAP for each in alike) > 1
            effort = _effort(space, landmark) + _PER_COUNT * before + _UNCLEAR * close
            subject = f"{ordinal(before + 1)}-nearest {thing}" if before else thing
            line = f" on the {colour} line" if colour else ""
            # A coloured line catches the eye, so it is worth most of its letters.
            yield (
                effort - 0.7 * len(line),
                f"the {subject}{line} {way} of {name_in_sentence(landmark)}",
            )


_describer = lru_cache(maxsize=8)(_Describer)


def _effort(space: Space, landmark: Space) -> float:
    """How hard it is to find a space from a landmark. A site's hexagon is the easiest to spot."""
    apart = distance(space, landmark)
    if apart == inf:
        return 0
    beyond = (apart > NEAR) + (apart > NEAR_ENOUGH)
    return _PER_SQUARE * apart + _NOT_NEAR * beyond + (0 if landmark.is_site else 4)
