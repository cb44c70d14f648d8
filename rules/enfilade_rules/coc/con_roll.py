"""The CON roll: to stay conscious after a major wound, or alive while dying."""

from enfilade_rules import Dice, Harm, Line, Queue, SheetAction, Use
from enfilade_rules.coc.sheets import CON_ROLL_DUE, DEAD, DYING, UNCONSCIOUS, Target
from enfilade_rules.coc.steps import PERCENTILE, passes_on
from enfilade_rules.coc.wounds import CON_ROLL, lifted


def is_called_for(target: Target) -> bool:
    held = target.conditions
    due = CON_ROLL_DUE.name in held or DYING.name in held
    return due and target.con is not None and DEAD.name not in held


def roll_con(use: Use[Target, object], dice: Dice) -> Harm:
    target, rolled = use.target, dice.roll("con", PERCENTILE)
    dying, paid = DYING.name in target.conditions, lifted(target, CON_ROLL_DUE)
    lines = [Line("Rolled", f"{rolled:02}"), Line("CON", str(target.con), hidden=True)]
    if rolled <= passes_on(target.con):
        return Harm(effects=paid, verdict="Holds on" if dying else "Stays conscious", lines=lines)
    if dying:
        return Harm(
            effects=[*paid, *lifted(target, DYING)], conditions=[DEAD.name], verdict="Dies", lines=lines
        )
    return Harm(effects=paid, conditions=[UNCONSCIOUS.name], verdict="Passes out", lines=lines)


ROLL_CON = SheetAction(
    CON_ROLL,
    "Roll CON",
    roll_con,
    queues=[Queue("con", "CON roll", "One face, 1 to 100.")],
    offered=is_called_for,
    unoffered="There is no CON roll to make. One falls due after a major wound, and while dying.",
)
