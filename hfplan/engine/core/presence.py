"""Who and what is at work where: humans, abilities, and the right to commit felonies."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from hfplan.engine.cards import why_not_operational
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.movement.stack import CardsKey
from hfplan.engine.state import LEO, ROCKET, Stack, State
from hfplan.engine.words import ask_consent
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.rulebook.zones import DARK_ZONE
from hfplan.ship.abilities import Ability, Effect, has
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.card import Card
from hfplan.ship.situation import Situation
from hfplan.ship.supports import is_operational

POWERSAT = Ability(Effect.POWERSAT)


def humans_in(state: State, stack: Stack) -> list[Card]:
    return [card for card in stack.cards if state.rules.is_human(state, card)]


def humans_at(state: State, space: str) -> set[str]:
    if space == LEO:  # Gl. Human
        return set(state.players)
    aboard = {
        player
        for stack in state.stacks_at(space)
        for card in humans_in(state, stack)
        for player in (state.rules.owner(state, stack, card), stack.owner)  # and its host (N3d)
    }
    return aboard | set(filter(None, [state.site(space).colony]))


def own_humans(state: State, space: str | None = None) -> list[tuple[Stack, Card]]:
    """The active player's human cards, passengers in others' stacks included."""
    return [
        (stack, card)
        for stack in state.stacks.values()
        if space in (None, stack.at)
        for card in humans_in(state, stack)
        if state.rules.owner(state, stack, card) == state.active
    ]


def abilities(state: State, player: str) -> Iterator[Ability]:
    """A player's privilege (B6a), and Powersat from a factory or a deal (N4a)."""
    crew = state.players[player].crew
    if crew and state.rules.privileged(state, player):
        yield from crew.abilities
    beamed = any("push" in state.board[site].tags for site in state.owned(player, "factory"))
    if beamed or (player == state.active and is_lent(state, "push")):
        yield POWERSAT
    if player == state.active and is_lent(state, "belts"):  # 2B4j
        yield Ability(Effect.EARTH_BELT_WAIVER)


def can(state: State, player: str, effect: Effect) -> bool:
    return has(state.rules.abilities(state, player), effect)


def is_lent(state: State, what: str) -> bool:
    """Whether anyone has granted this to the active player."""
    return any(granted == what for _, granted in state.turn.consents)


def is_dark(state: State, stack: Stack) -> bool:
    """Whether its solar cards fail (J3a)."""
    if state.board[stack.at].zone != DARK_ZONE:
        return False
    return state.rules.edition.beams_rockets or not can(state, stack.owner, Effect.POWERSAT)


def cards_with_abilities(state: State, stack: Stack) -> tuple[Card, ...]:
    """A stack's cards, with what their owner's abilities add to them."""
    held = Situation(state.rules.abilities(state, stack.owner))
    return active_abilities(state.as_declared(stack), held).cards


def working(state: State, stack: Stack) -> tuple[Card, ...]:
    """A stack's operational cards (J3)."""
    held = Situation(state.rules.abilities(state, stack.owner))
    return _working(CardsKey.of(state.as_declared(stack), held), is_dark(state, stack))


@lru_cache(maxsize=1024)
def _working(holding: CardsKey, dark: bool) -> tuple[Card, ...]:
    stack = active_abilities(holding.cards, holding.situation).cards
    return tuple(card for card in stack if is_operational(card, stack, dark=dark))


def usable_cards(state: State, space: str | None = None) -> Iterator[tuple[Stack, Card]]:
    """The operational cards that are the active player's, or lent to them (N3d, N6, N7)."""
    for stack in state.stacks.values():
        if space in (None, stack.at):
            mine = [
                c for c in stack.cards if state.granted(state.rules.owner(state, stack, c), "cards")
            ]
            yield from ((stack, card) for card in mine if card in working(state, stack))


def why_not_working(state: State, space: str | None, fits: Callable[[Card], object]) -> str | None:
    """A mend that says why such a card of the active player's is not operational (J3)."""
    for stack in state.stacks_of(state.active, space):
        cards = cards_with_abilities(state, stack)
        for card in filter(fits, cards):
            if why := why_not_operational(card, cards, is_dark(state, stack), state.rules.edition):
                return f"{card.name} {why}."
    return None


def abilities_at(state: State, space: str) -> tuple[Ability, ...]:
    """Every ability that serves the active player on a space (J2e)."""
    cards = (card for _, card in usable_cards(state, space) if card.deck not in ("crew", "bernal"))
    colocated = (ability for card in cards for ability in card.abilities)
    return (*state.rules.abilities(state, state.active), *colocated)


def why_no_felony(
    state: State, space: str, *, against_another: bool = True, by_right: bool = False
) -> str | None:
    """Why the active player cannot commit a felony here, if there is a reason (Gl. Felony)."""
    present = state.rules.humans_at(state, space)
    if not (by_right or state.rules.felonious(state, space)):
        return f"it needs {state.rules.edition.terms.felony_right}"
    if state.active not in present:
        return "it needs a human of yours there"
    objectors = sorted(player for player in present if not state.granted(player, "overlook"))
    blocked = against_another and objectors and not state.rules.unopposed(state)
    return f"{listed(objectors)} has a human there" if blocked else None


def commit_felony(draft: Draft, space: str, rule: str, deed: str, *, victim: bool = True) -> None:
    if bar := why_no_felony(draft.state, space, against_another=victim):
        draft.refuse(rule, f"{deed} is a felony: {bar}")


def may_use(state: State, site: str, piece: str) -> bool:
    """Whether a piece is the active player's, lent (N5, N6) or open to a felony (N6a)."""
    owner = getattr(state.site(site), piece)
    return owner is not None and (state.granted(owner, piece) or not why_no_felony(state, site))


def require_use(draft: Draft, site: str, piece: str, rule: str) -> None:
    owner, place = getattr(draft.state.site(site), piece), draft.state.place(site)
    if draft.rules.may_use(draft.state, site, piece):
        return
    if owner is None:
        mend = "Prospect it first." if piece == "claim" else "Industrialize it first."
        draft.refuse(rule, f"{place} has no {piece}", mend)
    else:
        mend = ask_consent(owner, piece)
        draft.refuse("N6", f"The {piece} on {place} is {owner}'s", mend)


def has_consent(state: State, site: str) -> bool:
    """Whether a site's factory is the active player's, or opened to them by its owner (N6)."""
    owner = state.site(site).factory
    return owner is not None and state.granted(owner, "factory")


def require_consent(draft: Draft, site: str, rule: str, deed: str) -> None:
    """Refuse a use of a rival's factory that no hijack or law allows (Gl. Factory Hijack)."""
    owner = draft.state.site(site).factory
    if not (owner and draft.rules.may_use(draft.state, site, "factory")):
        require_use(draft, site, "factory", rule)
    elif not has_consent(draft.state, site):
        message = f"The factory on {draft.state.place(site)} is {owner}'s, and only a deal opens it"
        draft.refuse(rule, f"{message} for {deed}", ask_consent(owner, "factory"))


def infer_place(state: State, candidates: Iterable[str], rule: str, lack: str) -> str:
    """The place for an action that names none: the only one that fits, or the rocket's."""
    places = list(dict.fromkeys(candidates))
    rocket = state.stacks.get((state.active, ROCKET))
    if rocket and rocket.at in places:
        return rocket.at
    if not places:
        raise Impossible(rule, lack)
    if len(places) > 1:
        cause = f"this could be done at {listed(map(state.place, places), 'or')}"
        raise InputError(cause, mend="Name the place.")
    return places[0]


def own_sites(state: State) -> list[str]:
    """The sites on which the active player has a stack."""
    return [stack.at for stack in state.stacks_of(state.active) if state.board[stack.at].is_site]


def infer_site(state: State, rule: str, likeliest: Sequence[str] = ()) -> str:
    return infer_place(state, likeliest or own_sites(state), rule, "You have no stack on a site")
