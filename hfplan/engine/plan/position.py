"""Builds a state from the position in a plan file."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import Any

from hfplan.board.places import find_place
from hfplan.engine.cards import front, patent
from hfplan.engine.core.deals import GRANTS
from hfplan.engine.core.setup import by_clout
from hfplan.engine.plan.stack_table import read_stack
from hfplan.engine.plan.tables import GameTable, PlanTable, role_key
from hfplan.engine.ruleset import BadKey, Ruleset
from hfplan.engine.state import LEO, Glory, Player, Stack, State, Turn
from hfplan.engine.words import read_player
from hfplan.files.documents import Table
from hfplan.files.errors import InputError
from hfplan.files.names import fold, one_of
from hfplan.rulebook.zones import ZONES
from hfplan.ship.abilities import Ability
from hfplan.ship.build import find_card
from hfplan.ship.card import Card
from hfplan.ship.descriptions import parse_ability

LONE_PLAYER = "you"
UNKNOWN, THE_REST = "?", "..."

Locator = Callable[..., AbstractContextManager[None]]  # gives an error the line of a key
Location = tuple[str | int, ...]


def has_lone_player(rules: Ruleset, plan: Any) -> bool:
    """Whether a player's keys stand at the top of the file."""
    others: list[type[Table]] = [
        PlanTable,
        GameTable,
        *(keys.game for keys in rules.position_keys() if keys.game),
    ]
    of_the_game = {"player"}.union(*(table.model_fields for table in others))
    return not plan.player or bool(plan.model_fields_set - of_the_game)


def load_position(rules: Ruleset, plan: Any, at: Locator) -> State:
    return _Loader(rules, plan, at).load()


class _Loader:
    def __init__(self, rules: Ruleset, plan: Any, at: Locator) -> None:
        self.rules, self.plan, self.at = rules, plan, at
        self.seen: set[str] = set()  # patents that have been placed
        self.seats: dict[str, tuple[Any, Location]] = {}
        if has_lone_player(rules, plan):
            self.seat(plan, (), LONE_PLAYER)
        for index, table in enumerate(plan.player):
            self.seat(table, ("player", index), f"player{len(self.seats) + 1}")
        name = next(iter(self.seats))
        players = {name: Player(name) for name in self.seats}
        stacks = {(name, LEO): Stack(name, LEO, LEO) for name in self.seats}
        self.state = State(rules, players, stacks, name, name, plan.year, plan.years, plan.anarchy)

    def seat(self, table: Any, where: Location, usual: str) -> None:
        name = usual if table.name is None else table.name
        with self.at(*where, "name"):
            if (
                not re.fullmatch(r"[^\W\d_][\w-]{0,29}", name)
                or name.lower() in self.rules.keywords
            ):
                cause = f'"{name:.40}" will not do as a name'
                raise InputError(cause, mend="Use one word, and not one that actions use.")
            if fold(name) in map(fold, self.seats):
                raise InputError(f"two players are called {name}", mend="Rename one.")
            if len(self.seats) + 1 not in self.rules.player_counts:
                cause = f"these rules seat {self.rules.player_counts[-1]} players at most"
                raise InputError(cause, mend="Remove one.")
        self.seats[name] = (table, where)

    def each(self, table: Any, where: Location, key: str, use: Callable[[str], None]) -> None:
        for index, text in enumerate(getattr(table, key)):
            with self.at(*where, key, index):
                use(text)

    def load(self) -> State:
        for name in self.seats:
            self.stacks(name)
        for name in self.seats:
            self.crew(name)
            self.player(name)
        self.sites()
        self.decks()
        self.turn()
        tables = {name: table for name, (table, _) in self.seats.items()}
        for keys in self.rules.position_keys():
            try:
                with self.at():
                    self.state = keys.load(self.state, self.plan, tables)
            except BadKey as bad:
                with self.at(*(self.seats[bad.player][1] if bad.player else ()), bad.key):
                    raise bad.error from None
        for name, table in tables.items():
            bank = self.state.bank(name)
            self.state = self.state.with_stack(replace(bank, water=bank.water + table.aqua))
        return self.state

    def place_card(self, text: str) -> Card:
        card = find_card(text, self.rules.catalogue)
        if card.deck != "bare" and patent(card) in self.seen:
            cause = f"{card.name}, or its other side, is in the position twice"
            raise InputError(cause, mend="There is one of each card. Remove one.")
        self.seen.add(patent(card))
        return card

    def place_patent(self, text: str) -> Card:
        card = self.place_card(text)
        if card.deck in ("crew", "bare"):
            in_hand = card.deck == "crew" and not self.rules.edition.crew_starts_in_leo
            mend = 'Name it with "crew": it is then in hand.' if in_hand else "List it in a stack."
            raise InputError(f"{card.name} is not a patent", mend=mend)
        return front(self.rules.catalogue, card)

    def stacks(self, name: str) -> None:
        table, where = self.seats[name]
        for role in self.rules.role_table.values():
            taken: set[str] = set()
            for index, each in enumerate(getattr(table, role_key(role))):
                here = (*where, role_key(role), index)
                label = f"{role.name} {each.number or index + 1}" if role.numbered else role.name
                with self.at(*here):
                    if label in taken:
                        raise InputError(f"{label} is given twice", mend="Remove or renumber one.")
                    taken.add(label)
                    blank = Stack(name, label, LEO)
                    at = _within(self.at, here)
                    stack = read_stack(self.state, blank, each, at, self.place_card)
                self.state = self.state.with_stack(stack)

    def crew(self, name: str) -> None:
        """Find a player's crew: the one named, or the first in their stacks that is free."""
        (table, where), catalogue = self.seats[name], self.rules.catalogue
        with self.at(*where, "crew"):
            crew = catalogue.find(table.crew) if table.crew else None
            if crew and crew.deck != "crew":
                raise InputError(f"{crew.name} is not a crew", mend="Name a faction, such as NASA.")
            taken = [p.crew for p in self.state.players.values() if p.crew]
            holder = crew and self.state.holder(crew)
            unplaced = not holder and self.rules.edition.crew_starts_in_leo
            if crew and (unplaced or (holder and crew not in holder.cards) or crew in taken):
                leo = self.state.stacks[name, LEO]
                self.state = self.state.with_stack(
                    replace(leo, cards=(*leo.cards, self.place_card(crew.id)))
                )
        if crew is None:
            named = [t.crew for t, _ in self.seats.values() if t.crew]
            theirs = [found for text in named for found in _found(catalogue.find, text)]
            aboard = (card for stack in self.state.stacks_of(name) for card in stack.cards)
            crew = next((c for c in aboard if c.deck == "crew" and c not in theirs), None)
        self.state = self.state.with_player(Player(name, crew))

    def player(self, name: str) -> None:
        table, where = self.seats[name]
        hand: list[Card] = []
        abilities: list[Ability] = []
        moved, given = dict(self.state.moved), dict(self.state.given)
        find = self.rules.catalogue.find
        self.each(table, where, "hand", lambda text: hand.append(self.place_patent(text)))
        self.each(table, where, "abilities", lambda text: abilities.append(parse_ability(text)))
        self.each(table, where, "moved", lambda text: moved.update({patent(find(text)): name}))
        self.each(table, where, "gave", lambda text: given.update({patent(find(text)): name}))
        self.each(table, where, "glory", lambda text: self.glory(name, text))
        crew = self.state.players[name].crew
        player = Player(name, crew, tuple(hand), tuple(abilities), table.privilege, table.heroism)
        self.state = replace(self.state.with_player(player), moved=moved, given=given)

    def glory(self, name: str, text: str) -> None:
        word, side, carrier = [*text.split(maxsplit=2), "", "", ""][:3]
        zone = next(zone for zone in ZONES if zone == one_of(word, ZONES, "zone called"))
        side = one_of(side or "low", ("low", "high", "on"), "side of a chit called")
        if zone in self.state.glory:
            raise InputError(f"the {zone.title()} chit is given twice", mend="Remove one.")
        chit = Glory(name, high=side == "high")
        if side == "on":
            card = self.rules.catalogue.find(carrier)
            if not self.state.holder(card) or card.deck not in ("crew", "colonist"):
                raise InputError(f"{card.name} is not a human in a stack", mend="Name the carrier.")
            chit = Glory(name, patent(card))
        self.state = replace(self.state, glory={**self.state.glory, zone: chit})

    def sites(self) -> None:
        for key, piece in (("claims", "claim"), ("factories", "factory"), ("colonies", "colony")):
            for name, (table, where) in self.seats.items():
                self.each(table, where, key, self.placer(piece, name))
        self.each(self.plan, (), "busted", self.placer("busted", True))
        self.each(self.plan, (), "visited", self.placer("visited", True))

    def placer(self, piece: str, owner: Any) -> Callable[[str], None]:
        def place(text: str) -> None:
            space = find_place(self.rules.board, text)
            if not space.is_site:
                raise InputError(f"{self.state.place(space.id)} is not a site", mend="Name a site.")
            site = self.state.site(space.id)
            if getattr(site, piece) not in (None, False, owner) or (
                piece == "busted" and site.claim
            ):
                raise InputError(f"{space.name} already has a claim", mend="Remove one entry.")
            site = replace(site, **{piece: owner})
            factory = site.factory or site.colony
            site = replace(site, factory=factory, claim=site.claim or factory)
            self.state = self.state.with_site(space.id, site)

        return place

    def decks(self) -> None:
        listed: dict[str, list[Card | str]] = {name: [] for name in self.rules.piles()}
        for key, texts in self.plan.decks.items():
            with self.at("decks", key):
                name = one_of(key, list(listed), "deck called")
            for index, text in enumerate(texts):
                with self.at("decks", key, index):
                    item = text if text in (UNKNOWN, THE_REST) else self.place_patent(text)
                    if isinstance(item, Card) and item.deck != name:
                        raise InputError(f"{item.name} is no {name}", mend="Move it to its deck.")
                listed[name].append(item)
        decks = {name: self.deck(name, items) for name, items in listed.items()}
        self.state = replace(self.state, decks=decks)

    def deck(self, name: str, items: list[Card | str]) -> tuple[Card | None, ...]:
        """Build a deck, with an unknown card for each that the position puts nowhere else."""
        unseen = len(self.rules.patents[name] - self.seen)
        spare = max(0, unseen - items.count(UNKNOWN))
        deck: list[Card | None] = []
        for item in [*items, THE_REST]:
            if isinstance(item, Card):
                deck.append(item)
            elif item == THE_REST:
                deck, spare = deck + [None] * spare, 0
            elif deck.count(None) < unseen:
                deck.append(None)
        return tuple(deck)

    def turn(self) -> None:
        plan, state = self.plan, self.state
        with self.at("first"):
            first = read_player(plan.first, state) if plan.first else by_clout(state)
        with self.at("to_play"):
            active = read_player(plan.to_play, state) if plan.to_play else first
        turn = Turn()
        if so_far := plan.this_turn:
            with self.at("this_turn", "consents"):
                pairs = (text.partition(" ") for text in so_far.consents)
                consents = {
                    (read_player(who, state), one_of(what, GRANTS, "consent called"))
                    for who, _, what in pairs
                }
            turn = Turn(so_far.operations, frozenset(so_far.used), frozenset(consents))
        self.state = replace(state, first=first, active=active, turn=turn)


def _found(find: Callable[[str], Card], text: str) -> list[Card]:
    """The card of this name, or nothing: a bad name is reported where it stands."""
    try:
        return [find(text)]
    except InputError:
        return []


def _within(at: Locator, where: Location) -> Locator:
    @contextmanager
    def inner(*location: str | int) -> Iterator[None]:
        with at(*where, *location):
            yield

    return inner
