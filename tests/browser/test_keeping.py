"""Nothing is lost: not by a reload, a restart, a second tab or damaged storage."""

from playwright.sync_api import expect

from harness.lab import Lab
from harness.server import Server

IN_DATABASE = """async ([shelf, damage]) => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  const database = await done(indexedDB.open("softmax-lab"));
  const store = database.transaction(shelf, "readwrite").objectStore(shelf);
  const [[record], [key]] = [await done(store.getAll()), await done(store.getAllKeys())];
  if (damage) {
    record.steps[record.at].pieces[0].text = damage;
    await done(store.put(record, key));
  }
  return record.steps[record.at].pieces[0].text;
}"""


def test_a_reload_keeps_scene_and_history(lab):
    lab.click(13, 1)
    lab.type("circle bias", "-20")
    lab.reload()
    assert (lab.weights()[0][0], lab.numbers("score")[1]) == (-20, 22)
    lab.press("Undo", "Undo")
    expect(lab["score"]).to_contain_text("21 of 21")


def test_a_restart_is_announced_and_loses_nothing(open_lab):
    with Server() as server:
        lab = open_lab(server.url)
        lab.click(13, 11)
        server.stop()
        expect(lab["lab-banner"]).to_contain_text("No connection")
        lab.page.mouse.click(*lab.at(15, 11))
        server.start()
        expect(lab["score"]).to_contain_text("23 of 23")
        expect(lab["lab-banner"]).to_be_empty()
        lab.load("Iris")
        lab.press("Undo", "Undo")
        expect(lab["score"]).to_contain_text("22 of 22")


def test_a_drag_outlives_its_socket(lab):
    with lab.dragging(lab.at(14, 6), lab.at(6, 5)):
        lab.page.evaluate("labSocket.close()")
        expect(lab["lab-banner"]).to_contain_text("No connection")
    expect(lab["lab-banner"]).to_be_empty()
    lab.settle()
    lab.reload()
    assert lab.numbers("logits") == [-8, -8, -8]


def test_a_new_tab_starts_from_the_last_and_then_goes_its_own_way(lab, server):
    lab.click(13, 11)
    other = Lab(lab.page.context.new_page(), server.url)
    expect(other["score"]).to_contain_text("22 of 22")
    other.press("Clear")
    lab.reload()
    other.reload()
    assert (lab.numbers("score")[1], other.numbers("score")[1]) == (22, 0)


def test_a_damaged_scene_is_kept_aside(lab):
    lab.page.evaluate(IN_DATABASE, ["tabs", "{torn"])
    lab.reload()
    expect(lab["lab-bubble"]).to_contain_text("kept aside")
    expect(lab["score"]).to_contain_text("21 of 21")
    assert lab.page.evaluate(IN_DATABASE, ["aside", None]) == "{torn"


def test_without_storage_the_app_works_and_warns(lab):
    lab.page.add_init_script("indexedDB.open = () => { throw new DOMException('blocked'); }")
    lab.reload()
    lab.click(13, 11)
    expect(lab["score"]).to_contain_text("22 of 22")
    expect(lab["lab-banner"]).to_contain_text("a reload would lose")
