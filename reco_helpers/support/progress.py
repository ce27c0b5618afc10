"""Progress for someone who is watching, in a terminal or a notebook. A log file gets none.

It is plain text, which also shows inside a panel and leaves no widget in a saved notebook.
"""

import sys
from typing import Any, TextIO

from tqdm import tqdm

QUIET_SECONDS = 1.0  # work that ends sooner shows no bar
_LAYOUT = "{desc} {percentage:3.0f}%|{bar:20}| {n_fmt}/{total_fmt}{unit}, {remaining} left"


def _screen() -> TextIO | None:
    """Where progress can be seen, or None if the output is redirected."""
    if type(sys.stdout).__module__.startswith("ipykernel"):
        return sys.stdout  # a notebook would paint stderr red, like an error
    return sys.stderr if sys.stderr and sys.stderr.isatty() else None


def say(step: str) -> None:
    """Name a slow step that has no bar."""
    if screen := _screen():
        print(step, file=screen, flush=True)


class Bar(tqdm):  # type: ignore[type-arg]
    """A progress bar with the time left. It takes tqdm's options."""

    def __init__(self, **options: Any) -> None:
        screen = _screen()
        # Position 0, because a notebook can't move the cursor up to a second bar.
        options |= {"file": screen, "delay": QUIET_SECONDS, "bar_format": _LAYOUT, "position": 0}
        if screen is None:
            options["disable"] = True
        super().__init__(**options)


class DownloadBar(Bar):
    """One bar for a download. The hub's client would draw two: bytes received, and written."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"desc": "Downloading the model"})
        self._written = self._received = self.n

    def update(self, n: float | None = 1) -> bool | None:
        self._written += n or 0
        done = max(self._written, min(self._received, self.total or 0))
        return super().update(done - self.n)

    def update_transfer(self, n: float) -> None:
        self._received += n
        self.update(0)

    def set_transfer_postfix_str(self, *_: Any, **__: Any) -> None:
        """The hub's client offers a speed here, which this bar doesn't show."""
