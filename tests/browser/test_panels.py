from playwright.sync_api import expect

TABS = ("Slice", "Simplex", "Table", "Confusion", "Surfaces")
# Where the panel and its neighbours are, and by how much the page or the panel overflows.
LAYOUT = """() => ({
  places: [...document.querySelectorAll('.part > *, .tabs > *, .panel, .st-key-menus')]
    .map(element => JSON.stringify(element.getBoundingClientRect())),
  overflow: [...document.querySelectorAll('[data-testid=stMain], .panel')]
    .flatMap(box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]),
})"""


def painted(lab):
    read = "canvases => canvases.map(canvas => canvas.toDataURL()).join()"
    return hash(lab["panel"].locator("canvas").evaluate_all(read))


def test_the_panels_follow_the_hand_and_the_board_follows_them(lab):
    def ends():
        return [lab.field(f"End {end} x{axis}").input_value() for end in "AB" for axis in "12"]

    lab.press("Slice")
    assert ends() == ["1", "6", "15", "6"]
    before = painted(lab)
    with lab.dragging(lab.at(12, 6), lab.at(12, 8)):
        assert ends() == ["1", "8", "15", "8"]
        assert painted(lab) != before
    lab.drag((15, 8), (13, 1))
    lab.type("End A x2", "11")
    assert ends() == ["1", "11", "13", "1"]
    expect(lab.button("Undo")).to_be_disabled()

    lab.press("Move", "Simplex")
    lab.settle()
    before = painted(lab)
    with lab.dragging(lab.at(14, 6), lab.at(6, 5)):
        assert painted(lab) != before

    lab.press("Table")
    lab["panel"].get_by_role("button", name="Point 4, circle").click()
    expect(lab.field("Point 4 x1")).to_be_visible()
    lab.press("Next page")
    expect(lab["panel"].get_by_role("button", name="Point 9, square")).to_be_visible()
    row, losses = lab["panel"].get_by_role("button", pressed=True), []
    for origin, target in (((8, 9), (11, 3)), ((11, 3), (15, 1))):
        with lab.dragging(lab.at(*origin), lab.at(*target)):
            losses.append(float(row.locator(".loss").inner_text()))
            expect(lab["score"]).to_contain_text("20 of 21")
    assert losses[1] > losses[0] + 20
    lab.press("Done", "Highest loss")
    expect(row).to_contain_text("✗")

    lab.press("Confusion")
    assert "1 × circle, predicted as square" in lab["confusion"].get_attribute("aria-label")
    with lab.dragging(lab.at(15, 1), lab.at(1, 6)):
        assert "1 × circle, predicted as triangle" in lab["confusion"].get_attribute("aria-label")


def test_no_panel_moves_its_neighbours_or_overflows_in_the_fullest_scene(lab):
    edits = [
        {"type": "LoadExample", "name": "penguins"},
        {"type": "HoldOut", "percent": 30},
        {"type": "SetClasses", "count": 8},
        {"type": "UsePolynomial", "degree": 5},
    ]
    lab.page.evaluate("edits => labSocket.send(JSON.stringify({edits, done: true}))", edits)
    expect(lab["test-score"]).to_be_visible()
    for width, height in ((1280, 720), (1024, 768)):
        lab.page.set_viewport_size({"width": width, "height": height})
        lab.settle()
        first = lab.page.evaluate(LAYOUT)
        assert first["overflow"] == [0, 0, 0, 0]
        for tab in TABS:
            lab.press(tab)
            lab.settle()
            assert lab.page.evaluate(LAYOUT) == first, tab
