"""Calling the rules as the command line does, without the card."""

import pytest

from enfilade_rules import resolve as engine
from enfilade_rules.refusal import Refusal
from enfilade_rules.request import read_request


def order_of(ruleset, request):
    return read_request({"ruleset": ruleset.name} | request, {ruleset.name: ruleset})


def resolve(ruleset, request, dice=None):
    """The `Resolution`; its `to_json()` is the outcome."""
    return engine.resolve(order_of(ruleset, request), dice)


def odds(ruleset, request):
    return engine.odds(order_of(ruleset, request))


def each(resolution, field):
    """One field of every target's entry in the outcome."""
    return [target[field] for target in resolution.to_json()["targets"]]


def refused(ruleset, request, through=resolve):
    """The `Refusal` that the request must raise."""
    with pytest.raises(Refusal) as caught:
        through(ruleset, request)
    return caught.value
