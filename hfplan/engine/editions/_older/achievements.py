"""Glory, ventures and the elevators that a venture opens."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hfplan.engine.action import Action, Kind, one
from hfplan.engine.cards import patent
from hfplan.engine.core import presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older.base import Glory, Venture, older
from hfplan.engine.state import LEO, State
from hfplan.engine.words import STACK, StackName
from hfplan.files.names import counted, listed, one_of
from hfplan.ship.card import Card

EUREKA_SCIENCE_ROLL = 4  # or more


@dataclass(frozen=True)
class Achievements:
    glories: frozenset[tuple[str, str]] = frozenset()  # a glory, and who has it
    landings: frozenset[tuple[str, str]] = frozenset()  # a glory, and a human who could earn it
    ventures: frozenset[tuple[str, str]] = frozenset()  # a venture, and who has it
    eureka: int | None = None  # the die that settles whether it is a science site


def is_science(state: State, site: str) -> bool:
    tags = state.board[site].tags
    if "science-by-chance" in tags:
        return (state.part(Achievements).eureka or 0) >= EUREKA_SCIENCE_ROLL
    return "science" in tags or "tno" in tags


def is_undecided(state: State, site: str) -> bool:
    """Whether this site is Eureka, and its die has not been given."""
    return "science-by-chance" in state.board[site].tags and state.part(Achievements).eureka is None


MARS = Glory("Mars", lambda state, site: state.board[site].body == "Mars")
MERCURY = Glory("Mercury", lambda state, site: state.board[site].body == "Mercury")
SCIENCE = Glory("a science site", is_science)


def glories_of(state: State, player: str) -> list[str]:
    return [
        name for name in older(state).glories if (name, player) in state.part(Achievements).glories
    ]


def ventures_of(state: State, player: str) -> list[str]:
    return [
        name
        for name in older(state).ventures
        if (name, player) in state.part(Achievements).ventures
    ]


def claims_for(state: State, player: str, venture: Venture) -> int:
    sites = state.owned(player, "claim")
    return sum(state.board[site].spectral == venture.spectral for site in sites)


def settled(state: State) -> State:
    """The state with the humans' landings recorded, and the free ventures awarded."""
    earned, rules = state.part(Achievements), older(state)
    landings = {
        (name, patent(card))
        for stack in state.stacks.values()
        if state.board[stack.at].is_site
        for card in presence.humans_in(state, stack)
        for name, glory in rules.glories.items()
        if glory.fits(state, stack.at)
    }
    free = {
        (name, player)
        for name, venture in rules.ventures.items()
        for player in state.players
        if not venture.price and claims_for(state, player, venture) >= venture.claims
    }
    in_space = {patent(card) for stack in state.stacks.values() for card in stack.cards}
    kept = {(name, card) for name, card in earned.landings if card in in_space}
    return state.with_part(
        replace(earned, landings=frozenset(kept | landings), ventures=earned.ventures | free)
    )


def come_home(draft: Draft, player: str, human: Card) -> None:
    """Award each glory that this human has landed for and nobody has yet."""
    for name, glory in older(draft.state).glories.items():
        earned = draft.state.part(Achievements)
        if (name, patent(human)) in earned.landings and name not in dict(earned.glories):
            draft.put_part(replace(earned, glories=earned.glories | {(name, player)}))
            draft.note(f"Glory to {player}: the first back from {glory.label}.")


def holdings(state: State, player: str) -> Iterator[str]:
    rules = older(state)
    if glories := [rules.glories[name].label for name in glories_of(state, player)]:
        yield f"Glory: {listed(glories)}."
    earned = state.part(Achievements)
    unwon = {name: g.label for name, g in rules.glories.items() if name not in dict(earned.glories)}
    for card in (card for stack in state.stacks_of(player) for card in stack.cards):
        if due := [unwon[name] for name in unwon if (name, patent(card)) in earned.landings]:
            yield f"{card.name} earns glory for {listed(due)} once {rules.homecoming}."
    if ventures := [rules.ventures[name].label for name in ventures_of(state, player)]:
        yield f"Ventures: {listed(ventures)}."


def read_venture(text: str, state: State) -> str:
    name = text.lower().removeprefix("space ")
    return one_of(name, list(older(state).ventures), "venture called")


VENTURE = Kind("VENTURE", read_venture, choices=lambda state: older(state).ventures)


class StartVenture(Action):
    """Pay for a space venture that your claims open."""

    verb = "venture"
    name: str = one(VENTURE)

    def apply(self, draft: Draft) -> None:
        state, table = draft.state, older(draft.state).ventures
        venture = table[self.name]
        if (held := claims_for(state, draft.me, venture)) < venture.claims:
            needed = counted(venture.claims, f"{venture.spectral} claim")
            draft.refuse(venture.rule, f"{venture.label} needs {needed}, and you have {held}")
        for name in ventures_of(state, draft.me):
            if table[name].spectral == venture.spectral and venture.price:
                raise Impossible(venture.rule, f"You already have {table[name].label}")
        draft.pay(draft.me, venture.price, venture.rule, venture.label)
        earned = state.part(Achievements)
        draft.put_part(replace(earned, ventures=earned.ventures | {(self.name, draft.me)}))


class Ride(Action):
    """Take a stack to the other end of your elevator. The two ends count as one place."""

    verb = "ride"
    stack: StackName = one(STACK, default=stacks.THE_ROCKET)

    def apply(self, draft: Draft) -> None:
        state, rule = draft.state, "Venture.Elevator"
        find = stacks.find_craft if self.stack == stacks.THE_ROCKET else stacks.find_stack
        stack = find(draft, self.stack)
        if stack.name == LEO or stack.owner != draft.me:
            raise Impossible(rule, "Only a stack of your own can ride, and not the LEO stack")
        ends = next((ends for ends in draft.board.elevators if stack.at in ends), ())
        beyond = next((end for end in ends if end and end != stack.at), None)
        if beyond is None:
            raise Impossible(rule, f"No elevator ends at {state.place(stack.at)}")
        own = (older(state).ventures[name].elevator for name in ventures_of(state, draft.me))
        if not any(end in ends for end in own if end):
            draft.refuse(rule, f"You have no elevator at {state.place(stack.at)}")
        draft.put(replace(stack, at=beyond))
        draft.note(f"To {state.place(beyond)}.")
