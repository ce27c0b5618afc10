"""What a file's path says of its post: the id, the language and the date."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from unicodedata import normalize

from reco_helpers.data.addresses import DATED_NAME

_REGION = r"([-_]([a-z]{2}|han[st]))?"
_LANGUAGE = re.compile(
    "(ar|bg|bn|ca|da|de|el|en|eo|es|et|fa|fi|fr|gl|he|hi|hu|ja|ko|lt|lv|nb|nl|nn|pt|ro|ru|sk|sl|"
    f"sr|sv|th|tr|vi|zh){_REGION}",
    re.I,
)
# These also name topics, as "it" and "cs" do. They are languages only beside another language.
_MAYBE_LANGUAGE = re.compile(f"(br|cs|cy|eu|ga|hr|id|is|it|ms|no|oc|pl|uk|ur){_REGION}", re.I)


@dataclass(frozen=True)
class Name:
    """For "fr/2026-03-01-ail/index.md": the id "fr/2026-03-01-ail", the stem "index", and "fr"."""

    path: PurePosixPath
    id: str
    stem: str
    lang: str
    lang_suffix: str  # ".fr", in "post.fr.md"

    @property
    def date(self) -> str:
        dated = DATED_NAME.match(self.id.rpartition("/")[2])
        return "-".join(part.zfill(2) for part in dated[1].split("-")) if dated else ""

    @property
    def as_title(self) -> str:
        last = self.id.rpartition("/")[2].removesuffix(self.lang_suffix)
        words = re.sub(r"[-_]+", " ", DATED_NAME.sub(r"\2", last))
        return words[:1].upper() + words[1:]


def name_files(paths: Sequence[PurePosixPath], site_lang: str) -> list[Name]:
    """Each file's name. `site_lang` is the site's main language, if its configuration gives it."""
    marks = [
        [path.stem.rpartition(".")[2] * ("." in path.stem), *path.parts[:-1]] for path in paths
    ]
    steps = {step for each in marks for step in each}
    languages = set(filter(_LANGUAGE.fullmatch, steps))
    unmarked = {str(path) for path in paths}
    for path, each in zip(paths, marks, strict=True):
        for step in filter(_MAYBE_LANGUAGE.fullmatch, each):
            original = str(path).replace(f"{step}/", "", 1).replace(f".{step}.", ".", 1)
            if languages or step in (each[0], site_lang) or original in unmarked:
                languages.add(step)
    return [
        _name(path, next((step for step in each if step in languages), ""))
        for path, each in zip(paths, marks, strict=True)
    ]


def _name(path: PurePosixPath, lang: str) -> Name:
    suffix = f".{lang}" if lang and path.stem.endswith(f".{lang}") else ""
    stem = path.stem.removesuffix(suffix)
    place = path.parent if stem == "index" and path.parent.name else path.parent / stem
    return Name(path, normalize("NFC", f"{place}{suffix}"), stem, lang, suffix)
