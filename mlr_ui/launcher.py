"""The `softmax-lab` command: `streamlit run app.py`, from any folder."""

import sys
from pathlib import Path

from streamlit.web.cli import main_run


def app_script() -> Path:
    """Return app.py: a wheel carries it inside this package, a checkout beside it."""
    package = Path(__file__).parent
    bundled = package / "bundled" / "app.py"
    return bundled if bundled.exists() else package.parent / "app.py"


def main() -> None:
    """Serve the app until interrupted, passing the command line's options on to Streamlit."""
    main_run([str(app_script()), *sys.argv[1:]], prog_name="softmax-lab")
