"""The Surfaces and Training pages."""

from playwright.sync_api import expect

CHART = "document.querySelector('.js-plotly-plot')"
CAMERA = f"{CHART}._fullLayout.scene._scene.getCamera().eye"


def test_the_3d_view_follows_a_drag_and_keeps_its_camera(open_lab, server):
    lab = open_lab(f"{server.url}/surfaces")
    page, view = lab.page, lab["relief"]
    page.wait_for_function(f"{CHART}?.data[0].customdata")
    first = page.evaluate(CAMERA)
    with lab.dragging(lab.within(view), lab.within(view, 0.6, 0.55)):
        pass
    page.wait_for_function(f"{CHART}.layout.scene.camera.eye.x < {first['x']} - 0.1")
    turned = page.evaluate(f"{CHART}.layout.scene.camera.eye")
    x, y = lab.within(lab.field("circle x1"))
    before = page.evaluate(f"{CHART}.data[0].z.bdata")
    with lab.dragging((x, y), (x + 40, y)):
        page.wait_for_function(f"before => {CHART}.data[0].z.bdata !== before", arg=before)
    page.wait_for_function(f"{CHART}.data[0].customdata")
    assert all(abs(page.evaluate(CAMERA)[axis] - turned[axis]) < 0.01 for axis in "xyz")
    page.mouse.move(*lab.within(view, 0.5, 0.4), steps=3)
    expect(view.locator(".hovertext")).to_contain_text("| x) = ")


def test_without_webgl_it_says_so_and_shows_flat_maps(lab, server):
    lab.page.add_init_script("""const real = HTMLCanvasElement.prototype.getContext;
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind === "2d" ? real.call(this, kind, ...rest) : null;
      };""")
    lab.page.goto(f"{server.url}/surfaces")
    expect(lab["advice"]).to_contain_text("no WebGL")
    expect(lab["maps"].locator("canvas")).to_be_visible()


def test_a_run_plays_takes_a_moved_point_rewinds_and_is_undone(open_lab, server):
    lab = open_lab(f"{server.url}/training")
    start = lab.weights()
    lab.press("Step", "Step", "Step back")
    expect(lab["step"]).to_have_text("Step 1")
    lab.button("Play").click()
    lab.page.mouse.move(*lab.at(7, 10.5))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.at(13, 1), steps=5)
    expect(lab["score"]).not_to_contain_text("21 of 21")
    steps = lab.numbers("step")
    expect(lab["step"]).not_to_have_text(f"Step {steps[0]:.0f}")  # With the pointer still down.
    lab.page.mouse.up()
    lab.press("Pause")
    lab.page.wait_for_function(f"{CHART}?._fullData.at(-1)._length > 3")
    lab.field("Timeline").press("Home")
    expect(lab["step"]).to_have_text("Step 0")
    lab.press("Undo", "Undo")
    expect(lab.button("Undo")).to_be_disabled()
    assert (lab.weights(), lab.numbers("score")[:2]) == (start, [21, 21])
