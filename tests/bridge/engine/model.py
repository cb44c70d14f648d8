"""A game as a list of moves. The sheets are worked out from the start every time, so it needs no undo of its own."""

import re
from copy import deepcopy

from tests.bridge import cast

FROM_THE_FRONT = dict(
    zip(range(2, 13), ["CT", "RA", "RA", "RL", "RT", "CT", "LT", "LL", "LA", "LA", "HD"], strict=True)
)
INWARD = {"LA": "LT", "LL": "LT", "RA": "RT", "RL": "RT", "LT": "CT", "RT": "CT"}
PASSING = {"suppressed", "pinned", "routed"}
SHELLS = {"left": ("big", 20), "right": ("big", 20), "ultra": ("small", 5)}


class Model:
    def __init__(self, sheets):
        self._start = deepcopy(sheets)
        self.moves = []
        self.outcomes = {}
        """By card, as last amended."""
        self.undone = set()
        self.overspent = False

    def sheets(self):
        self._sheets, self.overspent = deepcopy(self._start), False
        for move, card, *details in self.moves:
            if card not in self.undone:
                getattr(self, move)(self.outcomes.get(card), *details)
        return self._sheets

    def _weapon(self, token, weapon):
        return next(each for each in self._sheets[token]["weapons"] if each["id"] == weapon)

    def _take(self, holder, count, amount):
        self.overspent |= amount > holder[count]
        holder[count] = max(0, holder[count] - amount)

    def attack(self, outcome, token, weapon):
        sheet, gun = self._sheets[token], self._weapon(token, weapon)
        if "bins" in sheet:
            self._take(
                next(b for b in sheet["bins"] if b["id"] == SHELLS[weapon][0]),
                "rounds",
                outcome["ammo"]["spent"],
            )
            sheet["heat_made"] += outcome["heat"]
        else:
            self._take(gun, "loaded", outcome["ammo"]["spent"])
        if "jammed" in gun:
            gun["jammed"] = outcome["jammed"]

    def reload(self, _, token, weapon):
        gun = self._weapon(token, weapon)
        rounds = min(gun["capacity"] - gun["loaded"], gun["reserve"])
        gun.update(loaded=gun["loaded"] + rounds, reserve=gun["reserve"] - rounds)

    def clear_jam(self, _, token, weapon):
        self._weapon(token, weapon)["jammed"] = False

    def reload_by_hand(self, _, token, weapon, was, now):
        gun = self._weapon(token, weapon)
        self._take(gun, "reserve", was - gun["loaded"])
        gun["loaded"] = now

    def end_round(self, _):
        mortar = self._sheets["mortar"]
        mortar.update(heat=max(0, mortar["heat"] + mortar["heat_made"] - mortar["heat_shed"]), heat_made=0)
        for token in ("guard", "sentry"):
            self._sheets[token]["conditions"] = sorted(set(self._sheets[token]["conditions"]) - PASSING)

    def heal(self, _, token, points):
        sheet = self._sheets[token]
        sheet["hp"] = min(sheet["hp"] + points, sheet.get("max_hp", 10**6))
        sheet["conditions"] = [name for name in sheet["conditions"] if name != "down"]

    def repair(self, _, token, place, points):
        self._sheets[token]["armour"][place] += points

    def land(self, outcome, token, weapon):
        sheet = self._sheets[token]
        [result] = [each for each in outcome["targets"] if each["id"] in (token, f"{token}'s twin")]
        brought = PASSING.intersection(result["conditions"])
        if "structure" in sheet:
            faces = outcome["dice"].get("location", [])
            for roll in map(sum, zip(faces[::2], faces[1::2], strict=True)):
                _shell(sheet, FROM_THE_FRONT[roll], SHELLS[weapon][1], brought)
        elif result["damage"]:
            sheet["hp"] = max(0, sheet["hp"] - result["damage"])
            bullets = re.findall(rf"Hit \d: (\d+) damage to {sheet['name']}", outcome["card"]["text"])
            brought |= {"major_wound" for dealt in bullets if int(dealt) >= sheet["max_hp"] / 2}
            brought |= set() if sheet["hp"] else {"down"}
        sheet["conditions"] = sorted({*sheet["conditions"], *brought})


def _shell(mech, place, damage, brought):
    armour, structure = mech["armour"], mech["structure"]
    while place and damage:
        if structure[place]:
            for layer in (armour, structure):
                taken = min(layer[place], damage)
                layer[place], damage = layer[place] - taken, damage - taken
            if not structure[place]:
                brought |= {"down"} if place in ("HD", "CT") else set()
                for lost in (place, {"LT": "LA", "RT": "RA"}.get(place, place)):
                    structure[lost] = 0
                    armour.update({side: 0 for side in (lost, f"{lost}R") if side in cast.ARMOUR})
        place = INWARD.get(place)
