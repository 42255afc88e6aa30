"""Two replicas behind real nginx, with the configuration that the repository ships."""

import tomllib
from collections import Counter
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from harness import nginx
from harness.server import ROOT, Server
from mlr_core.scene import document

OPTIONS = ["--server.baseUrlPath", "softmax"]
SETTINGS = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))


@pytest.fixture
def replicas():
    with Server(options=OPTIONS) as a, Server(options=OPTIONS) as b:
        yield {"a": a, "b": b}


@pytest.fixture
def site(replicas, tmp_path):
    with nginx.in_front_of(*replicas.values(), tmp_path) as address:
        yield address


def replica_given(site, cookie=""):
    address = f"ws://{urlsplit(site).netloc}/softmax/_stcore/stream"
    with connect(address, additional_headers={"Cookie": cookie}, proxy=None) as socket:
        return socket.response.headers["Set-Cookie"].partition(";")[0]


def replica_of(lab):
    return {c["name"]: c["value"] for c in lab.page.context.cookies()}["softmax_lab_replica"]


def save_and_open(lab, folder, size=0):
    """Download the scene, clear the board, and upload the file again, padded to some size."""
    count = lab.numbers("score")[1]
    with lab.menu("Share") as menu:
        menu.get_by_role("tab", name="File").click()
        with lab.page.expect_download() as download:
            menu.get_by_role("button", name="Save scene").click()
        content = download.value.path().read_bytes()
    assert len(document.read_file(content).points) == count
    (file := folder / "scene.json").write_bytes(content.ljust(size))
    lab.press("Clear")
    with lab.menu("Share") as menu:
        menu.get_by_role("tab", name="File").click()
        menu.locator("input[type=file]").set_input_files(file)
        expect(lab["score"]).to_contain_text(f"of {count:.0f} ")


@pytest.mark.nginx
def test_a_class_is_spread_and_a_visitor_outlives_their_replica(site, replicas, open_lab, tmp_path):
    given = Counter(replica_given(site) for _ in range(40))  # All from one address.
    assert set(given) == {f"softmax_lab_replica={name}" for name in replicas}
    assert all(replica_given(site, cookie) == cookie for cookie in [*given] * 5)
    assert replica_given(site, "softmax_lab_replica=retired") in given

    lab = open_lab(f"{site}/softmax")
    lab.click(13, 11)
    save_and_open(lab, tmp_path, size=SETTINGS["server"]["maxUploadSize"] * 10**6)
    with lab.menu("Share") as menu:
        menu.get_by_role("tab", name="Link").click()
        link = menu.locator("pre code").text_content()
    assert link.startswith(f"{site}/softmax/#scene=")

    first = replica_of(lab)
    with lab.dragging(lab.at(14, 6), lab.at(10, 3)):
        replicas[first].stop()
        lab.page.mouse.move(*lab.at(6, 5))
    expect(lab["probabilities"]).to_contain_text("0.3333")
    expect(lab["lab-banner"]).to_be_empty()
    assert (lab.numbers("logits"), lab.numbers("score")[1]) == ([-8, -8, -8], 22)
    lab.load("Iris")
    assert replica_of(lab) != first
    for escaped in "%23", "?":  # As some mail programs pass a link on.
        dead = {"Cookie": f"softmax_lab_replica={first}", "Referer": link.replace("#", escaped)}
        assert lab.page.request.get(link.replace("#", escaped), headers=dead).status < 500

    replicas[first].start()  # The visitor's session stays on the other one.
    save_and_open(lab, tmp_path)
    assert replica_of(lab) != first

    guest = open_lab(link.replace("/#", "/surfaces#"))
    expect(guest.page.get_by_text("circle: 8 points")).to_be_attached()
    guest.page.locator(".js-plotly-plot canvas").first.wait_for()
    guest.page.get_by_role("link", name="Softmax", exact=True).click()  # Named like the base path.
    guest.page.wait_for_url(f"{site}/softmax/softmax")
    with guest.menu("Share") as menu:
        expect(menu.locator("pre code")).to_contain_text(f"{site}/softmax/softmax#scene=")
    scripts = guest.page.evaluate("""performance.getEntriesByType("resource")
      .filter(({name, decodedBodySize}) => name.endsWith(".js") && decodedBodySize > 5000)
      .map((script) => [script.name, script.encodedBodySize / script.decodedBodySize])""")
    assert f"{site}/softmax/lab/plotly.js" in dict(scripts)
    assert [name for name, share in scripts if share > 0.7] == []

    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    logs += "".join(replica.log() for replica in replicas.values())
    assert " PUT 204 " in logs
    assert link.partition("scene=")[2][:20] not in logs
    assert "Traceback" not in logs
