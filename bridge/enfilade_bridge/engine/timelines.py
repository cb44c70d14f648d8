"""One part of a sheet as it really was, beside what it would have been."""

from collections.abc import Container, Sequence

from enfilade_bridge.engine.events import Part
from enfilade_bridge.engine.sheets import after, carried_over, changed, difference
from enfilade_rules.kit.effects import Effect, value_at
from enfilade_rules.kit.refunds import Edit, Refund
from enfilade_rules.refusal import Json


class Timelines:
    def __init__(self, part: Part, refunds: Sequence[Refund]) -> None:
        self._part = part
        self._refunds = refunds
        self.real: Json = {}
        self.replayed: Json = {}
        self.shortfalls: dict[tuple[str, ...], int] = {}
        """By how much each count would have run below 0."""
        self.edited: set[tuple[str, ...]] = set()
        """The counts that were changed by hand while the two differed in them."""

    def drift(self) -> list[Effect]:
        """What turns the real sheet into the replayed one."""
        return list(difference(self._part, self.real, self.replayed))

    def has_field_of(self, effect: Effect) -> bool:
        ours = (effect.token, effect.weapon) == (self._part.token, self._part.weapon)
        return ours and effect.path[-1] in (value_at(self.real, effect.path[:-1]) or ())

    def learn(self, fields: Json, drift: Sequence[Effect]) -> None:
        """Fields that no step has read before, with how far apart the two already were in them."""
        self.real, self.replayed = fields | self.real, after(fields, drift) | self.replayed

    def agree_on(self, names: Container[str]) -> bool:
        return all(value == self.replayed[name] for name, value in self.real.items() if name in names)

    def read(self, reading: Json) -> None:
        """Wherever a reading differs from what was expected, the sheet was edited by hand. Both keep the edit."""
        was, now = self.real, {name: reading.get(name, value) for name, value in self.real.items()}
        if was == self.replayed:
            self.real = self.replayed = now
        elif was != now:
            moved = {effect.path for effect in difference(self._part, was, now) if effect.op == "add"}
            self.edited |= moved & {effect.path for effect in self.drift()}
            edit, sheet = Edit(was, now, self.replayed), carried_over(was, now, self.replayed)
            for refund in self._refunds:
                sheet = refund.after_edit(sheet, edit)
            self.real = self.replayed = now
            self.play((), list(difference(self._part, now, sheet)))

    def before_firing(self) -> None:
        for refund in self._refunds:
            self.replayed = refund.before_firing(self.replayed, self.real)

    def play(self, real: Sequence[Effect], replayed: Sequence[Effect]) -> None:
        for effect in replayed:
            count = value_at(self.replayed, effect.path) if effect.op == "add" else None
            if count is not None and (short := min(count, 0) - count - effect.value) > 0:
                self.shortfalls[effect.path] = self.shortfalls.get(effect.path, 0) + short
            self.replayed = changed(self.replayed, effect.path, effect)
        self.real = after(self.real, real)

    def refund(self, just_read: Container[str]) -> list[Effect]:
        """The drift, as it is sent. A cap keeps it right if the sheet has been edited since it was last read."""
        effects = []
        for effect in self.drift():
            if effect.op == "add":
                count = value_at(self.real, effect.path)
                caps = [
                    cap
                    for refund in self._refunds
                    if (cap := refund.cap(self.replayed, effect.path)) is not None
                ]
                effect = effect._replace(cap=min(caps, default=None) if effect.value > 0 else None)
                effect = effect._replace(
                    value=int(effect.result(count) - count),
                    was=int(count) if effect.path[0] in just_read else None,
                )
            if effect.op != "add" or effect.value:
                effects.append(effect)
        return effects
