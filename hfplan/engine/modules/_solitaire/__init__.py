"""What Altruism, Hermes Fall and CEO Solitaire share: their setup and research (V4b, V4c)."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from hfplan.engine.action import Action
from hfplan.engine.cards import patent
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared.hooks import ModuleRules
from hfplan.engine.modules._solitaire.research import Purchase
from hfplan.engine.ruleset import Keys, reading
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.ship.abilities import Effect

EXTRA_AQUA = 6  # V4b, for a privilege that is worth little without opponents
_NEED_OPPONENTS = (Effect.TAXES, Effect.SECRETARY_GENERAL, Effect.FELONIOUS)


class SolitaireRules(ModuleRules):
    title: ClassVar[str]
    excludes: ClassVar[tuple[str, ...]]  # the modules that it cannot be played with

    def actions(self) -> list[type[Action]]:
        return [*super().actions(), Purchase]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), Keys(self._load, lambda state: ({}, {}))]

    def _load(self, state: State, game: Any, players: Mapping[str, Any]) -> State:
        with reading("modules"):
            for other in filter(self.modules.__contains__, self.excludes):
                raise InputError(f"{self.title} cannot be played with {other}", mend="Remove one.")
        return _cut_decks(state)

    def pile_size(self, name: str) -> int:
        """Half of a pile (V4b), but all of a patent deck with the solitaire assembly (4G3a)."""
        whole = super().pile_size(name)
        return (
            whole if "solitaire-assembly" in self.modules and name in self.decks() else whole // 2
        )

    def last_year(self, state: State) -> int:
        """The game's last year, which a variant has even if the position gives none."""
        return state.last_year or self.game_years()

    def is_over(self, state: State) -> bool:
        return state.year > self.last_year(state) or super().is_over(state)

    def starting_aqua(self, state: State, player: str) -> int:
        crew = state.players[player].crew
        helped = len(state.players) == 1 and crew and any(map(crew.has, _NEED_OPPONENTS))
        return super().starting_aqua(state, player) + (EXTRA_AQUA if helped else 0)

    def check_position(self, draft: Draft) -> None:
        super().check_position(draft)
        for name in self.piles():
            if (seen := len(set(known_patents(draft.state, name)))) > self.pile_size(name):
                message = f"The {name} deck is cut to {self.pile_size(name)} cards, not {seen}"
                draft.refuse("V4b", message, "Take the others out of the position.")
        self.check_length(draft)

    def after(self, draft: Draft, action: Action) -> None:
        super().after(draft, action)
        before, now = (self.objective(state) for state in (draft.start, draft.state))
        if before and now and now.result and not before.result:
            draft.note(now.text)


def known_patents(state: State, deck: str) -> Iterator[str]:
    """The patents of one deck that the position places anywhere."""
    hands = (player.hand for player in state.players.values())
    stacks = (stack.cards for stack in state.stacks.values())
    placed = (patent(c) for cards in (*hands, *stacks, state.decks[deck]) for c in cards if c)
    return filter(state.rules.patents[deck].__contains__, placed)


def _cut_decks(state: State) -> State:
    """Take the cut half out of each deck's unknown cards, which are read as the whole rest."""
    decks = {}
    for name, deck in state.decks.items():
        unknown = [place for place, card in enumerate(deck) if card is None]
        surplus = len(state.rules.patents[name]) - state.rules.pile_size(name)
        cut = unknown[::-1][:surplus]
        decks[name] = tuple(card for place, card in enumerate(deck) if place not in cut)
    return replace(state, decks=decks)
