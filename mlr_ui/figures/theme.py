"""What all figures share: type, colours, settings, and how numbers and names get into them."""

import re
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlr_core.views.look import Look

Figure = dict[str, Any]
# Plotly's tool bar has a button that uploads the chart, and its texts are English only.
CONFIG = {"displayModeBar": False, "showSendToCloud": False, "showTips": False}


def figure(
    data: list[Figure], look: Look, config: Figure | None = None, **layout: object
) -> Figure:
    """Traces in the look of the page. What the user has turned or zoomed outlasts an update."""
    palette = look.palette
    font = {"family": "Source Sans, sans-serif", "size": 0.9 * look.em, "color": palette.ink}
    base = {
        "font": font,
        "paper_bgcolor": palette.paper,
        "plot_bgcolor": palette.paper,
        "hoverlabel": {"font": font, "bgcolor": palette.paper},
        "showlegend": False,
        "uirevision": "kept",
    }
    return {"data": data, "layout": base | layout, "config": CONFIG | (config or {})}


def typed_array(values: ArrayLike, dtype: str = "f4") -> Figure:
    """Numbers in Plotly's binary form."""
    array = np.asarray(values, dtype=f"<{dtype}")
    if not array.size:
        return {"dtype": dtype, "bdata": b""}
    return {"dtype": dtype, "bdata": array.tobytes(), "shape": ",".join(map(str, array.shape))}


def literal(text: str) -> str:
    """Text that Plotly takes for neither a tag, a template's field nor a formula."""
    return escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def literal_in_space(text: str) -> str:
    """The same for text within a 3D scene, which knows a few tags but no entities."""
    return re.sub("[<$]", "\\g<0>\N{ZERO WIDTH SPACE}", text)
