"""z → exp z → p: the bar charts with their numbers, and one class's fraction written out."""

from collections.abc import Sequence

from mlr_core.scene.edits.bench import ChooseNumerator, FitBars, SetLogit
from mlr_core.views.bench.working import Working, power, working
from mlr_core.views.controls import button, symbol
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Button, Field, Node, Picture, Text
from mlr_core.views.notation import equals, exponential, probability, typed
from mlr_core.views.reading import Reading

MOST_TERMS = 4  # The values of a longer sum stand only beside their bars.


def chain(reading: Reading, look: Look) -> Box:
    """The three charts over the fraction. It needs no other view."""
    work, say, bench = working(reading), look.say, reading.scene.bench
    fields = [_logit(work, i, look) for i in range(work.k)]
    powers = _values([exponential(value) for value in work.exponents], look)
    shares = _values([probability(log_p) for log_p in work.log_p], look)
    title = say("bench.shifted" if bench.shift else "bench.logits")
    refit = button("bench.fit", FitBars(), look, disabled=not bench.held)
    charts = [
        _chart("logit", [Text(title), refit], fields, ""),
        _chart(
            "power",
            [Text(say("bench.powers", z=work.argument))],
            powers,
            "Σ" + equals(exponential(work.log_sum)),
        ),
        _chart("share", [Text(say("bench.shares"))], shares, "Σ = 1"),
    ]
    boxes = [Box(charts, style="three-charts"), fraction(work, look)]
    return Box(boxes, style=f"chain rows-{work.k}")


def _chart(name: str, title: list[Node], rows: Sequence[Node], total: str) -> Box:
    numbers = [Box(rows, style="figures", testid=f"{name}s"), Text(total, style="total")]
    picture = Picture(f"{name}-bars", testid=f"{name}-bars")
    return Box([Box(title, style="title"), Box(numbers, style="beside"), picture], style="chart")


def _logit(work: Working, i: int, look: Look) -> Box:
    name = look.name(work.names[i])
    about = look.say("bench.choose", name=name)
    choose = Button(
        [symbol(i, look)], ChooseNumerator(i), pressed=i == work.chosen, label=about, tip=about
    )
    field = Field(
        work.logit(i),
        SetLogit(i),
        exact=typed(work.z[i], 15),
        label=look.say("bench.logit", name=name),
        colour=look.palette.classes[i],
    )
    return Box([choose, field])


def _values(texts: Sequence[str], look: Look) -> list[Box]:
    return [
        Box([symbol(i, look), Text(text)], colour=look.palette.classes[i])
        for i, text in enumerate(texts)
    ]


def fraction(work: Working, look: Look) -> Box:
    """One class's probability, worked out step by step."""
    i, colours = work.chosen, look.palette.classes
    powers = [
        Box([symbol(j, look), power(value, colours[j])]) for j, value in enumerate(work.exponents)
    ]
    values = _values([exponential(value) for value in work.exponents], look)
    steps = [
        Box([Text("p"), work.symbol(i, look)], style="indexed"),
        _quotient(powers[i], powers, "powers"),
        *([_quotient(values[i], values, "spelled")] if work.k <= MOST_TERMS else []),
        _quotient(values[i], [Text(exponential(work.log_sum))]),
        Text(equals(probability(work.log_p[i])), colour=colours[i], style="result"),
    ]
    return Box(steps, style="fraction", testid="fraction")


def _quotient(above: Node, terms: Sequence[Node], style: str = "") -> Box:
    below = [node for term in terms for node in (Text("+"), term)][1:]
    stacked = Box([Box([above], style="above"), Box(below, style="below")], style="stacked")
    return Box([Text("="), stacked], style=f"step {style}")
