import pytest

from mlr_core.views.look import Look, Screen
from mlr_ui.words import catalogue


@pytest.fixture
def look():
    """English words, and an error for a key that has none."""
    return Look(Screen(), lambda key, **arguments: catalogue("en")[key].format(**arguments))
