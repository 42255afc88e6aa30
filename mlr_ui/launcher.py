"""The `softmax-lab` command: `streamlit run app.py`, from any folder."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from streamlit.web.cli import main_run

from mlr_core.lessons.reading import LessonError
from mlr_core.scene.limits import RefusalError
from mlr_ui import classroom, lessons
from mlr_ui.words import translator


def app_script() -> Path:
    """Return app.py: a wheel carries it inside this package, a checkout beside it."""
    package = Path(__file__).parent
    bundled = package / "bundled" / "app.py"
    return bundled if bundled.exists() else package.parent / "app.py"


def main() -> None:
    """Serve the app until interrupted, passing other options than its own on to Streamlit."""
    parser = ArgumentParser(
        "softmax-lab",
        description="Run Softmax Lab.",
        epilog="Other options go to Streamlit, such as --server.port 8600.",
        allow_abbrev=False,
    )
    parser.add_argument("--lesson", type=Path, metavar="PATH", help="show this lesson file")
    parser.add_argument("--classroom", action="store_true", help="serve the local network too")
    own, others = parser.parse_known_args()
    if own.lesson:
        _offer(own.lesson)
    if own.classroom:
        others = [*_open_to_the_network(), *others]  # Of two options, the later wins.
    main_run([str(app_script()), *others], prog_name="softmax-lab")


def _open_to_the_network() -> list[str]:
    addresses = classroom.find_addresses()
    if not addresses:
        sys.exit("This machine is on no network. Join the class's, or start a hotspot.")
    os.environ[classroom.VARIABLE] = " ".join(addresses)
    return ["--server.address", "0.0.0.0"]


def _offer(path: Path) -> None:
    os.environ[lessons.VARIABLE] = str(path)
    try:
        lessons.offered()
    except LessonError as error:
        cause = error.__cause__
        reason = cause.reason(translator()) if isinstance(cause, RefusalError) else ""
        sys.exit(f"The lesson cannot be used. {error} {reason}".strip())
