"""Real JupyterLab in Chromium, on loopback, with files and settings of its own. Needs no pytest.

with chromium() as browser, jupyter_lab(browser) as lab:
    notebook = lab.open("05_diversity.ipynb")  # or a Path, or lab.new("1 + 1", "2 + 2")
    notebook.run_all()
    notebook.screenshot("diversity.png")
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect, sync_playwright

from reco_helpers.course.lessons import OWN_KERNEL, copy_lessons

PATIENCE = 180  # seconds; only a failure ever waits that long
LAPTOP = {"width": 1366, "height": 768}
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
    # Draw the cells that are off screen too.
    "notebook-extension/tracker": {"windowingMode": "none", "scrollPastEnd": False},
}
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
_PANEL = "window.jupyterapp?.shell.currentWidget"


class NoBrowser(RuntimeError):
    """Chromium isn't installed."""


@contextmanager
def chromium():
    """Playwright's handle on the Chromium found on the PATH."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        raise NoBrowser(f"No browser on the PATH. Install one of: {', '.join(BROWSERS)}.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS, timeout=PATIENCE * 1000)


@contextmanager
def jupyter_lab(browser, **variables):
    """A server on a fresh copy of the lessons. Its kernels get our environment and `variables`."""
    with tempfile.TemporaryDirectory(prefix="reco-lab-", ignore_cleanup_errors=True) as home:
        lab = Lab(browser, Path(home), variables)
        try:
            lab.wait_for_server()
            yield lab
        finally:
            lab.stop()


class Lab:
    def __init__(self, browser, home, variables):
        self.browser, self.home, self.folder = browser, home, home / "lessons"
        self.token, self.url = secrets.token_hex(), None
        copy_lessons(self.folder)
        for name, settings in SETTINGS.items():
            path = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(settings), encoding="utf-8")
        private = ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"]
        private += ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
        env = os.environ | {name: str(home / name) for name in private} | OWN_KERNEL | variables
        options = [
            "--no-browser",
            "--allow-root",
            "--expose-app-in-browser",
            "--ip=127.0.0.1",
            "--port=0",
            f"--ServerApp.root_dir={self.folder}",
            "--ContentsManager.pre_save_hook=reco_helpers.course.lessons.before_save",
            "--LabApp.news_url=",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        with (home / "server.log").open("wb") as log:
            self.server = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *options],
                env=env | {"JUPYTER_TOKEN": self.token},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def wait_for_server(self):
        deadline = time.monotonic() + PATIENCE
        while self.server.poll() is None and time.monotonic() < deadline:
            for path in self.home.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json"):
                with suppress(ValueError, OSError):  # half written, or not listening yet
                    self.url = f"http://127.0.0.1:{json.loads(path.read_bytes())['port']}"
                    return self.request("GET", "status")
            time.sleep(0.05)
        log = (self.home / "server.log").read_text(encoding="utf-8", errors="replace")
        raise RuntimeError(f"JupyterLab didn't start:\n{log}")

    def request(self, method, path):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.url}/api/{path}", method=method, headers=headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")

    def open(self, notebook):
        """Open a lesson by its file's name, or a copy of the notebook at a Path. Both trusted."""
        if isinstance(notebook, Path):
            notebook = Path(shutil.copy(notebook, self.folder)).name
        notary = NotebookNotary(data_dir=str(self.home / "JUPYTER_DATA_DIR"))
        Path(notary.data_dir).mkdir(exist_ok=True)
        notary.sign(nbformat.read(self.folder / notebook, as_version=4))
        notary.store.close()
        page = self.browser.new_page(viewport=LAPTOP)
        page.set_default_timeout(PATIENCE * 1000)
        workspace = f"{self.url}/lab/workspaces/{secrets.token_hex(4)}"
        page.goto(f"{workspace}/tree/{quote(notebook)}?token={self.token}")
        return Notebook(self, page)

    def new(self, *cells):
        """Open a new notebook with these code cells."""
        name = f"notebook-{secrets.token_hex(4)}.ipynb"
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=KERNEL), self.folder / name)
        return self.open(name)

    def close_notebooks(self):
        """Close every page, and stop every kernel."""
        for context in self.browser.contexts:
            if any(page.url.startswith(f"{self.url}/") for page in context.pages):
                context.close()
        for session in self.request("GET", "sessions"):
            self.request("DELETE", f"sessions/{session['id']}")

    def stop(self):
        try:
            if self.url and self.server.poll() is None:
                self.close_notebooks()
        finally:
            self.server.kill()
            self.server.wait()


class Notebook:
    """An open notebook with its kernel ready. `page` is Playwright's."""

    def __init__(self, lab, page):
        self.lab, self.page = lab, page
        self.cells = page.locator(".jp-Notebook .jp-CodeCell")
        self.panels = page.locator(".jp-Notebook .reco-panel")
        kernel = f"{_PANEL}?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self._evaluate("await jupyterapp.restored; await panel.revealed; await panel.context.ready")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.wait_until_idle()

    def command(self, name, **arguments):
        self._evaluate("await jupyterapp.commands.execute(...argument)", [name, arguments])

    def run_all(self):
        """Run every cell, and wait until each widget is drawn or has failed."""
        self._run("notebook:run-all-cells")

    @contextmanager
    def running_also(self, *sources):
        """Run more code cells at the notebook's end, and remove them afterwards."""
        cells = [{"cell_type": "code", "source": source} for source in sources]
        start = self._evaluate("return panel.model.cells.length")
        self._evaluate(f"panel.model.sharedModel.insertCells({start}, argument)", cells)
        self._evaluate(f"panel.content.activeCellIndex = {start}")
        try:
            self._run("notebook:run-all-below")
            yield
        finally:
            self._evaluate(
                f"panel.model.sharedModel.deleteCellRange({start}, {start + len(cells)})"
            )

    def _run(self, command):
        self.command(command)
        self.wait_until_idle()
        loading = self.page.locator(".jp-OutputArea-output", has_text="Loading widget...")
        expect(loading).to_have_count(0)

    def wait_until_idle(self):
        """Wait for the cells sent so far. After moving a control, `expect` its effect instead."""
        self.python("")

    def start(self, code):
        """Make the kernel run code, in no cell, without waiting for it."""
        kernel = "panel.sessionContext.session.kernel"
        self._evaluate(f"{kernel}.requestExecute(argument)", {"code": code, "silent": True})

    def python(self, code):
        """Run code in the kernel, in no cell, and return what it printed."""
        script = """
            const request = {code: argument, store_history: false};
            const future = panel.sessionContext.session.kernel.requestExecute(request);
            let printed = '';
            future.onIOPub = ({content: c}) => { if (c.name == 'stdout') printed += c.text };
            return [(await future.done).content, printed]"""
        reply, printed = self._evaluate(script, code)
        if reply["status"] == "error":
            raise RuntimeError(f"{reply['ename']}: {reply['evalue']}")
        return printed

    def faults(self):
        """After `run_all`: each error, cell that didn't run, broken widget and failing panel."""
        found = []
        for cell in self._evaluate("return panel.model.toJSON().cells"):
            if cell["cell_type"] == "code" and cell["source"] and not cell["execution_count"]:
                found.append(f"Not run: {cell['source']}")
            errors = [out for out in cell.get("outputs", []) if out["output_type"] == "error"]
            found += [f"{error['ename']}: {error['evalue']}" for error in errors]
        broken = ".jupyter-widgets-error-widget, .jupyter-widgets-disconnected, .reco-error"
        found += self.page.locator(broken).all_text_contents()
        outputs = self.page.locator(".jp-OutputArea-output", has_text="Error displaying widget")
        return found + outputs.all_text_contents()

    def set_theme(self, theme):
        """Switch to "light" or "dark". The server remembers it for the next notebook."""
        name = f"JupyterLab {theme.title()}"
        self.command("apputils:change-theme", theme=name)
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", name)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def screenshot(self, path):
        """The whole notebook, in a window as wide as a laptop's and as tall as it takes."""
        cells = self.page.locator(".jp-Notebook .jp-WindowedPanel-viewport")
        height = int(cells.bounding_box()["height"]) + 300
        self.page.set_viewport_size(LAPTOP | {"height": height})
        self.page.wait_for_function(f"{_PANEL}.content.node.clientHeight >= {height - 300}")
        cells.screenshot(path=path)
        self.page.set_viewport_size(LAPTOP)

    def _evaluate(self, script, argument=None):
        """Run JavaScript with `panel` and `argument` set. Playwright would wait for ever."""
        return self.page.evaluate(
            f"""argument => Promise.race([
                (async panel => {{ {script} }})({_PANEL}),
                new Promise((_, fail) => setTimeout(fail, {PATIENCE * 1000}, 'No answer in time')),
            ])""",
            argument,
        )
