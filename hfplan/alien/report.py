"""Alien Frontiers answers as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from hfplan.alien.check import CheckResult
from hfplan.alien.engine.dummy import DummyTurn, Numbering
from hfplan.alien.game import Game, Player
from hfplan.alien.pieces import Territory, spaced
from hfplan.alien.planner.plan import LEFT_OUT, Plan, TurnOption
from hfplan.alien.scoring import Score, score, standings
from hfplan.files.names import counted, listed
from hfplan.report.prose import Line, text_width

_HEADINGS = ("Points", "Colonies", "Hub", "Ships", "Ore", "Fuel", "Cards")
_INFERRED = "The d10 numbering is inferred, not printed. To use your own, give --numbering FILE."


def _holdings(game: Game, player: Player) -> str:
    left = f"{counted(player.supply, 'colony', 'colonies')} to land"
    if player.dummy:
        return f"a dummy, with {left}"
    hub = f" (Hub circle {player.hub})" if player.hub else ""
    points, ships = score(game, player).points, counted(game.fleet(player), "ship")
    parts = [
        counted(points, "point"),
        left + hub,
        ships,
        f"{player.fuel} fuel",
        f"{player.ore} ore",
    ]
    return ", ".join([*parts, *player.cards])


def _state_json(game: Game) -> object:
    players = [
        {
            "name": player.name,
            "dummy": player.dummy,
            "points": score(game, player).points,
            "colonies_left": player.supply,
            "colonies": {t: n for t in Territory if (n := game.colonies[t, player.name])},
            "hub": player.hub,
            "ships": game.fleet(player),
            "relic": game.relic == player.name,
            "fuel": player.fuel,
            "ore": player.ore,
            "cards": player.cards,
            "docked": [
                {"facility": ship.facility, "value": ship.die.value or None}
                for ship in game.docked
                if ship.owner == player.name
            ],
        }
        for player in game.players
    ]
    return {"players": players, "fields": game.fields, "display": game.display, "over": game.over}


def check_lines(result: CheckResult) -> Iterator[Line]:
    if result.violations:
        yield Line(f"Illegal: {counted(len(result.violations), 'violation')}.", style="bold")
        for violation in result.violations:
            action = f": {violation.action}" if violation.action else ""
            yield from (Line(), Line(f"Turn {violation.turn}, line {violation.line}{action}"))
            yield Line(str(violation), lead="  ")
        return
    yield Line(f"Legal: {counted(len(result.after), 'turn')}.", style="bold")
    for number, (name, game) in enumerate(result.after, 1):
        yield Line(f"{name}: {_holdings(game, game.player(name))}", lead=f"{number:>3}  ")
    game = result.game
    yield Line(_outcome(game) if game.over else f"{game.to_play.name} plays next.")


def check_json(result: CheckResult) -> object:
    turns = [
        {"turn": number, "player": name, "state": _state_json(game)}
        for number, (name, game) in enumerate(result.after, 1)
    ]
    legal_until = result.violations[0].turn if result.violations else None
    return {
        "legal": not result.violations,
        "violations": [asdict(violation) for violation in result.violations],
        "turns": turns[: legal_until - 1] if legal_until else turns,
    }


def _outcome(game: Game) -> str:
    table = standings(game)
    if not table.decided_by:
        level = f"{listed(table.leaders)} are level on points, cards, ore and fuel"
        return f"{level}: play again." if game.over else f"{level}."
    return f"{table.leaders[0]} {'wins' if game.over else 'leads'} on {table.decided_by}."


def _items(each: Score) -> list[tuple[str, int]]:
    colonies = counted(each.colonies, "colony", "colonies")
    return [
        *([(f"{colonies} on the planet", each.colonies)] if each.colonies else []),
        *((f"control of {land}", 1) for land in each.territories),
        *((str(card), 1) for card in each.cards),
        *([("the Positron Field", 1)] if each.positron else []),
    ]


def score_lines(game: Game) -> Iterator[Line]:
    for each in standings(game).scores:
        player = each.player
        ties = f"{counted(len(player.cards), 'card')}, {player.ore} ore, {player.fuel} fuel"
        yield Line(f"{player.name}: {counted(each.points, 'point')} ({ties})", style="bold")
        yield from (Line(what, lead=f"{points:>3}  ") for what, points in _items(each))
        yield Line()
    yield Line(_outcome(game))


def score_json(game: Game) -> object:
    table = standings(game)
    scores = [
        {
            "player": each.player.name,
            "points": each.points,
            "items": [{"for": what, "points": points} for what, points in _items(each)],
            "cards": len(each.player.cards),
            "ore": each.player.ore,
            "fuel": each.player.fuel,
        }
        for each in table.scores
    ]
    leaders = {"leaders": table.leaders, "decided_by": table.decided_by}
    return {"over": game.over, **leaders, "scores": scores}


def _left_out(plan: Plan) -> list[str]:
    unnamed = None in plan.turn.game.display
    return [*LEFT_OUT, *(['claims of cards not named in "display"'] if unnamed else [])]


def _action_lines(way: TurnOption) -> Iterator[Line]:
    """The actions, with none broken across lines."""
    texts = [*map(str, way.actions), *([] if way.result.colonies_left else ["the game ends"])]
    indent = " " * 8
    row, *rest = texts or ["no ship can dock"]
    for text in rest:
        if len(f"{indent}{row}; {text};") > text_width():
            yield Line(f"{row};", lead=indent)
            row = text
        else:
            row += f"; {text}"
    yield Line(row, lead=indent)


def plan_lines(plan: Plan, ways: Sequence[TurnOption]) -> Iterator[Line]:
    game, player = plan.turn.game, plan.turn.player
    roll = spaced(ship.die for ship in plan.turn.unplaced)
    found = f"{counted(len(plan), 'distinct result')}, {len(plan.undominated)} that no other beats"
    yield Line(f"{player.name} rolls {roll}: {found}.", style="bold")
    yield Line(_holdings(game, player), lead="Before docking: ")
    landed = score(game, player).colonies + player.supply
    for number, way in enumerate(ways, 1):
        if number in (1, len(plan.undominated) + 1):
            heading = "Beaten" if way.beaten else "Best"
            yield from (Line(), Line("  ".join(_HEADINGS), lead=f"{heading:<8}", style="bold"))
        points, left, *others, cards = way.result
        figures = zip((points, landed - left, *others, len(cards)), _HEADINGS, strict=True)
        row = "  ".join(f"{figure:>{len(heading)}}" for figure, heading in figures)
        yield Line(lead=f"{number:>4}.   {row}", style="bold")
        yield from _action_lines(way)
    yield Line()
    if len(ways) < len(plan):
        yield Line(f"{len(plan) - len(ways)} more: --top N or --all shows them.")
    yield Line(f"{'; '.join(_left_out(plan))}.", lead="Left out: ")


def plan_json(plan: Plan, ways: Sequence[TurnOption]) -> object:
    return {
        "player": plan.turn.player.name,
        "roll": spaced(ship.die for ship in plan.turn.unplaced),
        "results": len(plan),
        "unbeaten": len(plan.undominated),
        "ways": [
            {**way.result._asdict(), "beaten": way.beaten, "actions": list(map(str, way.actions))}
            for way in ways
        ],
        "left_out": _left_out(plan),
    }


def dummy_lines(turn: DummyTurn, numbering: Numbering) -> Iterator[Line]:
    roll = " ".join(map(str, turn.roll))
    yield Line(f"{turn.player} takes back its dice and rolls {roll}.", style="bold")
    yield from (Line(step, lead="  ") for step in turn.steps)
    yield from (Line(), Line("To record it, add this to the file:"), Line("[[turn]]", lead="  "))
    yield Line(f'roll = "{" ".join(map(str, (*turn.roll, *turn.rerolls)))}"', lead="  ")
    if numbering.inferred:
        yield from (Line(), Line(_INFERRED))


def dummy_json(turn: DummyTurn, numbering: Numbering) -> object:
    return {
        "player": turn.player,
        "roll": turn.roll,
        "rerolls": turn.rerolls,
        "colony": turn.colony,
        "steps": turn.steps,
        "numbering_inferred": numbering.inferred,
        "state": _state_json(turn.game),
    }
