"""The names of Golly's algorithms. Lifefield chooses its own engine, so they only decide the default step."""

from __future__ import annotations

import re

ALGORITHMS = ("QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "Super", "RuleLoader")
# In the order of the search. Any other rule comes from a file.
_RULE_FAMILIES = (
    ("Super", r"(Life|B[0-8a-z-]*/S[0-8a-z-]*[HV]?|MAP.*)(History|Super|Investigator)"),
    ("Generations", r"[0-8a-z-]*/[0-8a-z-]*/\d+[HV]?|B[0-8a-z-]*/S[0-8a-z-]*/C\d+[HV]?|MAP(.{6}|.{22}|.{86})/\d+"),
    ("QuickLife", r"B[0-8a-z-]*/S[0-8a-z-]*[HV]?|W\d+|MAP.*"),
    ("Larger than Life", r"R\d+,C.*"),
    ("JvN", r"JvN29|Nobili32|Hutton32"),
)


def default_step(algorithm: str) -> tuple[int, int]:
    """Return the base and the power of the step that Golly gives a new pattern."""
    return (10, 0) if algorithm in ("QuickLife", "Larger than Life") else (8, 0)


def algorithm_for(rule: str, current: str) -> str:
    """Return the algorithm that Golly would use for a rule, which is the `current` one if that can run it."""
    name = rule.partition(":")[0]
    needed = next((family for family, form in _RULE_FAMILIES if re.fullmatch(form, name)), "RuleLoader")
    return current if (needed, current) == ("QuickLife", "HashLife") else needed
