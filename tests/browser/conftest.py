"""Lends Chromium. With no browser, tests skip unless RECO_REQUIRE_BROWSER=1."""

import os

import pytest
from jupyter_lab import NoBrowser, chromium


@pytest.fixture(scope="module")  # no wider: Playwright holds this thread's event loop meanwhile
def browser():
    try:
        with chromium() as running:
            yield running
    except NoBrowser as reason:
        if os.environ.get("RECO_REQUIRE_BROWSER") == "1":
            raise
        pytest.skip(str(reason))
