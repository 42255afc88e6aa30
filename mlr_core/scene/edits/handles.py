"""Drag the picture, and W follows. For linear φ only.

On the board each logit is a plane, zᵢ = Bᵢ·(1, u, v). Every edit here finds the least change of B
that does what the hand asks and nothing else, and turns it into a change of W.
"""

import cmath
from typing import Annotated

import numpy as np
from msgspec import Meta

from mlr_core.scene.display import Pose
from mlr_core.scene.edits.base import Drag, existing
from mlr_core.scene.edits.points import PROBE_PARTS
from mlr_core.scene.limits import MAX_CLASSES, RefusalError
from mlr_core.scene.numerals import power_of_ten, significant, snap
from mlr_core.scene.state import Scene
from mlr_core.scene.window import ASPECT, Array, Spot


class MoveMeeting(Drag, frozen=True):
    """Move the point where three or more regions meet. Only biases change, so no boundary turns."""

    classes: Annotated[tuple[int, ...], Meta(min_length=3, max_length=MAX_CLASSES)]

    def apply(self, scene: Scene) -> Scene:
        rows = sorted({existing(i, scene.k) for i in self.classes})
        target = scene.window.to_spots(scene.window.place(self.at, PROBE_PARTS))
        z = planes(scene) @ (1, *target)
        # A class that would still win there must give way, and so joins the tie.
        for rival in np.argsort(-z).tolist():
            if rival not in rows and z[rival] > z[rows].mean():
                rows.append(rival)
        change = np.zeros((scene.k, 3))
        # Δbᵢ = mean(z) − zᵢ makes them equal there, and has the least sum of squares.
        change[rows, 0] = z[rows].mean() - z[rows]
        return _changed(scene, change)


class SlideBoundary(Drag, frozen=True):
    """Move the boundary between two classes without turning it."""

    pair: tuple[int, int]

    def apply(self, scene: Scene) -> Scene:
        slope = _difference(scene, self.pair)[1:]
        # Round steps of less than a pixel keep the biases short enough to calculate with.
        step = 2 * power_of_ten(max(abs(on_screen(slope)) / 2000, 1e-300))
        shift = snap(float(slope @ np.subtract(self.origin, self.at)), step)
        return _shared(scene, self.pair, np.array([shift, 0, 0]))


class TurnBoundary(Drag, frozen=True):
    """Turn the boundary between two classes about a spot on it, and keep it as steep as it is."""

    pair: tuple[int, int]
    pivot: Spot

    def apply(self, scene: Scene) -> Scene:
        was, now = (
            complex(u - self.pivot[0], (v - self.pivot[1]) / ASPECT)
            for u, v in (self.origin, self.at)
        )
        turn = cmath.rect(1, cmath.phase(now * was.conjugate()))
        slope = on_screen(_difference(scene, self.pair)[1:])
        return _shared(scene, self.pair, _tilt(slope * (turn - 1), self.pivot))


class PullArrow(Drag, frozen=True):
    """Set a class's slopes. Its bias makes up for them where the arrows start."""

    label: int
    pose: Pose

    def apply(self, scene: Scene) -> Scene:
        (u, v), i = np.subtract(self.at, self.pose.anchor), existing(self.label, scene.k)
        slope = complex(u, v / ASPECT) / self.pose.unit
        change = np.zeros((scene.k, 3))
        change[i] = _tilt(slope - on_screen(planes(scene)[i, 1:]), self.pose.anchor)
        scene = _changed(scene, change)
        return scene.displaying(pose=self.pose, added=(), stamp=scene.stamp)


def planes(scene: Scene) -> Array:
    """B, (k, 3)."""
    corner, span = _frame(scene)
    return np.column_stack([scene.W @ corner, scene.W[:, 1:] * span])


def on_screen(slopes: Array) -> complex:
    """Slopes along u and v as one direction on the screen, per width of the board."""
    return complex(slopes[0], slopes[1] * ASPECT)


def _frame(scene: Scene) -> tuple[Array, Array]:
    """φ at the board's lower left corner, and how much its terms grow across the board."""
    if not scene.phi.linear:
        raise RefusalError("refusal.gone")
    window, scaling = scene.window, scene.phi.scaling
    corner = scene.phi.features(window.to_plane([(0, 0)]))[0]
    return corner, window.span / (scaling.scale if scaling else 1)


def _difference(scene: Scene, pair: tuple[int, int]) -> Array:
    B = planes(scene)
    difference: Array = B[existing(pair[0], scene.k)] - B[existing(pair[1], scene.k)]
    return difference


def _tilt(slope: complex, pivot: Spot) -> Array:
    """The plane with this slope on the screen that is 0 at the pivot."""
    slopes = np.array([slope.real, slope.imag / ASPECT])
    return np.array([-slopes @ pivot, *slopes])


def _shared(scene: Scene, pair: tuple[int, int], change: Array) -> Scene:
    """Change Bᵢ − Bⱼ. Half for each row has the least sum of squares."""
    halves = np.zeros((scene.k, 3))
    halves[pair[0]], halves[pair[1]] = change / 2, -change / 2
    return _changed(scene, halves)


def _changed(scene: Scene, change: Array) -> Scene:
    corner, span = _frame(scene)
    slopes = change[:, 1:] / span
    W = scene.W + np.column_stack([change[:, 0] - slopes @ corner[1:], slopes])
    return scene.by_hand(np.where(W == scene.W, W, np.vectorize(significant)(W, 15)))
