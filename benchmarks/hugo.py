"""Hugo's built-in related content, run for real with its default settings."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

# Each page writes the row numbers of its related pages, best first.
TEMPLATE = "{{ range site.RegularPages.Related . }}{{ .File.BaseFileName }} {{ end }}"
SETTINGS = {"buildFuture": True, "disableKinds": ["RSS", "sitemap", "home", "section"]}


def hugo_related(catalog, k=10, tags="tags"):
    """Each id's related ids, best first, from the `tags` column and the dates of publication.

    By default Hugo looks only at older pages, and only at those that share a tag or a keyword,
    so many lists are short or empty. It reads nothing of the text. Needs `hugo` on the PATH.
    """
    dates = catalog.published
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch)
        (site / "content").mkdir()
        (site / "layouts/_default").mkdir(parents=True)
        (site / "layouts/_default/single.html").write_text(TEMPLATE)
        (site / "config.json").write_text(json.dumps(SETTINGS))
        for row, (title, its_tags) in enumerate(
            zip(catalog.labels(), catalog.listed(tags), strict=True)
        ):
            front_matter = {"title": title, "tags": its_tags}
            if dates is not None and not np.isnat(dates[row]):
                front_matter["date"] = np.datetime_as_string(dates[row], "s") + "Z"
            (site / f"content/{row}.md").write_text(json.dumps(front_matter, indent=1) + "\n")
        subprocess.run(["hugo", "--quiet", "--source", site], check=True)
        pages = (site / f"public/{row}/index.html" for row in range(len(catalog)))
        lists = [page.read_text().split()[:k] if page.exists() else [] for page in pages]
    return {
        article: catalog.cells("id", map(int, rows))
        for article, rows in zip(catalog.ids, lists, strict=True)
    }
