"""Lends Chromium and JupyterLab. With no browser, tests skip unless RECO_REQUIRE_BROWSER=1."""

import os

import pytest
from jupyter_lab import NoBrowser, chromium, jupyter_lab


@pytest.fixture(scope="module")  # no wider: Playwright holds this thread's event loop meanwhile
def browser():
    try:
        with chromium() as running:
            yield running
    except NoBrowser as reason:
        if os.environ.get("RECO_REQUIRE_BROWSER") == "1":
            raise
        pytest.skip(str(reason))


@pytest.fixture
def lab(browser, request):
    """This test's own JupyterLab. Its kernels have the model if the test asks for `real_model`."""
    if "real_model" in request.fixturenames:
        request.getfixturevalue("real_model")
    with jupyter_lab(browser) as running:
        yield running
