"""`reco-related`, and real sites built with the template lines of its page."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest
from lxml import html
from posts_kit import post, write

from reco_helpers import LocalEmbedder
from reco_helpers.commands.related import main
from reco_helpers.paths import DATA

PAGE = (Path(__file__).parents[2] / "docs/related-posts.md").read_text("utf-8")
TEMPLATES = dict(re.findall(r"`([\w/.-]+\.html)`:\n\n```[\w-]+\n(.*?)```", PAGE, re.S))
SITE = DATA / "examples/site"


@pytest.fixture(autouse=True)
def embedded(monkeypatch, tmp_path):
    """The texts embedded. Counts of words stand in for the model, which isn't under test here."""
    texts = []

    class Words:
        def __call__(self, batch):
            texts.extend(batch)
            words = ([crc32(word.encode()) % 256 for word in text.split()] for text in batch)
            return np.array([np.bincount(each, minlength=256) for each in words], float)

    monkeypatch.setattr("reco_helpers.embeddings.default_embedder", Words)
    monkeypatch.chdir(tmp_path)
    return texts


def related(source, *options, output="data/related.json"):
    assert main([str(source), "-o", output, *options]) == 0
    return json.loads(Path(output).read_text("utf-8"))


def test_the_defaults(capsys):
    lists = related(SITE)
    assert {len(each) for name, each in lists.items() if name.startswith("fr/")} == {5}
    entries = [(name, entry) for name, each in lists.items() for entry in each]
    assert all(list(entry) == ["id", "title", "url"] for _, entry in entries)
    assert all(entry["id"][:3] == name[:3] and entry["id"] != name for name, entry in entries)
    written = Path("data/related.json").read_text("utf-8")
    assert "poules" not in written and written.startswith('{\n  "en/blight": [\n')
    assert capsys.readouterr() == ("", "Read 37 posts, and left out 1 draft (fr/poules.md).\n")
    assert related(SITE, "--keywords", "1") == lists != related(SITE, "--keywords", "0")


def test_the_options_of_the_lists():
    scored = related(SITE, "--scores", "-k", "3")["fr/mildiou"]
    floor = (scored[1]["score"] + scored[2]["score"]) / 2
    assert related(SITE, "--scores", "--min-score", str(floor))["fr/mildiou"] == scored[:2]
    assert related(SITE, "--lambda", "0.2") != related(SITE)
    assert len(related(SITE, "--mix-languages")["en/slugs"]) == 5


def test_a_log_of_addresses_changes_the_lists():
    reads = (f"r{n},https://x.org/fr/{page}/" for n in range(30) for page in ("mildiou", "chassis"))
    Path("log.csv").write_text("\n".join(["reader,url", *reads]))
    first = [related(SITE, *log)["fr/mildiou"][0]["id"] for log in ([], ["--log", "log.csv"])]
    assert first[0] != first[1] == "fr/chassis"


def test_a_catalog_file_with_other_names_and_some_languages_missing(capsys):
    french, english = "de la terre et des vers dans le sol", "the soil and the worms that are in it"
    rows = [f"a,{french},/a,fr", f"b,{french} b,/b,", f"c,{english},/c,EN", f"d,{english} d,/d,"]
    Path("c.csv").write_text("\n".join(["id,blabla,Permalink,Langue", *rows]))
    assert main(["c.csv", "-o", "r.json"]) == 1
    assert "--catalog-option" in capsys.readouterr().err
    lists = related("c.csv", "--catalog-option", "text=blabla")
    assert {name: [e["url"] for e in each] for name, each in lists.items()} == {
        "a": ["/b"],
        "b": ["/a"],
        "c": ["/d"],
        "d": ["/c"],
    }


def test_languages_are_told_from_the_text_when_no_post_gives_one(tmp_path):
    files = {path.name: path.read_text("utf-8") for path in SITE.glob("*/*.md")}
    lists = related(write(tmp_path / "flat", files))
    assert {entry["id"] for entry in lists["slugs"]} == {"blight", "mulching", "sowing-tomatoes"}


def test_the_report(tmp_path, capsys):
    assert main([str(SITE), "--report"]) == 0
    said = capsys.readouterr().out
    assert all(words in said for words in ("by links", "by tags", "--keywords 2", "random"))
    assert main([str(write(tmp_path / "bare", {"a.md": "# A", "b.md": "# B"})), "--report"]) == 0
    assert "Nothing to compare on" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("posts", "-o FILE"),
        ("posts -o r.json -k 0", "-k must"),
        ("posts -o r.json --lambda 2", "--lambda must"),
        ("posts -o r.json --keywords -1", "--keywords must"),
        ("posts -o r.json --min-score nan", "--min-score must"),
        ("posts -o r.json --log nowhere.csv", "nowhere.csv"),
        ("posts -o r.json --catalog-option colour=1", "not 'colour'"),
        ("posts -o r.json --embedder openai --precision int8", "--precision"),
        ("posts -o posts/a.md", ".json"),
        ("posts -o r.json/below.json", "r.json"),
        ("r.json -o ./r.json", "would be lost"),
        ("nowhere -o r.json", "nowhere"),
        ("broken -o r.json", "b.md"),
    ],
)
def test_a_mistake_is_named_before_anything_is_embedded(tmp_path, capsys, embedded, words, cause):
    write(tmp_path, {"posts/a.md": post(), "broken/b.md": "---\n[", "r.json": "earlier"})
    assert main(words.split()) == 1
    assert cause in capsys.readouterr().err
    assert Path("r.json").read_text() == "earlier" and not embedded


def test_the_local_model_on_the_shipped_vectors():
    lists = related(SITE, "--embedder", "local", "--mix-languages", "--keywords", "0")
    assert lists["en/slugs"][0]["id"] == "fr/limaces"
    assert not LocalEmbedder().is_downloaded()


def boxes(public):
    """For each built page with a box, the title and the built page of each of its links."""
    pages = {path: html.parse(path) for path in public.rglob("*.html") if path.stat().st_size}

    def heading(address):
        path = public / address.removeprefix("/sous/")
        return pages[path if path.is_file() else path / "index.html"].findtext(".//h1")

    return {
        page.findtext(".//h1"): {(a.text, heading(a.get("href"))) for a in links}
        for page in pages.values()
        if (links := page.xpath("//aside[@class='related']//a"))
    }


def each_to_the_others(*groups):
    return {a: {(b, b) for b in group if b != a} for group in groups for a in group}


@pytest.mark.skipif(not shutil.which("hugo"), reason="needs Hugo")
def test_a_hugo_site_shows_the_box(tmp_path):
    posts = {
        "Go1.14.md": post(title="A <b> & c"),
        "2020/ail/index.md": post(title="Ail", slug="bulbe"),
        "mon sol.md": post(title="Sol", url="/terre/"),
        "2020/ail/index.en.md": post(title="Garlic"),
        "water.en.md": post(title="Water"),
        "secret.md": post(title="Secret", draft="true"),
    }
    settings = "baseURL = 'https://x.org/sous/'\ndefaultContentLanguage = 'fr'\n"
    files = {f"content/posts/{name}": text for name, text in posts.items()} | {
        "content/about.md": post(title="About"),
        "config.toml": settings + "[languages.fr]\nweight = 1\n[languages.en]\nweight = 2",
        "layouts/_default/single.html": '<h1>{{ .Title }}</h1>{{ partial "related.html" . }}',
    }
    write(tmp_path, files | {n: text for n, text in TEMPLATES.items() if n.startswith("layouts")})
    related("content/posts")
    subprocess.run(["hugo"], check=True)
    expected = each_to_the_others(["A <b> & c", "Ail", "Sol"], ["Garlic", "Water"])
    assert boxes(tmp_path / "public") == expected


@pytest.mark.skipif(not shutil.which("jekyll"), reason="needs Jekyll")
def test_a_jekyll_site_shows_the_box(tmp_path):
    posts = {
        "2020-01-01-go1.14.md": post(title="A <b> & c"),
        "old/2020-01-02-ail.markdown": post(title="Ail", categories="bulbes"),
        "2020-01-03-sol.html": post(title="Sol", permalink="/terre/"),
        "2020-01-04-secret.md": post(title="Secret", published="false"),
    }
    files = {f"_posts/{name}": text for name, text in posts.items()} | {
        "_config.yml": "baseurl: /sous\ndefaults: [{scope: {path: ''}, values: {layout: post}}]",
        "_layouts/post.html": "<h1>{{ page.title | escape }}</h1>{% include related.html %}",
        "_includes/related.html": TEMPLATES["_includes/related.html"],
    }
    related(write(tmp_path, files) / "_posts", output="_data/related.json")
    subprocess.run([shutil.which("jekyll"), "build"], check=True)
    assert boxes(tmp_path / "_site") == each_to_the_others(["A <b> & c", "Ail", "Sol"])
