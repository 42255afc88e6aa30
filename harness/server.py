"""Run a Streamlit app in a process of its own, on a free loopback port."""

import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

ROOT = Path(__file__).parent.parent
HOST = "127.0.0.1"
START_SECONDS = 60


class Server:
    """`streamlit run script`, as a context manager that may be stopped and started again inside.

    A relative `script` is taken from the repository's root. `command` replaces the whole of
    `streamlit run script`, to try a launcher. The process starts in an empty folder, so only
    configuration beside the script applies.
    """

    def __init__(
        self,
        script: str | Path = "app.py",
        options: Sequence[str] = (),
        *,
        command: Sequence[str] = (),
    ) -> None:
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        self._command = [
            *(command or _streamlit_run(ROOT / script)),
            *("--server.port", str(self.port), "--server.headless", "true"),
            *options,
        ]
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._folder.name, "server.log")

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._folder.cleanup()

    def start(self) -> None:
        """Start the process and wait until it answers."""
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._folder.name, stdout=log, stderr=subprocess.STDOUT
            )
        deadline = time.monotonic() + START_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server did not start. It printed:\n{self.log()}")
            time.sleep(0.05)

    def stop(self) -> None:
        """End the process without warning, as a crash would."""
        self.process.kill()
        self.process.wait()

    def log(self) -> str:
        """Return all that the server has printed, over all its starts."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def _answers(self) -> bool:
        with closing(HTTPConnection(HOST, self.port, timeout=5)) as connection:
            try:
                connection.request("HEAD", "/")
                connection.getresponse()
            except OSError:
                return False
        return True


def _streamlit_run(script: Path) -> list[str]:
    # A script without our configuration beside it must not reach the network either.
    private = ["--server.address", HOST, "--browser.gatherUsageStats", "false"]
    return [sys.executable, "-m", "streamlit", "run", str(script), *private]


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])
