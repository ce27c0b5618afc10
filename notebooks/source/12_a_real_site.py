# %% [markdown]
# # 12. A real site
#
# A blog is seldom a tidy table. It is a folder of Markdown files, some long, some translated and
# some unfinished, and there is usually no log. Can you still give every post a good "related
# posts" box, and show that it is good?
#
# **You will**
#
# - load a folder of posts, and see what a model misses if it reads only their openings;
# - judge the boxes by the site's own links, and choose the keywords' weight;
# - publish them as a file that the site's templates can read.
#
# **Time:** about 45 minutes, of which 15 for the exercises.

# %%
import json
from pathlib import Path

import numpy as np

from reco_helpers import Recommender, evaluate, load_catalog, sweep
from reco_helpers.course import check, hint, solution
from reco_helpers.embeddings import default_embedder, passages_of
from reco_helpers.embeddings.passages import pool
from reco_helpers.paths import DATA
from reco_helpers.views import ArticlePicker, Panel, QueryBox, Slider, Table, plot_bars, plot_sweep

# %% [markdown]
# ## The line to change
#
# The example is a small blog about a vegetable garden, in French, with four posts translated into
# English. Its posts, tags and links are all model-written. The text describes that run wherever
# it says "the example".

# %% [markdown] tags=["notebook-only"]
# To run the lesson on your own site, replace the line below with the path of its posts, such as
# `folder = "~/my-site/content/posts"`, and choose *Kernel > Restart Kernel and Run All Cells*.
# Nothing in that folder is changed and, with the default embedder, nothing leaves your computer.
#
# <!-- site: This page shows the example. In the [installed course](../docs/setup.md), you can
# change the line below to the path of your own posts. -->

# %%
folder = DATA / "examples/site"

# %% [markdown]
# ## Load
#
# A post's file starts with its **front matter**: a few settings, between two lines of dashes.
# Here is the example's `fr/limaces.md`, on slugs, shortened:
#
# ```markdown
# ---
# title: "Vivre avec les limaces"
# date: 2023-04-23
# tags: [ravageurs]
# ---
#
# À long terme, comptez sur [leurs prédateurs](../auxiliaires/) : carabes, crapauds et hérissons.
# ```
#
# `load_catalog` reads every such file. A post's id is its path, and its settings become columns.

# %%
catalog = load_catalog(folder)
catalog

# %% [markdown]
# Read the warning: it counts what was left out. In the example, that is one draft, whose title
# must not turn up in a published box. Redirects and the front pages of sections go the same way.
#
# Two columns weren't in the front matter. `lang` comes from the folder's name, and `links` lists
# the posts that each one links to. The text keeps a link's words, but not its address:

# %%
post = "fr/limaces" if "fr/limaces" in catalog else catalog.ids[0]
print(catalog[post].text[:600])

# %% [markdown]
# ## The whole post
#
# The default model reads at most 512 tokens at a time, which is about 300 French words. Many
# programs give it a whole post, and it silently drops the rest. `passages_of` cuts a text into
# **passages** that fit, between paragraphs where it can. How much lies beyond the first one?

# %%
embedder = default_embedder()
passages = [passages_of(embedder, text) for text in catalog.texts()]

in_opening = np.array([len(each[0]) for each in passages])
in_rest = np.array([sum(map(len, each[1:])) for each in passages])
longest = np.argsort(-(in_opening + in_rest), kind="stable")[:8]

# %% [markdown]
# <!-- figure: Stacked bars for the eight longest posts. Five have about 2,500 characters, of which
# the last 700 to 1,150 lie beyond the opening passage. The other three have about 650, and fit. -->

# %% tags=["fold"]
parts = {"opening passage": in_opening[longest], "the rest": in_rest[longest]}
plot_bars(catalog.labels(longest), parts, "The longest posts", "characters", stacked=True)

# %% [markdown]
# In the example, five posts don't fit, and about a third of each lies beyond its opening. Real
# posts are often much longer.
#
# The remedy is lesson 3's profile, applied to one post: embed each passage, take a weighted mean,
# and scale it to length 1. Say that a post opens on `[1, 0]` and ends on `[0, 1]`, with weights
# of 4 and 3. The weighted sum is `[4, 3]`, whose length is 5, so the post's vector is
# `[0.8, 0.6]`. A query about its ending now has a cosine of 0.6 with it, instead of 0.
#
# `pool` takes that mean, with more weight on long passages and on the opening. It is what the
# embedder has done all along. Let's check on the longest post.

# %%
reco = Recommender(catalog, embedder)

its_passages = passages[longest[0]]
mean = pool(its_passages, reco.embed(its_passages))
averaged = reco.embed(catalog.texts())
np.allclose(mean / np.linalg.norm(mean), averaged[longest[0]], atol=0.001)

# %% [markdown]
# To see what that buys, we also make the vectors that the openings alone would give.
#
# **Predict:** in the example, *Réussir son compost* deals with rats, but only near its end. Will
# the first query, "rats in the bin, what can I do?", find it from its opening alone? The other
# queries are about back pain, sauerkraut and ripening green fruit. On your own site, type
# something that a long post mentions late.

# %%
openings = reco.embed([each[0] for each in passages])


# %% tags=["fold"]
def show_search(query):
    def best(vectors):
        rows = np.argsort(-(vectors @ reco.embed([query])[0]), kind="stable")[:3]
        return Table(["title"], [[title] for title in catalog.labels(rows)])

    return {"Openings alone": best(openings), "Whole posts": best(reco.vectors)}


late_subjects = [
    "des rats dans le bac, que faire ?",
    "jardiner sans avoir mal au dos",
    "faire sa choucroute",
    "faire mûrir des fruits verts",
]
Panel(show_search, query=QueryBox(late_subjects))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# No. From the openings alone, the post that has the answer is in none of the four lists. With
# whole posts, *Réussir son compost* comes first for the rats, and *Les tomates* third for the green
# fruit. The other two answers just miss, in fourth place, since a mean dilutes each passage.
# These four queries were picked to show the effect, and others gain less.
#
# </details>

# %% [markdown]
# ## One language in a box
#
# The model places a text near its translation. That helped in lesson 4, but look at this box:

# %%
reco.similar(post)

# %% [markdown]
# In the example, someone who has just read about slugs is first offered the same post in English.
# `same="lang"` keeps only the candidates that share the post's value in that column.

# %%
same = "lang" if "lang" in catalog.columns else None
reco.similar(post, same=same)

# %% [markdown]
# ## Judge by the site's own links
#
# With no log, there is no next read to hide. But each time the author linked one post to another,
# they judged the two to be related. Those pairs can be our right answers, in both directions. The
# model never saw the addresses, so it has to find the pairs from the words alone.

# %%
links = catalog.pairs("links")
links

# %% [markdown]
# Let's mark one box by hand. It is a **hit** if it holds at least one related post.

# %%
box = [each.article.id for each in reco.similar(post, same=same)]

print("related:", sorted(links.related_to(post)))
print("found in the box:", [each for each in box if each in links.related_to(post)])

# %% [markdown]
# `evaluate` takes the pairs in place of a log, and does this for every post that has a related
# one. As in lesson 7, nDCG also rewards finding more of them, and placing them higher. The
# baselines are what a site could show with no model at all.

# %%
from_openings, in_language = Recommender(catalog, vectors=openings), {"same": same}
set_ups = {
    "any language": reco,
    "openings alone": (from_openings, in_language),
    "whole posts": (reco, in_language),
    "with keywords": (reco.with_keywords(1), in_language),
}
NO_LINKS = Table([], [], "No post links to another, so there is nothing to measure.")
evaluation = evaluate(set_ups, links, k=5) if links.ids else None
evaluation or NO_LINKS

# %% [markdown]
# Read the nDCG column. In the example:
#
# - Staying in one language makes the largest difference. Most of it comes from the four English
#   posts, whose boxes now have only three candidates.
# - Whole posts do no better than their openings. They helped the queries, but an opening is
#   usually enough to tell what a post is about.
# - Embeddings alone lie between two baselines: ahead of shared tags, but behind keywords alone.
#   The blend of embeddings and keywords comes first, by a little.
#
# The intervals are wide, though, with so few posts. Is the blend's lead over embeddings alone
# more than luck?

# %%
evaluation.difference("with keywords", "whole posts") if evaluation else NO_LINKS

# %% [markdown]
# In the example, the interval includes 0: so few posts can't prove it. The same test on larger,
# real sites is in [Quality](../docs/quality.md).
#
# ## Choose the keywords' weight
#
# `keywords=True` is a weight of 1, and any other number scales it. Posts on one subject share
# rare words, such as the name of a plant, which a single vector tends to blur.
#
# **Predict:** will the boxes keep getting better as the weight goes up? Try a few posts. A tick
# marks a post that is linked to the chosen one.
#
# <!-- choices for article:
# Slugs: fr/limaces
# Aphids: fr/pucerons
# Blight: fr/mildiou
# Carrots: fr/carottes
# -->


# %% tags=["fold"]
def show_box(article, weight):
    found = [each.article for each in reco.with_keywords(weight).similar(article, same=same)]
    rows = [[each.title, "✓" if each.id in links.related_to(article) else ""] for each in found]
    return Table(["title", "linked"], rows)


weight = Slider("keywords", 0, 0, 8, 0.5, ends=("embeddings alone", "mostly keywords"))
Panel(show_box, article=ArticlePicker(catalog, post), weight=weight)

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Hardly, one box at a time. The boxes for slugs, aphids and blight (*mildiou*) change, but keep as
# many ticks. The box for carrots has none, until it finds one at a weight of 3.
#
# </details>

# %% [markdown]
# One box can't settle it, so `sweep` tries each weight on them all.
#
# <!-- figure: nDCG@5 against the keywords' weight, from 0 to 8. It rises up to 4, then falls a
# little. Every point lies inside the intervals of all the others. -->

# %%
weights = [0, 0.5, 1, 2, 4, 8]
plot_sweep(sweep(reco, links, "keywords", weights, k=5, same=same)) if links.ids else NO_LINKS

# %% [markdown]
# The winner was picked on the very links that score it, so its figure is a little optimistic.
# Tags give a second opinion: two posts are related if they share a tag that few others have.

# %%
tag_columns = [name for name in ("tags", "categories") if name in catalog.columns]
tags = catalog.pairs(tag_columns[0]) if tag_columns else None
sweep(reco, tags, "keywords", weights, k=5, same=same) if tags else "No tag relates two posts."

# %% [markdown]
# In the example, both judges lean towards 4, but the gaps between the weights are far smaller than
# the intervals. That is a reason to keep the default. Move away from it only if your site has many
# links, and both judges clearly agree.

# %%
chosen = reco.with_keywords(1)

# %% [markdown]
# ## Where it fails
#
# The mean of many subjects is a little like everything. So a long post can become a **hub**,
# which turns up in far more boxes than its share of five. The recommender therefore corrects each
# mean, by turning it a little away from the catalog's centre. Let's count the boxes that the
# longest posts appear in, as in lesson 10, with and without that correction.


# %%
def appearances(recommender):
    boxes = recommender.similar_for_all(k=5, same=same).rows
    return np.bincount(boxes[boxes >= 0], minlength=len(catalog))


uncorrected = Recommender(catalog, vectors=averaged)
counts = [appearances(each) for each in (from_openings, uncorrected, reco, chosen)]
lines = [[catalog.ids[row], *(each[row] for each in counts)] for row in longest[:5]]
Table(["id", "openings alone", "plain mean", "corrected", "with keywords"], lines)

# %% [markdown]
# In the example, averaging puts the long posts in many more boxes than their openings did. The
# correction takes back some of those places but not all, so look for hubs on your own site.
#
# The judge has its faults too. An author links to a few posts, mostly older ones, and forgets
# others that are just as related. A post with no tick may be a good recommendation, so use these
# figures to compare set-ups, and not as a share of good boxes.
#
# ## Publish
#
# The file goes beside this notebook. Without scores, it changes only where a box changes, which
# keeps the site's history readable.

# %%
related = chosen.similar_for_all(k=5, same=same)
related.to_json("related.json", scores=False)

json.loads(Path("related.json").read_text(encoding="utf-8"))[post]

# %% [markdown]
# From now on, one command in a terminal does the whole job, with these same choices. Run it
# whenever you add or edit a post: it embeds only what has changed.
#
# ```sh
# reco-related content/posts -o data/related.json
# ```
#
# If you installed the course with `start.py`, type `python3 start.py related` in place of
# `reco-related`. With `--report`, it also compares the weights on your links and tags.
# [Related posts for a site](../docs/related-posts.md) has the few template lines that show the box
# in Hugo or Jekyll.
#
# ## Exercises
#
# ### 1. Warm-up: one vector for a whole post
#
# `passage_vectors` has a row of length 1 for each passage, and `weights` a positive number for
# each. Return the weighted mean of the rows, scaled to length 1. The rows never cancel out.
#
# With the rows `[1, 0]` and `[0, 1]`, and the weights 4 and 3, the answer is `[0.8, 0.6]`.


# %%
def whole_post(passage_vectors, weights):
    """The weighted mean of the passages' vectors, scaled to length 1."""
    ...


check(whole_post)

# %% [markdown]
# ### 2. Stretch: the hit rate on links
#
# For every post's id, `boxes` lists the ids in its box, and `links` the ids that it links to. Two
# posts are related if either links to the other. Among the posts that have a related post, return
# the share whose box holds at least one. There is always a link, and no post lists itself.
#
# Take the boxes `{"a": ["b"], "b": ["c"], "c": ["a"]}` and the links
# `{"a": ["b"], "b": [], "c": []}`. The box of `a` is a hit, and that of `b` misses `a`. Nothing is
# related to `c`, so it doesn't count. The answer is 0.5.


# %%
def link_hit_rate(boxes, links):
    """Among the posts that are linked to or from another, the share whose box has such a post."""
    ...


check(link_hit_rate)

# %% [markdown]
# ## Questions
#
# **1. Why not put the posts that a post links to straight into its box?**
#
# <details><summary>Show the answer</summary>
#
# You could, but the reader has just seen those links, and many posts have none. And you could no
# longer judge by them: a method that is given the right answers scores well and proves nothing.
#
# </details>

# %% [markdown]
# **2. The model never saw the links' addresses. Is the test entirely fair?**
#
# <details><summary>Show the answer</summary>
#
# Not quite. A link's words stay in the text, and they often repeat the title of the post that it
# leads to. That favours keywords a little, which is one more reason to ask the tags as well.
#
# </details>

# %% [markdown]
# **3. Your site has a single post on bees. What is in its box?**
#
# <details><summary>Show the answer</summary>
#
# The five posts that are least far from it, related or not. `min_score=` leaves out those that
# score too low, so that a box may be short or empty. Choose the floor by reading some boxes, and
# choose it again if you change the model or the weight, since both move the scores.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - Check what was loaded and what was left out before you publish anything.
# - A long post is embedded passage by passage. Its ending then counts, but it may become a hub.
# - On a site in several languages, keep each box in one.
# - With no log, a site's links and tags can compare set-ups. On a small site they tell only large
#   differences apart, so keep the defaults unless the evidence is clear.
#
# This is the last lesson. To put it all to use, do lesson 10's
# [final project](10_your_own_catalog.ipynb) on your own site.
