"""Multinomial logistic regression, h(x) = softmax(W φ(x)), and its kin, in NumPy.

Rows of X are points. W is k×m: one row a class, one column a feature, the bias in column 0.
"""

from mlr_core.fitting.families import FAMILIES, Family
from mlr_core.fitting.fit import FitResult, fit, newton_iterates
from mlr_core.model.features import Bumps, Features, Polynomial, Standardised
from mlr_core.model.regions import decision_regions
from mlr_core.model.softmax import log_softmax, one_hot, predict_proba, softmax

__all__ = [
    "FAMILIES",
    "Bumps",
    "Family",
    "Features",
    "FitResult",
    "Polynomial",
    "Standardised",
    "decision_regions",
    "fit",
    "log_softmax",
    "newton_iterates",
    "one_hot",
    "predict_proba",
    "softmax",
]
