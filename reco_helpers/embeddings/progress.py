"""Progress bars in plain text, which show in any notebook or widget and leave no widget behind."""

from typing import Any

from tqdm import tqdm

QUIET_SECONDS = 1.0  # work that ends sooner prints nothing


class Bar(tqdm):  # type: ignore[type-arg]
    def __init__(self, **options: Any) -> None:
        options.pop("name", None)  # the hub client labels its bars, but tqdm takes no label
        layout = "{desc} {percentage:3.0f}%|{bar:20}| {n_fmt}/{total_fmt}, {remaining} left"
        options |= {"delay": QUIET_SECONDS, "bar_format": layout, "disable": False}
        super().__init__(**options)
