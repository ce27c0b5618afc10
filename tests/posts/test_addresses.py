"""Links between posts, and the addresses in a log."""

import pandas as pd
import pytest
from posts_kit import load, post

from reco_helpers import load_catalog, load_log
from reco_helpers.data.addresses import rows_of

SITE = {
    "hugo.toml": "baseURL = 'https://jardin.example/'",
    "content/posts/2020-03-01-ail.md": post(categories="[Bulbes]", aliases="[/x/, /vieil-ail/]"),
    "content/posts/sol/index.md": post(slug="la-terre"),
    "content/posts/été.md": post(url="/saisons/chaud/"),
    "content/posts/a/intro.md": post(),
    "content/posts/b/intro.md": post(),
    "content/posts/old.md": "---\nredirect: /posts/la-terre\n---",
    "content/posts/secret.md": post(draft="true"),
}


@pytest.mark.parametrize(
    ("target", "linked"),
    [
        ("2020-03-01-ail.md#top", "2020-03-01-ail"),
        ("../ail/", "2020-03-01-ail"),
        ("/bulbes/2020/03/01/ail.html", "2020-03-01-ail"),
        ("{% post_url 2020-03-01-ail %}", "2020-03-01-ail"),
        ("{{ site.baseurl }}{% link _posts/2020-03-01-ail.md %}", "2020-03-01-ail"),
        ("page:posts/ail", "2020-03-01-ail"),
        ("{filename}/posts/2020-03-01-ail.md", "2020-03-01-ail"),
        ("/vieil-ail", "2020-03-01-ail"),
        ('{{< relref "/posts/sol" >}}', "sol"),
        ("@/posts/sol/index.md", "sol"),
        ('{{ "/posts/la-terre/" | relative_url }}', "sol"),
        ("https://www.jardin.example/posts/la-terre/?a=b", "sol"),
        ("/posts/old/", "sol"),
        ("/saisons/chaud", "été"),
        ("%C3%A9t%C3%A9.md", "été"),
        ("/posts/b/intro/", "b/intro"),
        ("/posts/intro/", ""),
        ("/posts/secret/", ""),
        ("/posts/from/", ""),
        ("/tags/ail/", ""),
        ("/boutique/ail/", ""),
        ("../../ailleurs/sol.md", ""),
        ("https://ailleurs.example/posts/ail/", ""),
        ("mailto:ail", ""),
        ("http://[", ""),
    ],
)
def test_links(tmp_path, target, linked):
    files = SITE | {"content/posts/from.md": post(f"[ici]({target}) `[code](sol)`")}
    assert load(tmp_path, files, "content/posts")["from"].fields["links"] == linked


@pytest.mark.parametrize(
    "link",
    [
        '<Link to="/b">ici</Link>',
        "<Card title='B' href={'/b/'} /> ici",
        '{{< button href="/b/" >}}ici{{< /button >}}',
        "{% post_link b 'Un titre' %} ici",
        '<a href="{{ site.baseurl }}{% link b.md %}">ici</a>',
        '[ici][1]\n\n[1]: {{< ref "b" >}}',
    ],
)
def test_a_tag_or_a_component_can_be_a_link(tmp_path, link):
    name = "a.mdx" if link[1].isupper() else "a.md"
    article = load(tmp_path, {name: post(link), "b.md": post()})["a"]
    assert (article.text, article.fields["links"]) == ("ici", "b")


def test_punctuation_in_a_name():
    catalog = table(id=["c", "c#", "c++", "l'été"])
    names = ["/c/", "/c%23/", "localhost:1313/c++/", "127.0.0.1:4000/l-ete/", "/lété/"]
    assert found(catalog, names) == ["c", "c#", "c++", "l'été", "l'été"]


def test_a_host_is_the_sites_if_its_addresses_are_mostly_posts(tmp_path):
    own = [f"https://jardin.example/blog/{name}" for name in "ab"]
    foreign = [f"https://wiki.example/wiki/{name}" for name in "cdxyz"]
    files = {f"{name}.md": post() for name in "abcd"}
    body = " ".join(f"<{address}>" for address in own + foreign)
    assert load(tmp_path, files | {"e.md": post(body)})["e"].fields["links"] == "a, b"


def test_a_link_by_name_stays_in_its_language(tmp_path):
    link = post('[a]({{< ref "a" >}}) [b](../b/)')
    files = dict.fromkeys(["a.md", "a.en.md", "b/index.md", "b/index.en.md"], post())
    catalog = load(tmp_path, files | {"c.md": link, "c.en.md": link})
    assert catalog.cells("links", catalog.rows(["c", "c.en"])) == ["a, b", "a.en, b.en"]


def found(catalog, names):
    return [catalog.ids[row] if row >= 0 else None for row in rows_of(catalog, names)]


def table(**columns):
    return load_catalog(pd.DataFrame(columns).assign(title="Titre"))


def test_spellings_of_one_address():
    catalog = table(id=["1", "2"], URL=["https://x.org/blog/été/", "/blog/ail.html?ref=rss"])
    same = ["1", "/blog/été", "http://localhost:1313/blog/%C3%A9t%C3%A9/index.html", "/Blog/été#a"]
    same += ["x.org/blog/été/?utm_source=a", "//m.x.org/blog/e\u0301te\u0301//"]
    assert found(catalog, same) == ["1"] * len(same)
    assert found(catalog, ["/blog/ail", "/été/", "/shop/blog/été/", "/page/2", "/", "été"]) == [
        "2",
        *[None] * 5,
    ]


def test_a_query_a_host_or_an_anchor_counts_where_it_names_the_page():
    urls = ["/?p=1", "/?p=2", "//fr.x.org/a", "//en.x.org/a", "/b#un", "/b#deux"]
    names = ["/?utm_source=a&p=2", "/?p=3", "/", "https://en.x.org/a/", "/a", "/b/#deux", "/b"]
    assert found(table(id=[*"uvwxyz"], url=urls), names) == ["v", None, None, "x", None, "z", None]


def test_the_prefix_that_leads_to_most_posts_is_the_sites():
    catalog = table(id=["ail", "sol", "eau", "12"])
    names = ["/carnet/ail/", "/carnet/sol/", "/carnet/eau/", "/shop/ail", "/shop/sol", "/carnet/12"]
    assert found(catalog, names) == ["ail", "sol", "eau", None, None, None]
    assert found(catalog, ["/tags/ail/", "/tags/sol/", "https://x.org/wiki/eau"]) == [None] * 3


def test_the_language_that_addresses_leave_unsaid():
    catalog = table(id=["en/ail", "fr/ail"], lang=["en", "fr"])
    assert found(catalog, ["/en/blog/ail/", "/blog/ail/"]) == ["en/ail", "fr/ail"]
    assert found(catalog, ["/blog/ail/"]) == [None]


def test_a_log_of_addresses_meets_a_folder(tmp_path):
    pages = ["https://x.org/posts/ail/?a=1", "/posts/la-terre#b", "/saisons/chaud/index.html"]
    log = load_log(pd.DataFrame({"reader": "r", "url": pages}))
    history = log.within(load(tmp_path, SITE, "content/posts")).history("r")
    assert history == ["2020-03-01-ail", "sol", "été"]
