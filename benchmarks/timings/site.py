"""The website: a lesson's weight, a slider's repaint beside JupyterLab's, and the first verdict."""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from reco_helpers.course.checker.replies import solution_source
from reco_helpers.course.lessons import saved_lessons
from reco_helpers.course.site.build import write_site
from timings.clock import report, shown

BROWSER_TESTS = Path(__file__).resolve().parents[2] / "tests" / "browser"
LESSON = "05_diversity"  # its panel is the largest of the core lessons
# The bytes of a page, and of all that it has loaded.
WEIGHT = """() => ['navigation', 'resource'].flatMap(kind => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.decodedBodySize, 0)"""
# The same watch in both places: from a real key press to the frame after the results change.
WATCH = """results => { window.repaint = new Promise(done => {
    let start;
    addEventListener('keydown', event => start = event.timeStamp, {once: true, capture: true});
    const watch = new MutationObserver(() => {
        watch.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    watch.observe(results, {childList: true, subtree: true});
})}"""


def repaint_time(slider, results):
    times, chance, page = [], random.Random(0), slider.page
    slider.scroll_into_view_if_needed()
    slider.focus()
    for key in (["ArrowRight"] * 5 + ["ArrowLeft"] * 5) * 8:
        results.evaluate(WATCH)
        # A fixed pause would put every press at the same point of the screen's refresh.
        page.wait_for_timeout(chance.uniform(150, 250))
        page.keyboard.press(key)
        times.append(page.evaluate("repaint") / 1000)
    return statistics.median(times)


def weigh(browser, address):
    sizes = {}
    for lesson in saved_lessons():
        with browser.new_page() as page:
            page.goto(f"{address}{lesson.stem}.html")
            sizes[lesson.stem] = page.evaluate(WEIGHT)
    heaviest = max(sizes, key=sizes.get)
    print(f"site, heaviest lesson ({heaviest}): {sizes[heaviest] / 1e6:.2f} MB", flush=True)


def race_sliders(browser, address):
    from jupyter_lab import LAPTOP, jupyter_lab

    with browser.new_page(viewport=LAPTOP) as page:
        page.goto(f"{address}{LESSON}.html")
        ours = repaint_time(page.get_by_role("slider").last, page.locator(".panel .output"))
    with jupyter_lab(browser) as lab:
        notebook = lab.open(f"{LESSON}.ipynb")
        notebook.run_all()
        panel = notebook.page.locator(".reco-panel")
        theirs = repaint_time(panel.get_by_role("slider").last, panel.locator(".reco-output"))
    report("site, slider", {"ours": ours, "JupyterLab": theirs})


def first_verdict(browser, address):
    """From first touching the editor to the verdict, with nothing in the browser's cache."""
    from site_kit import check

    with browser.new_page() as page:
        page.goto(f"{address}{LESSON}.html")
        answer, start = solution_source("next_page"), time.perf_counter()
        assert check(page, "next_page", answer).startswith("✓")
        return time.perf_counter() - start


def run(_):
    sys.path += [str(BROWSER_TESTS), str(BROWSER_TESTS / "site")]
    from jupyter_lab import chromium
    from site_kit import served

    with tempfile.TemporaryDirectory() as folder:
        site = write_site(Path(folder, "course")).parent
        with served(site) as address, chromium() as browser:
            weigh(browser, address)
            race_sliders(browser, address)
            times = [first_verdict(browser, address) for _ in range(5)]
            print(f"site, first verdict: {shown(statistics.median(times))}")
