"""What follows from losing hit points: major wounds, CON rolls, unconsciousness and death."""

from collections.abc import Sequence

from enfilade_rules import DOWN, Condition, Effect, Harm, Line, wound
from enfilade_rules.coc.sheets import CON_ROLL_DUE, DEAD, DYING, MAJOR_WOUND, UNCONSCIOUS, Target
from enfilade_rules.kit.effects import CONDITIONS

CON_ROLL = "con_roll"
KILLED_OUTRIGHT = Line("Killed outright", "One blow dealt more than the target's full hit points.")
KILLED_BY_LETHAL = Line("Killed outright", "One blow dealt enough to kill.")


def wounded(target: Target, damages: Sequence[int], *, pulp: bool) -> Harm:
    harm = wound(target.id, target.hp, damages, max_hp=target.max_hp)
    worst, full = max(damages, default=0), target.max_hp
    if worst == 0:
        return harm
    heavy, pulp = full is not None and 2 * worst >= full, pulp or target.pulp
    killed = worst >= target.lethal if target.lethal else full is not None and worst > full
    down = DOWN.name in harm.conditions
    major = [MAJOR_WOUND] if heavy and not pulp else []
    state = _state(target, heavy=heavy, killed=killed, down=down, pulp=pulp)
    ended = [CON_ROLL_DUE, DYING] if DEAD in state else [CON_ROLL_DUE] if down else []
    return Harm(
        effects=[*harm.effects, *lifted(target, *ended)],
        conditions=[*harm.conditions, *(condition.name for condition in (*major, *state))],
        lines=[*harm.lines, KILLED_BY_LETHAL if target.lethal else KILLED_OUTRIGHT] if killed else harm.lines,
        due=[CON_ROLL] if CON_ROLL_DUE in state else (),
    )


def _state(target: Target, *, heavy: bool, killed: bool, down: bool, pulp: bool) -> list[Condition]:
    held = target.conditions
    if (target.con is None and target.lethal is None) or DEAD.name in held:
        return []
    if killed:
        return [DEAD]
    if down:
        dying = heavy or DYING.name in held or (MAJOR_WOUND.name in held and not pulp)
        return [DYING if dying else UNCONSCIOUS]
    return [CON_ROLL_DUE] if heavy and target.con is not None and UNCONSCIOUS.name not in held else []


def lifted(target: Target, *conditions: Condition) -> list[Effect]:
    """Takes off those that it has."""
    return [
        Effect(target.id, CONDITIONS, "unmark", c.name) for c in conditions if c.name in target.conditions
    ]
