"""Nothing is lost: not by a reload, a restart, a second tab or damaged storage."""

import json

import pytest
from playwright.sync_api import expect

from harness.lab import Lab
from harness.server import Server

DAMAGE = """async () => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  const database = await done(indexedDB.open("softmax-lab"));
  const store = database.transaction("tabs", "readwrite").objectStore("tabs");
  const key = sessionStorage.getItem("softmax-lab-tab");
  const record = await done(store.get(key));
  record.steps[record.at].pieces[0].text = "{torn";
  await done(store.put({ ...record, slots: null }, key));
}"""
# A browser finds out that there is no room only after it has taken the record.
FILL = """() => {
  const { commit, abort } = IDBTransaction.prototype;
  IDBTransaction.prototype.commit = abort;
  window.makeRoom = () => { IDBTransaction.prototype.commit = commit; };
}"""
BLOCK = """
const refuse = () => { throw new DOMException("blocked", "SecurityError"); };
indexedDB.open = refuse;
const { setItem } = Storage.prototype;
Storage.prototype.setItem = function (key, value) {
  return key.startsWith("softmax-lab") ? refuse() : setItem.call(this, key, value);
};"""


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


def test_a_new_tab_starts_from_the_last_and_then_goes_its_own_way(lab, server):
    lab.click(13, 11)
    other = Lab(lab.page.context.new_page(), server.url)
    expect(other["score"]).to_contain_text("22 of 22")
    other.press("Clear")
    lab.reload()
    other.reload()
    assert (lab.numbers("score")[1], other.numbers("score")[1]) == (22, 0)


@pytest.mark.chromium
def test_a_damaged_scene_is_kept_aside_and_offered_until_it_is_deleted(lab):
    lab.click(13, 11)
    lab.page.evaluate(DAMAGE)
    lab.reload()
    expect(lab["lab-bubble"]).to_contain_text("kept aside")
    expect(lab["score"]).to_contain_text("21 of 21")
    with lab.page.expect_download() as download:
        lab.press("Download")
    (kept,) = json.loads(download.value.path().read_text("utf-8"))
    assert (len(kept["steps"]), kept["steps"][1]["pieces"][0]["text"]) == (2, "{torn")
    lab.press("Clear")
    lab.reload()
    lab.press("Delete for good")
    lab.reload()
    assert (lab.numbers("score")[1], lab["lab-question"].inner_text()) == (0, "")


def test_with_full_or_blocked_storage_the_app_works_and_warns(lab):
    lab.page.evaluate(FILL)
    lab.click(13, 11)
    expect(lab["lab-banner"]).to_contain_text("a reload would lose")
    lab.page.evaluate("makeRoom()")
    lab.click(15, 11)
    expect(lab["lab-banner"]).to_be_empty()
    lab.reload()
    expect(lab["score"]).to_contain_text("23 of 23")
    lab.page.add_init_script(BLOCK)
    lab.reload()
    lab.click(13, 11)
    expect(lab["score"]).to_contain_text("22 of 22")
    expect(lab["lab-banner"]).to_contain_text("a reload would lose")
