"""Progress bars in plain text, which show in any notebook or widget and leave no widget behind."""

from typing import Any

from tqdm import tqdm

QUIET_SECONDS = 1.0  # work that ends sooner prints nothing
_LAYOUT = "{desc} {percentage:3.0f}%|{bar:20}| {n_fmt}/{total_fmt}{unit}, {remaining} left"


class Bar(tqdm):  # type: ignore[type-arg]
    def __init__(self, **options: Any) -> None:
        # Position 0, because a notebook can't move the cursor up to a second bar.
        options |= {"delay": QUIET_SECONDS, "bar_format": _LAYOUT, "position": 0}
        super().__init__(**options)


class DownloadBar(Bar):
    """For the hub client, which would otherwise draw bytes received and bytes written apart."""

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
        """The hub client offers a speed here, which this bar doesn't show."""
