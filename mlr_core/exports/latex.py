"""W and the probe's calculation as LaTeX, for pdfLaTeX with amsmath and nothing else."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from mlr_core.scene.phi import Phi
from mlr_core.scene.state import Scene
from mlr_core.views import notation
from mlr_core.views.look import Look
from mlr_core.views.reading import Reading

WIDEST = 6  # Columns of numbers that fit across a page.
LINE = 345  # Points, in the class `article`.

_ESCAPES = str.maketrans(
    {special: f"\\{special}" for special in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': "''",  # With German babel, the straight one is a command.
    }
)
# What pdfLaTeX's default fonts can set: ASCII, most accented Latin letters, and a few signs.
_SETTABLE = re.compile(r"(?:(?![ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų])[ -~À-ž°±²³µ·§£€–—‘’“”…])*")
_SCRIPTS = {ord(low): f"_{n}" for n, low in enumerate("₀₁₂")} | {
    ord(high): f"^{n}" for n, high in enumerate("⁰¹²³⁴⁵")
}


def weights(scene: Scene, look: Look) -> str:
    """W with a name beside each row, and what φ is. A wide W is written transposed."""
    names = [_name(scene, i, look) for i in range(scene.k)]
    terms = _terms(scene.phi)
    cells = [list(map(_number, row)) for row in scene.W.tolist()]
    listed = _array([[name] for name in names], "l")
    if scene.phi.size <= WIDEST and _width(f"W = {_matrix(cells)}") <= LINE:
        lines = [rf"W = {_matrix(cells)} \quad {listed}"]
        if _width(lines[0]) > LINE:
            lines = [f"W = {_matrix(cells)}", rf"\text{{{look.say('latex.rows')} }} {listed}"]
        lines.append(rf"\varphi(x) = ({', '.join(terms)})^\top")
    else:
        transposed = _matrix(list(zip(*cells, strict=True)))
        title = rf"\text{{{look.say('latex.columns')} }} "
        in_a_row = title + r",\ ".join(names)
        lines = [
            rf"W^\top = {transposed} \quad {_array([[term] for term in terms], 'l')}",
            in_a_row if _width(in_a_row) <= LINE else title + listed,
        ]
    return _display([*lines, *_definitions(scene.phi)])


def calculation(scene: Scene, look: Look) -> str:
    """From the probe to its logits, and on to its probabilities."""
    reading = Reading.of(scene)
    z = list(map(_number, scene.probe_logits.tolist()))
    phi = _column(map(_number, scene.probe_terms.tolist()))
    x = ", ".join(_number(value, 12) for value in scene.probe)
    if scene.phi.size <= WIDEST - 2:  # φ and z take a column each.
        product = _matrix([list(map(_number, row)) for row in scene.W.tolist()])
        logits = _broken(rf"z = W \varphi(x) = {product} {phi}", f"= {_column(z)}")
    else:
        logits = [rf"\varphi(x) = {phi}, \quad z = W \varphi(x) = {_column(z)}"]
    powers = [f"e^{{{value}}}" for value in z]
    total = " + ".join(powers) if scene.k <= 3 else r"\sum_j e^{z_j}"
    shares = (_powers_of_ten(notation.probability(log_p)) for log_p in reading.probe_log_p.tolist())
    names = _array([[_name(scene, i, look)] for i in range(scene.k)], "l")
    softmax = _broken(
        rf"\operatorname{{softmax}}(z) = \frac{{1}}{{{total}}} {_column(powers)}",
        rf"\approx {_column(shares)} \quad {names}",
    )
    return _display([rf"x = ({x})^\top", *logits, *softmax])


def can_set(name: str) -> bool:
    """Whether pdfLaTeX has all the letters of a name. If not, the class goes by its number."""
    return bool(_SETTABLE.fullmatch(unicodedata.normalize("NFC", name)))


def _name(scene: Scene, i: int, look: Look) -> str:
    name = unicodedata.normalize("NFC", look.name(scene.classes[i]))
    if not can_set(name):
        name = look.say("latex.class", number=i + 1)
    return rf"\text{{{name.translate(_ESCAPES)}}}"


def _terms(phi: Phi) -> list[str]:
    if phi.kind == "bumps":
        return ["1", *(f"b_{{{index}}}" for index in range(1, phi.size))]
    return ["1", *(term.translate(_SCRIPTS) for term in notation.terms(phi))]


def _definitions(phi: Phi) -> list[str]:
    """What the letters in φ mean, unless they are the coordinates themselves."""
    if phi.kind == "bumps":
        bumps, (columns, rows) = phi.bumps, phi.grid
        s1, s2 = (_number(width, 12) for width in bumps.widths)
        c, d = (
            ", ".join(_number(value, 12) for value in values)
            for values in (bumps.centres[:columns, 0], bumps.centres[::columns, 1])
        )
        exponent = r"-\frac{(x_1 - c_i)^2}{2 s_1^2} - \frac{(x_2 - d_j)^2}{2 s_2^2}"
        return [
            rf"b_{{i + {columns}(j - 1)}} = \exp\left({exponent}\right), \quad s = ({s1}, {s2})",
            rf"(c_1, \dots, c_{columns}) = ({c}), \quad (d_1, \dots, d_{rows}) = ({d})",
        ]
    if not phi.scaling:
        return []
    fractions = (
        rf"u_{axis} = \frac{{x_{axis} {'+' if centre < 0 else '-'} {_number(abs(centre), 15)}}}"
        rf"{{{_number(scale, 15)}}}"
        for axis, centre, scale in zip((1, 2), phi.scaling.centre, phi.scaling.scale, strict=True)
    )
    return [r", \quad ".join(fractions)]


def _number(value: float, digits: int = 4) -> str:
    return _powers_of_ten(notation.typed(value, digits))


def _powers_of_ten(typed: str) -> str:
    return re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", typed)


def _array(rows: Sequence[Sequence[str]], align: str) -> str:
    body = " \\\\\n".join("  " + " & ".join(row) for row in rows)
    return f"\\begin{{array}}{{@{{}}{align * len(rows[0])}@{{}}}}\n{body}\n\\end{{array}}"


def _matrix(rows: Sequence[Sequence[str]]) -> str:
    # Not pmatrix, which centres its numbers.
    return rf"\left({_array(rows, 'r')}\right)"


def _column(entries: Iterable[str]) -> str:
    return _matrix([[entry] for entry in entries])


def _broken(first: str, second: str) -> list[str]:
    """Two parts of a formula on one line, or on two if that would be too wide."""
    whole = f"{first} {second}"
    return [whole] if _width(whole) <= LINE else [first, second]


def _width(formula: str) -> float:
    """About how many points a formula takes, rather more than less."""
    width = 0.0
    for at, part in enumerate(
        re.split(r"\\begin\{array\}\S+\n(.*?)\n\\end\{array\}", formula, flags=re.DOTALL)
    ):
        if at % 2:
            rows = [map(_width, row.split(" & ")) for row in part.split(" \\\\\n")]
            width += sum(max(column) + 10 for column in zip(*rows, strict=True)) - 10
        else:
            signs = re.sub(r"\\(text|operatorname|frac)\b|[{}^_]", "", part.strip())
            signs = re.sub(r"\\[a-z]+", "#", signs)
            width += 4.8 * len(signs) + 3 * sum(c.isupper() or c in "-+=#mw" for c in signs)
    return width


def _display(lines: list[str]) -> str:
    body = " \\\\\n".join(lines)
    return f"% \\usepackage{{amsmath}}\n\\begin{{gather*}}\n{body}\n\\end{{gather*}}\n"
