"""Colony cubes. The texts set no limit to how many a site takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hfplan.engine.action import Action, maybe
from hfplan.engine.core import humans, losses
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import State
from hfplan.engine.words import CARD, PLACE
from hfplan.ship.card import Card

RULE = "Stack.Colony"


@dataclass(frozen=True)
class Colonies:
    further: Mapping[str, int] = field(default_factory=dict)  # by site, beyond the one it shows


def cubes_on(state: State, site: str) -> int:
    return 1 + state.part(Colonies).further.get(site, 0) if state.site(site).colony else 0


def of(state: State, player: str) -> list[str]:
    """The site of each of a player's colony cubes."""
    return [site for site in state.owned(player, "colony") for _ in range(cubes_on(state, site))]


def _restock(draft: Draft, site: str, cubes: int) -> None:
    further = {**draft.state.part(Colonies).further, site: cubes - 1}
    draft.put_part(Colonies({at: more for at, more in further.items() if more > 0}))
    draft.change_site(site, colony=draft.me if cubes else None)


def found(draft: Draft, site: str, settler: Card) -> None:
    state, place = draft.state, draft.state.place(site)
    if (owner := state.site(site).colony) not in (None, draft.me):
        raise Impossible(RULE, f"The colony on {place} is {owner}'s")
    cubes = cubes_on(state, site) + 1
    _restock(draft, site, cubes)
    draft.note(f"A colony on {place}." if cubes == 1 else f"{cubes} colonies on {place}.")
    if cubes > 1:
        draft.note("A site takes several colonies. The third edition allows one.", "unconfirmed")
    draft.rules.colony_founded(draft, site, settler)


def remove(draft: Draft, site: str) -> None:
    _restock(draft, site, cubes_on(draft.state, site) - 1)


def settled(state: State) -> State:
    """The state without the further cubes of a site whose colony is gone."""
    further = state.part(Colonies).further
    return state.with_part(Colonies({at: n for at, n in further.items() if state.site(at).colony}))


class Colonize(Action):
    """Decommission a human at your factory, and leave a colony cube."""

    verb = humans.Colonize.verb
    aliases = humans.Colonize.aliases
    site: str | None = maybe(PLACE)
    settler: Card | None = maybe(CARD, "with")

    def apply(self, draft: Draft) -> None:
        stack, settler = humans.find_human(draft.state, self.settler, self.site, RULE)
        if draft.state.site(stack.at).factory != draft.me:
            raise Impossible(RULE, f"You have no factory on {draft.state.place(stack.at)}")
        losses.decommission(draft, stack, [settler], by_choice=True)
        found(draft, stack.at, settler)
