import re
import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pytest
from msgspec.structs import replace

from harness.server import ROOT
from mlr_core.exports import latex
from mlr_core.exports.picture import board_svg
from mlr_core.exports.svg import svg
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.looking import Pin
from mlr_core.scene.edits.points import Clear
from mlr_core.scene.edits.setup import LoadExample, SetClasses, UseBumps, UsePolynomial
from mlr_core.scene.edits.sharing import PasteWeights
from mlr_core.views.palette import LIGHT
from mlr_core.views.shapes import Path, pack
from mlr_ui.figures.slide import relief_slide
from mlr_ui.share.link import is_local

NAMES = ("<script>a</script> & \x01", r"\input{x} 50% $a_b$ #^~", "猫")


def texts(picture):
    return [text.text for text in fromstring(picture).findall("{*}text")]


def test_the_picture_has_axes_and_legend_but_no_handles(lecture, look):
    picture = board_svg(lecture, look.say)
    assert {"x₁", "x₂", "0", "16", "circle", "triangle", "probe"} <= set(texts(picture))
    in_hand = lecture.displaying(overlays=("handles",), selected=3, panel="slice")
    assert board_svg(in_hand, look.say) == picture
    explained = board_svg(Pin(True).apply(lecture).displaying(overlays=("arrows",)), look.say)
    assert "pinned boundaries" in texts(explained)
    symbols = fromstring(explained).find("{*}defs")
    assert {symbol.get("fill") for symbol in symbols}.isdisjoint([LIGHT.ink, LIGHT.paper])


def test_names_stay_text(lecture, look):
    scene = replace(lecture, classes=NAMES, axes=NAMES[:2])
    picture = board_svg(scene, look.say)
    assert {"<script>a</script> &  ", *NAMES[1:]} <= set(texts(picture))
    assert not fromstring(picture).findall(".//{*}script")
    assert not re.search(r"<script|\$a", str(relief_slide(scene, look.say)))
    for write in latex.weights, latex.calculation:
        assert r"\text{\textbackslash{}input\{x\} 50\% \$a\_b\$ \#" in write(scene, look)
        assert r"\text{class 3}" in write(scene, look)


def test_the_lecture_is_written_out(lecture, look):
    assert "-29 & 1 & 3 \\\\\n  9 & 3 & -7 \\\\\n  17 & -5 & 1" in latex.weights(lecture, look)
    worked = latex.calculation(lecture, look)
    assert r"\frac{1}{e^{3} + e^{9} + e^{-47}}" in worked
    assert "0.0025 \\\\\n  0.9975 \\\\\n  4.8 \\cdot 10^{-25}" in worked


@pytest.mark.parametrize(
    "edits",
    [
        [Clear(), PasteWeights("0 0 0\n" * 3)],
        [PasteWeights("1e100 0 0\n0 -1e100 0\n0 0 1e-300")],
        [LoadExample("penguins"), SetClasses(8), UsePolynomial(5)],
        [SetClasses(2), UseBumps((5, 4))],
    ],
)
def test_odd_scenes_give_sound_exports(lecture, look, edits):
    scene = apply(lecture, edits)
    picture = board_svg(scene, look.say, dark=True)
    assert ("Palmer" in "".join(texts(picture))) == (scene.recipe.name == "penguins")
    formulas = latex.weights(scene, look) + latex.calculation(scene, look)
    assert not re.search(r"\b(nan|inf)\b", picture + formulas)
    assert formulas.replace("Adélie", "").isascii()
    assert formulas.count("{") == formulas.count("}")
    assert re.findall(r"\\begin(\S+?})", formulas).count("{array}") == formulas.count(r"\end{array")


def test_addresses_that_others_cannot_reach_are_known():
    local = ["localhost:8501", "lab.localhost", "127.0.0.1", "[::1]:80", "0.0.0.0"]
    hosts = [*local, "192.0.2.7:8501", "localhost.example"]
    assert [host for host in hosts if is_local(f"http://{host}/")] == local


def test_starting_the_app_does_not_load_scikit_learn():
    program = "import sys, app, mlr_ui.scikit_learn; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=False).returncode == 0


def test_the_probe_can_be_left_out(lecture, look):
    for draw in board_svg, relief_slide:
        assert LIGHT.probe in str(draw(lecture, look.say))
        assert LIGHT.probe not in str(draw(lecture, look.say, probe=False))


def test_long_names_get_a_line_of_their_own(lecture, look):
    named = replace(lecture, classes=tuple(f"{'Long name ' * 3}number {n}" for n in range(3)))
    assert "\\\\\n\\approx" in latex.calculation(named, look)
    assert "\\\\\n\\approx" not in latex.calculation(replace(lecture, classes=tuple("abc")), look)


def test_a_slab_gets_a_wall_under_its_near_edges():
    diamond = pack([(0, 5), (5, 8), (10, 5), (5, 2), (0, 5)])
    picture = svg([Path(diamond, fill="#ff0000", wall=(3, "#880000"))], (20, 20), "#ffffff", "")
    assert 'fill="#880000" d="M0 5L5 8L10 5L10 8L5 11L0 8Z"' in picture
