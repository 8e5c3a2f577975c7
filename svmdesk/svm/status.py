"""How a solve ended."""

from enum import StrEnum


class Status(StrEnum):
    OPTIMAL = "optimal"
    STATIONARY = "stationary"
    NEEDS_TWO_CLASSES = "needs_two_classes"
    NOT_SEPARABLE = "not_separable"
    UNUSABLE_NU = "unusable_nu"
    PRECISION_LIMIT = "precision_limit"
    UNFINISHED = "unfinished"  # a moment of a step-through; `solve` never ends in it
