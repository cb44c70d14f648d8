"""Calling the rules as the command line does, without the card."""

from enfilade_rules import resolve as engine
from enfilade_rules.request import read_request


def order_of(ruleset, request):
    return read_request({"ruleset": ruleset.name} | request, {ruleset.name: ruleset})


def resolve(ruleset, request, dice=None):
    """The `Resolution`; its `to_json()` is the outcome."""
    return engine.resolve(order_of(ruleset, request), dice)


def odds(ruleset, request):
    return engine.odds(order_of(ruleset, request))
