"""Starting scenes. Each shows one idea."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from mlr_core.scene.display import Display
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.phi import Phi, Scaling
from mlr_core.scene.points import Points
from mlr_core.scene.state import CLASS_NAMES, Recipe, Scene, Word
from mlr_core.scene.window import Array, Window

LECTURE_POINTS = (
    ((7, 10.5), (9.4, 11), (11, 10), (8, 9), (12.5, 8.6), (9.5, 7.5), (7.2, 7)),
    ((8.3, 4.6), (11, 4.4), (14.4, 3.9), (9, 3), (13, 2.5), (7.5, 1.6), (10.6, 1.5)),
    ((2.6, 10.4), (1.3, 8.8), (3.4, 7.2), (4.4, 5.5), (2, 5), (3, 3.6), (1.2, 2.4)),
)
MIDDLE = np.array([8.0, 6.0])
Random = np.random.Generator


@dataclass(frozen=True)
class Pattern:
    """Points drawn at random: `shape` gives each its class and its place before the noise."""

    shape: Callable[[int, Random], tuple[Array, ArrayLike]]
    spread: ArrayLike
    degree: int = 1
    l2: float = 1.0

    def draw(self, recipe: Recipe) -> Points:
        """The recipe's points, with two decimals like those placed by hand."""
        random = np.random.default_rng(recipe.seed)
        X, y = self.shape(recipe.size, random)
        X = X + random.normal(size=X.shape) * np.asarray(self.spread) * recipe.noise
        return Points.of(X.round(2), y)


@dataclass(frozen=True)
class Measured:
    """A bundled data set; see data/README.md."""

    classes: tuple[str, ...]
    axes: tuple[str, str]
    probe: tuple[float, float]


def _clusters(centres: ArrayLike, labels: ArrayLike, n: int) -> tuple[Array, ArrayLike]:
    centres, labels = np.asarray(centres, dtype=np.float64), np.asarray(labels)
    turn = np.arange(n) % len(labels)
    return centres[turn], labels[turn]


def _blobs(n: int, _: Random) -> tuple[Array, ArrayLike]:
    return _clusters([(8.5, 8), (10.5, 4.3), (5.3, 4.8)], [0, 1, 2], n)


def _row(n: int, _: Random) -> tuple[Array, ArrayLike]:
    return _clusters([(3, 2.8), (8, 6), (13, 9.2)], [0, 1, 2], n)


def _exact_row(n: int, random: Random) -> tuple[Array, ArrayLike]:
    """Each point has a mirror image in its cluster, so the three means lie exactly on a line."""
    X, y = _row(n // 2, random)
    scatter = random.normal(0, 0.8, X.shape).round(2)
    return np.vstack([X + scatter, X - scatter]), np.tile(y, 2)


def _xor(n: int, _: Random) -> tuple[Array, ArrayLike]:
    return _clusters([(5, 3.5), (11, 3.5), (11, 8.5), (5, 8.5)], [0, 1, 0, 1], n)


def _imbalance(n: int, _: Random) -> tuple[Array, ArrayLike]:
    labels = np.array([0, 1, 2, *[0] * 11, 1, *[0] * 10])
    return _clusters(np.array([(8, 7.3), (10.8, 4.2), (5.2, 4.2)])[labels], labels, n)


def _outlier(n: int, _: Random) -> tuple[Array, ArrayLike]:
    X, y = _clusters([(8, 9), (10.5, 4), (4, 4.5)], [0, 1, 2], n - 1)
    return np.vstack([X, (14.5, 1.5)]), np.append(y, 2)


def _rings(n: int, random: Random) -> tuple[Array, ArrayLike]:
    y = np.arange(n) % 3
    return _polar(0.8 + 2.1 * y, random.uniform(0, 2 * np.pi, n)), y


def _spirals(n: int, _: Random) -> tuple[Array, ArrayLike]:
    y, along = np.arange(n) % 3, np.linspace(0.1, 1, n)
    return _polar(5.4 * along, 4.5 * along + y * 2 * np.pi / 3), y


def _polar(radius: ArrayLike, angle: Array) -> Array:
    X: Array = MIDDLE + np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    return X


PATTERNS = {
    "blobs": Pattern(_blobs, 1.45),
    "row": Pattern(_row, 0.9),
    "rings": Pattern(_rings, 0.33, degree=2, l2=0.1),
    "xor": Pattern(_xor, 1.05, degree=2),
    "spirals": Pattern(_spirals, 0.22, degree=5, l2=0.01),
    "imbalance": Pattern(_imbalance, 1.5),
    "outlier": Pattern(_outlier, 0.75),
}
# For the Other GLMs page, and not in the menu.
PREPARED = {
    "masking": Pattern(_exact_row, 0),
    "counts": Pattern(_blobs, 1.9, degree=2, l2=0.1),
}
MEASURED = {
    "penguins": Measured(
        ("adelie", "gentoo", "chinstrap"), ("bill_length", "bill_depth"), (41, 15.2)
    ),
    "iris": Measured(
        ("setosa", "versicolor", "virginica"), ("petal_length", "petal_width"), (5, 1.2)
    ),
    "wine": Measured(("wine_1", "wine_2", "wine_3"), ("alcohol", "flavanoids"), (13.2, 1.8)),
}
NAMES = ("lecture", "empty", *PATTERNS, *MEASURED)
_SIZES = {"outlier": 31, "spirals": 300, "masking": 90, "counts": 300}


def first_recipe(name: str) -> Recipe:
    """The recipe that shows a starting scene's idea best."""
    return Recipe(name, _SIZES.get(name, Recipe().size))


def example(recipe: Recipe) -> Scene:
    """A starting scene. One that is to be fitted still has W = 0."""
    if recipe.name == "lecture":
        return Scene(Points.of(LECTURE_POINTS, np.repeat([0, 1, 2], len(LECTURE_POINTS[0]))))
    if recipe.name == "empty":
        scene = Scene(Points.of())
    elif pattern := (PATTERNS | PREPARED).get(recipe.name):
        scene = _from_pattern(pattern, recipe)
    elif recipe.name in MEASURED:
        scene = _from_file(MEASURED[recipe.name], recipe.name)
        recipe = replace(recipe, size=len(scene.points))
    else:
        raise RefusalError("refusal.gone")
    return replace(
        scene.with_weights(np.zeros((scene.k, scene.phi.size))), mode="fit", recipe=recipe
    )


def _from_pattern(pattern: Pattern, recipe: Recipe) -> Scene:
    points = pattern.draw(recipe)
    # Centred on the points, the term that does the work stands out in W.
    scaling = Scaling.of(points.X, Window()) if pattern.degree > 1 else None
    phi = Phi(degree=pattern.degree, scaling=scaling)
    return Scene(points, phi=phi, l2=pattern.l2, classes=CLASS_NAMES[: points.y.max() + 1])


def _from_file(data: Measured, name: str) -> Scene:
    lines = files(__package__).joinpath(f"data/{name}.csv").read_text("utf-8").splitlines()
    table = np.loadtxt(lines, delimiter=",", skiprows=1)
    points = Points.of(table[:, :2], table[:, 2])
    window = Window.around(points.X)
    return Scene(
        points,
        phi=Phi().suited_to(points.X, window),
        probe=(float(data.probe[0]), float(data.probe[1])),
        classes=tuple(Word(f"class.{key}") for key in data.classes),
        axes=(Word(f"axis.{data.axes[0]}"), Word(f"axis.{data.axes[1]}")),
        display=Display(window),
    )
