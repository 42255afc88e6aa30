"""Short Python programs for a scene. They are text for the user to run; the app never does.

Names enter them only through `repr`, and never in a comment.
"""

from collections.abc import Iterable
from textwrap import wrap

import numpy as np

from mlr_core.exports.comparison import fitted_classes, settings, training_by_class
from mlr_core.scene.phi import Phi
from mlr_core.scene.state import Scene
from mlr_core.views.look import Look, Say

MOST_LISTED = 500  # More points than this come from a file.
WIDTH = 80
POINTS_FILE = "training_points.csv"
_NUMPY = "import numpy as np"


def fitting(scene: Scene, look: Look) -> str:
    """Fit the scene's training points with scikit-learn."""
    say, options = look.say, settings(scene)
    options = {**options, "C": _number(options["C"]), "solver": f'"{options["solver"]}"'}
    arguments = ", ".join(f"{name}={value}" for name, value in options.items())
    rule = "two" if len(fitted_classes(scene)) == 2 else "many"
    fit = [
        "# " + say(f"program.c_{rule if scene.l2 else 'none'}", l2=_number(scene.l2)),
        f"model = LogisticRegression({arguments})",
        f"model.fit({_terms(scene.phi, 'X')}, y)",
        r'print(model.intercept_, model.coef_, sep="\n")',
    ]
    return _with_model(scene, look, _points(scene, say), fit)


def loading(scene: Scene, look: Look) -> str:
    """Put the scene's W into a `LogisticRegression`, without fitting."""
    load = ["model = LogisticRegression()", "model.classes_ = np.arange(len(names))"]
    if scene.k == 2:
        load += [
            f"rows = W[1:] - W[:1]  # {look.say('program.one_row')}",
            "model.intercept_, model.coef_ = rows[:, 0], rows[:, 1:]",
        ]
    else:
        load.append("model.intercept_, model.coef_ = W[:, 0], W[:, 1:]")
    return _with_model(scene, look, _weights(scene, look.say), load)


def forward(scene: Scene, look: Look) -> str:
    """softmax(W φ(x)) in plain NumPy."""
    say = look.say
    predict = [
        "def predict_proba(X):",
        "    z = phi(X) @ W.T",
        f"    e = np.exp(z - z.max(axis=1, keepdims=True))  # {say('program.overflow')}",
        "    return e / e.sum(axis=1, keepdims=True)",
    ]
    report = [
        _probe(scene),
        "for name, p in zip(names, predict_proba(probe)[0]):",
        "    print(name, p)",
    ]
    weights = [_names(scene, look), *_weights(scene, say)]
    return _program([_NUMPY], weights, _plain_phi(scene.phi), predict, report)


def needs_file(scene: Scene) -> bool:
    """Whether the fitting program reads its points from POINTS_FILE."""
    return len(scene.training) > MOST_LISTED


def points_file(scene: Scene) -> str:
    """The content of POINTS_FILE."""
    points = training_by_class(scene)
    rows = zip(points.X.tolist(), points.y.tolist(), strict=True)
    return "x1,x2,class\n" + "".join(f"{x1!r},{x2!r},{y}\n" for (x1, x2), y in rows)


def _with_model(scene: Scene, look: Look, given: list[str], make: list[str]) -> str:
    imports = [_NUMPY, "from sklearn.linear_model import LogisticRegression"]
    if scene.phi.kind == "polynomial" and scene.phi.degree > 1:
        imports.append("from sklearn.preprocessing import PolynomialFeatures")
    report = [
        _probe(scene),
        f"for i, p in zip(model.classes_, model.predict_proba({_terms(scene.phi, 'probe')})[0]):",
        "    print(names[i], p)",
    ]
    phi = _their_phi(scene.phi, look.say)
    return _program(imports, [_names(scene, look), *given], phi, make, report)


def _program(*paragraphs: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _names(scene: Scene, look: Look) -> str:
    return f"names = {[look.name(name) for name in scene.classes]!r}"


def _probe(scene: Scene) -> str:
    return f"probe = np.array([{_list(scene.probe)}])"


def _points(scene: Scene, say: Say) -> list[str]:
    held = len(scene.points) - len(scene.training)
    remarks = ["# " + say("program.held", count=held)] if held else []
    remarks.append("# " + say("program.indices"))
    if needs_file(scene):
        read = f'table = np.loadtxt("{POINTS_FILE}", delimiter=",", skiprows=1)'
        return [*remarks, read, "X, y = table[:, :2], table[:, 2].astype(int)"]
    X, y, classes = scene.training.X, scene.training.y, fitted_classes(scene)
    lines = [line for i in classes for line in _filled(map(_list, X[y == i].tolist()))]
    counts = [scene.training.counts[i] for i in classes]
    return ["X = np.array([", *lines, "])", *remarks, f"y = np.repeat({classes}, {counts})"]


def _filled(items: Iterable[str]) -> list[str]:
    """Indented lines of about equally many items: one left over would look like a wrapped line."""
    cells = [f" {item}," for item in items]
    most = max(1, (WIDTH - 3) // max(map(len, cells)))
    lines = np.array_split(cells, -(-len(cells) // most))
    return ["   " + "".join(line) for line in lines]


def _weights(scene: Scene, say: Say) -> list[str]:
    # Floats throughout: NumPy would keep whole numbers as integers, and scikit-learn with it.
    rows = [
        line
        for row in scene.W.tolist()
        for line in wrap(
            f"{row!r},",
            WIDTH,
            initial_indent=" " * 4,
            subsequent_indent=" " * 5,
            break_on_hyphens=False,
        )
    ]
    return [f"W = np.array([  # {say('program.rows')}", *rows, "])"]


def _is_identity(phi: Phi) -> bool:
    return phi.linear and not phi.scaling


def _terms(phi: Phi, points: str) -> str:
    return points if _is_identity(phi) else f"phi({points})"


def _their_phi(phi: Phi, say: Say) -> list[str]:
    """φ without its leading 1, which scikit-learn keeps apart as the intercept."""
    if _is_identity(phi):
        return []
    head = f"def phi(X):  # {say('program.no_one')}"
    if phi.kind == "bumps":
        return [head, *_bumps(phi), "    return np.exp(-0.5 * (u**2).sum(axis=2))"]
    if phi.linear:
        return [head, f"    return {_inputs(phi)}"]
    polynomial = f"PolynomialFeatures({phi.degree}, include_bias=False)"
    if phi.scaling:
        return [head, f"    U = {_inputs(phi)}", f"    return {polynomial}.fit_transform(U)"]
    return [head, f"    return {polynomial}.fit_transform(X)"]


def _plain_phi(phi: Phi) -> list[str]:
    if phi.kind == "bumps":
        bumps = "np.exp(-0.5 * (u**2).sum(axis=2))"
        body = [*_bumps(phi), f"    return np.column_stack([np.ones(len(X)), {bumps}])"]
    elif phi.linear:
        body = [f"    return np.column_stack([np.ones(len(X)), {_inputs(phi)}])"]
    else:
        a, b = ("u1", "u2") if phi.scaling else ("x1", "x2")
        body = [
            f"    {a}, {b} = np.transpose({_inputs(phi)})",
            f"    powers = [(d - j, j) for d in range({phi.degree + 1}) for j in range(d + 1)]",
            f"    return np.column_stack([{a}**i * {b}**j for i, j in powers])",
        ]
    return ["def phi(X):", *body]


def _inputs(phi: Phi) -> str:
    # Not StandardScaler: the scene's mean and deviation are rounded, and fixed when chosen.
    scaling = phi.scaling
    return f"(X - {_list(scaling.centre)}) / {_list(scaling.scale)}" if scaling else "X"


def _bumps(phi: Phi) -> list[str]:
    low, high = np.transpose([phi.box.x1, phi.box.x2]).tolist()
    columns, rows = phi.grid
    return [
        f"    low, high = np.array({_list(low)}), np.array({_list(high)})",
        f"    cells = [(i + 0.5, j + 0.5) for j in range({rows}) for i in range({columns})]",
        f"    u = (X[:, None] - low) / (high - low) * [{columns}, {rows}] - cells",
    ]


def _list(values: Iterable[float]) -> str:
    return f"[{', '.join(map(_number, values))}]"


def _number(value: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(float(value)).replace("inf", "np.inf")
