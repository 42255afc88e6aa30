"""Many visitors on one server. All of it stays on loopback."""

import asyncio
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import ifaddr
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from harness.lab import Lab
from harness.server import ROOT, Server
from mlr_ui import classroom, connection, launcher
from mlr_ui.turns import Turns

MOCKED = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from streamlit import net_util
from mlr_ui import classroom, launcher
classroom.find_addresses = lambda: ["192.0.2.7"]
net_util.get_external_ip = net_util.get_internal_ip = lambda: print("LOOKED UP", flush=True)
launcher.main()
"""


def adapter(name, *addresses):
    return SimpleNamespace(nice_name=name, ips=[ifaddr.IP(each, 24, name) for each in addresses])


def test_the_address_is_that_of_a_real_network(monkeypatch):
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4", ("fe80::1", 0, 2)),
        adapter("Wi-Fi", "192.168.1.20"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert classroom.find_addresses() == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]


@pytest.mark.parametrize("wanted", [True, False])
def test_only_classroom_opens_the_server_to_the_network(monkeypatch, wanted):
    given = []
    monkeypatch.setenv(classroom.VARIABLE, "")
    monkeypatch.setattr(classroom, "find_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr(launcher, "main_run", lambda options, **_: given.extend(options))
    monkeypatch.setattr(sys, "argv", ["softmax-lab", *["--classroom"] * wanted])
    launcher.main()
    assert given[1:] == ["--server.address", "0.0.0.0"] * wanted


def test_a_class_gets_a_code_and_each_visitor_a_scene_of_their_own(browser):
    options = ["--classroom", "--server.address", "127.0.0.1"]
    with Server(command=[sys.executable, "-c", MOCKED], options=options) as server:
        url = f"http://192.0.2.7:{server.port}/"
        lecturer, student = (Lab.open(browser, server.url) for _ in range(2))
        lecturer.load("Penguins")
        student.click(5, 9)
        assert (lecturer.numbers("score")[1], student.numbers("score")[1]) == (342, 22)
        with lecturer.menu("Share") as menu:
            expect(menu.locator("code")).to_have_text(url)
            expect(menu.locator(".qr img")).to_be_visible()
            menu.get_by_role("tab", name="Link").click()
            expect(menu.locator("code").filter(has_text="#scene=")).to_contain_text(url[:-1])
        for lab in (lecturer, student):
            lab.page.context.close()
        assert f"For the class: {url}" in server.log()
        assert "LOOKED UP" not in server.log()


def test_a_slow_visitor_holds_up_no_one():
    async def hall():
        turns, finish = Turns(), threading.Event()
        slow = [asyncio.create_task(turns.take(finish.wait, known)) for known in (False, True)]
        await asyncio.sleep(0)
        quick, _ = await turns.take(lambda: "frame", slow=False)
        still_working = not any(task.done() for task in slow)
        finish.set()
        await asyncio.gather(*slow)
        return quick, still_working, turns.idle

    with ThreadPoolExecutor() as apart:  # Playwright may have a loop running on this thread.
        assert apart.submit(asyncio.run, hall()).result() == ("frame", True, True)


@pytest.mark.parametrize(
    "messages",
    [["{}"] * 300, [json.dumps({"edits": [{"type": "Clear"}] * 201})]],
    ids=["frequent", "many"],
)
def test_a_flood_closes_its_own_socket_and_no_other(server, messages):
    address, logged = f"ws://127.0.0.1:{server.port}/lab/socket", len(server.log())

    def flood(client):
        for message in messages:
            client.send(message)
        while True:
            client.recv(timeout=10)

    with connect(address, proxy=None) as polite, connect(address, proxy=None) as rude:
        with pytest.raises(ConnectionClosed) as closed:
            flood(rude)
        polite.send('{"done": true}')
        assert "saved" in json.loads(polite.recv(timeout=10))
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1008  # Or reset, in mid-send.
    assert "Traceback" not in server.log()[logged:]


def test_a_request_that_takes_too_long_changes_nothing(monkeypatch):
    monkeypatch.setattr(connection, "LONGEST_SECONDS", -1)
    reply = connection.Connection().answer('{"edits": [{"type": "Clear"}], "done": true}')
    assert "too much at once" in reply
    assert not json.loads(reply)["saved"]["step"]


def test_in_a_crowd_a_drag_is_mostly_drafts_and_ends_as_it_would_alone():
    screen = {"parts": ["board", "model"], "sizes": {"board": [700, 540], "surfaces": [520, 200]}}
    moves = [
        {"edits": [{"type": "MovePoint", "index": 0, "at": [at / 20, 0.2]}]} for at in range(12)
    ]
    start = {"screen": screen, "edits": [{"type": "SetMode", "mode": "fit"}], "done": True}

    def answers(crowded):
        visitor = connection.Connection()
        for request in (start, *moves, {"done": True}):
            reply = visitor.answer(json.dumps(request), crowded)
            yield json.loads(reply) | json.loads(visitor.draw())

    alone, in_a_crowd = list(answers(False)), list(answers(True))
    assert [at for at, each in enumerate(in_a_crowd) if "draft" not in each] == [0, 10, 13]
    assert (
        in_a_crowd[-1]["drawings"]["board"]["layers"][0]
        == alone[-1]["drawings"]["board"]["layers"][0]
    )
    assert in_a_crowd[-1]["saved"] == alone[-1]["saved"]
    assert in_a_crowd[-1]["parts"]["model"]
    assert in_a_crowd[-1]["drawings"]["surfaces"] == alone[-2]["drawings"]["surfaces"]
