"""Declarations, and their queue."""

from dataclasses import replace

from pi_tower.game.commands import Amend, Declare, JumpQueue, SetDifficulty, SideRequest, Withdraw
from pi_tower.game.reassigning import claim_for
from pi_tower.game.throwing import own_declaration
from pi_tower.game.wording import describe_declaration
from pi_tower.rules.catalogue import Rules, rule_set
from pi_tower.rules.records import Character
from pi_tower.rules.refusal import forbidden, illegal, invalid
from pi_tower.rules.roll import Declaration, Roll, Side, check_sides
from pi_tower.rules.table import Done, Handlers, Table


def declare(table: Table, command: Declare) -> Done:
    rules = rule_set(command.rules or table.campaign.rules)
    by = None if table.actor.is_gm else table.actor.name
    if command.hidden:
        table.require_gm("make a hidden roll")
    if command.character:
        table.own_character(command.character)
    own = _side(table, rules, command, table.actor.name, by)
    opponent = None
    if command.opponent:
        rules.check_opposed()
        if command.difficulty is not None:
            raise invalid("Roll against a difficulty or an opponent, not both.")
        opponent = _side(table, rules, command.opponent, "Opponent", None)
    check_sides(own, opponent)
    difficulty = None if command.difficulty is None else rules.parse_difficulty(command.difficulty)
    for side in filter(None, (own, opponent)):
        rules.advise(table, command, side)

    order = table.place(first=command.now)
    for waiting in table.queue:
        if (waiting.by, waiting.own.character) == (by, own.character) and not (
            waiting.roll or waiting.details
        ):
            table.drop_with_dependents(waiting)
            order = min(order, waiting.order)
    declaration = table.add(
        Declaration,
        rules=rules.id,
        own=own,
        opponent=opponent,
        difficulty=difficulty,
        hidden=command.hidden,
        by=by,
        order=order,
        turn="opponent" if own.stands else "own",
    )
    if command.claim:
        return replace(claim_for(table, table.live_roll(command.claim), declaration), id=declaration.id)
    return Done(describe_declaration(declaration), id=declaration.id)


def _side(table: Table, rules: Rules, request: SideRequest, name: str, player: str | None) -> Side:
    if request.character and rules.id != table.campaign.rules:
        raise illegal(f"This campaign's characters are not made for {rules.name}.")
    rules.check_bonus(request.bonus)
    if request.character:
        character = table.get(Character, request.character)
        name, player = character.name, character.player
    elif request.name:
        name = request.name
    side = Side(
        name=name, player=player, **request.model_dump(include={"character", "aspect", "bonus", "stands"})
    )
    return _valued(table, rules, side, request.value)


def _valued(table: Table, rules: Rules, side: Side, value: int | str | None) -> Side:
    asked = None if value is None else rules.ladder.parse(value)
    return rules.as_it_stands(table, side.model_copy(update={"value": rules.side_value(table, side, asked)}))


def set_difficulty(table: Table, command: SetDifficulty) -> Done:
    target: Declaration | Roll
    if command.declaration and not command.roll:
        target = own_declaration(table, command.declaration)
        if target.roll:
            target = table.live_roll(target.roll)
    elif command.roll and not command.declaration:
        target = table.live_roll(command.roll)
    else:
        raise invalid("Name either a declaration or a roll.")
    if not (target.rules and target.own):
        raise illegal("A plain roll has no difficulty. Claim it for a declaration first.")
    if not table.may_play(target.own):
        raise forbidden(f"That roll is {target.own.name}'s.")
    if target.opponent:
        raise illegal("An opposed roll has no difficulty.")
    if isinstance(target, Roll) and target.difficulty is not None:
        table.require_gm("change the difficulty after the throw")
    rules = rule_set(target.rules)
    difficulty = rules.parse_difficulty(command.difficulty)
    for waiting in table.queue:
        if isinstance(target, Roll) and waiting.roll == target.id:
            table.put(waiting.changed(difficulty=difficulty))
    table.put(target.changed(difficulty=difficulty))
    text = f"The difficulty for {target.own.name} is {rules.difficulty_label(difficulty)}."
    return Done(text, roll=target.id) if isinstance(target, Roll) else Done(text, id=target.id)


def amend(table: Table, command: Amend) -> Done:
    declaration = table.visible(Declaration, command.declaration)
    side = declaration.own if command.side == "own" else declaration.opponent
    if side is None:
        raise illegal("That roll has no opponent.")
    if not table.may_play(side):
        raise forbidden(f"That side of the roll is {side.name}'s.")
    if declaration.roll and (side.stands or command.side in table.get(Roll, declaration.roll).throws):
        raise illegal(f"It is too late to change {side.name}'s side: the dice are down.")
    rules = rule_set(declaration.rules)
    amended = table.current(side).model_copy(
        update=command.model_dump(include={"aspect", "bonus"}, exclude_none=True)
    )
    rules.check_bonus(amended.bonus)
    if command.aspect is not None or command.value is not None:
        amended = _valued(table, rules, amended.model_copy(update={"trait": None}), command.value)
    if amended.bonus != side.bonus:
        rules.advise(table, command, amended)
    declaration = table.put(declaration.changed(**{command.side: amended}))
    return Done(describe_declaration(declaration), roll=declaration.roll, id=declaration.id)


def jump_queue(table: Table, command: JumpQueue) -> Done:
    declaration = own_declaration(table, command.declaration)
    table.put(declaration.changed(order=table.place(first=True)))
    return Done(f"{table.current(declaration.thrower).name} throws next.", declaration.roll, declaration.id)


def withdraw(table: Table, command: Withdraw) -> Done:
    declaration = own_declaration(table, command.declaration)
    if declaration.roll:
        raise illegal("That roll has begun. Finish it, or have the GM undo it.")
    table.drop_with_dependents(declaration)
    return Done(f"{declaration.own.name} does not roll after all.")


MOVES: Handlers = {
    Declare: declare,
    SetDifficulty: set_difficulty,
    Amend: amend,
    JumpQueue: jump_queue,
    Withdraw: withdraw,
}
