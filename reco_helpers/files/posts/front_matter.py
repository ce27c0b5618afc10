"""The settings at the top of a post, and in a site's configuration files."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from reco_helpers.data.cells import as_text

Settings = dict[str, Any]

_OPENING = re.compile(r"(---|\+\+\+|;;;)(\w*)[ \t]*\n")
# Hexo takes longer lines of dashes, and does without the first one.
_LOOSE_FENCES = re.compile(
    r"(?:-{3,}\n)?([\w-]+:.*\n(?:(?:\n*[\w-]+:|[ \t]|- ).*\n)*)-{3,}[ \t]*\n"
)
_NIKOLA = re.compile(r"\A<!--\s*\n((?:\.\. .*\n)+)\s*-->")
_EXPORTED_BY_MDX = re.compile(
    r"(?:import .*\n|\n)*export const (?:meta|metadata|front[mM]atter|article) = (\{(?s:.*?)\});?\n"
)
_A_SETTING = re.compile(r"(?im)^(title|status|draft|published):")
_COMMENT_ABOVE = re.compile(r"\A<!--(?:(?!-->).)*-->\s*(?=---|\+\+\+)", re.S)
_JSON = re.compile(r'\{\s*"')
_PLAIN_LINES = re.compile(r"(?:[\w-]+:.*\n(?:[ \t]+\S.*\n)*)+")  # as in Pelican and MkDocs
_JS_VALUE = re.compile(r"""(\w+)\s*[:=]\s*(["'])(.*?)(?<!\\)\2""")
_JS_FLAG = re.compile(r"(draft|permalink(?=\W+false)|eleventyExclude\w+)\W*?[:=(]\s*(\w+|.)")
_LANGUAGE_OF = {"---": "yaml", "+++": "toml", ";;;": "json"}
_HOLDERS = ("params", "taxonomies", "extra")  # Hugo and Zola keep some settings one level down


class _Loader(yaml.CSafeLoader):
    """Leaves values as they are written: to YAML, the tag 1.10 is 1.1, and `lang: no` is False."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith(("null", "merge"))]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }


_Loader.add_multi_constructor("", lambda *_: None)  # for tags such as MkDocs' !ENV


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Say which file is at fault when reading it fails."""
    try:
        yield
    except UnicodeError:
        raise ValueError(f"{path} isn't in UTF-8. Save it again with that encoding.") from None
    except (ValueError, yaml.YAMLError, re.error, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        raise ValueError(f"Can't read {path}: {cause}") from None


def read_settings(path: Path) -> Settings:
    """A YAML, TOML or JSON file's settings, with their names in lower case."""
    with naming(path):
        return lowered(_parse(path.read_text("utf-8-sig"), path.suffix[1:]))


def split_front_matter(source: str) -> tuple[Settings, str]:
    """A post's settings, and the rest of it."""
    if "\0" in source:  # UTF-16 can pass for UTF-8, with a zero beside every letter
        raise UnicodeError
    source = _COMMENT_ABOVE.sub("", source.lstrip(), count=1) + "\n"
    source = _NIKOLA.sub(lambda comment: re.sub(r"(?m)^\.\. ", "", comment[1]), source)
    if (loose := _LOOSE_FENCES.match(source)) and _A_SETTING.search(loose[1]):
        source = f"---\n{loose[1]}---\n{source[loose.end() :]}"
    if opening := _OPENING.match(source):
        fence, language = opening.groups()
        closing = re.search(rf"\n({re.escape(fence)}|\.\.\.)[ \t]*\n", source)
        if not closing:
            raise ValueError(f"its front matter opens with {fence} and is never closed.")
        # The line break before the settings is kept, so that an error gives the file's own line.
        written = source[opening.end() - 1 : closing.start()]
        if fence == ";;;" and not written.lstrip().startswith("{"):
            written = f"{{{written}}}"
        settings = _parse(written, language or _LANGUAGE_OF[fence])
        return _flattened(settings), source[closing.end() :]
    if _JSON.match(source):
        settings, end = json.JSONDecoder().raw_decode(source)
        return _flattened(settings), source[end:]
    if exported := _EXPORTED_BY_MDX.match(source):
        values = _parse(exported[1], "js")  # nesting is lost, so a `url` may be an image's
        return {name: values[name] for name in ("title", "date", "draft") if name in values}, source
    if (lines := _PLAIN_LINES.match(source)) and _A_SETTING.search(lines[0]):
        return dict(re.findall(r"(?m)^([\w-]+):[ \t]*(.*)", lines[0])), source[lines.end() :]
    return {}, source


def lowered(settings: Any) -> Settings:
    """Hugo takes `publishDate` and `publishdate` alike. Anything but a mapping has no settings."""
    return {str(k).lower(): v for k, v in settings.items()} if isinstance(settings, dict) else {}


def as_items(value: Any) -> list[Any]:
    """A setting that may be missing, single or a list, as a list."""
    return value if isinstance(value, list) else [value] if value else []


def is_false(value: Any) -> bool:
    return as_text(value).strip().lower() in ("false", "no", "off", "0", "never", "non", "faux")


def is_true(value: Any) -> bool:
    """Anything but a plain no: `draft: oui` must not be published."""
    return bool(as_items(value)) and not is_false(value)


def _parse(text: str, language: str) -> Any:
    if language == "toml":
        return tomllib.loads(text)
    if language == "json":
        return json.loads(text)
    if language in ("yaml", "yml"):
        return yaml.load(text, _Loader)
    if language in ("js", "javascript"):  # Code isn't run: only plain values are read
        values = {name: value for name, _, value in reversed(_JS_VALUE.findall(text))}
        return values | dict(_JS_FLAG.findall(text))
    raise ValueError(f"its front matter is in {language}. Write it in YAML, TOML or JSON.")


def _flattened(settings: Any) -> Settings:
    if not isinstance(settings or {}, dict):
        raise ValueError("its front matter isn't made of lines such as `title: ...`.")
    flat = {str(name): value for name, value in (settings or {}).items()}
    for holder in list(flat):
        if holder.lower() in _HOLDERS and isinstance(flat[holder], dict):
            flat |= {str(k): v for k, v in flat.pop(holder).items() if str(k) not in flat}
    return flat
