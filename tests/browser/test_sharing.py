import json
import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.lab import Lab
from mlr_core.scene import document, links

SAMPLES = Path(__file__).parent.parent / "samples"
FRAGMENT = (SAMPLES / "link-1.txt").read_text("utf-8").strip().partition("#")[2]
STORE = """async (record) => {
  const {result} = await new Promise((resolve) => {
    indexedDB.open("softmax-lab").onsuccess = ({target}) => resolve(target);
  });
  const writing = result.transaction("tabs", "readwrite");
  writing.objectStore("tabs").put(record, sessionStorage.getItem("softmax-lab-tab"));
  await new Promise((resolve) => (writing.oncomplete = resolve));
}"""
CAMERA = "document.querySelector('.js-plotly-plot').layout.scene.camera.eye"


def saved(lab, button, folder):
    with lab.page.expect_download(timeout=60_000) as waiting:
        button.click()
    waiting.value.save_as(path := folder / waiting.value.suggested_filename)
    return path


def test_links_carry_the_scene_and_destroy_nothing(lab, server):
    page, bubble, sent = lab.page, lab["lab-bubble"], []
    page.add_init_script("delete Navigator.prototype.clipboard")  # As on plain HTTP.
    page.on("websocket", lambda socket: "_stcore" in socket.url and socket.on("framesent", note))

    def note(frame):
        sent.append(frame)

    page.evaluate(STORE, json.loads((SAMPLES / "storage-1.json").read_bytes()))
    lab.reload()
    expect(page.locator(".legend")).to_contain_text("50% <b>&")
    lab.press("Undo")
    lab.click(3, 3)
    with lab.menu("Share") as menu:
        expect(menu).to_contain_text("works only on this computer")
        expect(menu.get_by_alt_text("QR code of the link")).to_be_in_viewport(ratio=1)
        menu.get_by_role("button", name="Copy", exact=True).click()
        expect(bubble).to_have_text("Copied.")
        menu.get_by_role("tab", name="Numbers").click()
        menu.get_by_role("textbox").press("ControlOrMeta+v")
        expect(menu.get_by_role("textbox")).not_to_be_empty()
        link = menu.get_by_role("textbox").input_value()
        lab.write(menu.get_by_role("textbox"), "array([[1, 2, 3],\n [4, 5, 6],\n [7, 8, 9]])")
        menu.get_by_role("button", name="Use as W").click()
        expect(lab.field("triangle x2")).to_have_value("9")
    assert len(links.unpack(link.removeprefix(f"{server.url}/#scene=")).points) == 22

    page.wait_for_timeout(500)
    sent.clear()
    lab.field("square x1").evaluate("""(cell) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "0,5\\t-2");
      cell.dispatchEvent(Object.assign(new Event("paste", {bubbles: true}), {clipboardData}));
    }""")
    lab.click(4, 4)
    assert (mine := lab.weights()) == [[1, 2, 3], [4, 0.5, -2], [7, 8, 9]]
    assert sent == []  # With the menu closed, Streamlit hears of no gesture.

    for bad, words in (link[:-30], "damaged"), (link + "1", "newer"), (link * 700, "longer than"):
        page.goto(bad)
        expect(bubble).to_contain_text(words)
        page.wait_for_url(f"{server.url}/")
    assert lab.weights() == mine
    page.goto(f"{server.url}/#step=a/b&{FRAGMENT}")
    expect(bubble).to_contain_text("The scene is open")
    assert page.url.endswith("#step=a/b&controls=lesson")
    expect(lab["stHeader"]).to_be_hidden()
    lab.press("Undo", "Show all controls")
    assert lab.weights() == mine
    expect(lab["stHeader"]).to_be_visible()
    with lab.menu("Share") as menu:
        link = menu.locator("pre code").text_content()
    assert links.unpack(link.partition("scene=")[2]).display.ghost is None  # Not the link's pins.
    assert page.url.endswith("/#step=a/b")


def test_files_and_pictures_of_a_scene_from_a_link(open_lab, server, tmp_path):
    scene = document.read_file(
        (SAMPLES / "scene-1.json").read_bytes().replace(b"<b>", b"</script>")
    )
    lab = open_lab(links.link(f"{server.url}/surfaces", scene))
    expect(lab["lab-bubble"]).to_contain_text("The scene is open")
    lab.page.locator(".js-plotly-plot canvas").first.wait_for()
    with lab.dragging(Lab.within(lab["relief"]), Lab.within(lab["relief"], 0.6)):
        pass
    lab.page.wait_for_function(f"{CAMERA}.x < 0.4")
    camera = lab.page.evaluate(CAMERA)
    with lab.menu("Share") as menu:
        menu.get_by_role("tab", name="File").click()
        file = saved(lab, menu.get_by_role("button", name="Save scene"), tmp_path)
        assert document.read_file(file.read_bytes()) == scene
        menu.get_by_role("tab", name="Picture").click()
        expect(menu.get_by_role("button", name="Save PNG")).to_have_count(2)
        for button in menu.get_by_role("button", name="Save PNG").all():
            png = saved(lab, button, tmp_path).read_bytes()
            assert struct.unpack(">II", png[16:24]) >= (3840, 2160)
            assert len(png) > 200_000  # Not blank.
        view = saved(lab, menu.get_by_role("button", name="Save HTML"), tmp_path)
        menu.get_by_role("tab", name="File").click()
        good = file.read_bytes()
        for content, words in (good[:-9], "damaged"), (good.replace(b"_4", b"_5"), "is open"):
            upload = {"name": "a.json", "mimeType": "application/json", "buffer": content}
            expect(menu.locator("input[type=file]")).to_have_count(1)  # The used one has left.
            menu.locator("input[type=file]").set_input_files(upload)
            expect(menu).to_contain_text(words)
        expect(lab.field("diamond_5 bias")).to_be_attached()

    requests = []
    lab.page.goto("about:blank")
    lab.page.context.set_offline(True)
    lab.page.on("request", lambda request: requests.append(request.url))
    lab.page.goto(view.as_uri())
    expect(lab.page.locator(".annotation").first).to_contain_text("50% </script>&")
    assert lab.page.evaluate(CAMERA) == pytest.approx(camera)
    assert 'showSendToCloud":false' in view.read_text("utf-8")
    assert set(requests) <= {view.as_uri()}  # Firefox does not report the file itself.
