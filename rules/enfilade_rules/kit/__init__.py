"""The parts that rulesets are built from: fields, dice, effects, magazines, hit points and weights."""
