"""Functions for `where=` that can be written out: the repr of each is the same test in Python."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, repr=False)
class Contains:
    """Passes a text that holds `part`, which is in lower case."""

    part: str

    def __call__(self, value: str) -> bool:
        return self.part in value.lower()

    def __repr__(self) -> str:
        return f"lambda value: {self.part!r} in value.lower()"

    def __str__(self) -> str:
        return f"contains {self.part}"


@dataclass(frozen=True, repr=False)
class Between:
    """Passes a number or an ISO date from `low` to `high`, both included. None sets no limit."""

    low: Any = None
    high: Any = None

    def __call__(self, value: Any) -> bool:
        # A date is cut to the limit's length, so that "to 2026-06" includes the whole of June.
        cut = value[: len(self.high)] if isinstance(self.high, str) else value
        return (self.low is None or value >= self.low) and (self.high is None or cut <= self.high)

    def __repr__(self) -> str:
        cut = f"value[:{len(self.high)}]" if isinstance(self.high, str) else "value"
        tests = self._limits(f"value >= {self.low!r}", f"{cut} <= {self.high!r}")
        return f"lambda value: {' and '.join(tests)}"

    def __str__(self) -> str:
        return " ".join(self._limits(f"from {self.low}", f"up to {self.high}"))

    def _limits(self, low: str, high: str) -> list[str]:
        return [text for text, limit in [(low, self.low), (high, self.high)] if limit is not None]
