"""Checks on command-line values, shared by `record` and `outcomes`."""

from functools import partial

from evaluations import arguments

number = partial(arguments.checked, float)
proportion = arguments.number(0, 1)
