from playwright.sync_api import expect


def test_a_drag_in_one_board_refits_all_and_prepared_scenes_leave_the_users_alone(open_lab, server):
    lab = open_lab(f"{server.url}/other-glms")
    steps_back = lab.page.evaluate("history.length")
    families, board = ("softmax", "bernoulli", "gaussian"), lab["bernoulli"]
    before = [lab.numbers(f"{family}-outputs") for family in families]
    with lab.dragging(lab.within(board, 7 / 16, 1.5 / 12), lab.within(board, 0.9, 0.85)):
        after = [lab.numbers(f"{family}-outputs") for family in families]
    assert all(one != other for one, other in zip(before, after, strict=True))
    lab.page.get_by_role("radio", name="Three in a row").click()
    expect(lab["softmax-score"]).to_have_text("90 of 90 right")
    lab.page.get_by_role("radio", name="Counts").click()
    lab["cells"].wait_for()
    lab.settle()
    rates = lab.numbers("rates")
    lab.page.mouse.click(*lab.within(lab["cells"], 0.92, 0.42))
    lab.settle()
    assert lab.numbers("rates")[0] > rates[0]
    with lab.menu("Share") as menu:
        link = menu.locator("code").inner_text()
        menu.get_by_role("tab", name="Numbers").click()
        expect(menu).to_contain_text("This scene is a prepared one")
        expect(menu.get_by_role("textbox")).to_have_count(0)
        menu.get_by_role("tab", name="Picture").click()
        with lab.page.expect_download() as saved:
            menu.get_by_role("button", name="SVG").click()
    assert saved.value.suggested_filename == "softmax-lab-poisson.svg"
    assert "Poisson" in saved.value.path().read_text("utf-8")
    other = open_lab(link)
    expect(other["rates"]).to_have_text(lab["rates"].text_content())
    lab.page.get_by_role("radio", name="Three classifiers").click()
    expect(lab["softmax-score"]).to_have_text("90 of 90 right")
    expect(lab.page).to_have_url(f"{server.url}/other-glms?view=classes&points=prepared")
    assert lab.page.evaluate("history.length") == steps_back
    with lab.menu("Help") as menu:
        expect(menu).to_contain_text("dashed")
        expect(menu).not_to_contain_text("Change a weight")
    lab.reload()
    expect(lab["softmax-score"]).to_have_text("90 of 90 right")
    lab.page.get_by_role("radio", name="Your points").click()
    expect(lab["softmax-score"]).to_contain_text("of 21")
    assert lab.numbers("gaussian-outputs") == after[2]
