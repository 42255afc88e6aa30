import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest
from starlette.responses import Response
from streamlit import config
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from harness.server import HOST, ROOT, Server
from mlr_ui.guard import SameOriginOnly

SOCKETS = ["/_stcore/stream", "/lab/socket"]
FOREIGN = "https://elsewhere.example"
LOOKED_UP = "address looked up"
STREAMLIT_WITH_MOCK_LOOKUP = f"""
from streamlit import net_util
from streamlit.web.cli import main

net_util.get_internal_ip = net_util.get_external_ip = lambda: print({LOOKED_UP!r}, flush=True)
main(prog_name="streamlit")
"""


def watched(script, options=()):
    """A server that logs, instead of making, each look-up of its own address."""
    command = [sys.executable, "-c", STREAMLIT_WITH_MOCK_LOOKUP, "run", str(script)]
    return Server(command=command, options=options)


@pytest.fixture(scope="module")
def app():
    with watched(ROOT / "app.py") as server:
        yield server


def socket_status(server, path, origin):
    try:
        with connect(f"ws://{HOST}:{server.port}{path}", origin=origin, proxy=None) as socket:
            return socket.response.status_code
    except InvalidStatus as refusal:
        return refusal.response.status_code


def get(server, **headers):
    with closing(HTTPConnection(HOST, server.port, timeout=10)) as connection:
        connection.request("GET", "/", headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.mark.parametrize("path", SOCKETS)
def test_the_apps_own_page_may_open_its_sockets(app, path):
    assert socket_status(app, path, app.url) == 101
    assert LOOKED_UP not in app.log()


@pytest.mark.parametrize("path", SOCKETS)
@pytest.mark.parametrize("origin", [FOREIGN, "null", "http://127.0.0.1:1", "http://localhost:1"])
def test_other_sites_are_refused_without_a_lookup(app, path, origin):
    assert socket_status(app, path, origin) == 403
    assert LOOKED_UP not in app.log()


def test_unguarded_streamlit_would_look_its_address_up(tmp_path):
    script = tmp_path / "unguarded.py"
    script.touch()
    with watched(script, ["--server.address", HOST]) as server:
        assert LOOKED_UP not in server.log()
        socket_status(server, "/_stcore/stream", FOREIGN)
        assert LOOKED_UP in server.log()


def test_a_refusal_over_http_names_the_option_that_lifts_it(app):
    assert get(app)[0] == 200
    status, text = get(app, Origin=FOREIGN)
    assert status == 403
    assert "server.corsAllowedOrigins" in text
    status, text = get(app, Host="rebound.example")
    assert status == 403
    assert "server.allowedHosts" in text


NETWORK = {"server.address": "0.0.0.0"}
LISTED_HOSTS = {"server.allowedHosts": ["Lab.example", "*.uni.example"]}
LISTED_ORIGIN = {"server.corsAllowedOrigins": ["https://course.example"]}
PUBLIC_NAME = {"browser.serverAddress": "lab.example"}


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("options", "host", "origin", "welcome"),
    [
        ({}, "localhost:8501", "http://localhost:8501", True),
        ({}, "[::1]:8501", "http://[::1]:8501", True),
        ({}, "127.0.0.1:8501", None, True),
        ({}, "localhost:8501", "http://localhost:3000", False),
        ({}, "rebound.example:8501", "http://rebound.example:8501", False),
        ({}, "127.0.0.1.rebound.example", None, False),
        ({}, None, None, False),
        ({}, "[broken", None, False),
        ({}, "localhost", "http://[broken", False),
        ({}, "localhost", "", False),
        ({"server.address": "localhost"}, "rebound.example", None, False),
        (NETWORK, "laptop.example:8501", "http://laptop.example:8501", True),
        (NETWORK, "laptop.example:8501", FOREIGN, False),
        (LISTED_HOSTS, "lab.example", "https://lab.example", True),
        (LISTED_HOSTS, "ml.uni.example:8443", "https://ml.uni.example:8443", True),
        (LISTED_HOSTS, "lab.example", FOREIGN, False),
        (LISTED_HOSTS | NETWORK, "notuni.example", None, False),
        (LISTED_ORIGIN, "localhost:8501", "https://course.example", True),
        (LISTED_ORIGIN, "localhost:8501", "https://course.example.elsewhere.example", False),
        (PUBLIC_NAME, "lab.example", "https://lab.example", True),
        (PUBLIC_NAME, "127.0.0.1:8501", "https://lab.example", True),
        (PUBLIC_NAME, "lab.example", FOREIGN, False),
    ],
)
def test_streamlits_options_decide_who_is_welcome(
    monkeypatch, kind, options, host, origin, welcome
):
    defaults = {
        "server.address": "127.0.0.1",
        "server.allowedHosts": [],
        "server.corsAllowedOrigins": [],
        "browser.serverAddress": "localhost",
    }
    monkeypatch.setattr(config, "get_option", (defaults | options).get)
    monkeypatch.setattr(config, "is_manually_set", lambda name: name in options)
    given = {b"host": host, b"origin": origin}
    headers = [(name, value.encode()) for name, value in given.items() if value is not None]
    sent = []

    async def send(message):
        sent.append(message)

    request = SameOriginOnly(Response())({"type": kind, "headers": headers}, None, send)
    with ThreadPoolExecutor() as thread:  # Playwright keeps an event loop running in this one.
        thread.submit(asyncio.run, request).result()
    assert (sent[0].get("status") == 200) == welcome
