"""What the site around a folder says of its posts: the configuration, and inherited settings."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any

from reco_helpers.data.addresses import parse
from reco_helpers.files.posts.front_matter import (
    Settings,
    as_items,
    is_true,
    lowered,
    naming,
    read_settings,
    split_front_matter,
)
from reco_helpers.files.posts.names import Name

_FORMATS = ("toml", "yaml", "yml", "json")
_CONFIGURATIONS = {
    "hugo": [  # Zola lays out a site in the same way
        f"{name}.{suffix}"
        for name in ("hugo", "zola", "config", "config/_default/hugo", "config/_default/config")
        for suffix in _FORMATS
    ],
    "jekyll": ["_config.yml", "_config.yaml", "_config.toml"],
    "mkdocs": ["mkdocs.yml", "mkdocs.yaml"],
    "other": ["package.json", ".eleventy.js", "eleventy.config.js", ".git"],
}


class Site:
    """The nearest site that holds `folder`. A lone folder is a site with no configuration."""

    def __init__(self, folder: Path) -> None:
        self.generator, self.root, file = next(_configurations(folder), ("", folder, folder))
        self._config = read_settings(file) if self.generator not in ("", "other") else {}
        self.steps_to_folder = folder.relative_to(self.root).parts
        self.lang = self._first("defaultcontentlanguage", "default_language", "lang").lower()
        self.host = parse(self._first("baseurl", "base_url", "site_url")).host
        self.host = self.host or parse(self._first("url")).host
        # Hexo has the same files as Jekyll, in "source", but takes a post whatever its name.
        self.needs_dated_names = self.generator == "jekyll" and not (self.root / "source").is_dir()
        self.builds_future = is_true(self._first("buildfuture", "future"))
        # Most generators skip a folder whose name starts with "_". These are Jekyll's exceptions.
        listed = lowered(self._config.get("collections")).items()
        shown = (name for name, each in listed if is_true(lowered(each).get("output")))
        self.collections = {f"_{name}" for name in ("posts", *shown)}
        self._ignore_lists = list(self._read_ignore_lists(folder))
        with naming(file):
            self._ignored = [re.compile(each) for each in as_items(self._config.get("ignorefiles"))]
        self._given_by = cache(self._read_folder)  # each folder is read once

    def excludes(self, file: Path) -> bool:
        """Whether the configuration keeps this file out of the published site."""
        if any(
            file.is_relative_to(base) and patterns.match_file(file.relative_to(base))
            for base, patterns in self._ignore_lists
        ):
            return True
        return any(pattern.search(file.as_posix()) for pattern in self._ignored)

    def inherited(self, file: Path, name: Name) -> Settings:
        """The settings that a post takes from the site and from the folders above it."""
        settings: Settings = {}
        path = file.relative_to(self.root).as_posix()
        for default in map(lowered, as_items(self._config.get("defaults"))):
            if _in_scope(lowered(default.get("scope")), path):
                settings |= lowered(default.get("values"))
        above = [folder for folder in file.parents if folder.is_relative_to(self.root)]
        cascades = [*as_items(self._config.get("cascade"))]
        for folder in reversed(above):
            cascades += self._given_by(folder, name.lang_suffix)
        page = (file.parent if name.stem == "index" else file.parent / name.stem).as_posix().lower()
        for cascade in map(lowered, cascades):
            target = lowered(cascade.get("target") or cascade.get("_target"))
            if _is_target(target, page, name.lang or self.lang):
                settings |= lowered(cascade.get("params")) | cascade
        return settings

    def _first(self, *names: str) -> str:
        return next((str(self._config[name]) for name in names if self._config.get(name)), "")

    def _read_folder(self, folder: Path, lang_suffix: str) -> list[Any]:
        """What a folder hands down, in the ways of Material for MkDocs, Eleventy, Hugo and Zola."""
        data = [".meta.yml"]
        if self.generator in ("", "other"):
            data += [f"{folder.name}.json", f"{folder.name}.11tydata.json"]
        given: list[Any] = [read_settings(folder / n) for n in data if (folder / n).is_file()]
        indexes = (folder / f"_index{suffix}.md" for suffix in (lang_suffix, ""))
        if index := next(filter(Path.is_file, indexes), None):
            with naming(index):
                section = lowered(split_front_matter(index.read_text("utf-8-sig"))[0])
            given += as_items(section.get("cascade"))
            if is_true(section.get("draft")):
                given.append({"in_draft_section": True})
        return given

    def _read_ignore_lists(self, folder: Path) -> Iterator[tuple[Path, Any]]:
        """Lists of patterns in the manner of .gitignore, and the folder that each starts from."""
        docs = self.root / (self._first("docs_dir") or "docs")
        excluded = (str(each).removeprefix("./") for each in as_items(self._config.get("exclude")))
        lists = [
            (docs, f"{self._first('draft_docs')}\n{self._first('exclude_docs')}".splitlines()),
            (self.root, ["/" + pattern.lstrip("/") for pattern in excluded]),
            (self.root / "content", as_items(self._config.get("ignored_content"))),
        ]
        files = [base / ".eleventyignore" for base in (folder, *folder.parents)]
        if any(self.root.glob("*eleventy*js")):  # Eleventy also skips whatever Git ignores
            files.append(self.root / ".gitignore")
        for file in files:
            if file.is_relative_to(self.root) and file.is_file():
                lines = file.read_text("utf-8-sig").splitlines()
                lists.append((file.parent, [line.removeprefix("./") for line in lines]))
        for base, lines in lists:
            if any(lines):
                from pathspec import GitIgnoreSpec

                yield base, GitIgnoreSpec.from_lines(lines)


def _configurations(folder: Path) -> Iterator[tuple[str, Path, Path]]:
    for root in (folder, *folder.parents):
        for generator, names in _CONFIGURATIONS.items():
            for name in (name for name in names if (root / name).exists()):
                # Many programs have a "config.toml". Hugo's and Zola's lie beside "content",
                # which may be a Git repository of its own.
                if name.startswith("config.") and not (root / "content").is_dir():
                    continue
                if name != ".git" or root.name != "content":
                    yield generator, root, root / name
    yield from (("other", root.parent, root) for root in folder.parents if root.name == "content")


def _in_scope(scope: Settings, path: str) -> bool:
    """Whether one of Jekyll's `defaults` applies to a file."""
    collections = re.findall(r"(?:^|/)_([^/]+)(?=/)", path) or ["pages"]
    start = str(scope.get("path") or "").strip("/")
    is_below = not start or fnmatch(path, start) or fnmatch(path, f"{start}/*")
    return is_below and scope.get("type", collections[-1]) == collections[-1]


def _is_target(target: Settings, page: str, lang: str) -> bool:
    """Whether one of Hugo's cascades applies to a page of the published site."""
    wanted = {name: str(pattern).lower() for name, pattern in target.items()}
    wanted["path"] = "*" + wanted.get("path", "")  # the pattern starts inside the content folder
    facts = {"path": page, "kind": "page", "environment": "production", "lang": lang.lower()}
    return all(_fits(fact, wanted.get(name, "*")) for name, fact in facts.items() if fact)


def _fits(text: str, pattern: str) -> bool:
    if choice := re.search(r"\{([^{}]*)\}", pattern):  # "{/a,/b}" is either
        return any(_fits(text, pattern.replace(choice[0], one)) for one in choice[1].split(","))
    return fnmatch(text, pattern)
