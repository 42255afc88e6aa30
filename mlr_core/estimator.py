"""`fit` behind scikit-learn's interface. Importing this module needs scikit-learn."""

import dataclasses
import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from mlr_core.fitting.fit import fit
from mlr_core.fitting.solve import SEPARABLE, UNFINISHED
from mlr_core.model.checks import Floats
from mlr_core.model.features import LINEAR, Features, design_matrix
from mlr_core.model.softmax import log_softmax, predict_proba

_WARNINGS = {
    SEPARABLE: "The classes are separable, so without a penalty no weights are best. Use l2 > 0.",
    UNFINISHED: "Rounding kept the fit from the optimum. Standardise X or raise l2.",
}


def _with_field(features: Any, path: list[str], value: object) -> Any:
    name, *inner = path
    if name not in getattr(features, "__dataclass_fields__", ()):
        raise ValueError(f"Invalid parameter {name!r} for the features {features!r}.")
    new = _with_field(getattr(features, name), inner, value) if inner else value
    return dataclasses.replace(features, **{name: new})


class SoftmaxRegression(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Multinomial logistic regression, h(x) = softmax(W φ(x)), for labels of any kind.

    `l2` is the penalty and `features` is φ, as for `mlr_core.fit`. After fitting, `W_` has a row
    for each of the sorted `classes_`, and `status_` says whether it is the optimum. `intercept_`
    and `coef_` are laid out as in `LogisticRegression`: two classes have one row, W_[1] - W_[0].
    """

    def __init__(self, l2: float = 1.0, features: Features = LINEAR) -> None:
        self.l2 = l2
        self.features = features

    def set_params(self, **params: Any) -> Self:
        """Also take a field of φ, such as `features__degree`. φ is frozen, so it is replaced."""
        features = params.get("features", self.features)
        if dataclasses.is_dataclass(features):
            for name in [name for name in params if name.startswith("features__")]:
                features = _with_field(features, name.split("__")[1:], params.pop(name))
            params["features"] = features
        super().set_params(**params)
        return self

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the best W, and warn if there is none or it was not reached."""
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        result = fit(X, labels, len(classes), self.features, self.l2)
        self.classes_, self.W_, self.status_ = classes, result.W, result.status
        rows = self._against_first(result.W.T).T
        self.intercept_, self.coef_ = rows[:, 0], rows[:, 1:]
        if result.status in _WARNINGS:
            warnings.warn(_WARNINGS[result.status], ConvergenceWarning, stacklevel=2)
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """Return each point's most probable label."""
        best = self.predict_proba(X).argmax(axis=1)
        labels: NDArray[np.generic] = self.classes_[best]
        return labels

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return (n, k) probabilities, in the order of `classes_`."""
        points = self._points(X)
        return predict_proba(self.W_, points, self.features)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """Return the logs of the probabilities, finite even where those round to 0."""
        return log_softmax(self._logits(X))

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the (n, k) logits or, for two classes, the n log odds of the second."""
        z = self._against_first(self._logits(X))
        return z[:, 0] if z.shape[1] == 1 else z

    def _against_first(self, columns: Floats) -> Floats:
        return np.diff(columns) if len(self.classes_) == 2 else columns

    def _logits(self, X: ArrayLike) -> Floats:
        return design_matrix(self.features, self._points(X)) @ self.W_.T

    def _points(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        points: Floats = validate_data(self, X, dtype=np.float64, reset=False)
        return points
