"""Every text comes from the catalogues, and both catalogues hold exactly the texts in use."""

import ast
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import msgspec
import pytest

from mlr_core.exports import latex, programs
from mlr_core.exports.picture import board_svg
from mlr_core.scene.display import Overlay, Panel, Topic
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.points import Clear
from mlr_core.scene.edits.setup import HoldOut, LoadExample, SetClasses, UseBumps
from mlr_core.scene.edits.weights import SetMode, SetPenalty
from mlr_core.tables.writing import write_points
from mlr_core.views import frame
from mlr_core.views.look import Look, Screen
from mlr_core.views.reading import Reading
from mlr_ui.figures import FIGURES
from mlr_ui.figures.slide import relief_slide
from mlr_ui.words import catalogue

ROOT = Path(__file__).parents[2]
ENGLISH, GERMAN = catalogue("en"), catalogue("de")
SOURCES = [
    ROOT / "app.py",
    *(file for folder in ("mlr_core", "mlr_ui", "pages") for file in (ROOT / folder).rglob("*.py")),
]
SCRIPTS = "\n".join(file.read_text("utf-8") for file in (ROOT / "mlr_ui/static").glob("*.js"))

# Names, notation and loan words, which are the same in both languages.
SHARED = """
    Argmax Bias Division Iris Lab LaTeX Linear Link Logit Logits Momentum Newton Pause Plus Poisson
    Seed Sigmoid Simplex Softmax Training XOR exp learn log max scikit setosa versicolor virginica
"""
NOTATION = {"exp", "log", "max", "inf", "NaN"}
SHOWN = {"text", "label", "tip", "description", "spoken", "options", "hovertemplate", "ticktext"}
# Streamlit's calls whose first argument is shown, and its arguments that are.
WIDGETS = """
    button caption checkbox download_button error expander file_uploader form_submit_button
    header html info markdown multiselect number_input pills popover radio segmented_control
    select_slider selectbox slider spinner subheader success tabs text text_area text_input title
    toast toggle warning write CheckboxColumn NumberColumn SelectboxColumn TextColumn
"""
CAPTIONS = {"alt", "caption", "help", "label", "placeholder", "text", "title"}


def words_in(text):
    return set(re.findall(r"[A-Za-z]{3,}", re.sub(r"<[^>]*>|\{[^}]*\}", "", text)))


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def syntax():
    return [node for file in SOURCES for node in ast.walk(ast.parse(file.read_text("utf-8")))]


def test_both_languages_have_the_same_keys_and_placeholders():
    assert set(ENGLISH) ^ set(GERMAN) == set()
    assert [key for key in ENGLISH if placeholders(ENGLISH[key]) != placeholders(GERMAN[key])] == []


def test_no_german_message_is_a_copy_of_the_english():
    copies = [text for key, text in GERMAN.items() if text == ENGLISH[key]]
    assert words_in(" ".join(copies)) - set(SHARED.split()) == set()


def strings_in(syntax):
    return {n.value for n in syntax if isinstance(n, ast.Constant) and isinstance(n.value, str)}


def test_every_message_is_used(syntax):
    """Its key is written out, or is built by an f-string from names that the source has."""
    names = strings_in(syntax) | {node.id for node in syntax if isinstance(node, ast.Name)}
    names |= {f"browser.{name}" for name in re.findall(r'(\w+)[":(]', SCRIPTS)}
    templates = {
        "".join(re.escape(p.value) if isinstance(p, ast.Constant) else r"(\w+)" for p in n.values)
        for n in syntax
        if isinstance(n, ast.JoinedStr) and re.match(r"""f["'][a-z]+\.""", ast.unparse(n))
    }

    def used(key):
        matches = filter(None, (re.fullmatch(template, key) for template in templates))
        built = any(all(g in names or g.isdigit() for g in match.groups()) for match in matches)
        return key in names or built or (key.endswith("_tip") and used(key.removesuffix("_tip")))

    assert [key for key in ENGLISH if not used(key)] == []
    assert not used("tool.hammer_tip")


def test_every_key_that_is_written_out_has_a_message(syntax):
    groups = "|".join({key.partition(".")[0] for key in ENGLISH})
    keys = {text for text in strings_in(syntax) if re.fullmatch(rf"({groups})\.[a-z_]*[a-z]", text)}
    assert {key for key in keys if not key.endswith((".toml", ".csv"))} - set(ENGLISH) == set()


def literals(node):
    """The strings in an expression, but for the arguments of calls and what only chooses."""
    if isinstance(node, ast.Constant):
        return str(node.value) if isinstance(node.value, str) else ""
    if isinstance(node, ast.Call | ast.Subscript | ast.Compare | ast.comprehension):
        return ""
    return " ".join(map(literals, ast.iter_child_nodes(node)))


def test_no_streamlit_widget_has_words_of_its_own(syntax):
    calls = [n for n in syntax if getattr(getattr(n, "func", None), "attr", "") in WIDGETS.split()]
    shown = [
        argument
        for call in calls
        for argument in (*call.args[:1], *(k.value for k in call.keywords if k.arg in CAPTIONS))
    ]
    assert len(shown) > 50
    assert {text for text in map(literals, shown) if words_in(text)} - set(ENGLISH) == set()


def test_no_script_or_style_sheet_has_words_of_its_own():
    code = re.sub(r"/\*.*?\*/|// [^\n]*|new Error\(.*?\);", "", SCRIPTS, flags=re.DOTALL)
    sinks = r"textContent|innerText|title|ariaLabel|ariaDescription|placeholder|alt|Text|alert"
    assigned = re.findall(rf"""\b(?:{sinks})(?: = |: |\()["'`](.*?)["'`]""", code)
    sentences = re.findall(r"""["'`]([A-Z][a-z]+ [a-z].*?)["'`]""", code)
    sheets = "".join(file.read_text("utf-8") for file in (ROOT / "mlr_ui/styles").glob("*.css"))
    contents = re.findall(r'content: "(.*?)"', sheets)
    assert words_in(" ".join(assigned + sentences + contents)) == {"Softmax", "Lab"}


def wordless(key, **arguments):
    """A language without letters: any word that remains has not come from a catalogue."""
    ENGLISH[key].format(**arguments)
    return "§" + " ".join(str(value) for value in arguments.values())


def texts_in(value, shown=False):
    if isinstance(value, dict):
        return " ".join(texts_in(item, key in SHOWN) for key, item in value.items())
    if isinstance(value, list | tuple):
        return " ".join(texts_in(item, shown) for item in value)
    return value if shown and isinstance(value, str) else ""


SCENES = [
    [],
    [Clear()],
    [SetMode("fit"), SetPenalty(text="0")],
    [LoadExample("penguins"), HoldOut(20)],
    [SetClasses(8), UseBumps((3, 3)), SetMode("fit")],
]


@pytest.mark.parametrize("edits", SCENES)
def test_views_and_charts_have_no_words_of_their_own(lecture, edits):
    scene = apply(lecture, edits).displaying(overlays=get_args(Overlay))
    sizes = dict.fromkeys([*frame.PICTURES, "table"], (520, 400))
    look = Look(Screen(tuple(frame.PARTS), sizes, touched=(1, 1)), wordless)
    reading = Reading.of(scene)
    shown = [frame.drawings(reading, look), relief_slide(scene, wordless)]
    shown += [figure(reading, look, False) for figure in FIGURES.values()]
    for panel, topic in zip(get_args(Panel), 2 * get_args(Topic), strict=True):
        selected = 0 if len(scene.points) and panel == "table" else None
        opened = scene.displaying(panel=panel, topic=topic, selected=selected)
        shown.append(frame.parts(Reading.of(opened), look))
    text = texts_in(msgspec.to_builtins(shown, enc_hook=lambda number: number.tolist()))
    assert text.count("§") > 1000
    assert words_in(text) - NOTATION == set()


@pytest.mark.parametrize("edits", [SCENES[0], *SCENES[3:]])
def test_exports_have_no_words_of_their_own(lecture, edits):
    scene, look = apply(lecture, edits), Look(Screen(), wordless)
    code = "\n".join(
        write(scene, look) for write in (programs.fitting, programs.loading, programs.forward)
    )
    formulas = latex.weights(scene, look) + latex.calculation(scene, look)
    texts = [
        board_svg(scene, wordless),
        write_points(scene, wordless).decode(),
        *re.findall(r"# (.*)", code),
        *re.findall(r"\\text\{(.*?)\}", formulas),
    ]
    assert words_in(" ".join(texts)) - NOTATION == set()
