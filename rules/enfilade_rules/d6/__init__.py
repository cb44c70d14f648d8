"""Burst fire, autofire and suppression for Star Wars D6."""

from enfilade_rules import Queue, Ruleset
from enfilade_rules.d6.attack import reload, resolve_attack
from enfilade_rules.d6.by_hand import BY_HAND
from enfilade_rules.d6.cast import CAST, WEAPONS
from enfilade_rules.d6.conditions import CONDITIONS
from enfilade_rules.d6.harm import apply, land
from enfilade_rules.d6.odds import work_out_odds
from enfilade_rules.d6.offers import questions
from enfilade_rules.d6.sheets import Attack
from enfilade_rules.d6.wounds import EditedWounds
from enfilade_rules.kit.refunds import USUAL_REFUNDS
from enfilade_rules.ruleset import upkeep

RULESET = Ruleset(
    name="d6",
    label="Star Wars D6",
    position=2,
    revision=1,
    request=Attack,
    queues=(
        Queue("attack", "Attack", "The wild die, the other dice, then any re-rolls of the wild die."),
        Queue("points", "Character Points", "A die for each point on the attack, and another after each 6."),
        Queue(
            "defence",
            "Dodge or Willpower",
            "A roll for each target. Leaders' Willpower comes first.",
            shooters=False,
        ),
        Queue("command", "Command", "A roll for each leader whose squad needs rallying.", shooters=False),
        Queue("damage", "Damage", "A roll for each target that is hit, with its bonus dice.", public=False),
        Queue(
            "armour",
            "Armour",
            "A roll for each target that is hit, with any Strength.",
            public=False,
            shooters=False,
        ),
    ),
    attack=resolve_attack,
    land=land,
    apply=apply,
    actions=[upkeep("reload", reload)],
    lacks={"clear_jam": "Nothing jams under the D6 rules, so there is no jam to clear."},
    sheet_actions=[BY_HAND],
    conditions=CONDITIONS,
    questions=questions,
    refunds=(*USUAL_REFUNDS, EditedWounds()),
    odds=work_out_odds,
    cast=CAST,
    weapons=WEAPONS,
)
