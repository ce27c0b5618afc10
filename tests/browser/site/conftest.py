"""One build of the site for all these tests, and a page of Chromium to open it in."""

import os
from pathlib import Path

import pytest
from filelock import FileLock
from site_kit import served

from reco_helpers.course.site.build import write_site

RUNTIME_CACHE = Path(__file__).parents[3] / ".pytest_cache" / "site-runtime"  # kept between runs


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    folder = shared / "host" / "course"
    with FileLock(shared / "site.lock"), pytest.MonkeyPatch.context() as patch:
        if not (folder / "index.html").exists():
            patch.setenv("RECO_CACHE_DIR", str(RUNTIME_CACHE))
            patch.setenv("HF_HUB_OFFLINE", "1")  # the panels must need no model
            write_site(folder)
    return folder


@pytest.fixture(scope="session")
def address(site):
    with served(site) as url:
        yield url


@pytest.fixture
def needs_runtime(site):
    if not (site / "course-files" / "runtime").exists():
        report = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        report("Pyodide couldn't be fetched, so no answer was marked in a browser.")


@pytest.fixture
def page(browser, site, address):
    """A visitor with nothing saved. A script's error, or a request to another host, fails."""
    faults = []

    def note_stray(request):
        if not request.url.startswith((address, site.as_uri(), "data:")):
            faults.append(request.url)

    with browser.new_context(base_url=address) as context:
        context.set_default_timeout(120_000)  # only a failure waits that long
        context.on("request", note_stray)
        context.on("weberror", lambda error: faults.append(error.error))
        yield context.new_page()
    assert faults == []
