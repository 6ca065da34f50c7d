"""Reads an action from the short line that a player types."""

import re
from collections.abc import Callable

from hfplan.alien import actions
from hfplan.alien.actions import Action
from hfplan.alien.pieces import DISPLAY_SIZE, FIELD_OF, Card, Die, Facility
from hfplan.alien.words import (
    CARDS,
    DICE,
    DIE,
    FACILITIES,
    FIELDS,
    TERRITORIES,
    read_dice,
    read_resources,
)
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex, did_you_mean, fold

LONGEST_LINE = 300

_ON = "(?:on|onto|at|to|in)"
_CARD_AND_REST = rf"(.+?)(?: ((?:{_ON}|lower|remove|swap|move|take|{DIE})\b.*))?"
_NEXT_THEFT = " and (?=.+ from )"
_DOCKING = rf"(?:dock )?(?:at )?(\D+?) (?:with )?({DICE})(?: (.+))?"


class _Arguments:
    """What follows an action's first words."""

    def __init__(self, text: str | None, players: NameIndex[str]) -> None:
        self.text = text or ""
        self.players = players

    def read(self, pattern: str, example: str) -> tuple[str, ...]:
        if found := re.fullmatch(pattern, self.text):
            return found.groups("")
        raise InputError("this action is incomplete or misspelt", mend=f'Write, say, "{example}".')


def read_action(line: str, players: NameIndex[str]) -> Action:
    if len(line) > LONGEST_LINE:
        raise InputError(f"an action is over {LONGEST_LINE} letters", mend="Give one to a line.")
    # Commas between names become "and"; those between dice, spaces.
    parts = (fold(part) for part in re.split(r"[,;](?!\s*[rR]?\d+\s*(?:[,;]|$))", line))
    text = re.sub(r"\bthe ", "", " and ".join(filter(None, parts)))
    text = re.sub(r"\band (?=and |take |steal |reveal |raise |get )", "", text)
    text = re.sub(rf"\b({DIE}) and (?={DIE}\b(?! ?(?:fuel|ore)))", r"\1 ", text)
    verb, _, rest = text.partition(" ")
    if verb in _VERBS:
        return _VERBS[verb](_Arguments(rest, players))
    docking = re.fullmatch(_DOCKING, text)
    if docking and (verb == "dock" or FACILITIES.matches(docking[1])):
        return _dock(FACILITIES.find(docking[1]), docking[2], _Arguments(docking[3], players))
    if CARDS.matches(verb):
        return _use(_Arguments(text, players))
    known = [*_VERBS, *(facility.word for facility in Facility)]
    mend = None if verb in known else did_you_mean(verb, known)
    general = (
        f'Name a facility and its ships, as in "solar 5 3", or begin with {", ".join(_VERBS)}.'
    )
    raise InputError(f'"{line}" is not an action', mend=mend or general)


def read_docked(line: str, *, dummy: bool) -> tuple[Facility, actions.Dice]:
    """Ships already at a facility: `mine 3 4`, or a dummy's `market x x`."""
    found = re.fullmatch(_DOCKING, fold(line[:LONGEST_LINE]))
    if not found or found[3]:
        mend = 'Write, say, "mine 3 4", or for a dummy "market x x".'
        raise InputError(f'"{line:.60}" is not a facility and its ships', mend=mend)
    dice = read_dice(found[2], blank=dummy)
    return FACILITIES.find(found[1]), (Die(0),) * len(dice) if dummy else dice


def _dock(facility: Facility, named: str, rest: _Arguments) -> Action:
    dice = read_dice(named)
    if facility is Facility.RAID:
        return actions.Raid(dice, _thefts(rest))
    if facility in (Facility.CONSTRUCTOR, Facility.TERRAFORM):
        (land,) = rest.read(rf"(?:{_ON} )?(.+)", f"{facility.word} {named} on Lem")
        return actions.Dock(facility, dice, TERRITORIES.find(land))
    rest.read("", f"{facility.word} {named}")
    return actions.Dock(facility, dice)


def _thefts(rest: _Arguments) -> tuple[actions.Theft, ...]:
    example = "raid 2 3 4 take 3 fuel from Blue, 1 ore from Green"
    (loot,) = rest.read(r"(?:(?:take|steal) (?:nothing|(.+ from .+)))?", example)
    thefts = []
    while loot:
        what, _, after = loot.partition(" from ")
        # A name may itself have an "and" in it, so the longest whole name is tried first.
        ends = [(after[: m.start()], after[m.end() :]) for m in re.finditer(_NEXT_THEFT, after)]
        ends.append((after, ""))
        victim, loot = next((end for end in ends[::-1] if rest.players.exact(end[0])), ends[0])
        taken = read_resources(what) or CARDS.find(what)
        thefts.append(actions.Theft(rest.players.find(victim), taken))
    return tuple(thefts)


def _trade(rest: _Arguments) -> Action:
    (times,) = rest.read(r"(?:(?:for )?([1-9]\d?)(?: ore| times?)?)?", "trade for 2 ore")
    return actions.Trade(int(times or 1))


def _launch(rest: _Arguments) -> Action:
    (land,) = rest.read(rf"(?:colony )?(?:{_ON} )?(.+)", "launch on Lem")
    return actions.Launch(TERRITORIES.find(land))


def _cycle(rest: _Arguments) -> Action:
    (names,) = rest.read(r"(?:reveal )?(.*)", "cycle reveal booster, decoy, city")
    cards = tuple(CARDS.find(name) for name in names.split(" and ") if name)
    if len(cards) > DISPLAY_SIZE:
        raise InputError(f"a cycle reveals {DISPLAY_SIZE} cards", mend="Name no more than that.")
    return actions.Cycle(cards)


def _claim(rest: _Arguments) -> Action:
    card, revealed = rest.read(r"(.+?)(?: reveal (.+))?", "claim booster reveal decoy")
    return actions.Claim(CARDS.find(card), CARDS.find(revealed) if revealed else None)


def _buy(rest: _Arguments) -> Action:
    rest.read("relic(?: ship)?", "buy relic")
    return actions.BuyRelic()


def _drop(rest: _Arguments) -> Action:
    if resources := read_resources(rest.text):
        return actions.Drop(resources)
    raise InputError("a drop needs an amount", mend='Write, say, "drop 2 fuel and 1 ore".')


def _card(rest: _Arguments, example: str) -> tuple[Card, _Arguments]:
    name, more = rest.read(_CARD_AND_REST, example)
    return CARDS.find(name), _Arguments(more, rest.players)


def _use(words: _Arguments) -> Action:
    card, rest = _card(words, "use booster on 3")
    match card:
        case Card.BOOSTER | Card.STASIS | Card.POLARITY:
            (die,) = rest.read(rf"(?:on )?({DIE})", f"use {card.word} on 3")
            return actions.ChangeDice(card, read_dice(die))
        case Card.GRAVITY:
            pair = rest.read(rf"lower ({DIE}) raise ({DIE})", "use gravity lower 3 raise 4")
            return actions.ChangeDice(card, read_dice(" ".join(pair)))
        case Card.WARPER:
            lists = rest.read(rf"(?:on )?({DICE}) get ({DICE})", "use warper on 1 2 get 6 4")
            old, new = map(read_dice, lists)
            if len(old) != len(new):
                raise InputError("each re-rolled ship needs one result", mend="Count them again.")
            return actions.Reroll(old, new)
        case Card.CRYSTAL:
            (land,) = rest.read(rf"{_ON} (.+)", "use crystal on Lem")
            return actions.Borrow(TERRITORIES.find(land))
        case Card.TELEPORTER:
            example = "use teleporter on 5 at solar"
            die, place = rest.read(rf"(?:on )?({DIE}) (?:at|from) (.+)", example)
            return actions.Teleport(read_dice(die)[0], FACILITIES.find(place))
        case Card.CANNON:
            return actions.Shoot(*_targets(rest, "use cannon on Blue 3 4, Green 5 at mine"))
    raise InputError(f"the {card} works by itself", mend="Remove this action.")


def _targets(rest: _Arguments, example: str) -> tuple[tuple[tuple[str, Die], ...], Facility]:
    groups, place = rest.read(r"on (.+) at (.+)", example)
    targets = []
    for group in re.split(r"(?:(?<=\d)|(?<= x)) and ", groups):
        # A name may itself end in a number, so the longest whole name is tried first.
        words = group.split()
        whole = (n for n in range(len(words) - 1, 0, -1) if rest.players.exact(" ".join(words[:n])))
        length = next(whole, 1)
        owner = rest.players.find(" ".join(words[:length]))
        (dice,) = _Arguments(" ".join(words[length:]), rest.players).read(f"({DICE})", example)
        targets += [(owner, die) for die in read_dice(dice, blank=True)]
    return tuple(targets), FACILITIES.find(place)


def _discard(words: _Arguments) -> Action:
    if read_resources(words.text):
        return _drop(words)
    card, rest = _card(words, "discard stasis on Lem")
    player, land = rest.players.find, TERRITORIES.find
    if card in FIELD_OF:
        (place,) = rest.read(rf"{_ON} (.+)", f"discard {card.word} on Lem")
        return actions.PlaceField(card, land(place))
    match card:
        case Card.BOOSTER:
            (name,) = rest.read("remove (.+)", "discard booster remove isolation")
            return actions.RemoveField(FIELDS.find(name))
        case Card.POLARITY:
            example = "discard polarity swap Red on Lem with Blue on Pohl"
            a, here, b, there = rest.read(rf"swap (.+) {_ON} (.+) with (.+) {_ON} (.+)", example)
            return actions.SwapColonies(player(a), land(here), player(b), land(there))
        case Card.TELEPORTER:
            example = "discard teleporter move Blue from Lem to Pohl"
            owner, here, there = rest.read("move (.+) from (.+) to (.+)", example)
            return actions.MoveColony(player(owner), land(here), land(there))
        case Card.WARPER:
            (name,) = rest.read("take (.+)", "discard warper take booster")
            return actions.TakeDiscard(CARDS.find(name))
        case Card.CANNON:
            targets, facility = _targets(rest, "discard cannon on Blue 3 at mine")
            if len(targets) > 1:
                raise InputError("a discarded Plasma Cannon hits one ship", mend="Name only one.")
            return actions.Destroy(*targets[0], facility)
    raise InputError(f"the {card} has no discard power", mend="Remove this action.")


_VERBS: dict[str, Callable[[_Arguments], Action]] = {
    "trade": _trade,
    "launch": _launch,
    "cycle": _cycle,
    "claim": _claim,
    "buy": _buy,
    "use": _use,
    "discard": _discard,
    "drop": _drop,
}
