"""Which column is the title, the reader, the time: by its usual names, or as the user says."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import Literal

from reco_helpers.support.arguments import did_you_mean
from reco_helpers.support.tables import one_line
from reco_helpers.support.text import fold

# A column's name, several names, False for "there is none", or None for "find it".
Choice = str | Sequence[str] | Literal[False] | None


@lru_cache(4096)
def words(name: str) -> str:
    """A name in plain words: " Réf_Article " and "refArticle" both give "ref article"."""
    found = re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
    return " ".join(word for word in found if word not in {"de", "d", "du", "l", "la", "of"})


def spelled_like(wanted: str, names: Sequence[str]) -> list[str]:
    """That very name, or else those that differ from it in case, accents or punctuation."""
    return [wanted] if wanted in names else [n for n in names if words(n) == words(wanted)]


@lru_cache(4096)
def _rank(name: str, usual: tuple[str, ...]) -> float:
    """The place of the first pattern that the name fits, or infinity."""
    # The second of two columns called "titre" is "titre (2)", and is just as likely.
    name = re.sub(r"( \(\d+\)|\.\d+)$", "", name)
    # Drupal's "field_body" or "attributes.body.value" comes just after a plain "body".
    unwrapped = re.sub(r"^(field_|(attributes|fields|node)\.)|\.value$", "", name)
    for place, pattern in enumerate(usual):
        if re.fullmatch(pattern, words(name)):
            return place
        if re.fullmatch(pattern, words(unwrapped)):
            return place + 0.5
    return inf


@dataclass(frozen=True)
class Role:
    """What a column is for. `usual` holds patterns of `words`, from surest to least sure."""

    argument: str
    usual: tuple[str, ...]
    joins: bool = False  # whether several columns can fill it together
    choice: Choice = None

    def given(self, choice: Choice) -> "Role":
        several = self.joins and isinstance(choice, list | tuple) and len(choice) > 0
        one = isinstance(choice, str) or choice is None or choice is False
        if not one and not several:
            raise TypeError(f"{self.argument} must be the name of a column, but got {choice!r}.")
        return replace(self, choice=choice)

    @property
    def named(self) -> list[str]:
        return [self.choice] if isinstance(self.choice, str) else [*map(str, self.choice or [])]

    def recognises(self, name: str) -> bool:
        if len(name) > 100:  # a text, which isn't worth a look
            return False
        usual = _rank(name, self.usual) < inf
        return usual or (bool(self.choice) and words(name) in map(words, self.named))

    def find(self, names: Sequence[str], taken: Collection[str] = ()) -> list[str]:
        """This role's columns, if it has any. Those in `taken` have another role already."""
        if self.choice is not None:
            return [self._exactly(name, names) for name in self.named]
        ranks = {name: _rank(name, self.usual) for name in names if name not in taken}
        surest = min(ranks.values(), default=inf)
        found = [name for name, rank in ranks.items() if rank == surest < inf]
        if len(found) > 1:
            both = f", or {self.argument}={found!r} to join them" if self.joins else ""
            raise ValueError(
                f"Several columns could be the {self.argument}: {listed(found)}. Pass one, as in "
                f"{self.argument}={found[0]!r}{both}. The columns are: {listed(names)}."
            )
        return found

    def _exactly(self, wanted: str, names: Sequence[str]) -> str:
        found = spelled_like(wanted, names)
        if len(found) != 1:
            raise ValueError(
                f"{self.argument}={wanted!r} must name exactly one column."
                f"{did_you_mean(wanted, names)} The columns are: {listed(names)}."
            )
        return found[0]


def find_both(names: Sequence[str], one: Role, other: Role) -> tuple[str, str]:
    """The columns of two roles that a table can't do without."""
    first = one.find(names, taken=other.named)
    second = other.find(names, taken=first)
    if missing := [role.argument for role, found in ((one, first), (other, second)) if not found]:
        raise ValueError(
            f"Found no column for the {' or the '.join(missing)}. Pass "
            f"{' and '.join(f'{each}=...' for each in missing)}. The columns are: "
            f"{listed(names)}. If those aren't names, add a header row."
        )
    if first == second:
        raise ValueError(f"{one.argument} and {other.argument} are both the column {first[0]!r}.")
    return first[0], second[0]


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(one_line(name, 60)) for name in names[:40])
    return shown + (f" and {len(names) - 40:,} more" if len(names) > 40 else "")
