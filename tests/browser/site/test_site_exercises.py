"""Answers typed into the served site, and marked by Pyodide."""

import pytest
from playwright.sync_api import expect
from site_kit import check, exercise

from reco_helpers.course.checker.replies import hints, solution_source
from reco_helpers.course.lessons import saved_lessons

LESSON_2 = "02_similar_articles.html"
# Answers that lean on what the lesson defined, imported or asked for earlier.
LEANING = {
    "odd_one_out": "def odd_one_out(v):\n    return np.argmin(scale_rows(v) @ sum(scale_rows(v)))",
    "weight_shares": "def weight_shares(n, d):\n    return weights(n, d) / weights(n, d).sum()",
    "best_answers": "def best_answers(v, qs):\n    return [top_k(v @ q, 1)[0] for q in qs]",
}


@pytest.mark.parametrize("lesson", saved_lessons()[1:], ids=lambda path: path.stem)
def test_a_wrong_answer_fails_and_every_right_one_passes(page, needs_runtime, lesson):
    page.goto(f"{lesson.stem}.html")
    names = [each.get_attribute("data-name") for each in page.locator(".exercise").all()]
    signature = page.locator("textarea").first.input_value().splitlines()[0]
    assert check(page, names[0], f"{signature}\n    return 12345").startswith("✗")
    for name in names:
        assert check(page, name, solution_source(name)).startswith("✓"), name
        if name in LEANING:
            assert check(page, name, LEANING[name]).startswith("✓"), name
    page.goto("index.html")
    assert page.locator(".done a").get_attribute("href") == f"{lesson.stem}.html"


def test_a_learner_can_stop_a_loop_go_on_and_find_their_work_again(page, needs_runtime):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(LESSON_2, wait_until="load")
    box = exercise(page, "best_rows")
    box.get_by_role("button", name="Hint").click()
    assert not [url for url in asked if "worker" in url or "runtime" in url]

    box.locator("textarea").fill("while True: pass")
    box.get_by_role("button", name="Check").click()
    expect(box.get_by_role("status")).to_have_text("Checking…")
    box.get_by_role("button", name="Stop").click()
    expect(box.get_by_role("status")).to_have_text("Stopped.")

    odd = "print('<i>a</i>')\ndef best_rows(scores, k):\n    raise ValueError('<i>b</i>')"
    verdict = check(page, "best_rows", odd)
    assert "<i>a</i>" in verdict and "<i>b</i>" in verdict and not box.locator("i").count()
    assert check(page, "best_rows", solution_source("best_rows")).startswith("✓")

    page.reload()
    assert box.locator("textarea").input_value() == solution_source("best_rows")
    assert box.get_by_text("Passed").is_visible()
    assert box.locator(".hints li:visible").count() == 1
    page.goto("index.html")
    assert "1 of 3 passed" in page.locator(".contents li").nth(2).inner_text()
    assert page.inner_text("#start") == "Continue: 2. Similar articles"
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Erase").click()
    assert "passed" not in page.inner_text(".contents")


@pytest.mark.parametrize("missing", ["worker.js", "pyodide.asm.wasm", "python_stdlib.zip"])
def test_a_runtime_that_does_not_load_is_reported(page, needs_runtime, missing):
    page.context.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    page.goto(LESSON_2)
    assert "Python couldn't run" in check(page, "best_rows", "pass")


def test_from_a_file_the_page_says_so_and_the_rest_works(page, site, needs_runtime):
    page.goto((site / LESSON_2).as_uri())
    box = exercise(page, "best_rows")
    assert "opened as a file" in box.get_by_role("status").inner_text()
    assert box.get_by_role("button", name="Check").is_disabled()
    for count, hint in enumerate(hints("best_rows"), 1):
        box.locator(".hint").click()
        shown = box.locator(".hints li:visible").all_inner_texts()
        assert (len(shown), shown[-1]) == (count, hint.replace("`", ""))
    box.get_by_text("Show a solution").click()
    assert box.locator(".solution pre").text_content().strip() == solution_source("best_rows")


def test_the_editor_indents_and_lets_the_keyboard_leave(page, site):
    page.goto((site / LESSON_2).as_uri())
    editor = exercise(page, "best_rows").locator("textarea")
    editor.fill("")
    page.keyboard.type("if a:\nb\nc")
    for key in ["Shift+Tab", "Enter", "Tab", "Tab", "Backspace", "d", "Escape", "Tab"]:
        page.keyboard.press(key)
    assert editor.input_value() == "if a:\n    b\nc\n    d"
    expect(editor).not_to_be_focused()
