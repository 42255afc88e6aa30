"""The 3D view for use outside the app, where it needs a legend of its own."""

from mlr_core.exports.svg import FONT
from mlr_core.scene.examples import MEASURED
from mlr_core.scene.state import Scene
from mlr_core.views.look import Look, Say, Screen
from mlr_core.views.reading import Reading
from mlr_core.views.space import MOST_POINTS
from mlr_ui.figures.relief import GLYPHS, relief
from mlr_ui.figures.theme import Figure, literal

EM = 18


def relief_slide(scene: Scene, say: Say, dark: bool = False, probe: bool = True) -> Figure:
    """The fine figure, with the classes' names and what is to be said of the points."""
    look = Look(Screen(em=EM, dark=dark, density=2), say)
    palette, figure = look.palette, relief(Reading.of(scene), look, fine=True, probe=probe)
    entries = [(GLYPHS[i], palette.classes[i], look.name(n)) for i, n in enumerate(scene.classes)]
    if probe and scene.window.shows(scene.probe):
        entries.append(("┃", palette.probe, say("picture.probe")))
    legend = [
        f'<span style="color:{colour}">{glyph}</span> {literal(name)}'
        for glyph, colour, name in entries
    ]
    notes = [say(f"credit.{scene.recipe.name}")] if scene.recipe.name in MEASURED else []
    if len(scene.points) > MOST_POINTS:
        notes.append(say("space.sampled", count=MOST_POINTS))
    figure["layout"]["font"]["family"] = FONT
    figure["layout"]["annotations"] = [
        _block(legend, 0.97, 0.95, 1.25 * EM, palette.ink),
        _block(list(map(literal, notes)), 0.01, 0.01, 0.75 * EM, palette.muted),
    ]
    return figure


def _block(lines: list[str], x: float, y: float, size: float, colour: str) -> Figure:
    place = {"xref": "paper", "yref": "paper", "x": x, "y": y, "showarrow": False, "align": "left"}
    return place | {"text": "<br>".join(lines), "font": {"size": size, "color": colour}}
