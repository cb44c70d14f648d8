"""Worlds to play in: a GM, two players, and actors shaped as their game systems shape them."""

import json

from tests.browser.foundry.fake.database import merged

OWNER = 3


def token(name, scene="map"):
    return f"Scene.{scene}.Token.{name}"


class World:
    """Grid spaces are 50 pixels. `place` takes a column and a row."""

    def __init__(self, system, version="1.0", *, distance=5, units="ft", models=True):
        self.system = {"id": system, "version": version, "models": models}
        grid = {"size": 50, "distance": distance, "units": units, "type": 1}
        self.records = {f"Scene.{id}": {"name": id.title(), "grid": grid} for id in ("map", "cellar")}
        for user, name, role in [
            ("gm", "Morgan", 4),
            ("sam", "Sam", 1),
            ("kit", "Kit", 1),
            ("aide", "Lee", 3),
        ]:
            self.records[f"User.{user}"] = {"name": name, "role": role, "hotbar": {}, "character": None}

    def actor(self, id, name, system, *, owner=None, type="character", flags=None, **items):
        ownership = {"default": 0} | ({owner: OWNER} if owner else {})
        record = {"name": name, "type": type, "system": system, "ownership": ownership, "flags": flags or {}}
        self.records[f"Actor.{id}"] = record
        self.records |= {f"Actor.{id}.Item.{key}": item for key, item in items.items()}

    def place(self, id, column, row, *, actor=None, name=None, rotation=0, scene="map", flags=None):
        """A token named after its actor is linked to it; any other is an unlinked copy."""
        self.records[token(id, scene)] = {
            "name": name or self.records[f"Actor.{actor or id}"]["name"],
            "actorId": actor or id,
            "actorLink": actor is None,
            "x": column * 50,
            "y": row * 50,
            "rotation": rotation,
            "flags": flags or {},
        }

    def setting(self, scope, key, value):
        self.records[f"Setting.{scope}-{key}"] = {"value": json.dumps(value)}
        return self

    def edit(self, uuid, **changes):
        self.records[uuid] = merged(self.records[uuid], changes)
        return self


def stored(**value):
    return json.dumps({"version": 1, **value})


def profile(ruleset, fields, *weapons):
    return {
        "enfilade": {
            "profile": stored(
                profile={"version": 1, "ruleset": ruleset, "fields": fields, "weapons": weapons}
            )
        }
    }
