"""The two halves of the scikit-learn page: programs to copy, and scikit-learn's own result."""

from html import escape
from typing import cast

import streamlit as st

from mlr_core.exports import programs
from mlr_core.exports.comparison import TheirFit, fitted_classes, their_fit
from mlr_core.scene.edits.base import Edit
from mlr_core.scene.edits.setup import Standardise
from mlr_core.scene.edits.weights import FitOnce, SetPenalty
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array
from mlr_core.views import notation
from mlr_core.views.calculation import letters
from mlr_core.views.look import Look
from mlr_core.views.matrix import term_names
from mlr_core.views.palette import DARK, LIGHT
from mlr_ui import lasting
from mlr_ui.component import send

SAME = 1e-6  # Probabilities this close count as one model.


def listings(scene: Scene, look: Look) -> None:
    """The three programs, a tab each."""
    say = look.say
    kinds = {"fit": programs.fitting, "load": programs.loading, "numpy": programs.forward}
    tabs = lasting.tabs([say(f"sklearn.{kind}") for kind in kinds], "sklearn-tab")
    for tab, (kind, write) in zip(tabs, kinds.items(), strict=True):
        with tab:
            if kind == "fit" and len(fitted_classes(scene)) < 2:
                st.markdown(say("sklearn.no_program"))
                continue
            from_file = kind == "fit" and programs.needs_file(scene)
            lead = "sklearn.file_lead" if from_file else f"sklearn.{kind}_lead"
            st.markdown(say(lead, file=programs.POINTS_FILE))
            program = write(scene, look)
            st.code(program, wrap_lines=True)
            with st.container(horizontal=True):
                name = f"softmax_{kind}.py"
                st.download_button(say("sklearn.save", file=name), program, name, on_click="ignore")
                if from_file:
                    st.download_button(
                        say("sklearn.save", file=programs.POINTS_FILE),
                        lambda: programs.points_file(scene),
                        programs.POINTS_FILE,
                        on_click="ignore",
                    )


def comparison(scene: Scene, look: Look) -> None:
    """scikit-learn's weights over W, the difference in probability, and what it means."""
    say = look.say
    if len(fitted_classes(scene)) < 2:
        st.info(say("sklearn.one_class" if len(scene.training) else "sklearn.no_points"))
        return
    with st.spinner(say("sklearn.running")):
        theirs, best = _fits(scene)
    gap = notation.number(theirs.gap(scene), 2)
    st.markdown(say("sklearn.ran", version=theirs.version, count=len(scene.training)))
    st.html(f'<p class="gap" data-testid="gap">{say("sklearn.gap")} <b>{gap}</b></p>')
    _verdict(scene, best, theirs, look)
    aligned = st.toggle(say("sklearn.align"), key="sklearn-align")
    st.html(_table(scene, theirs, aligned, look))
    if meaning := letters(scene, look):
        st.caption(meaning)
    if len(theirs.classes) < scene.k:
        st.caption(say("sklearn.empty_class"))
    if len(theirs.classes) == 2:
        st.caption(say("sklearn.two_classes"))


def _fits(scene: Scene) -> tuple[TheirFit, Scene]:
    """scikit-learn's fit and ours, kept until the points, φ or the penalty change."""
    kept = cast(tuple[TheirFit, Scene] | None, st.session_state.get("their-fit"))
    if kept is None or not scene.poses_same_problem(kept[1]):
        best = scene if scene.verdict else scene.fitted()
        kept = st.session_state["their-fit"] = their_fit(scene), best
    return kept


def _verdict(scene: Scene, best: Scene, theirs: TheirFit, look: Look) -> None:
    say, gap = look.say, theirs.gap(best)
    remedies: dict[str, Edit] = {}
    remarks = [] if scene.verdict else [say("sklearn.by_hand", gap=notation.number(gap, 2))]
    if not scene.verdict:
        remedies["mode.once"] = FitOnce()
    if best.verdict and best.verdict.status == "separable":
        remarks.append(say("sklearn.separable"))
        remedies["note.penalise"] = SetPenalty(text="1")
    elif gap > SAME:
        remarks.append(say("sklearn.stopped_early"))
        if scene.phi.kind == "polynomial" and not scene.phi.scaling:
            remedies["sklearn.standardise"] = Standardise(on=True)
    if not remarks:
        remarks.append(say("sklearn.same"))
    if theirs.warnings:
        remarks.append(say("sklearn.warned", kinds=", ".join(theirs.warnings)))
    st.markdown(" ".join(remarks))
    if remedies:
        with st.container(horizontal=True):
            for key, edit in remedies.items():
                st.button(say(key), on_click=send, args=[edit])


def _table(scene: Scene, theirs: TheirFit, aligned: bool, look: Look) -> str:
    """For each class, scikit-learn's row above W's."""
    ours, other = scene.W, theirs.W
    if aligned:
        ours, other = ours - ours[theirs.classes[0]], other - other[0]
    bias, *terms = term_names(scene, look)
    head = (
        f"<tr><td colspan=2></td><th><code>intercept_</code></th>"
        f"<th colspan={len(terms)} class=span><code>coef_</code></th></tr><tr><td colspan=2></td>"
        + "".join(f"<th>{term}</th>" for term in (bias, *terms))
    )
    bodies = []
    for i, name in enumerate(look.short_names(scene.classes)):
        absent = "<td>–</td>" * scene.phi.size
        cells = _cells(other[theirs.classes.index(i)]) if i in theirs.classes else absent
        bodies.append(
            f'<tbody style="--colour: light-dark({LIGHT.classes[i]}, {DARK.classes[i]})">'
            f'<tr><th rowspan=2 class=name title="{escape(look.name(scene.classes[i]))}">'
            f"{escape(name)}</th>"
            f"<th>scikit-learn</th>{cells}</tr>"
            f"<tr class=ours><th>W</th>{_cells(ours[i])}</tr></tbody>"
        )
    table = f"<table><thead>{head}</tr></thead>{''.join(bodies)}</table>"
    return f'<div class="overlay" data-testid="overlay" tabindex="0">{table}</div>'


def _cells(row: Array) -> str:
    return "".join(f"<td>{notation.number(value, 5)}</td>" for value in row.tolist())
