"""Files as people save them give the same points as a clean one, or a reason why not."""

import io
import random
import zipfile

import numpy as np
import openpyxl
import pytest

from mlr_core.scene import storage
from mlr_core.tables import TableError, read_points
from mlr_core.tables.refusals import MAX_BYTES
from mlr_core.tables.scenes import scene_of

HEAD = ["Länge", "Breite", "Sorte"]
ROWS = [[5.1, -3.5, "Äpfel"], [4.9, 3.25, "Äpfel"], [7, 0.2, "NA"], [-6.4, 1.5, "NA"]] * 2


def text(separator=",", mark=".", head=HEAD, line="{}"):
    rows = [line.format(separator.join(map(str, row)).replace(".", mark)) for row in ROWS]
    return "\n".join([separator.join(head), *rows]).lstrip("\n") + "\n"


def workbook(*sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def rewritten(content, old, new):
    file = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(content))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


INDEXED = [",".join(map(str, [at, *row])) for at, row in enumerate(ROWS)]
FILES = {
    "clean": text(),
    "German Excel": text(";", ",").replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": text("\t", ",").encode("utf-16"),
    "byte order mark": text().encode("utf-8-sig"),
    "sep line": "sep=;\n" + text(";", ","),
    "titles": "Ernte 2024\nStand: 1. Mai, vorläufig\n\n" + text(";", ","),
    "no header": text(head=[]),
    "commented header": "# measured by hand\n# " + text(" "),
    "lined up": text("    ", line="  {} "),
    "spaces and decimal commas": text(" ", ","),
    "mostly decimal commas": text(";", ",", head=[], line="{};0,5;1,5;2,5;3,5"),
    "doubled tabs": text("\t", head=[]).replace("7\t", "7\t\t", 1),
    "index": "\n".join(["," + ",".join(HEAD), *INDEXED]),
    "blank rows and columns": text(",,", line="{},\n,,,,,"),
    "minus": text().replace("-", "−"),
    "stray spaces": text(" , ", line=" {}\xa0"),
    "case": text().replace("3.25,Äpfel", "3.25,ÄPFEL"),
    "label first": "\n".join(f"{label},{x1},{x2}" for x1, x2, label in [HEAD, *ROWS]),
    "workbook": workbook([["Notes"]], [["Ernte"], [], *([None, *row] for row in [HEAD, *ROWS])]),
}
FILES = {name: file.encode() if isinstance(file, str) else file for name, file in FILES.items()}


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_points(name, tmp_path):
    (tmp_path / "table").write_bytes(FILES[name])
    points = read_points(tmp_path / "table")
    assert points.X.tolist() == [row[:2] for row in ROWS]
    assert [points.class_names[label] for label in points.y] == [row[2] for row in ROWS]
    assert (points.class_names, points.skipped) == (["Äpfel", "NA"], [])
    assert points.axis_names in (("Länge", "Breite"), ("", ""))
    assert (points.axis_names[0] == "") == (
        name in ("no header", "mostly decimal commas", "doubled tabs")
    )


def test_columns_are_proposed_or_chosen_and_classes_are_ordered():
    table = b"10,1.5,2.5,7.1\n2,3.5,4.5,7.2\n10.0,5.5,6.5,7.3\n2,7.5,8.5,7.4\n"
    points = read_points(table)
    assert (points.class_names, points.y.tolist()) == (["2", "10"], [1, 0, 1, 0])
    assert points.X[0].tolist() == [1.5, 2.5]
    assert read_points(table, x1=3, x2=1).X[0].tolist() == [7.1, 1.5]
    assert read_points(FILES["clean"], "breite", "Länge", "Sorte").X[0].tolist() == [-3.5, 5.1]
    assert read_points(b"1,2,target\n3,4,decoy\n5,6,target\n").y.tolist() == [0, 1, 0]
    assert read_points(b"0,1,target\n3,4,a\n5,6,b\n").y.tolist() == [0, 1]
    assert read_points(b"1,2,Dreieck\n3,4,Kreis\n").y.tolist() == [2, 0]
    assert read_points(b"1;2;a|b|c|d\n3;4;e|f|g|h\n", separator=";").X[1].tolist() == [3, 4]


def test_skipped_rows_have_their_line_and_reason():
    rows = 'a,b,note,class\n1,2,,p\nNA,2,,p\n\n1,,,p\n1,2,,\n1e30,2,,q\n1,2,3,4,5\n3,4,"x, y",q\n'
    points = read_points(rows.encode())
    assert points.X.tolist() == [[1, 2], [3, 4]]
    assert [(row.line, row.reason) for row in points.skipped] == [
        (3, "“NA” in column “a” is not a number."),
        (5, "Column “b” is empty."),
        (6, "Column “class” is empty."),
        (7, "“1e30” in column “a” is past the limit of ±1e+18."),
        (8, "The row has 5 cells, where the table has 4 columns."),
    ]


def test_an_ambiguous_number_needs_its_neighbours_or_a_choice():
    table = b"1,234\t2\ta\n5,678\t3\tb\n"
    with pytest.raises(ValueError, match=r"Line 1: “1,234”.*1\.234 or 1234"):
        read_points(table)
    assert read_points(table, decimal=".").X[0, 0] == 1234
    assert read_points(table + b"1\t0,5\tb\n").X[0, 0] == 1.234


CELL = b'<c t="s"><v>0</v></c>'  # With no address, and the first shared text.


def with_a_shared_text(text, uses):
    row = b"<row>%b</row></sheetData>" % (CELL * uses)
    file = io.BytesIO(rewritten(workbook(ROWS), b"</sheetData>", row))
    with zipfile.ZipFile(file, "a") as book:
        book.writestr("xl/sharedStrings.xml", b"<sst><si><t>%b</t></si></sst>" % text)
    return file.getvalue()


REFUSED = {
    "20 MB": lambda: b" " * (MAX_BYTES + 1),
    "100,000 points": lambda: b"1,2,a\n" * 100_001,
    "1,000 columns": lambda: b"1," * 2000,
    "Unpacked.*20 MB": lambda: rewritten(workbook(ROWS), b"</sheetData>", b" " * MAX_BYTES),
    "columns or": lambda: rewritten(workbook(ROWS), b'r="A1"', b's="0" r="XFD99999"'),
    "5,000,000 cells": lambda: rewritten(
        workbook(ROWS), b"</sheetData>", b'<row r="99999">%b</row></sheetData>' % (CELL * 900)
    ),
    "workbook is larger": lambda: with_a_shared_text(b"a" * 30_000, uses=900),
    "damaged": lambda: FILES["workbook"][:900],
    "line 2 is not closed": lambda: b'1,2,a\n3,4,"b\n5,6,a\n7,8,b\n',
    "only two columns": lambda: b"1,2\n3,4\n",
    "empty": lambda: b"",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_its_cause(message):
    with pytest.raises(ValueError, match=message):
        read_points(REFUSED[message]())


def mutated(content, chance):
    pieces = [*b'"|,|;|\t| |\n|\0|#|\xff|-|1e999|nan|1,234|sep=|\\|<|9'.split(b"|"), b""]
    for _ in range(chance.randint(1, 6)):
        at, other = chance.randint(0, len(content)), chance.randint(0, len(content))
        piece = chance.choice([*pieces, content[other : other + 30]]) * chance.choice([1, 1, 2, 40])
        content = content[:at] + piece + content[at + chance.choice([0, 0, 1, 5, 60]) :]
    return content


def test_mutated_tables_give_a_sound_scene_or_a_clear_refusal():
    chance, outcomes = random.Random(0), []
    sheet = zipfile.ZipFile(io.BytesIO(book := workbook(ROWS))).read("xl/worksheets/sheet1.xml")
    for turn in range(600):
        content = mutated(chance.choice(list(FILES.values())), chance)
        if turn % 10 == 0:
            content = rewritten(book, sheet, mutated(sheet, chance))
        try:
            points = read_points(content, header=chance.choice([None, None, True, False]))
        except TableError as refusal:
            outcomes.append(str(refusal))
            continue
        outcomes.append("")
        assert np.isfinite(points.X).all()
        assert len(points.X) == len(points.y) > 0
        assert all(points.class_names)
        assert all(row.reason for row in points.skipped)
        if turn % 5 == 0:
            scene = scene_of(points.only(points.class_names[:8]))
            assert storage.restore(storage.pieces_of(scene)) == scene
    assert 0.4 < outcomes.count("") / len(outcomes) < 0.95
    assert all(message.endswith(".") for message in outcomes if message)
