"""Run real nginx with the configuration in deploy/. To install it: python -m harness.nginx"""

import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from harness import debian
from harness.server import HOST, ROOT, START_SECONDS, Server, free_port

PROGRAMS = ("nginx", "/usr/sbin/nginx")
SITE = ROOT / "deploy" / "softmax-lab.conf"
# In place of the system's nginx.conf: one process, which writes only to its own folder.
SURROUNDINGS = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temporary;
    fastcgi_temp_path temporary;
    proxy_temp_path temporary;
    scgi_temp_path temporary;
    uwsgi_temp_path temporary;
    include site.conf;
}
"""


def program() -> str:
    """The machine's nginx, which is installed if there is none and that needs no password."""
    if _find() is None and debian.can_install():
        debian.install("nginx")
    if (found := _find()) is None:
        raise RuntimeError("nginx is missing: `sudo apt-get install nginx` or `brew install nginx`")
    return found


@contextmanager
def in_front_of(first: Server, second: Server, folder: Path) -> Iterator[str]:
    """Serve two replicas on loopback, and yield the site's address. The logs are folder/*.log."""
    port = free_port()
    places = {
        "listen 80;": f"listen {HOST}:{port};",
        "127.0.0.1:8501": f"{HOST}:{first.port}",
        "127.0.0.1:8502": f"{HOST}:{second.port}",
        "/var/log/nginx/": "",
    }
    site = SITE.read_text("utf-8")
    for theirs, ours in places.items():
        assert theirs in site, f"{SITE.name} no longer says {theirs}"
        site = site.replace(theirs, ours)
    (folder / "site.conf").write_text(site, "utf-8")
    (folder / "nginx.conf").write_text(SURROUNDINGS, "utf-8")
    command = [program(), "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            _wait(process, port)
            yield f"http://{HOST}:{port}"
        finally:
            process.kill()


def _find() -> str | None:
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def _wait(process: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection((HOST, port)):
            return
        time.sleep(0.05)
    raise RuntimeError("nginx did not start. Its reason is on the standard error.")


if __name__ == "__main__":
    print(program())
