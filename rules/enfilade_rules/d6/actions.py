"""The round's actions: how many a character has, and what each deed takes."""

from enfilade_rules import Effect, add
from enfilade_rules.d6.conditions import PINNED, ROUTED, SUPPRESSED
from enfilade_rules.d6.sheets import Attack, Character
from enfilade_rules.refusal import Refusal, counted

ACTIONS_IN_ROUND = 2
WITH_RAPID_SHOT = 3
LOST_WHEN_SUPPRESSED = 1
STOPS_ALL_ACTIONS = (ROUTED.name, PINNED.name)

TO_SHOOT = 1
TO_RELOAD = 2
TO_COMMAND = 1


def whole_round(character: Character) -> int:
    return WITH_RAPID_SHOT if character.rapid_shot else ACTIONS_IN_ROUND


def actions_left(character: Character) -> int:
    if _stopped_by(character):
        return 0
    lost = LOST_WHEN_SUPPRESSED if SUPPRESSED.name in character.conditions else 0
    return max(whole_round(character) - lost - character.actions_used, 0)


def actions_to_fire(attack: Attack) -> int:
    return whole_round(attack.shooter) if attack.options.mode == "autofire" else TO_SHOOT


def refuse_if_too_few(attack: Attack, needed: int, deed: str) -> None:
    """`deed` says what takes the actions, such as "A reload takes 2 actions"."""
    shooter = attack.shooter
    left = actions_left(shooter)
    if left >= needed or not attack.settings.count_actions:
        return
    if condition := _stopped_by(shooter):
        raise Refusal(
            "not_allowed", f"{shooter.name} is {condition}, and cannot fire or reload until that wears off."
        )
    suppressed = " is suppressed and" if SUPPRESSED.name in shooter.conditions else ""
    has = f"only {counted(left, 'action')}" if left else "no actions"
    cure = "Fire a shot or a burst, or wait" if left else "Wait"
    raise Refusal(
        "not_allowed",
        f"{deed}, but {shooter.name}{suppressed} has {has} left this round. {cure} for the next round.",
    )


def use(character: Character, actions: int) -> Effect:
    return add(character.id, "actions_used", by=actions, was=character.actions_used)


def _stopped_by(character: Character) -> str | None:
    return next((name for name in STOPS_ALL_ACTIONS if name in character.conditions), None)
