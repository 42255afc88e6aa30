"""Install Debian's packages where that needs no password, as in a CI container."""

import os
import platform
import subprocess
import sys


def can_install() -> bool:
    """Whether this is root on Debian."""
    return (
        sys.platform == "linux"
        and os.geteuid() == 0
        and platform.freedesktop_os_release()["ID"] == "debian"
    )


def install(package: str) -> None:
    """Install a package without questions."""
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update"], check=True)
    subprocess.run(["apt-get", "install", "--yes", package], check=True, env=unattended)
