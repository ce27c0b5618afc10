"""Whatever a generator wouldn't publish stays out of the catalog."""

import pytest
from posts_kit import load, post, write

from reco_helpers import load_catalog


@pytest.mark.parametrize(
    "source",
    [
        *(post(draft=yes) for yes in ("true", "True", "yes", '"true"', "1", "oui # à relire")),
        *(post(published=no) for no in ("false", "no")),
        *(post(**{name: "true"}) for name in ("Draft", "unlisted", "hidden", "headless")),
        *(post(**{name: "2999-01-01"}) for name in ("date", "publishDate", "published")),
        post(pubDate="Jul 08 2999"),
        post(date="{created: 2999-01-01}"),
        post(expiryDate="2001-01-01T00:00:00+02:00"),
        post(status="draft"),
        post(permalink="false"),
        post(build="{render: never}"),
        post(_build="{list: false}"),
        post(redirect_to="https://x.org/"),
        "+++\ntitle = 'x'\ndraft = true\n+++\nx",
        "+++\ntitle = 'x'\nrender = false\n+++\nx",
        '{"title": "x", "draft": true}\nx',
        "---js\nconst draft = true;\n---\nx",
        "Title: x\nStatus: draft\n\nx",
        "Tags: a\n  b\nStatus: draft\n# Titre\nx",
        "title: x\ntags:\n- a\n\npublished: false\n---\nx",
        "----\ndraft: true\n----\nx",
        ';;;\n"draft": true\n;;;\nx',
        "+++\n[Params]\ndraft = true\n+++\nx",
        "<!--\n.. title: x\n.. status: draft\n-->\nx",
        "import A from 'a'\n\nexport const meta = {\n  title: 'x',\n  draft: true,\n}\n\nx",
        "<!-- à relire -->\n" + post(draft="true"),
        "---\ntitle: Tous\n---\n{% for p in site.posts %}{{ p.title }}{% endfor %}",
        "",
    ],
)
def test_a_page_that_says_so_is_left_out(tmp_path, source):
    assert load(tmp_path, {"kept.md": post(), "out.md": source}).ids == ("kept",)


@pytest.mark.parametrize(
    "settings",
    [
        {"draft": "false"},
        {"draft": ""},
        {"published": "2020-01-01"},
        {"expiryDate": "2999-01-01"},
        {"expiryDate": "0001-01-01T00:00:00Z"},
        {"date": "2999-01-01", "publishDate": "2020-01-01"},
        {"date": "un jour de 2020"},
        {"date": "2020-01-01T00:00+99:00"},
        {"status": "new", "hide": "[toc]", "redirect_from": "/old/"},
    ],
)
def test_a_published_post_is_kept(tmp_path, settings):
    assert load(tmp_path, {"a.md": post(**settings)}).ids == ("a",)


CASCADE = "[[cascade]]\ndraft = true\n[cascade._target]\npath = '{/x,/posts/wip/**}'\n"
DEFAULTS = "defaults: [{scope: {path: content/posts/wip}, values: {published: false}}]"


@pytest.mark.parametrize(
    "files",
    [
        {"content/posts/wip/_index.md": post(cascade="{draft: true}")},
        {"content/posts/wip/_index.md": post(draft="yes")},
        {"content/posts/wip/index.md": post(draft="true")},
        {"content/posts/wip/index.md": post(headless="true"), "hugo.toml": ""},
        {"content/_index.md": f"+++\n{CASCADE}+++\n"},
        {"hugo.toml": CASCADE, "content/.git": ""},
        {"config/_default/hugo.yaml": "ignoreFiles: ['/wip/']"},
        {"config.toml": "ignored_content = ['**/wip/*']"},
        {"_config.yml": DEFAULTS},
        {"_config.yml": "exclude: [content/posts/wip/]"},
        {"mkdocs.yml": "docs_dir: content\nx: !ENV [A, b]\ndraft_docs: |\n  wip/\n"},
        {"content/posts/wip/.meta.yml": "draft: true"},
        {"content/posts/wip/wip.json": '{"eleventyExcludeFromCollections": true}'},
        {".eleventyignore": "./content/posts/wip", "package.json": "{}"},
        {".gitignore": "wip", "eleventy.config.js": ""},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_post_can_be_unpublished_from_above(tmp_path, files):
    posts = {"content/posts/kept.md": post(), "content/posts/wip/out.md": post()}
    assert load(tmp_path, posts | files, "content/posts").ids == ("kept",)


def test_a_post_overrides_a_cascade_and_a_translation_has_its_own(tmp_path):
    files = {"_index.fr.md": post(cascade="{draft: true}"), "b.fr.md": post(draft="false")}
    assert load(tmp_path, files | {"a.md": post(), "a.fr.md": post()}).ids == ("a", "b.fr")


def test_a_jekyll_site_from_its_top(tmp_path):
    out = ["_drafts/a.md", "_posts/2999-01-01-a.md", "_site/a.html"]
    out += ["_layouts/a.html", "node_modules/a/a.md", ".git/a.md", "README.md", "_notes/a.md"]
    files = dict.fromkeys([*out, "_posts/2020-01-01-a.md", "_docs/b.md"], post(tags="sol eau"))
    files["_posts/undated.md"] = post(date="2020-01-01")
    catalog = load(tmp_path, files | {"_config.yml": "collections: {docs: {output: true}}"})
    assert catalog.ids == ("_docs/b", "_posts/2020-01-01-a")
    assert catalog.listed("tags")[0] == ("sol", "eau")


def test_hexo_needs_no_date_in_a_name(tmp_path):
    assert load(
        tmp_path, {"_config.yml": "", "source/_posts/a.md": post()}, "source/_posts"
    ).ids == ("a",)


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ({"a/index.md": post(), "a/part.md": post(), "_index.md": post()}, ("a",)),
        ({"a/index.md": post(), "a/part.md": "Un encart."}, ("a",)),
        ({"a/index.md": post(), "a/b.md": post()}, ("a/b",)),
        ({"a/index.md": "# Guide", "a/b.md": "# B", "index.md": "# Accueil"}, ("a/b",)),
        ({"a/index.md": post(), "a/b/index.md": post()}, ("a/b",)),
    ],
)
def test_an_index_is_a_bundle_or_a_section(tmp_path, files, ids):
    assert load(tmp_path, files).ids == ids


def test_posts_in_other_formats_are_counted_unless_they_were_converted(tmp_path):
    files = dict.fromkeys(["a.md", "a.Rmd", "b.rst", "c.adoc", "d.png"], post())
    with pytest.warns(match=r"1 post, and left out 2 non-Markdown pages \(b.rst"):
        load_catalog(write(tmp_path, files))


def test_what_is_left_out_is_counted(tmp_path):
    files = {"a.md": post(), "b.md": post(draft="true"), "_drafts/broken.md": "---\n: ["}
    files |= {"_index.md": post(), "c/_index.md": post(), "d.md": "---\nredirect: /a\n---"}
    with pytest.warns(match=r"1 post, .* 2 drafts .* 1 redirect \(d.md\), 2 section indexes"):
        load_catalog(write(tmp_path, files))
