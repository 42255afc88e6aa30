"""From message keys to words."""

import tomllib
from functools import cache
from pathlib import Path
from typing import get_args

from mlr_core.lessons.lesson import Language
from mlr_core.tables.refusals import english
from mlr_core.views.look import Say

MESSAGES = Path(__file__).parent / "messages"
LANGUAGES: tuple[Language, ...] = get_args(Language)


@cache
def catalogue(language: str) -> dict[str, str]:
    """All messages of a language, by their dotted keys."""
    # The table reader brings its own English, for use as a library.
    return (english() if language == "en" else {}) | {
        f"{group}.{key}": text
        for file in sorted((MESSAGES / language).glob("*.toml"))
        for group, table in tomllib.loads(file.read_text("utf-8")).items()
        for key, text in table.items()
    }


def translator(language: str = "en") -> Say:
    """A function from a key and its arguments to words. Arguments are inserted as they are."""
    messages = catalogue(language)

    def say(key: str, /, **arguments: object) -> str:
        # A stored scene may name a class by a key that this release does not know.
        text = messages.get(key, key)
        return text.format(**arguments) if arguments else text

    return say
