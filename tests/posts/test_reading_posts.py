"""A folder of posts -> ids, columns and text."""

import pytest
from posts_kit import load, post, write

from reco_helpers import load_catalog


@pytest.mark.parametrize(
    "source",
    [
        "---\ntitle: L'été\n---\nDu texte.",
        "\ufeff\r\n--- \r\nTitle: L'été\r\n...\r\n\r\nDu texte.\r\n",
        '+++\ntitle = "L\'été"\n+++\nDu texte.',
        '{\n"title": "L\'été"\n}\nDu texte.',
        '---json\n{"title": "L\'été"}\n---\nDu texte.',
        '---js\nconst title = "L\'été";\n---\nDu texte.',
        "title: L'été\ndate: 2020-01-01\n---\nDu texte.",
        "---\ntitle: L&#39;&eacute;té\n---\nDu texte.",
        "Title: L'été\nDate: 2020-01-01\n\nDu texte.",
        "# L'*e\u0301te\u0301* {#summer}\n\nDu texte.",
        "---\n---\nL'été\n=====\nDu texte.",
        "---\ntitle: L'été\n---\n# L'été\nDu texte.",
    ],
)
def test_every_kind_of_front_matter_or_none(tmp_path, source):
    article = load(tmp_path, {"a.md": source})["a"]
    assert (article.title, article.text) == ("L'été", "Du texte.")


def test_ids_and_languages_come_from_paths(tmp_path):
    names = [
        "2026/go1.14.md",
        "ail/index.md",
        "ail/index.fr.md",
        "b.en.mdx",
        "fr/c.html",
        "ml/d.md",
    ]
    catalog = load(tmp_path, dict.fromkeys(names, post()) | {"e.md": post(lang="no")})
    assert dict(zip(catalog.ids, catalog.column("lang"), strict=True)) == {
        "2026/go1.14": "",
        "ail": "",
        "ail.fr": "fr",
        "b.en": "en",
        "e": "no",
        "fr/c": "fr",
        "ml/d": "",
    }


def test_a_topic_is_not_a_language(tmp_path):
    assert "lang" not in load(tmp_path, {"it/a.md": post(), "cs/b.md": post()}).columns


def test_unmarked_posts_are_in_the_sites_main_language(tmp_path):
    files = {"content/a.md": post(), "content/a.en.md": post()}
    catalog = load(tmp_path, files | {"hugo.toml": "defaultContentLanguage = 'fr'"}, "content")
    assert catalog.column("lang") == ("fr", "en")


def test_front_matter_is_kept_as_written(tmp_path):
    files = {
        "2020-1-2-ail_des-ours.md": "---\nid: 007\ntags: [1.10, 'a, b']\npermalink: /ail/\n---\nx",
        "b.md": "+++\ndate = 2021-03-04\n[taxonomies]\ntags = ['sol']\n+++\nx",
        "c.md": post(permalink="/:year/:title/", links="[ailleurs]", text="autre"),
    }
    catalog = load(tmp_path, files)
    assert catalog.column("title")[0] == "Ail des ours"
    assert catalog.column("id (original)")[0] == "007"
    assert catalog.listed("tags") == (("1.10", "a, b"), ("sol",), ())
    assert catalog.column("url") == ("/ail/", "", "")
    assert catalog.column("date") == ("2020-01-02", "2021-03-04", "")
    assert (catalog["c"].text, catalog["c"].fields["links"]) == ("Du texte.", "")


@pytest.mark.parametrize(
    ("name", "body", "seen"),
    [
        ("a.md", "Un [lien](http://x.org) ![image](a.png) **gras**<!-- caché -->", "Un lien gras"),
        ("a.md", '{{< note a="b" >}}Dedans{{< /note >}} {{% x\n y %}}', "Dedans"),
        (
            "a.md",
            "{% include a.html %}{{ page.x }}Vu{% comment %}non{% endcomment %}\n{: .x}",
            "Vu",
        ),
        ("a.md", "`{{ .Title }}`\n```go\n{{</* x */>}}\n```", "{{ .Title }} {{< x >}}"),
        ("a.md", "{% raw %}{{ x }}{% endraw %}", "{{ x }}"),
        ("a.md", "{% highlight c %}\na <b> *c*\n{% endhighlight %}", "a <b> *c*"),
        ("a.md", '!!! note "Avis"\n\n    Du **gras**\n\n:::tip\nPuis\n:::', "Avis Du gras Puis"),
        ("a.md", "1 < 2, {1, 2} et {{ jamais fermé", "1 < 2, {1, 2} et {{ jamais fermé"),
        (
            "a.mdx",
            "import {A} from 'a'\n\nexport const b = {\n c: 1 }\n\n<A f={() => 1 > 0}\n  g='>'>\n"
            "    Du **gras** {/* non */}\n</A>",
            "Du gras",
        ),
        ("a.md", "import A from './a'\n\n<div markdown>\n**Vu**\n</div>", "Vu"),
        ("a.md", "10%% ou 20%%, %%d et %%s", "10%% ou 20%%, %%d et %%s"),
        ("a.md", "Ouvrez {{ ici.\n\nFermez }} là.", "Ouvrez {{ ici. Fermez }} là."),
        ("a.md", 'Vu {{< ref "b.md" >}} {% link Nom https://x.org %}', "Vu"),
        ("a.md", "> [!tip]- Vu %%non%% ![](a.png){ width=3 }\n\n*[HTML]: non", "Vu"),
        ("a.mdx", "export const a = {\n  b: 1,\n\n  c: 2\n}\n\nVu", "Vu"),
        ("a.html", "<p>Un {{ x }}<script>non</script>mot &amp; un</p>", "Un mot & un"),
    ],
)
def test_the_text_is_what_a_reader_sees(tmp_path, name, body, seen):
    assert " ".join(load(tmp_path, {name: post(body)})["a"].text.split()) == seen


def test_a_whole_html_page_loses_its_menus(tmp_path):
    page = """<!doctype html><html lang="fr"><head><title>Ail | Site</title>
        <link rel="canonical" href="https://x.org/ail/"></head><body><header><h1>Site</h1></header>
        <nav><a href="b.html">Menu</a></nav><main><h1>Ail</h1><p>Voir <a href="c.html">ça</a></p>
        <aside><a href="b.html">À lire</a></aside></main><footer>Pied</footer></body></html>"""
    article = load(tmp_path, {"a.html": page, "b.html": post(), "c.html": post()})["a"]
    assert (article.title, article.text) == ("Ail", "Voir ça")
    assert article.fields == {"lang": "fr", "url": "https://x.org/ail/", "links": "c"}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("---\ntitle: a\ntags: b: c\n---\n", "line 3"),
        ("+++\n\ntitle = ?\n+++\n", "line 3"),
        ("---\ntitle: a\ndraft: true\n\nTexte", "never closed"),
        ("---\n- a\n---\n", "title: ..."),
        ('{"title": }', "Expecting value"),
        ("---\na: &a [*a]\n---\n", "recursion"),
        ("été".encode("cp1252"), "UTF-8"),
        (post(draft="true").encode("utf-16-le"), "UTF-8"),
    ],
)
def test_a_broken_post_is_named(tmp_path, source, cause):
    with pytest.raises(ValueError, match=rf"broken\.md.*{cause}"):
        load(tmp_path, {"a.md": post(), "sub/broken.md": source})


def test_two_files_with_one_id_are_both_named(tmp_path):
    with pytest.raises(ValueError, match=r"a/index\.md and a\.md|a\.md and a/index\.md"):
        load(tmp_path, {"a.md": post(), "a/index.md": post()})


def test_a_folder_with_no_post_says_why(tmp_path):
    with pytest.raises(ValueError, match="no Markdown"):
        load_catalog(tmp_path)
    with pytest.raises(ValueError, match="1 draft"):
        load_catalog(write(tmp_path, {"a.md": post(draft="true")}))


def test_a_link_to_a_folder_above_is_not_followed_for_ever(tmp_path):
    write(tmp_path, {"sub/a.md": post()})
    try:
        (tmp_path / "sub/up").symlink_to(tmp_path)
    except OSError:
        pytest.skip("this system doesn't let us make links")
    assert load_catalog(tmp_path).ids == ("sub/a",)
