"""Enfilade's rules, free of I/O.

The names here are what a plug-in ruleset may rely on; `docs/plugins.md` builds one.
"""

from enfilade_rules.kit.by_hand import ByHand, by_hand
from enfilade_rules.kit.dice import Dice, Queue, d
from enfilade_rules.kit.effects import Condition, Effect, add, jam
from enfilade_rules.kit.fields import Choice, Choices, Flag, Notation, Number, Text
from enfilade_rules.kit.magazine import ammo_after, refill, refuse_if_empty, spend
from enfilade_rules.kit.outcome import Ammo, Harm, Line, Odds, Outcome, Strike
from enfilade_rules.kit.reactions import Purse, Question, Reaction, pay
from enfilade_rules.kit.sheet_actions import PhaseEnd, SheetAction, Use
from enfilade_rules.kit.sheets import Gun, Named, Request
from enfilade_rules.kit.wounds import DOWN, heal, wound
from enfilade_rules.refusal import Refusal
from enfilade_rules.ruleset import Action, Ruleset

__all__ = [
    "DOWN",
    "Action",
    "Ammo",
    "ByHand",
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
    "PhaseEnd",
    "Purse",
    "Question",
    "Queue",
    "Reaction",
    "Refusal",
    "Request",
    "Ruleset",
    "SheetAction",
    "Strike",
    "Text",
    "Use",
    "add",
    "ammo_after",
    "by_hand",
    "d",
    "heal",
    "jam",
    "pay",
    "refill",
    "refuse_if_empty",
    "spend",
    "wound",
]
