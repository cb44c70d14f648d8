"""Which leader rallies which targets."""

from typing import NamedTuple

from enfilade_rules.d6 import actions, wounds
from enfilade_rules.d6.sheets import Attack, Leader, Target
from enfilade_rules.refusal import Refusal, quoted


class Squad(NamedTuple):
    leader: Leader
    targeted: Target | None
    """The leader, if under fire too."""
    members: list[Target]
    """Never a leader under fire, who rolls unaided."""

    @property
    def helper(self) -> Leader | None:
        """The leader, if able to help unless this attack interrupts them."""
        leader = self.leader
        able = not wounds.is_out(leader.conditions) and actions.actions_left(leader) >= actions.TO_COMMAND
        return leader if able else None


def squads(attack: Attack) -> list[Squad]:
    """Those of `scene.leaders`, and then that of `scene.leader`, which has whoever is left."""
    scene, targets = attack.scene, {target.id: target for target in attack.targets}
    led_by: dict[str, str] = {}
    for place, leader in enumerate(scene.leaders):
        for token in leader.targets:
            if token not in targets or led_by.setdefault(token, leader.id) != leader.id:
                field = f"scene.leaders[{place}].targets"
                message = (
                    f"{field} names {quoted(token)}, but it must name only targets with no other leader."
                )
                raise Refusal("invalid_request", message, field)
    leaders: dict[str, Leader] = {leader.id: leader for leader in scene.leaders}
    if scene.leader:
        leaders.setdefault(scene.leader.id, scene.leader)
        led_by = dict.fromkeys(targets, scene.leader.id) | led_by
    followers = [target for target in attack.targets if target.id not in leaders]
    return [
        Squad(leader, targets.get(token), [each for each in followers if led_by.get(each.id) == token])
        for token, leader in leaders.items()
    ]
