"""A reader of directions, who knows the board and docs/board.md but not how they were written."""

import re
from cmath import phase, rect
from itertools import pairwise
from math import pi, radians

from hfplan.board.describe import describe
from hfplan.board.landmarks import name_in_sentence, noun

POINTS = "east south-east south south-west west north-west north north-east".split()  # noqa: SIM905
WAY = "|".join(sorted(POINTS, key=len, reverse=True))
COLOURED = re.compile(
    r"(?P<pivot>pivot on to the )?(?P<colour>(?:light )?[a-z-]+) line "
    r"(?:to|towards (?P<goal>.+) until) (?P<end>.+)"
)
PLAIN = re.compile(
    rf"(?:(?P<opening>on|straight on|pivot) )?(?:(?P<way>{WAY}) )?"
    r"(?:on the (?P<side>\w+)ernmost line )?"
    r"(?:(?P<directly>directly )?to|via (?P<via>.+?)(?<!next) to"
    r"|towards (?P<towards>.+) until|past (?P<past>.+?) to) (?P<end>.+)"
)
COUNTED = re.compile(
    r"the (?P<count>\d+)\w\w (?P<thing>(?:half )?(?:lander )?\w+)(?: after (?P<after>.+?))?"
    rf"(?: \((?:by|(?P<way>{WAY}) of) (?P<landmark>.+)\))?"
)


class Follower:
    def __init__(self, board):
        self.board = board
        self.at = {s.id: complex(*s.grid.point) for s in board if s.grid}
        self.noun = {s.id: noun(board, s.id) for s in board}
        self.called = {
            name_in_sentence(s) if s.name else describe(board, s.id): s.id for s in board
        }

    def paths(self, start, words):
        """Every path that fits the words."""
        paths = {(start,)}
        for clause in words.split("; "):
            found = COLOURED.fullmatch(clause)
            read = self.along_colour if found else self.plain
            found = found or PLAIN.fullmatch(clause)
            paths = {path + more for path in paths for more in read(path, found)}
        return paths

    def onward(self, before, here):
        links = self.board.neighbours[here]
        return [there for there in links if there != before and links[there].leads_from(here)]

    def is_turn(self, before, here, after):
        links = self.board.neighbours[here]
        return links[before].line_at(here) != links[after].line_at(here)

    def line(self, start, first):
        """Straight over crossings, as far as a site or a choice."""
        line = [start, first]
        while not self.board[line[-1]].is_site:
            onward = self.onward(*line[-2:])
            if self.noun[line[-1]] == "crossing":
                onward = [there for there in onward if not self.is_turn(*line[-2:], there)]
            if len(onward) != 1 or onward[0] in line:
                break
            line += onward
        return line

    def away_from(self, way, start, end):
        return abs(phase((self.at[end] - self.at[start]) / rect(1, POINTS.index(way) * pi / 4)))

    def lies(self, way, start, end):
        return self.away_from(way, start, end) < radians(46)  # a generous reading of the compass

    def plain(self, path, told):
        before, here = (None, *path)[-2:]
        exits = self.onward(before, here)
        if before and self.noun[here] == "crossing":
            pivots = told["opening"] == "pivot"
            exits = [first for first in exits if self.is_turn(before, here, first) == pivots]
        if told["way"]:
            exits = [first for first in exits if self.lies(told["way"], here, first)]
        if told["side"]:
            exits = [min(exits, key=lambda first: self.away_from(told["side"], here, first))]
        for first in exits:
            line = [here, first] if told["directly"] else self.line(here, first)
            if (cue := told["via"] or told["towards"]) and self.find_cue(line, cue) is None:
                continue
            end = self.find_cue(line, told["end"]) or self.find_end(line, told["end"])
            if end and (not told["past"] or self.gap(line, self.called[told["past"]]) < 1.5):
                yield tuple(line[1 : end + 1])

    def gap(self, line, space):
        ends = pairwise(self.at[each] for each in line)
        return min(abs(a + (b - a) * n / 20 - self.at[space]) for a, b in ends for n in range(21))

    def along_colour(self, path, told):
        here = path[-1]
        for colour, route in self.board.signposts:
            for line in (route, route[::-1]) if colour == told["colour"] and here in route else ():
                line = line[line.index(here) :]
                if told["goal"] and self.called[told["goal"]] != line[-1]:
                    continue
                if end := self.find_end(line, told["end"]):
                    yield line[1 : end + 1]

    def find_cue(self, line, words):
        """Where on a line is the space so called, or its first symbol if that is "the belt"."""
        symbols = [at for at, s in enumerate(line) if at and self.board[s].kind != "hohmann"]
        if symbols and words == f"the {self.noun[line[symbols[0]]]}":
            return symbols[0] if abs(self.at[line[symbols[0]]] - self.at[line[0]]) < 4 else None
        return line.index(self.called[words]) if self.called.get(words) in line[1:] else None

    def find_end(self, line, words):
        if self.called.get(words) in line[1:]:
            return line.index(self.called[words])
        if words.startswith("its first pivot"):
            turns = (at for at in range(1, len(line) - 1) if self.is_turn(*line[at - 1 : at + 2]))
            return next(turns, None)
        if found := re.fullmatch("the (.+) line", words):
            on_it = {
                s for colour, route in self.board.signposts if colour == found[1] for s in route
            }
            return next((at for at, each in enumerate(line) if at and each in on_it), None)
        if not (told := COUNTED.fullmatch(words)):
            return None
        start = self.find_end(line, told["after"]) if told["after"] else 0
        if start is None:
            return None
        alike = [at for at in range(start + 1, len(line)) if self.noun[line[at]] == told["thing"]]
        if len(alike) < int(told["count"]):
            return None
        end = alike[int(told["count"]) - 1]
        if told["landmark"]:
            landmark = self.called[told["landmark"]]
            near = abs(self.at[landmark] - self.at[line[end]]) <= (2.5 if told["way"] else 1) + 1e-6
            if not near or (told["way"] and not self.lies(told["way"], landmark, line[end])):
                return None
        return end
