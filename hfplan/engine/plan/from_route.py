"""The plan of a route: one ship, what it relies on, and its moves."""

from collections.abc import Sequence
from dataclasses import replace

from hfplan.board.maps import load_board
from hfplan.engine.action import Action
from hfplan.engine.assembly import assemble
from hfplan.engine.core.cargo import Disable, Jettison
from hfplan.engine.core.deals import Consent
from hfplan.engine.core.moving import Fly
from hfplan.engine.core.presence import POWERSAT
from hfplan.engine.modules.chits.actions import Spend
from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN, ISOFUEL, Chit, Hunt
from hfplan.engine.modules.module_1 import DECKS
from hfplan.engine.modules.module_1.cubes import FREIGHTER, MOBILE, card_behind, cube_card
from hfplan.engine.move import Move
from hfplan.engine.plan.position import LONE_PLAYER
from hfplan.engine.plan.read import Plan, PlanTurn
from hfplan.engine.plan.write import plan_text
from hfplan.engine.state import LEO, OUTPOST, Player, Site, Stack, State
from hfplan.engine.words import Amount, StackName
from hfplan.rulebook.editions import DIAMONDS, HF4
from hfplan.ship.active_abilities import FINAO_PRICE
from hfplan.ship.catalogue import load_catalogue
from hfplan.ship.edition_cards import FREIGHTER_CUBE
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

LENDER = "owner"  # of a borrowed factory whose Powersat spares the roll

Leg = tuple[int, int, Move]  # its year, the steps jettisoned first, and the move


def route_plan_text(
    map: str | None,
    start: str,
    ship: Ship,
    situation: Situation,
    first_year: int,
    legs: Sequence[Leg],
    card_files: Sequence[str] = (),
    comment: str = "",
) -> str:
    """A plan file for a route. Give the paths of a map file and card files in full."""
    edition, moves = situation.edition, [move for *_, move in legs]
    board = load_board(map or edition.board)
    catalogue = load_catalogue(card_files, replacing=edition.has_stand_ins)
    modules = _modules(ship) if edition == HF4 else []
    rules = assemble(edition.name, modules, situation.house, board, catalogue, situation.box)
    role = next(role for role in rules.roles() if role.craft == ship.craft)
    name = f"{role.name} 1" if role.numbered else role.name
    crew = next((card for card in ship.cards if card.deck == "crew"), None)
    you = Player(LONE_PLAYER, crew, (), situation.abilities, situation.crew_privilege)
    aqua = FINAO_PRICE * sum(move.dice.count("finao") for move in moves)
    state = _seat(State(rules, {}, {}, you.name, you.name, first_year), you, aqua)
    cards = tuple(card for card in ship.cards if card != FREIGHTER_CUBE)
    # An empty stack ceases to exist, so a bare cube is given a load, which does not slow it.
    ballast = ship.mass - sum(card.mass for card in cards) if cards else ship.dry
    wet = ship.wet if ship.fuel_steps else None
    craft = Stack(you.name, name, start, cards, 0, 0, ballast, wet, ship.grade, ship.glitched)
    if ship.craft == MOBILE:  # it flies by the card of a freighter that stands elsewhere
        freighter = card_behind(rules.catalogue, ship.cards[0])
        state = state.with_stack(Stack(you.name, FREIGHTER, LEO, (freighter,)))
        craft = replace(craft, cards=(cube_card(freighter, 1),))
    state = _with_sites(state.with_stack(craft), situation, moves)
    state = _with_chits(state, ship, moves)
    turns = tuple(
        PlanTurn(leg_actions(state, craft, steps, move), year) for year, steps, move in legs
    )
    plan = Plan(state, turns, False, you.name, map, tuple(card_files), box=situation.box_file)
    return plan_text(plan, comment)


def _modules(ship: Ship) -> list[str]:
    """A Bernal or a colonist flies by the core rules; Module 2 would switch the privilege off."""
    return ["1"] * any(card.deck in DECKS for card in ship.cards) + ["chits"] * bool(ship.isofuel)


def _with_chits(state: State, ship: Ship, moves: list[Move]) -> State:
    """The isofuel, and unnamed chits enough to come home with in Space Diamonds (iH1)."""
    chits = [Chit(ISOFUEL)] * ship.isofuel
    if state.rules.edition == DIAMONDS and moves and moves[-1].path[-1] == LEO:
        chits += [Chit()] * (CHITS_TO_RETURN - ship.isofuel + sum(move.isofuel for move in moves))
    return state.with_part(Hunt(chits={LONE_PLAYER: tuple(chits)})) if chits else state


def _seat(state: State, player: Player, aqua: int = 0) -> State:
    return state.with_player(player).with_stack(Stack(player.name, LEO, LEO, water=aqua))


def _with_sites(state: State, situation: Situation, moves: list[Move]) -> State:
    """Only the pieces at the ends of moves matter to them."""
    stores = 0
    for site in dict.fromkeys(end for move in moves for end in (move.path[0], move.path[-1])):
        if factory := situation.factories.get(site):
            owner = LENDER if factory.powersat else LONE_PLAYER
            if owner not in state.players:
                state = _seat(state, Player(LENDER, abilities=(POWERSAT,)))
            state = state.with_site(site, Site(owner, owner, owner if factory.colony else None))
            lifts = (move.liftoff for move in moves if move.path[0] == site)
            if factory.water and {"acetylene", None} & set(lifts):
                stores += 1
                store = Stack(LONE_PLAYER, f"{OUTPOST} {stores}", site, water=factory.water)
                state = state.with_stack(store)
        elif site in situation.claims:
            state = state.with_site(site, Site(LONE_PLAYER))
    return state


def leg_actions(state: State, craft: Stack, steps: int, move: Move) -> tuple[Action, ...]:
    actions: list[Action] = []
    if LENDER in (state.site(end).factory for end in (move.path[0], move.path[-1])):
        actions.append(Consent(player=LENDER, grants=("factory",)))
    if steps:
        actions.append(Jettison(items=(Amount(steps, "step"),)))
    cards = {card.id: card for card in craft.cards}
    if move.switched_off:
        actions.append(Disable(cards=tuple(map(cards.__getitem__, move.switched_off))))
    if move.isofuel:
        actions.append(Spend(chits=(Chit(ISOFUEL),) * move.isofuel))
    if state.rules.edition == DIAMONDS or move.thruster == FREIGHTER_CUBE.id:  # nothing to choose
        move = Move(move.path, dice=move.dice)
    cube = craft.role == MOBILE  # it is known by its place, as it may have become a factory
    fly = Fly(
        craft=StackName(craft.role if cube else craft.name),
        start=move.path[0] if cube else None,
        via=move.path[1:-1],
        end=move.path[-1],
        thruster=cards[move.thruster] if move.thruster and not cube else None,
        supports=tuple(cards[card] for card in move.supports or ()),
        afterburn=move.afterburn,
        liftoff=move.liftoff,
        landing=move.landing,
    )
    return (*actions, replace(fly, dice=move.dice) if any(move.dice) else fly)
