"""A slow or broken network, and things done at the same time, never make a wrong scene."""

import pytest
from playwright.sync_api import expect

from mlr_core.scene import storage

STORED = """async () => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  const tabs = (await done(indexedDB.open("softmax-lab"))).transaction("tabs").objectStore("tabs");
  const { steps, at } = await done(tabs.get(sessionStorage.getItem("softmax-lab-tab")));
  return steps.slice(0, at + 1).map(({ pieces }) => pieces.map(({ text }) => text));
}"""
SLOW = """() => {
  const send = WebSocket.prototype.send.bind(labSocket);
  labSocket.send = (message) => {
    setTimeout(() => { unanswered -= 1; send(message); }, 100);
    unanswered += 1;
  };
}"""
# The socket breaks between the two messages of the answer that stores a gesture.
BREAK_IN_MID_ANSWER = """() => labSocket.addEventListener("message", ({ data }) => {
  if (data.includes('"saved":')) labSocket.close();
})"""
HIDE = """() => {
  const [real, held] = [requestAnimationFrame, []];
  window.requestAnimationFrame = (callback) => -held.push(callback);
  window.unhide = () => held.forEach((callback) => (window.requestAnimationFrame = real)(callback));
  return new Promise((resolve) => real(() => {
    resolve(document.dispatchEvent(new Event("visibilitychange")));
  }));
}"""


def history(lab):
    """The stored scenes, up to the present one."""
    lab.settle()
    return [storage.restore(pieces) for pieces in lab.page.evaluate(STORED)]


def take(lab, origin, target):
    lab.page.mouse.move(*lab.at(*origin))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.at(*target), steps=5)


def hurry(lab):
    """Gestures of many kinds, with no wait for an answer."""
    mouse, keyboard = lab.page.mouse, lab.page.keyboard
    take(lab, (7, 10.5), (4, 7))
    for place in [(9, 3), (13, 1)]:
        mouse.move(*lab.at(*place))
        assert lab.within(lab.page.locator(".board .hand")) == pytest.approx(lab.at(*place), abs=2)
    mouse.up()
    take(lab, (15, 11), (17, 13))  # A new point, carried off the board.
    mouse.up()
    mouse.click(*lab.at(1, 11))
    keyboard.press("Control+z")
    lab.field("circle bias").fill("-20")
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        keyboard.press(key)
    x, y = lab.within(lab.field("square x1"))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 40, y, steps=4)
    mouse.up()


def test_a_slow_network_keeps_the_point_in_hand_and_makes_the_same_scenes(lab):
    hurry(lab)
    quick = history(lab)
    assert (len(quick), len(quick[-1].points)) == (7, 22)
    lab.press(*["Undo"] * 6)
    lab.page.evaluate(SLOW)
    hurry(lab)
    assert history(lab)[1:] == quick[1:]


def test_a_drag_outlives_its_socket_wherever_that_breaks(lab):
    with lab.dragging(lab.at(14, 6), lab.at(10, 3)):
        lab.page.evaluate("labSocket.close()")
        expect(lab["lab-banner"]).to_contain_text("No connection")
        lab.page.mouse.move(*lab.at(6, 5))
        expect(lab["lab-banner"]).to_be_empty()
        lab.settle()
        lab.page.evaluate(BREAK_IN_MID_ANSWER)
        with lab.reconnecting():
            lab.page.mouse.up()
    expect(lab["lab-banner"]).to_be_empty()
    expect(lab.page.locator(".hand")).to_have_count(0)
    assert [scene.probe for scene in history(lab)] == [(14, 6), (6, 5)]


def test_menus_keys_and_gestures_in_quick_turns_each_count_once(lab):
    mouse = lab.page.mouse
    lab.page.evaluate(SLOW)
    for key, count in (("Delete", 20), ("Control+z", 20)):
        take(lab, (7, 10.5) if key == "Delete" else (1, 11), (13, 1))
        lab.page.keyboard.press(key)
        mouse.move(*lab.at(3, 3), steps=3)  # No other point comes along instead.
        mouse.up()
        points = history(lab)[-1].points
        assert (len(points), [3, 3] in points.X.round(1).tolist()) == (count, False)
    before = len(history(lab))
    for x1, scene in ((1, "XOR"), (2, "Iris")):
        mouse.click(*lab.at(x1, 11.5))
        lab.load(scene)
    mouse.click(*lab.at(1, 11.5))
    scenes = history(lab)[before:]
    assert [scene.recipe.name for scene in scenes] == ["lecture", "xor", "xor", "iris", "iris"]
    assert len(scenes[-1].points) == 151


def test_a_gesture_stays_in_its_lesson_step(open_lab, server):
    lab = open_lab(f"{server.url}/lesson#step=model")
    lab.page.evaluate(SLOW)
    x, y = lab.within(lab.field("circle bias"))
    with lab.dragging((x, y), (x + 40, y)):
        scrubbed = lab.weights()
        lab.page.evaluate("labSocket.close()")
        lab.page.keyboard.press("PageDown")
        lab.page.mouse.move(x + 80, y, steps=3)
    expect(lab["task"]).to_contain_text("Answer: None")
    lab.settle()
    expect(lab.field("circle bias")).to_have_value("-58")
    lab.page.keyboard.press("PageUp")
    lab.page.evaluate(SLOW)
    lab.button("Open in the Playground").dblclick()
    expect(lab.button("Clear")).to_be_visible()
    assert history(lab)[-1].W.tolist() == scrubbed


def test_a_run_is_stored_when_its_tab_is_hidden_and_goes_on_afterwards(open_lab, server):
    lab = open_lab(f"{server.url}/training")
    page = lab.page
    lab.button("Play").click()
    expect(lab["step"]).not_to_have_text("Step 0")
    page.evaluate(BREAK_IN_MID_ANSWER)
    with lab.reconnecting():
        page.evaluate(HIDE)
    page.wait_for_function(
        "unanswered === 0 && !document.querySelector('.lab-banner').innerText", polling=50
    )
    (shown,) = lab.numbers("step")
    assert storage.restore(page.evaluate(STORED)[-1]).run.now.step == shown > 0
    page.evaluate("unhide()")
    expect(lab["step"]).not_to_have_text(f"Step {shown:.0f}")
    page.keyboard.press("Control+z")
    expect(lab.button("Play")).to_be_visible()
    assert [scene.run for scene in history(lab)] == [None]
