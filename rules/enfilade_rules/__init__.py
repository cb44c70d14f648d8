"""Enfilade's rules, free of I/O.

The names here are what a plug-in ruleset may rely on; `docs/plugins.md` builds one.
"""

from enfilade_rules.kit.dice import Dice, d
from enfilade_rules.kit.effects import Effect, add, jam
from enfilade_rules.kit.fields import Choice, Choices, Flag, Notation, Number, Text
from enfilade_rules.kit.magazine import ammo_after, refill, refuse_if_empty, spend
from enfilade_rules.kit.outcome import Ammo, Harm, Line, Odds, Outcome, Strike
from enfilade_rules.kit.reactions import Purse, Question, Reaction, pay
from enfilade_rules.kit.sheets import Gun, Named, Request
from enfilade_rules.kit.wounds import DOWN, wound
from enfilade_rules.refusal import Refusal
from enfilade_rules.ruleset import Action, Condition, Queue, Ruleset

__all__ = [
    "DOWN",
    "Action",
    "Ammo",
    "Choice",
    "Choices",
    "Condition",
    "Dice",
    "Effect",
    "Flag",
    "Gun",
    "Harm",
    "Line",
    "Named",
    "Notation",
    "Number",
    "Odds",
    "Outcome",
    "Purse",
    "Question",
    "Queue",
    "Reaction",
    "Refusal",
    "Request",
    "Ruleset",
    "Strike",
    "Text",
    "add",
    "ammo_after",
    "d",
    "jam",
    "pay",
    "refill",
    "refuse_if_empty",
    "spend",
    "wound",
]
