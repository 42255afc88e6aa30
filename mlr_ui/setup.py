"""Streamlit's menus for a scene's set-up: the starting scene, φ and the classes."""

from functools import partial

import streamlit as st

from mlr_core.scene import limits
from mlr_core.scene.edits import setup
from mlr_core.scene.examples import NAMES, PATTERNS
from mlr_core.scene.state import CLASS_NAMES, Word
from mlr_core.views.look import Say
from mlr_ui.component import bound, live, outbox, send
from mlr_ui.page import words
from mlr_ui.summary import Summary

SIZES = (30, 60, 150, 300, 1000, 3000, 10_000)
GRIDS = ("2 × 2", "3 × 3", "4 × 3", "4 × 4", "5 × 4")


def two_parts(left: str, right: str, layout: str) -> None:
    """Two live parts side by side, over the menus. The style sheets know the layout by its name."""
    with st.container(key=layout):
        one, other = st.columns(2)
        with one:
            live(left)
        with other:
            live(right)
            menus()


def menus(more_help: str = "menu.help_weights", own: bool = True) -> None:
    """A row of buttons that each open one menu. All but Help edit the user's `own` scene."""
    say, summary = words(), outbox().summary
    editors = {"scenes": _scenes, "features": _features, "classes": _classes} if own else {}
    with st.container(horizontal=True, key="menus"):
        for name, editor in editors.items():
            with st.popover(say(f"menu.{name}")):
                editor(summary, say)
        with st.popover(say("menu.help")), st.container(key="help"):
            st.markdown(say("menu.help_text") + say(more_help))


def _scenes(summary: Summary, say: Say) -> None:
    recipe = summary.recipe
    with st.container(horizontal=True, width=440, key="scene-list"):
        for name in NAMES:
            st.button(
                say(f"scene.{name}"),
                type="primary" if name == recipe.name else "secondary",
                on_click=send,
                args=[setup.LoadExample(name)],
                key=f"scene-{name}",
            )
    # Menus open upwards, so settings that came and went would move the buttons under the pointer.
    fixed = recipe.name not in PATTERNS
    size, noise, seed = st.columns(3)
    sized = bound("size", recipe.size, lambda value: setup.Redraw(size=value))
    # While edits are under way the default is an earlier scene's, and must still be a choice.
    sizes = sorted({*SIZES, recipe.size, sized["value"]})
    size.select_slider(say("menu.size"), sizes, disabled=fixed, **sized)
    noise.slider(
        say("menu.noise"),
        0.0,
        3.0,
        step=0.1,
        format="%.1f",
        disabled=fixed,
        **bound("noise", recipe.noise, lambda value: setup.Redraw(noise=value)),
    )
    seeded = bound("seed", recipe.seed, lambda value: setup.Redraw(seed=value))
    seed.number_input(say("menu.seed"), 0, 9999, disabled=fixed, **seeded)
    held = bound("held", summary.held_percent, setup.HoldOut)
    st.slider(say("menu.held"), 0, 50, step=5, format="%d%%", **held)


def _features(summary: Summary, say: Say) -> None:
    phi, bumps = summary.phi, summary.phi.kind == "bumps"
    st.segmented_control(
        say("menu.polynomial"),
        range(1, limits.MAX_DEGREE + 1),
        format_func=lambda n: say("menu.degree", degree=n) if n > 1 else say("menu.linear"),
        required=True,
        **bound("degree", None if bumps else phi.degree, setup.UsePolynomial, "default"),
    )
    scaled = bound("scaled", bool(phi.scaling) and not bumps, setup.Standardise)
    st.toggle(say("menu.standardise"), disabled=bumps, **scaled)
    # The choices are texts, because Streamlit takes a pair for two defaults.
    present = "{} × {}".format(*phi.grid)
    gridded = bound("grid", present if bumps else None, _use_bumps, "default")
    grids = sorted({*GRIDS, present, gridded["default"] or present})
    st.segmented_control(say("menu.bumps"), grids, required=True, **gridded)


def _use_bumps(choice: str) -> setup.UseBumps:
    columns, rows = map(int, choice.split("×"))
    return setup.UseBumps((columns, rows))


def _classes(summary: Summary, say: Say) -> None:
    with st.container(horizontal=True, width=380):
        for i, name in enumerate(summary.classes):
            shown = say(name.key) if isinstance(name, Word) else name
            st.text_input(
                say("menu.name", shape=say(CLASS_NAMES[i].key)),
                max_chars=limits.MAX_NAME,
                width=180,
                **bound(f"name-{i}", shown, partial(setup.Rename, i)),
            )
    counts = range(limits.MIN_CLASSES, limits.MAX_CLASSES + 1)
    count = bound("count", len(summary.classes), setup.SetClasses, "default")
    st.segmented_control(say("menu.count"), counts, required=True, **count)
