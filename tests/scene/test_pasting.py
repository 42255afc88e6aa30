import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mlr_core.scene.edits.sharing import PasteWeights
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.matrices import read_matrix

W = np.array([[-1.5, 2, 3e-3], [4, 0.25, -6], [7, 8, 9]])


@pytest.mark.parametrize(
    "text",
    [
        str(W),
        repr(W),
        f"W = np.array({W.tolist()})  # fitted",
        repr([list(row) for row in W]),
        repr(W.astype("f4")),
        "[-1.5 2 3e-3; 4 .25 -6; 7 8 9]",
        "-1.5\t2\t0.003\r\n4\t0.25\t-6\r\n7\t8\t9\r\n",
        "\tBias\tLänge [mm]\tx2\nKreis\t−1,5\t2\t0,003\nQuadrat\t4\t0,25\t-6\nDreieck\t7\t8\t9",
        "-1,5;2;0,003\n4;0,25;-6\n7;8;9",
        "-1.5,2,0.003\n4,0.25,-6\n7,8,9",
        " -1.5  2  3e-3\n 4  0.25  -6\n\n 7  8  9",
    ],
)
def test_weights_are_read_as_people_copy_them(lecture, text):
    assert_allclose(PasteWeights(text).apply(lecture).W, W)


def test_rows_that_numpy_has_wrapped_stay_rows():
    wide = np.random.default_rng(0).normal(size=(8, 21))
    assert_allclose(read_matrix(str(wide)), wide, rtol=1e-5)


def test_a_block_pasted_into_a_cell_begins_there(lecture):
    scene = PasteWeights("5\t6", (1, 1)).apply(lecture)
    assert scene.W.tolist() == [[-29, 1, 3], [9, 5, 6], [17, -5, 1]]
    with pytest.raises(RefusalError, match="overhang"):
        PasteWeights("5\t6", (1, 2)).apply(lecture)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no_matrix"),
        ("1 2 3\n4 5", "ragged"),
        ("1\t\t3\n4\t5\t6", "empty_cell"),
        ("1 2 3\n4 5 6", "matrix_shape"),
        (str(np.ones((40, 40))), "shortened"),
        ("1 " * 20_000, "long_matrix"),
        (str(W * np.nan), "number"),
        (str(W * 1e200), "huge"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_W_is_refused_by_name(lecture, text, cause):
    with pytest.raises(RefusalError, match=cause):
        PasteWeights(text).apply(lecture)


@pytest.mark.parametrize("columns", [None, ["bias", "a", "b"]])
@pytest.mark.parametrize("index", [None, ["p", "q"]])
def test_the_titles_of_a_data_frame_are_skipped(columns, index):
    W = [[0.5, -1, 2], [3, 4.25, 5]]
    frame = pd.DataFrame(W, index, columns)
    for text in frame.to_csv(), frame.to_csv(sep="\t"), str(frame):
        assert read_matrix(text).tolist() == W
    assert read_matrix("0 1 2\n0 4 5\n1 7 8").shape == (3, 3)
