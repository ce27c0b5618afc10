"""The `reco-related` command: from a folder of posts, or a catalog file, to related posts."""

import argparse
import ast
import inspect
import re
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

_LOADERS = {"load_catalog": "--catalog-option", "load_log": "--log-option"}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="reco-related",
        description="Write each post's related posts to a JSON file, for a site's templates.",
        epilog="Example: reco-related content/posts -o data/related.json",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("source", type=_path, metavar="SOURCE", help="a folder of posts, or a catalog file")
    add("-o", "--output", type=_path, metavar="FILE", help="the JSON (or .csv) file to write")
    add("--report", action="store_true", help="compare set-ups on the site's own links and tags")
    add("--scores", action="store_true", help="write each recommendation's score too")

    add = parser.add_argument_group("the lists").add_argument
    add("-k", type=int, default=5, help="the most posts in a list (default: 5)")
    add(
        "--lambda",
        "--mmr-lambda",
        dest="mmr_lambda",
        type=float,
        default=1,
        metavar="L",
        help="from 0 to 1; below 1, lists are more varied (default: 1)",
    )
    add("--min-score", type=float, metavar="S", help="leave out posts that score less than this")
    add(
        "--keywords", type=float, default=1, metavar="W", help="their weight; 0 is off (default: 1)"
    )
    add("--log", type=_path, metavar="FILE", help="who read what, to blend in co-reading")
    add("--mix-languages", action="store_true", help="let a list hold posts in other languages")

    add = parser.add_argument_group("the embedder").add_argument
    add("--embedder", choices=["local", "openai"], help="openai is paid, and is sent your posts")
    add("--model", metavar="NAME", help="another model than the embedder's default")
    add("--precision", choices=["float32", "int8"], help="for a local model; int8 is quicker")

    add = parser.add_argument_group("unusual files").add_argument
    for loader, flag in _LOADERS.items():
        about = f"an argument of {loader} that an error asks for; may be repeated"
        add(flag, type=_named_value, action="append", default=[], metavar="NAME=VALUE", help=about)
    return parser


def _path(text: str) -> Path:
    if not text:  # an unset variable in a script would otherwise mean the current folder
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text).expanduser()


def _named_value(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, such as text=body, not {text!r}")
    try:
        return name, ast.literal_eval(value)
    except (ValueError, SyntaxError):
        return name, value


def _check(options: argparse.Namespace) -> None:
    """Refuse what can't work now, and not after minutes of embedding."""
    from reco_helpers.support.arguments import fraction, number, whole_number

    whole_number("-k", options.k, minimum=1)
    fraction("--lambda", options.mmr_lambda)
    number("--min-score", options.min_score or 0)
    if not number("--keywords", options.keywords) >= 0:
        raise ValueError(f"--keywords must be 0 or more, but got {options.keywords:g}.")
    output = options.output
    if output is None:
        if not options.report:
            raise ValueError("Say where to write with -o FILE, or ask for a --report.")
        return
    inputs = [path for path in (options.source, options.log) if path and path.exists()]
    if output.is_dir() or output.suffix.lower() not in (".json", ".csv"):
        raise ValueError(f"-o must be a .json or .csv file, such as related.json, not {output}.")
    if output.exists() and any(map(output.samefile, inputs)):
        raise ValueError(f"{output} is an input, and would be lost. Give -o another file.")


def _load(loader: Callable[..., Any], path: Path, given: list[tuple[str, Any]]) -> Any:
    """Call a loader. If its error names one of its arguments, say how to pass that here."""
    flag, known = _LOADERS[loader.__name__], list(inspect.signature(loader).parameters)[1:]
    if unknown := [name for name, _ in given if name not in known]:
        raise ValueError(f"{flag} takes {', '.join(known)}, but not {unknown[0]!r}.")
    try:
        return loader(path, **dict(given))
    except (TypeError, ValueError) as error:
        asked = re.search(rf"\b({'|'.join(known)})=", str(error))
        how = f" With this command, write {flag} {asked[0]}VALUE." if asked else ""
        raise ValueError(f"{error}{how}") from None


def _embedder(options: argparse.Namespace) -> Any:
    from reco_helpers.embeddings import LocalEmbedder, OpenAIEmbedder, default_embedder

    kinds: dict[str, Any] = {"local": LocalEmbedder, "openai": OpenAIEmbedder}
    kind = kinds.get(options.embedder) or type(default_embedder())
    if options.precision and kind is not LocalEmbedder:
        raise ValueError("--precision is for the local embedder only.")
    given = {"model": options.model, "precision": options.precision}
    return kind(**{name: value for name, value in given.items() if value})


def run(options: argparse.Namespace) -> None:
    # Imported here, so that --help and a mistyped option are answered at once.
    from reco_helpers import Recommender, load_catalog, load_log
    from reco_helpers.commands.related_site import for_a_site, report
    from reco_helpers.support.progress import say
    from reco_helpers.support.tables import counted

    _check(options)
    catalog = for_a_site(_load(load_catalog, options.source, options.catalog_option))
    log = _load(load_log, options.log, options.log_option) if options.log else None
    if options.output:
        options.output.parent.mkdir(parents=True, exist_ok=True)
    reco = Recommender(catalog, _embedder(options), keywords=options.keywords, log=log)
    limits = {"mmr_lambda": options.mmr_lambda, "min_score": options.min_score}
    limits["same"] = None if options.mix_languages else "lang"

    if options.output:
        related = reco.similar_for_all(options.k, **limits)
        if options.output.suffix.lower() == ".csv":
            related.to_csv(options.output, columns=["url"])
        else:
            related.to_json(options.output, columns=["url"], scores=options.scores)
        say(f"Wrote {counted(len(related), 'list')} to {options.output}.")
    if options.report:
        print(report(reco, options.k, limits))


def main(words: list[str] | None = None) -> int:
    options = _parser().parse_args(words)
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(message, file=sys.stderr)
        try:
            run(options)
        except (OSError, RuntimeError, ValueError) as error:
            print(f"reco-related: {error}", file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            print("reco-related: Stopped. What was embedded so far is kept.", file=sys.stderr)
            return 130
    return 0
