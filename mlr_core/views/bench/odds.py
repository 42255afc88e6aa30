"""What the gap between two logits means: odds, and the sigmoid."""

import numpy as np

from mlr_core.model.softmax import log_sigmoid
from mlr_core.scene.numerals import add_steps
from mlr_core.views.axes import axes
from mlr_core.views.bench.working import Working, exponent, power, working
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Node, Picture, Text
from mlr_core.views.notation import equals, exponential, factor, probability, typeset
from mlr_core.views.palette import SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Marks, Path, Plot, Size, pack

REACH = 8  # Of the sigmoid's axis, to either side.


def odds(work: Working, look: Look) -> Box:
    """From the gap between the chosen class and its strongest rival to their probabilities."""
    i, j, gap = _duel(work)

    def of(letter: str, label: int) -> Box:
        return Box([Text(letter), work.symbol(label, look)], style="indexed")

    names: list[Node] = [of("z", i), Text(" − "), of("z", j)]
    second = typeset(work.logit(j))
    values = f"{typeset(work.logit(i))} − {f'({second})' if work.z[j] < 0 else second}"
    if work.temperature != 1:
        names = [Text("("), *names, Text(") / T")]
        values = f"({values}) / {factor(work.temperature)}"
    ratio = exponential(abs(gap), 3)
    ratio = f"{ratio} : 1" if gap >= 0 else f"1 : {ratio}"
    both = [Text(" / ("), of("p", i), Text(" + "), of("p", j), Text(")")] if work.k > 2 else []
    lines: dict[str, list[Node]] = {
        "gap": [*names, Text(f" = {values} = {exponent(gap)}")],
        "odds": [
            of("p", i),
            Text(" : "),
            of("p", j),
            Text(" = "),
            power(gap),
            Text(f" : 1 = {ratio}"),
        ],
        "sigmoid": [
            *(of("p", i), *both, Text(f" = σ({exponent(gap)}) = 1 / (1 + "), power(-gap)),
            Text(")" + equals(probability(float(log_sigmoid(gap))))),
        ],
    }
    rows: list[Node] = [
        Box([Text(look.say(f"odds.{name}"), style="caption"), Box(line, testid=name)])
        for name, line in lines.items()
    ]
    rows.append(Text(look.say("odds.two" if work.k == 2 else "odds.many"), style="remark"))
    curve = Picture("sigmoid", role="img", label=look.say("odds.picture"))
    return Box([Box(rows, style="equations"), curve], style="pair")


def sigmoid(reading: Reading, look: Look, size: Size) -> Drawing:
    """The sigmoid, with the present gap on it. A gap beyond the axis is hollow, at its end."""
    i, _, gap = _duel(working(reading))
    em, palette = look.em, look.palette
    plot = Plot(3.4 * em, 0.8 * em, size[0] - 4.4 * em, size[1] - 3.5 * em)
    gaps = np.append(np.linspace(-REACH, REACH, 65), np.clip(gap, -REACH, REACH))
    places = plot.pixels(np.column_stack([(gaps / REACH + 1) / 2, 1 / (1 + np.exp(-gaps))]))
    behind = [
        *axes(plot, (-REACH, REACH), (0, 1), (look.say("odds.gap"), "σ"), palette, em),
        Path(pack(places[:-1]), stroke=palette.ink, width=em / 8),
    ]
    colour = palette.classes[i]
    fill = colour if abs(gap) <= REACH else palette.paper
    mark = Marks(pack(places[-1:]), SYMBOLS[i], 0.55 * em, fill, colour, em / 8)
    return Drawing([behind, [mark]], palette.paper)


def _duel(work: Working) -> tuple[int, int, float]:
    """The chosen class, the strongest of the others, and by how much the one leads."""
    i = work.chosen
    j = max((j for j in range(work.k) if j != i), key=work.z.__getitem__)
    return i, j, add_steps(work.z[i], -1, work.z[j]) / work.temperature
