"""Space elevators (1B9)."""

from dataclasses import dataclass

from hfplan.board.model import Board
from hfplan.engine.action import Operation, any_of, maybe, one
from hfplan.engine.core import cargo, claims, losses, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.modules.module_1.cubes import FREIGHTER, MOBILE
from hfplan.engine.move import Die
from hfplan.engine.state import Stack, State
from hfplan.engine.words import CARD, DIE, PLACE, StackName, ask_consent
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card

Cable = tuple[str, str | None]  # None is the surface of Earth


@dataclass(frozen=True)
class Elevators:
    built: frozenset[Cable] = frozenset()


def standing(state: State) -> list[Cable]:
    return [cable for cable in state.board.elevators if cable in state.part(Elevators).built]


def build(draft: Draft, cable: Cable) -> None:
    draft.put_part(Elevators(draft.state.part(Elevators).built | {cable}))


def cable_at(board: Board, space: str) -> Cable | None:
    """The elevator that the map marks at a space."""
    found = [cable for cable in board.elevators if space in cable]
    if len(found) > 1:
        ends = listed((board[cable[0]].name or cable[0] for cable in found), "or")
        raise InputError("two elevators end there", mend=f"Name {ends}.")
    return found[0] if found else None


def cable_words(state: State, cable: Cable) -> str:
    return " to ".join(state.place(end) if end else "Earth" for end in cable)


def connected_factories(state: State) -> list[str]:
    ends = dict.fromkeys(end for cable in standing(state) for end in cable)
    return [end for end in ends if end and state.site(end).factory]


def collapse(draft: Draft) -> None:
    """Remove each elevator that has a factory at neither end (1B9f)."""
    state = draft.state
    for foot, head in standing(state):
        if head and not (state.site(foot).factory or state.site(head).factory):
            draft.put_part(Elevators(draft.state.part(Elevators).built - {(foot, head)}))
            draft.note(f"With no factory, the elevator {cable_words(state, (foot, head))} falls.")


class Elevator(Operation):
    """Epic hazard: build the space elevator that ends at a place (1A6, 1B9)."""

    verb = "elevator"
    end: str = one(PLACE)
    unit: Card | None = maybe(CARD, "with")
    lifting: tuple[str, ...] = any_of(PLACE, "lifting")
    die: Die = maybe(DIE, "roll")

    def apply(self, draft: Draft) -> None:
        state, cable = draft.state, cable_at(draft.board, self.end)
        if cable is None:
            raise Impossible("1B9a", f"The map marks no elevator at {state.place(self.end)}")
        foot, head = cable
        if head is None:
            raise Impossible("1B9e", "Earth's elevator comes of anchoring the GEO Elevator Bernal")
        if cable in standing(state):
            raise Impossible("1B9", f"The elevator {cable_words(state, cable)} stands already")
        space, stack, card = self._builder(draft, foot, head)
        if not losses.survives_hazard(draft, space, self.die):
            draft.note("The epic hazard fails.")
            if stack and card:
                losses.decommission(draft, stack, [card], by_choice=False)
            else:
                draft.change_site(space, factory=None, colony=None)
            return
        build(draft, cable)
        draft.note(f"An elevator joins {cable_words(state, cable)}.")
        lifting = list(self.lifting)
        for end in (foot, head):
            if draft.board[end].is_site and not state.site(end).claim:  # 1B9b
                claims.claim(draft, end, lifting)

    def _builder(self, draft: Draft, foot: str, head: str) -> tuple[str, Stack | None, Card | None]:
        """The unit that takes the risk, at the end opposite a factory. A factory comes last."""
        state = draft.state
        ends = [here for here, there in ((head, foot), (foot, head)) if state.site(there).factory]
        if not ends:
            message = f"Neither {state.place(foot)} nor {state.place(head)} has a factory"
            draft.refuse("1B9", message, "Industrialize one of them first.")
            return head, None, None
        for stack in (stack for end in ends for stack in state.stacks_of(draft.me, end)):
            for card in stack.cards:
                cube = card.deck == FREIGHTER and stack.role in (FREIGHTER, MOBILE)
                chosen = not self.unit or stack.card(self.unit) == card
                if chosen and (cube or card.has(Effect.BUILDS_ELEVATORS)):
                    return stack.at, stack, card
        own = [end for end in ends if state.site(end).factory == draft.me and not self.unit]
        if not own:
            places = listed(map(state.place, ends), "or")
            draft.refuse(
                "1B9", f"You have no such factory, freighter or mobile factory at {places}"
            )
        return min(own or ends, key=lambda end: bool(state.site(end).colony)), None, None


class Ride(cargo.FarTransfer):
    """Transfer along a space elevator: to an outpost at its other end, unless you say (1B9c)."""

    verb = "ride"
    usual_target = stacks.AN_OUTPOST

    def destination(self, draft: Draft, source: Stack, name: StackName) -> Stack:
        state = draft.state
        cables = [(a, b) for a, b in standing(state) if b and source.at in (a, b)]
        far = [b if a == source.at else a for a, b in cables]
        if not far:
            raise Impossible("1B9c", f"No elevator leads from {state.place(source.at)} to a space")
        named = [stack.at for stack in stacks.named_stacks(state, name) if stack.at in far]
        if len(far) > 1 and len(set(named)) != 1:
            cause = f"this could go to {listed(map(state.place, far), 'or')}"
            raise InputError(cause, mend='Name a stack there after "to".')
        end = (named or far)[0]
        owners = [owner for space in (source.at, end) if (owner := state.site(space).factory)]
        if not (
            any(state.granted(o, "factory") for o in owners)
            or hooks(state).has_freedom_to_roam(state)
        ):
            mend = owners and ask_consent(owners[0], "factory")
            draft.refuse("1B9c", "You have no factory on this elevator", mend or None)
        return stacks.receiver(draft, name, end, "1B9c", but=source)
