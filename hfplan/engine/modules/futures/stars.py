"""Holding, attempting and completing Futures (1A6, 1D1, 1D2)."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from hfplan.engine.action import Kind, Operation, maybe
from hfplan.engine.cards import face, patent
from hfplan.engine.core import losses, presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared.hooks import owned_cards
from hfplan.engine.modules.futures.comets import CometMover, comet_thrusters
from hfplan.engine.modules.futures.definitions import (
    FUTURES,
    Future,
    Reward,
    as_played,
    difference,
    key_of,
)
from hfplan.engine.modules.module_0 import assembly
from hfplan.engine.modules.module_1 import DECKS
from hfplan.engine.modules.module_2.colonists import COLONIST, emancipate
from hfplan.engine.move import Die
from hfplan.engine.state import Stack, State
from hfplan.engine.words import CARD, DIE
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex, fold, listed
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card


class Star(NamedTuple):
    owner: str
    key: str
    points: int = 0  # if they were counted when it was earned
    comet: str | None = None
    deck: str | None = None  # of the card that it came from, for the Beanstalk, which is on two

    def future(self, state: State) -> Future:
        return as_played(state, self.key, self.deck)


@dataclass(frozen=True)
class Stars:
    earned: tuple[Star, ...] = ()  # sorted
    war: Literal["due", "on", "over"] | None = None


def stars_of(state: State, player: str) -> list[Star]:
    return [star for star in state.part(Stars).earned if star.owner == player]


def rewards(state: State, player: str) -> list[Reward]:
    return [reward for star in stars_of(state, player) for reward in star.future(state).rewards]


class OpenFuture(NamedTuple):
    """A Future on a card that a player owns, and has not completed."""

    key: str
    card: Card  # as it lies, which may be unpromoted or in the hand
    stack: Stack | None
    future: Future


def futures_open_to(state: State, player: str) -> list[OpenFuture]:
    """The Futures that a player could still complete. Each is done once a game (1D, 1Db)."""
    taken = {star.key for star in state.part(Stars).earned}
    named = {FUTURES[star.key].name for star in stars_of(state, player)}
    return [
        OpenFuture(key, card, state.holder(card), as_played(state, key, deck))
        for deck in (*DECKS, COLONIST)
        for card in owned_cards(state, player, deck)
        if (key := key_of(face(state.rules.catalogue, card, "purple") or card))
        if key not in taken and FUTURES[key].name not in named
    ]


def attendants(state: State, player: str, space: str) -> list[tuple[Stack, Card]]:
    return presence.own_humans(replace(state, active=player), space)


def absence(state: State, player: str, quest: OpenFuture) -> str | None:
    """What keeps the card and a human from being in attendance, if anything (1D1a)."""
    stack, card = quest.stack, quest.card
    if not stack or card.side != "purple":
        return f"{card.name} is not promoted" + ("" if stack else ", or in play")
    if card not in presence.working(state, stack):
        return f"{card.name} is not operational"
    if not attendants(state, player, stack.at):
        return f"No crew or human colonist of yours is with {card.name} at {state.place(stack.at)}"
    for need in quest.future.needs:
        if (
            need.attended
            and (found := need.judge(state, player)).met
            and stack.at not in found.spaces
        ):
            return f"{card.name} is not at {listed(map(state.place, found.spaces), 'or')}"
    return None


def doubt(state: State, player: str, quest: OpenFuture) -> str | None:
    """The notice that 1D1a may want this thruster or freighter at the Bernal."""
    needs = (need for need in quest.future.needs if not need.attended)
    spaces = [space for need in needs for space in need.judge(state, player).spaces]
    if quest.card.deck == COLONIST or not (spaces and quest.stack) or quest.stack.at in spaces:
        return None
    return f"That {quest.card.name} need not be at {listed(map(state.place, spaces), 'or')} (1D1a)."


_NAMES = NameIndex("Future", [(key.replace("-", " "), key) for key in FUTURES], str)


def read_future(text: str, state: State) -> str:
    """Read a Future by its own name, or by its card's."""
    name = fold(text).removesuffix(" future")
    if not _NAMES.matches(name):
        try:
            card = state.rules.catalogue.find(text)
        except InputError:
            return _NAMES.find(name)
        if key := key_of(face(state.rules.catalogue, card, "purple") or card):
            return key
    return _NAMES.find(name)


_FREE_ATTEMPT = "free epic hazard"
FUTURE = Kind("FUTURE", read_future, choices=lambda _: FUTURES)


class Attempt(Operation):
    """Epic hazard: a human tries for a Future's star, "using" any thruster that it takes (1D1)."""

    verb = "future"
    key: str | None = maybe(FUTURE)
    human: Card | None = maybe(CARD, "by")
    thruster: Card | None = maybe(CARD, "using")
    die: Die = maybe(DIE, "roll")

    def quest(self, state: State) -> OpenFuture:
        name = self.key and FUTURES[self.key].name
        held = [
            each
            for each in futures_open_to(state, state.active)
            if name in (None, each.future.name)
        ]
        if not held and any(FUTURES[star.key].name == name for star in state.part(Stars).earned):
            raise Impossible("1Db", f"The {name} Future has been completed already")
        if not held:
            raise Impossible(
                "1Db", f"You own no card with {f'the {name}' if name else 'an open'} Future"
            )
        ready = [
            each
            for each in sorted(held, key=lambda each: each.key != self.key)
            if not absence(state, state.active, each)
            if all(need.judge(state, state.active).met for need in each.future.needs)
        ]
        options = {each.future.name for each in ready or held}
        if len(options) > 1:
            raise InputError(
                f"this could be {listed(sorted(options), 'or')}", mend="Name the Future."
            )
        return (ready or held)[0]

    def hero(self, state: State) -> tuple[Stack, Card] | None:
        """The human who takes the risk: preferably one who cannot be lost, then the crew."""
        stack = self.quest(state).stack
        there = attendants(state, state.active, stack.at) if stack else []
        named = [pair for pair in there if not self.human or patent(pair[1]) == patent(self.human)]
        return min(
            named, key=lambda pair: (not _is_immune(pair[1]), pair[1].deck != "crew"), default=None
        )

    def is_free(self, state: State) -> bool:
        hero = self.hero(state)
        used = _FREE_ATTEMPT in state.turn.used and not state.rules.uncorrected
        if used or state.rules.revised(Revision.NO_FREE_EPIC_HAZARD):
            return False
        return hero is not None and _is_immune(hero[1])

    def apply(self, draft: Draft) -> None:
        state = draft.state
        quest, hero = self.quest(state), self.hero(state)
        future = quest.future
        self._check(draft, quest)
        if self.is_free(state):  # once a turn (2C4l)
            draft.mark(_FREE_ATTEMPT)
        if (differs := difference(state, future)) and not draft.violations:
            draft.note(differs)
        points, comet = future.value(state, draft.me), None
        if not draft.violations:
            comet = self._pay(draft, quest)
        if losses.survives_hazard(draft, hero[0].at if hero else state.bank(draft.me).at, self.die):
            deck = quest.card.deck if quest.key == "beanstalk" else None
            star = Star(draft.me, quest.key, points * future.is_counted_once, comet, deck)
            _award(draft, quest, star)
            return
        draft.note("The epic hazard fails.")
        if hero and not _is_immune(hero[1]):
            if not self.human and attendants(state, draft.me, hero[0].at)[1:]:
                draft.note(f'With nobody named after "by", {hero[1].name} ran the risk.', "assumed")
            losses.decommission(draft, hero[0], [hero[1]], by_choice=False)

    def _check(self, draft: Draft, quest: OpenFuture) -> None:
        state, future = draft.state, quest.future
        for need in future.needs:
            if not (found := need.judge(state, draft.me)).met:
                progress = f" ({found.progress})" if found.progress else ""
                mend = "hfplan score lists the places that would serve." if found.serving else None
                mend = " ".join(filter(None, [mend, difference(state, future)])) or None
                draft.refuse(future.rule, f"{future.name} needs {need.words()}{progress}", mend)
        if doubtful := doubt(state, draft.me, quest):
            draft.note(doubtful, "unconfirmed")
        if reason := absence(state, draft.me, quest):
            draft.refuse("1D1a", reason, difference(state, future))
        elif self.human and not self.hero(state):
            draft.refuse(
                "1D1a", f"{self.human.name} is not a human of yours with {quest.card.name}"
            )
        elif "ad astra" in future.rewards and quest.stack and not draft.violations:
            alone = replace(state, stacks={(draft.me, quest.stack.name): quest.stack})
            if not all(need.judge(alone, draft.me).met for need in future.needs):
                draft.refuse("1D1b", f"What is to leave is not in one stack with {quest.card.name}")

    def _pay(self, draft: Draft, quest: OpenFuture) -> str | None:
        """Give up what the Future takes. Returns the comet whose tokens will not score, if any."""
        future, need = quest.future, quest.future.needs[0]
        draft.pay(draft.me, future.price, future.rule, future.name)
        if future.isotope_price and quest.stack:
            there = draft.state.stacks_of(draft.me, quest.stack.at)
            store = max(there, key=lambda stack: stack.isotope)
            stacks.take_tanks(draft, store, future.isotope_price, "isotope", future.rule)
        comet = self._move_comet(draft, need) if isinstance(need, CometMover) else None
        return comet if "comet" in future.rewards else None

    def _move_comet(self, draft: Draft, need: CometMover) -> str | None:
        named = [
            mover
            for mover in comet_thrusters(draft.state, draft.me)
            if not self.thruster or patent(mover.thruster) == patent(self.thruster)
        ]
        if not named:
            draft.refuse(
                "1D1", f"{self.thruster} has too little net thrust, or is on no comet of yours"
            )
            return None
        if len(named) > 1:
            cause = f"this could take {listed((mover.thruster.name for mover in named), 'or')}"
            raise InputError(cause, mend='Name one after "using".')
        stack, thruster, supports = named[0]
        spent = [thruster, *(supports if need.with_supports else ())]
        losses.decommission(draft, stack, spent, by_choice=True)
        return stack.at


def _is_immune(human: Card) -> bool:
    return human.has(Effect.FREE_EPIC_HAZARD)


def _award(draft: Draft, quest: OpenFuture, star: Star) -> None:
    future, stars = quest.future, draft.state.part(Stars)
    war = stars.war
    if not war and "war" in future.rewards:  # once a game at most
        war = "due" if draft.rules.revised(Revision.WAR_STARTS_NEXT_TURN) else "on"
    draft.put_part(Stars(tuple(sorted((*stars.earned, star))), war))
    draft.note(f"{future.name} is yours: {future.gives()}.")
    if "ad astra" in future.rewards and quest.stack:
        losses.lose_tanks(draft, quest.stack)
        losses.decommission(draft, quest.stack, quest.stack.cards, by_choice=True)
    if "emancipation" in future.rewards:
        emancipate(draft)
    if "cult" in future.rewards:
        disks = len(draft.state.part(assembly.Assembly).legacy)
        assembly.amend(draft, legacy=("authority",) * disks)
    if "seti" in future.rewards:
        draft.mark("seti")
