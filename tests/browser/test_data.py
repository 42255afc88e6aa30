from playwright.sync_api import expect

from mlr_core.tables import read_points

TRAP = "![a](trap1) <img src=trap2> **b**"


def choose(lab, field, option):
    lab.page.get_by_role("combobox", name=field).click()
    lab.page.get_by_role("option", name=option, exact=True).click()


def type_x1(lab, grid, row, text):
    page, place = lab.page, {"x": 150, "y": 21 + 29 * row}
    grid.hover(position=place)
    page.wait_for_timeout(200)  # The canvas takes clicks only where it has seen the pointer.
    grid.click(position=place)
    expect(grid.get_by_test_id(f"glide-cell-2-{row - 1}")).to_have_attribute(
        "aria-selected", "true"
    )
    page.keyboard.press("Enter")
    lab.write(page.locator("#portal textarea"), text)
    page.keyboard.press("Enter")


def test_a_file_is_previewed_loaded_saved_and_undone(open_lab, server):
    lab = open_lab(f"{server.url}/data")
    page, fetched = lab.page, []
    page.on("request", lambda request: fetched.append(request.url))

    def upload(text):
        file = {"name": f"{TRAP}.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
        page.locator("input[type=file]").set_input_files(file)

    upload(f"{TRAP};b;class\n1e30;2;p\n")
    expect(lab["data-refusal"]).to_contain_text(f"“1e30” in column “{TRAP}” is past the limit")
    expect(lab.button("Undo")).to_have_attribute("aria-disabled", "true")

    names = [TRAP, "=1+1", *"äbcdefg"]
    rows = [f"{at},5;{at % 4};{at * at};{names[at % 9]}" for at in range(35)]
    upload("\n".join([f"Größe;b;{TRAP};Art", *rows, f"{TRAP};1;1;b"]))
    expect(page.get_by_text("There are 9 classes")).to_be_visible()
    expect(lab["data-summary"]).to_contain_text(f"Points: 32. Classes: {TRAP} (4), =1+1 (4), ä")
    page.get_by_text("Skipped rows: 1").click()
    expect(lab["stExpander"].locator("td").last).to_contain_text("in column “Größe” is not a")
    choose(lab, "x₂", TRAP)
    expect(page.locator("th", has_text=TRAP)).to_have_count(1)
    lab.press("Load")
    expect(lab["data-loaded"]).to_be_visible()
    expect(lab["score"]).to_contain_text("of 32")
    with page.expect_download() as download:
        lab.press("Save the points as CSV")
    saved = read_points(download.value.path())
    assert (saved.class_names, saved.axis_names) == (names[:8], ("Größe", TRAP))
    assert saved.X[3].tolist() == [3.5, 9]
    assert not [url for url in fetched if "trap" in url]

    page.get_by_role("link", name="On to the Playground").click()
    expect(page.locator(".model-part .advice")).to_contain_text("your own points")
    lab.press("Undo")
    expect(lab["score"]).to_contain_text("21 of 21")


def test_pasted_cells_are_loaded_and_edited(open_lab, server):
    lab = open_lab(f"{server.url}/data")
    page = lab.page
    page.get_by_text("Paste", exact=True).click()
    lab.write(lab.field("Pasted cells"), "1,234\t1\ta\n2,345\t2\ta\n7,456\t8\tb\n8,567\t9\tb")
    lab.field("Pasted cells").press("Control+Enter")
    expect(lab["data-refusal"]).to_contain_text("“1,234” is ambiguous")
    choose(lab, "Decimal mark", "Comma (1,5)")
    lab.press("Load")
    expect(lab["score"]).to_contain_text("4 of 4")
    expect(lab["data-loaded"]).to_be_visible()

    page.get_by_role("tab", name="Edit the points").click()
    grid = page.get_by_role("tabpanel", name="Edit the points").get_by_test_id("stDataFrame")

    def apply_with_x1(row, text):
        type_x1(lab, grid, row, text)
        expect(grid.locator("td", has_text=text)).to_have_count(1)
        page.wait_for_timeout(400)  # The grid reports its edits with a delay.
        lab.press("Apply the changes")

    apply_with_x1(1, "abc")
    expect(lab["data-refusal"]).to_contain_text("Row 1: “abc” is not a number")
    apply_with_x1(1, "30,5")
    expect(grid.locator("td", has_text="30.5")).to_have_count(1)
    expect(lab.button("Apply the changes")).to_be_disabled()
    lab.press("Undo")
    expect(grid.locator("td", has_text="1.234")).to_have_count(1)
    grid.hover()
    lab.press("Add row")
    expect(lab.button("Apply the changes")).to_be_enabled()
    expect(lab.button("Download as CSV")).to_have_count(0)
    apply_with_x1(5, "6,5")
    expect(lab["data-refusal"]).to_have_text("Row 5: A coordinate is missing.")


def test_work_outlasts_other_tabs_pages_and_languages(open_lab, server):
    lab = open_lab(f"{server.url}/data")
    page = lab.page

    def leave_and_return():
        page.get_by_role("link", name="Other GLMs").click()
        expect(page.locator(".st-key-glms")).to_be_visible()
        page.get_by_role("link", name="Data", exact=True).click()

    rows = "".join(f"{n}.5,{n % 4},{n * n},{['Oak', 'oak', 'elm'][n % 3]}\n" for n in range(9))
    file = {"name": "trees.csv", "mimeType": "text/csv", "buffer": f"a,b,c,class\n{rows}".encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(lab["data-remark"]).to_contain_text("Oak = oak")
    choose(lab, "x₂", "c")
    expect(page.locator("th").nth(1)).to_have_text("c")
    page.get_by_text("Keep different spellings apart").click()
    expect(lab["data-summary"]).to_contain_text("Oak (3), oak (3)")
    page.get_by_text("Paste", exact=True).click()
    lab.write(lab.field("Pasted cells"), "1 2 p\n3 4 q")
    lab.field("Pasted cells").press("Control+Enter")
    expect(lab["data-summary"]).to_contain_text("p (1)")
    lab.press("Deutsch")
    expect(page.get_by_role("radio", name="Einfügen")).to_be_checked()
    lab.press("English")
    expect(page.get_by_role("radio", name="Paste")).to_be_checked()
    leave_and_return()
    expect(lab.field("Pasted cells")).to_have_value("1 2 p\n3 4 q")
    page.get_by_text("File", exact=True).click()
    expect(lab["data-file"]).to_contain_text("trees.csv")
    expect(lab["data-summary"]).to_contain_text("Oak (3), oak (3)")
    expect(page.locator("th").nth(1)).to_have_text("c")

    page.get_by_role("tab", name="Edit the points").click()
    grid = page.get_by_role("tabpanel").get_by_test_id("stDataFrame").filter(has_text="10.5")
    type_x1(lab, grid, 2, "3.125")
    page.get_by_role("tab", name="Bring your own").click()
    lab.press("Close")
    expect(lab["data-summary"]).to_have_count(0)
    page.get_by_role("tab", name="Edit the points").click()
    expect(grid.locator("td", has_text="3.125")).to_have_count(1)
    expect(lab.button("Apply the changes")).to_be_enabled()
    leave_and_return()
    expect(grid.locator("td", has_text="3.125")).to_have_count(1)
    lab.press("Deutsch")
    expect(grid.locator("td", has_text="Kreis").first).to_be_attached()
    expect(grid.locator("td", has_text="3.125")).to_have_count(1)
    lab.press("Verwerfen")
    expect(grid.locator("td", has_text="3.125")).to_have_count(0)
