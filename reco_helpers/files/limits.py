"""How large an input may be."""

from dataclasses import dataclass

MAX_BYTES = 20 * 10**9
MAX_WHOLE_BYTES = 4 * 10**9  # for JSON and workbooks, which can't be read a block at a time


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(
            f"The limit is {limit:,} {unit}, and this has at least {size:,}. Load a part of it, "
            "such as the most recent rows."
        )


@dataclass(frozen=True)
class RowLimit:
    most: int
    unit: str

    def check(self, rows: int) -> None:
        check_size(rows, self.most, self.unit)


ARTICLES = RowLimit(5_000_000, "articles")
READS = RowLimit(100_000_000, "reads")
