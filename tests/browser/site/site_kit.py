"""A plain static host for the site, and a learner's actions on a page. Needs no pytest."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PHONE = {"width": 390, "height": 844}


class PlainHost(SimpleHTTPRequestHandler):
    """Knows only the oldest MIME types, and so not WebAssembly's."""

    def guess_type(self, path):
        known = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
        return known.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """Serve the folder on loopback, under a sub-path, and give its address."""
    handler = partial(PlainHost, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


def exercise(page, name):
    return page.locator(f".exercise[data-name={name}]")


def check(page, name, answer):
    """Type an answer, press Check, and give the verdict's text."""
    box = exercise(page, name)
    box.locator("textarea").fill(answer)
    box.get_by_role("button", name="Check").click()
    page.wait_for_function("stop => stop.hidden", arg=box.locator(".stop").element_handle())
    return box.get_by_role("status").inner_text()
