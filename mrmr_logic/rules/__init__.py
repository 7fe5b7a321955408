"""Datalog: the rule files under `dl/`, their loader, and the facts that they are asked about."""

from .facts import Facts
from .inputs import (
    check_declarations,
    check_example_count,
    check_feature_names,
    check_named_features,
    check_options,
)
from .judging import VIOLATION, Violation, causes, faults, policy_faults, summarised
from .operations import Source
from .program import Program, library
from .session import Session

__all__ = [
    "VIOLATION",
    "Facts",
    "Program",
    "Session",
    "Source",
    "Violation",
    "causes",
    "check_declarations",
    "check_example_count",
    "check_feature_names",
    "check_named_features",
    "check_options",
    "faults",
    "library",
    "policy_faults",
    "summarised",
]
