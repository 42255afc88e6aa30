"""What the reader decides on its own is right for usual files, and is said."""

import io

import numpy as np
import openpyxl
import pytest

from mlr_core.scene.abridging import abridged, abridged_classes
from mlr_core.scene.edits.looking import FitView
from mlr_core.scene.edits.setup import Standardise
from mlr_core.tables import TableError, read_points
from mlr_core.tables.scenes import scene_of
from mlr_core.views import remarks
from mlr_core.views.look import Look, Screen
from mlr_core.views.reading import Reading
from mlr_ui.words import translator


def table(head, labels="pq", row="{x},{y},{label}"):
    rows = [
        row.format(n=n, x=n % 2 * 4 + n / 16 + 0.2, y=n % 5 + 0.5, label=labels[n % len(labels)])
        for n in range(24)
    ]
    return "\n".join([head, *rows]).encode()


def keys(read):
    return [note.key.removeprefix("reader.") for note in read.notes]


@pytest.mark.parametrize(
    ("content", "axes"),
    [
        (table("town,1990,2000,zone", row="t{n},{x},{y},{label}"), ("1990", "2000")),
        (table("450,550,leaf"), ("450", "550")),
        (table("0,1,2"), ("0", "1")),
        (table("0,1,2", "012"), ("0", "1")),
    ],
)
def test_a_header_with_numbers_is_no_point(content, axes):
    read = read_points(content)
    assert (len(read.y), read.axis_names, keys(read)) == (24, axes, ["taken_as_titles"])
    assert len(read_points(content, header=False).y) == 25
    assert not read_points(content, header=True).notes


def test_a_first_point_stays_one():
    for first, said in ("1,2,p", []), ("2019,2020,p", []), ("1.5,2.5,rare", ["taken_as_point"]):
        read = read_points(table(first))
        assert (len(read.y), keys(read)) == (25, said)
    assert keys(read_points(b"0,1,2\n1,1,2\n3,0,1\n2,2,1\n0,3,2")) == ["taken_as_point"]


def test_merging_is_said_and_can_be_refused():
    content = table("a,b,class", ["Oak", "oak", "elm"])
    read = read_points(content)
    assert (read.class_names, read.merged) == (["Oak", "elm"], {"Oak": ["Oak", "oak"]})
    assert "Oak = oak" in str(read.notes[0])
    assert read_points(content, merge_labels=False).class_names == ["Oak", "oak", "elm"]
    genes = read_points(table("a,b,class", ["BB", "Bb", "bb"]))
    assert (genes.class_names, keys(genes)) == (["BB", "Bb", "bb"], ["kept_apart"])
    versions = read_points(table("a,b,class", ["1.2", "1.20", "2", "2.0"]))
    assert (versions.class_names, versions.merged) == (["1.2", "1.20", "2"], {"2": ["2", "2.0"]})
    assert keys(read_points(table("a,b,class", "p"))) == ["one_class"]


@pytest.mark.parametrize("far", [-9999, 1e9])
def test_an_outlier_spoils_neither_view_nor_scaling(far):
    clean = scene_of(read_points(table("a,b,class")))
    scene = scene_of(read_points(table("a,b,class") + f"\n{far},1.5,{'pq'[far > 0]}".encode()))
    assert scene.window == clean.window
    assert Standardise(True).apply(scene).phi == Standardise(True).apply(clean).phi
    assert Reading.of(scene).right.all()
    whole, look = FitView().apply(scene), Look(Screen(), translator("en"))
    assert whole.window.shows((far, 1.5))
    said = [
        "outside the view: 1" in str(remarks.advice(Reading.of(s), look)) for s in (scene, whole)
    ]
    assert said == [True, False]


def test_short_names_keep_what_tells_them_apart():
    sites = [f"Samples from the northern shore, site {n}" for n in (1, 2, 10)]
    assert abridged(sites, 14) == ["Samples…site 1", "Samples…site 2", "Sample…site 10"]
    crossed = [f"Mice that were fed {a} and then kept at {b} degrees" for a in "AB" for b in (5, 9)]
    for names in sites, crossed, [f"{'x' * 50}{n}{'y' * 50}" for n in range(12)]:
        for length in 14, 40:
            short = abridged(names, length)
            assert len(set(short)) == len(names)
            assert max(map(len, short)) <= length
    assert abridged_classes(["Oak (Quercus robur)", "Elm (Ulmus)"], 14) == ["Oak", "Elm"]
    long = read_points(table("a,b,class", [f"{'very ' * 10}long {end}" for end in "AB"]))
    assert [name[-6:] for name in scene_of(long).classes] == ["long A", "long B"]


def test_cells_merged_down_a_group_label_all_its_rows():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (
        [],
        [None, "kind", "a", "b"],
        *([None, "pq"[n // 3], n / 3, n * n] for n in range(6)),
    ):
        book.active.append(row)
    book.active.merge_cells("B3:B5")
    book.active.merge_cells("B6:B20")
    book.save(file)
    assert read_points(file.getvalue()).y.tolist() == [0, 0, 0, 1, 1, 1]


def test_percent_and_currency_signs_are_read():
    plain = read_points(table("a,b,class"))
    signed = read_points(table("a,b,class", row="{x}%,-${y},{label}") + b"\n0.5,$1.5,p")
    german = read_points(table("a;b;class", row="{x} %;{y} €;{label}").replace(b".", b","))
    assert np.array_equal(signed.X * [1, -1], plain.X)
    assert np.array_equal(german.X, plain.X)
    assert signed.axis_names == ("a (%)", "b ($)")
    assert "“0.5” has another unit" in signed.skipped[0].reason
    assert read_points(table("a,b,class", ["5%", "$5"])).class_names == ["5%", "$5"]
    with pytest.raises(TableError, match="ambiguous"):
        read_points(b"a\tb\tclass\n$1,234\t1\tp\n$2,345\t2\tq")


def test_an_outcome_at_the_end_is_proposed_and_text_files_are_read():
    rows = [f"{900 + 7 * n},{'mf'[n % 2]},{n / 4},{n * n},{n // 6}" for n in range(12)]
    read = read_points(io.StringIO("\n".join(["id,sex,dose,age,cured", *rows])))
    assert (read.class_names, read.axis_names) == (["0", "1"], ("dose", "age"))
