"""A scene's model fitted by scikit-learn, and how far that is from W."""

import threading
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlr_core import predict_proba
from mlr_core.scene.points import Points
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array

# The list of warning filters belongs to the process, and every visitor has a thread.
_CATCHING_WARNINGS = threading.Lock()


def fitted_classes(scene: Scene) -> list[int]:
    """The classes that have training points. scikit-learn knows no others."""
    return [i for i, count in enumerate(scene.training.counts) if count]


def training_by_class(scene: Scene) -> Points:
    """The training points, class by class, as the programs list them."""
    order = np.argsort(scene.training.y, kind="stable")
    return Points.of(scene.training.X[order], scene.training.y[order])


def settings(scene: Scene) -> dict[str, Any]:
    """The arguments that make `LogisticRegression` minimise the same objective."""
    # The default solver and tolerance stop while the probabilities are still 1e-3 off.
    return {"C": scene.C, "solver": "newton-cholesky", "tol": 1e-10}


@dataclass(frozen=True, eq=False)
class TheirFit:
    """What scikit-learn found."""

    classes: list[int]
    rows: Array  # intercept_ beside coef_: one row a class, but a single row for two classes.
    probabilities: Array  # At `training_by_class`, (n, k); 0 for a class without points.
    warnings: tuple[str, ...]  # Their kinds.
    version: str

    @property
    def W(self) -> Array:
        """One row for each of `classes`. Of two, the first is the zeros left unsaid."""
        return np.pad(self.rows, ((len(self.classes) - len(self.rows), 0), (0, 0)))

    def gap(self, scene: Scene) -> float:
        """The largest difference from a scene's probabilities, over the training points."""
        ours = predict_proba(scene.W, training_by_class(scene).X, scene.phi.features)
        return float(np.abs(ours - self.probabilities).max())


def their_fit(scene: Scene) -> TheirFit:
    """Run scikit-learn, which needs training points of at least two classes."""
    # Importing it takes a second, which only those who ask for it should pay.
    import sklearn
    from sklearn.linear_model import LogisticRegression

    points, classes = training_by_class(scene), fitted_classes(scene)
    terms = scene.phi.features(points.X)[:, 1:]
    probabilities = np.zeros((len(points), scene.k))
    with _CATCHING_WARNINGS, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model = LogisticRegression(**settings(scene)).fit(terms, points.y)
        probabilities[:, classes] = model.predict_proba(terms)
    rows = np.column_stack([model.intercept_, model.coef_])
    kinds = tuple(sorted({warning.category.__name__ for warning in caught}))
    return TheirFit(classes, rows, probabilities, kinds, sklearn.__version__)
