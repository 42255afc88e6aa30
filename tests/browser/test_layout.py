import pytest
from playwright.sync_api import expect

from harness.server import Server

OVERFLOW = """() => {
  const main = document.querySelector('[data-testid=stMain]');
  return [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight];
}"""


@pytest.mark.parametrize(
    ("size", "width"), [((1280, 720), 620), ((1920, 1080), 930), ((1024, 768), 460)]
)
def test_all_fits_without_scrolling_and_grows_with_the_window(open_lab, size, width):
    lab = open_lab(size=size)
    assert lab["board"].bounding_box()["width"] >= width
    assert lab.page.evaluate(OVERFLOW) == [0, 0]
    lab.load("Penguins")
    assert lab.page.evaluate(OVERFLOW) == [0, 0]


@pytest.mark.chromium
def test_a_phone_stacks_the_parts_and_paints_every_device_pixel(open_lab):
    lab = open_lab(size=(390, 844), device_scale_factor=3, color_scheme="dark")
    board, cell = lab["board"].bounding_box(), lab.field("circle bias").bounding_box()
    assert cell["y"] > board["y"] + board["height"]
    assert lab.page.evaluate(OVERFLOW)[0] == 0
    canvas = lab.page.locator(".board canvas").first
    assert canvas.evaluate("canvas => canvas.width / canvas.offsetWidth") == 3
    assert max(lab.colour_at(14, 11)) < 128


def test_under_a_base_path(open_lab):
    with Server(options=["--server.baseUrlPath", "course/ml"]) as server:
        lab = open_lab(f"{server.url}/course/ml/")
        lab.click(13, 11)
        expect(lab["score"]).to_contain_text("22 of 22")
