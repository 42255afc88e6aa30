import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression, PoissonRegressor, Ridge
from sklearn.multiclass import OneVsRestClassifier

from mlr_core import one_hot
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.points import Clear, MovePoint
from mlr_core.scene.edits.setup import LoadExample, SetClasses, UsePolynomial
from mlr_core.scene.edits.weights import SetPenalty
from mlr_core.views.glms.classifiers import outputs, under
from mlr_core.views.glms.counts import census, layout
from mlr_core.views.look import Look, Screen
from mlr_core.views.reading import Reading
from mlr_ui.words import translator


def test_the_columns_show_the_models_that_scikit_learn_fits_also_after_a_move(lecture):
    before = Reading.of(lecture)
    under("bernoulli", before)
    reading = Reading.of(apply(lecture, [MovePoint(3, (0.7, 0.2))]), before)
    X, y = reading.scene.points.X, reading.scene.points.y
    ridge = Ridge(alpha=1).fit(X, one_hot(y, 3))
    assert_allclose(under("gaussian", reading).scene.probe_logits, ridge.predict([(14, 6)])[0])
    rest = OneVsRestClassifier(LogisticRegression(solver="newton-cholesky", tol=1e-12)).fit(X, y)
    expected = rest.decision_function([(14, 6)])[0]
    assert_allclose(under("bernoulli", reading).scene.probe_logits, expected, atol=1e-6)


def test_least_squares_loses_the_middle_class_until_phi_has_squares(lecture):
    scene = apply(lecture, [LoadExample("masking")])
    middle = scene.points.y == 1
    assert not under("gaussian", Reading.of(scene)).right[middle].any()
    assert under("softmax", Reading.of(scene)).right[middle].all()
    curved = Reading.of(apply(scene, [UsePolynomial(2)]))
    assert under("gaussian", curved).right[middle].mean() > 0.95


def test_the_rates_are_a_poisson_regression_of_the_counts(lecture):
    scene = apply(lecture, [LoadExample("counts")])
    found, X = census(Reading.of(scene)), scene.points.X
    centres = np.array([(x1, x2) for x1 in range(1, 16, 2) for x2 in range(1, 12, 2)])
    inside = np.all((centres[:, None] - 1 <= X) & (centres[:, None] + 1 > X), axis=2)
    assert np.array_equal(found.counts, inside @ one_hot(scene.points.y, 3))
    model = PoissonRegressor(alpha=scene.l2 / 48, solver="newton-cholesky", tol=1e-12)
    model.fit(scene.phi.features(centres)[:, 1:], found.counts[:, 2])
    assert_allclose(found.W[2], [model.intercept_, *model.coef_], atol=1e-6)


@pytest.mark.parametrize(
    ("edits", "remark"),
    [
        ([LoadExample("counts")], "glm.poisson_hint"),
        ([UsePolynomial(3), SetPenalty(text="0")], "glm.no_rate"),
        ([UsePolynomial(5), SetPenalty(text="1e-6")], "glm.cut_off"),
        ([Clear()], "note.no_points"),
    ],
)
def test_odd_rates_are_explained(lecture, edits, remark):
    assert census(Reading.of(apply(lecture, edits))).remark == remark


def test_a_class_without_counts_expects_none_and_a_negative_output_has_a_bar(lecture):
    look, reading = Look(Screen(), translator("en")), Reading.of(apply(lecture, [SetClasses(4)]))
    rates = layout(reading, look).children[-1].children[-1].children[1:]
    assert [rate.children[-1].text == "0" for rate in rates] == [False, False, False, True]
    rows = outputs("gaussian", under("gaussian", reading), look).children
    bar, written = rows[2].children[2:]
    assert (bar.style, bar.share, written.text) == ("negative", 0.355, "−0.3545")
