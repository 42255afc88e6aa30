"""What the reader has decided on its own, or finds odd, and says along with the points."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlr_core.tables.classes import Classes, classes_of
from mlr_core.tables.layout import Table
from mlr_core.tables.refusals import english

MOST_QUOTED = 6


@dataclass(frozen=True, slots=True)
class Note:
    """A message by its key, which reads as English when printed."""

    key: str
    arguments: dict[str, object]

    def __str__(self) -> str:
        return english()[self.key].format(**self.arguments)

    def __repr__(self) -> str:
        return f"Note({str(self)!r})"


def on_header(table: Table) -> list[Note]:
    """Say so if a row with numbers was taken for titles, or might be titles."""
    key = "reader.taken_as_titles" if table.header else "reader.taken_as_point"
    return [Note(key, {"line": table.guessed})] if table.guessed else []


def noted_classes(labels: Sequence[str], table: Table, merge: bool) -> tuple[Classes, list[Note]]:
    """The classes, and what became of their spellings. Merging never leaves just one class."""
    classes = classes_of(labels, table.exported_classes, merge)
    if len(classes.names) == 1 and classes.merged:
        apart = classes_of(labels, table.exported_classes, merge=False)
        return apart, [Note("reader.kept_apart", {"names": _quoted(apart.names, ", ")})]
    if len(classes.names) == 1:
        return classes, [Note("reader.one_class", {"name": classes.names[0][:60]})]
    groups = [_quoted(spellings, " = ") for spellings in classes.merged.values()]
    return classes, [Note("reader.merged", {"groups": _quoted(groups, "; ")})] if groups else []


def _quoted(texts: Sequence[str], between: str) -> str:
    more = ["…"] if len(texts) > MOST_QUOTED else []
    return between.join([*(text[:120] for text in texts[:MOST_QUOTED]), *more])
