# %% [markdown]
# # 10. Your own catalog
#
# You have a file of articles, and perhaps a log of who read what. Can you get a "related
# articles" box out of them today, and how will you know whether it is fit to publish?
#
# **You will**
#
# - load a file as it is, and find what in it would spoil the recommendations;
# - explore the lists by eye, and measure them if you have a log;
# - export them for a site or a spreadsheet, then do it all on a catalog of your own.
#
# **Time:** about 40 minutes, of which 15 for the exercises. The final project comes on top.

# %%
import json
from pathlib import Path

import numpy as np

from reco_helpers import Recommender, evaluate, explore, inspect_catalog, load_catalog, load_log
from reco_helpers.course import check, hint, solution
from reco_helpers.paths import DATA
from reco_helpers.views import Table, new_figure, plot_map

EXAMPLE = DATA / "examples/blog.csv", DATA / "examples/simulated_reads.csv"

# %% [markdown]
# ## The line to change
#
# Go through the lesson once with the example: a French gardening blog of model-written articles,
# and a log of **simulated** readers. The text describes that run wherever it says "the example".

# %% [markdown] tags=["notebook-only"]
# Then put your files beside this notebook, replace the line below with one of these, and choose
# *Kernel > Restart Kernel and Run All Cells*.
#
# ```python
# catalog_file, log_file = "articles.xlsx", None         # no log
# catalog_file, log_file = "articles.csv", "reads.csv"   # with a log
# ```
#
# <!-- site: This page shows the example. In the [installed course](../docs/setup.md), you can
# change the line below to name your own catalog, with or without a log. -->

# %% [markdown]
# CSV, TSV, Excel, JSON, JSON Lines and DataFrames all work. With the default embedder, your
# texts stay on your computer.

# %%
catalog_file, log_file = EXAMPLE

# %% [markdown]
# ## Load
#
# The example is saved as French Excel saves it: semicolons, an old Windows encoding, a title
# above the header, and columns called `Réf`, `Titre` and `Résumé`. None of that needs an option.
#
# If your columns have unusual names, or your dates could be read in two ways, the error names
# the argument to add here, such as `load_catalog(catalog_file, text="corps")` or
# `load_log(log_file, day_first=True)`.

# %%
catalog, log = load_catalog(catalog_file), None if log_file is None else load_log(log_file)
catalog

# %% [markdown]
# The other columns are kept for filters. Only the title and the text are embedded, so look at
# what the model will read. HTML tags are removed for you. But a menu or a signature repeated in
# every text makes all the articles look alike, and words run together hide their meaning. Fix
# those in the file first.

# %%
print(catalog.texts()[0][:400])

# %% [markdown]
# The next cell embeds every article. On a new catalog, it downloads the model if need be, and a
# bar shows the time left. Vectors are cached, so each text is embedded only once, even if you
# interrupt the cell.

# %%
reco = Recommender(catalog)
reco

# %% [markdown]
# ## Inspect
#
# Give each article a box with its five most similar articles. On average, an article then
# appears in five boxes. But nothing shares the places out fairly. With three articles and boxes
# of one, A and B may point to each other while C points to B: B appears twice, and C never.
#
# `similar_for_all` fills every box, and its `rows` hold their row numbers, with -1 for an empty
# place. Let's count.
#
# <!-- figure: Histogram of the number of boxes that each article appears in. Most are in seven or
# fewer, and five are in none. A thin tail reaches to 19 boxes. -->

# %%
boxes = reco.similar_for_all(k=5).rows
appearances = np.bincount(boxes[boxes >= 0], minlength=len(catalog))

# %% tags=["fold"]
figure, axes = new_figure("How often is an article recommended?", height=3)
axes.hist(appearances, bins=np.arange(appearances.max() + 2) - 0.5, rwidth=0.85)
axes.set(xlabel="boxes that it appears in", ylabel="articles")
axes.locator_params(integer=True)
figure

# %% [markdown]
# In the example, five articles appear in no box, while one appears in 19. `inspect_catalog`
# names both ends. It also lists **near-duplicates**, whose vectors are almost the same, and the
# texts that were too long for the model to read in one go.

# %%
checkup = inspect_catalog(reco, k=5)
checkup

# %% [markdown]
# Each finding is a full DataFrame, such as `checkup.near_duplicates`. The helper counts as we did:

# %%
np.array_equal(catalog.rows(checkup.never_recommended["id"]), np.flatnonzero(appearances == 0))

# %% [markdown]
# What the example shows, and what to do about each finding:
#
# - **Near-duplicates.** The articles on sowing tomatoes and on mulching were each published twice.
#   Merge each pair, or `exclude` one of the two.
# - **Never recommended.** `027` is a privacy notice, and `034` has only a title. Remove what isn't
#   an article, and fill in missing texts. The other three are ordinary: link to them by hand.
# - **Always recommended.** Planting a fruit tree and planting potatoes are each in nearly 20 boxes.
#   Such articles are called **hubs**. Read some of those boxes, to see whether they belong there.
# - **Long texts.** `013` goes through the year month by month, so it was embedded in passages.
#   There is nothing to fix, as [lesson 12](12_a_real_site.ipynb) explains.
#
# A fifth finding appears if the lists mix languages.
#
# <!-- figure: A map of the example's articles, on which those never recommended and those always
# recommended are marked. One that is never recommended lies alone in a corner. -->

# %% tags=["fold"]
ends = {"never": checkup.never_recommended["id"], "always": checkup.always_recommended["id"]}
plot_map(reco, marked=ends, title="Articles that are never, or always, recommended")

# %% [markdown]
# In the example, the point alone in a corner is the privacy notice. The other marked articles
# have neighbours on the map, which keeps only two of the vectors' dimensions. Use it to spot
# strays, and trust the counts for the rest.
#
# ## Explore
#
# Counts can't tell you whether a list makes sense. The explorer lets you start from an article,
# a reader or a query. Click a result to add it to the reader's history, and hover over the map to
# read titles. Above the list is the Python call that gives it, ready to copy. As in
# [lesson 5](05_diversity.ipynb), λ = 1 is plain top-k, and a lower λ varies the list with MMR.
#
# **Predict:** in the example, the first article is about sowing tomatoes, and has a
# near-duplicate. Will lowering λ get that twin out of its list?
#
# <!-- site: Here you can only read its first list, so make your prediction and open the answer. -->

# %%
explore(reco)

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# No: *Semer ses tomates au chaud* stays first at every λ. MMR's first pick is always the most
# relevant candidate, and only the later picks are pushed away from it. A duplicate has to be
# dealt with in the catalog, or with `exclude`.
#
# </details>

# %% [markdown]
# On your own catalog, try five articles that you know well, a reader who changes subject, and
# a query with a product name or an acronym. Note each list that you wouldn't publish.
#
# ## Evaluate, if there is a log
#
# A real log mentions articles that have since been deleted. `within` leaves those reads out, and
# counts them. A few are normal. A large share means that the two files don't write ids alike,
# such as `7` in one and `007` in the other.

# %%
reads = None if log is None else log.within(catalog)
Table([], [], "No log.") if reads is None else reads

# %% [markdown]
# As in lesson 7, each reader's last new read is held out. We compare embeddings alone with
# lesson 9's blends, beside the baselines.

# %%
set_ups = {"embeddings": reco, "keywords": reco.with_keywords(True)}
evaluation = None
if reads is None:
    print("No log, so nothing to measure here. Lesson 12 measures with links or tags instead.")
else:
    set_ups["blend"] = set_ups["keywords"].with_log(reads)
    try:
        evaluation = evaluate(set_ups, reads, k=10)
    except ValueError as error:  # too small a log is no reason to skip the export
        print(error)
evaluation

# %%
None if evaluation is None else evaluation.difference("blend", "embeddings")

# %% [markdown]
# Read the `random` line first. In the example, ten picks among 48 articles hit about a quarter
# of the time by luck alone, and embeddings do only a little better. The blend is well ahead, and
# the interval of its difference in hit@10 lies above 0. But these simulated readers choose by
# section (`Rubrique`) alone, so the figures say nothing about real ones. Only your log can
# choose for your site.
#
# ## Export
#
# Publish the set-up that measured best. With nothing to measure on, take embeddings with keywords,
# which did [as well as embeddings alone, or better](../docs/quality.md), on real sites.

# %%
best = "keywords"
if evaluation is not None:
    best = max(set_ups, key=lambda name: evaluation[name]["nDCG@10"].value)
best

# %% [markdown]
# The explorer started at λ = 0.7, while the evaluation used plain top-k, λ = 1. Put the λ that you
# settled on in `options`, with any `where`, `exclude` or `min_score`.

# %%
chosen, options = set_ups[best], {"k": 5, "mmr_lambda": 1}
related = chosen.similar_for_all(**options)
related

# %% [markdown]
# The files go in a folder beside this notebook, named after the catalog's file, so that the
# example's never mix with yours. Each run replaces them. The CSV is for a spreadsheet: Excel reads
# its accents correctly, and no title runs as a formula. French Excel needs `sep=";"`. The JSON is
# for a site, which looks a page's id up and shows its list.

# %%
name = Path(catalog_file).stem if isinstance(catalog_file, str | Path) else "table"
exports = Path("exports", "example" if catalog_file is EXAMPLE[0] else name)
exports.mkdir(parents=True, exist_ok=True)
related.to_csv(exports / "related_articles.csv")
related.to_json(exports / "related_articles.json")
exports.as_posix()

# %% [markdown]
# Here is what the site would do, on the first article's page. Each entry has an id, a title and a
# score. To add another column, such as an address to link to, export with `columns=["url"]`.

# %%
lists = json.loads((exports / "related_articles.json").read_text(encoding="utf-8"))
[entry["title"] for entry in lists[catalog.ids[0]]]

# %% [markdown]
# With a log, each reader can have a list too, of articles that they haven't read. That file
# holds readers' ids and tastes, so keep it as private as the log. We pass the whole log, so that
# someone who read only deleted articles gets a list too: any warning above comes again.

# %%
if log is not None:
    chosen.for_all_readers(log, **options).to_csv(exports / "reader_recommendations.csv")

# %% [markdown]
# An export is a photograph: a new article is in no box until you run this again. Only the new
# and the changed texts will be embedded.
#
# ## Exercises
#
# ### 1. Warm-up: how much of the log is lost?
#
# `reads` has an article's id for each read, repeats included, and is never empty. Return the
# share of those reads, from 0 to 1, whose article isn't in `catalog_ids`.
#
# With the reads `["a", "x", "x", "x", "b"]` and the ids `["a", "b", "c"]`, three reads of five
# are lost: the answer is 0.6.


# %%
def lost_share(reads, catalog_ids):
    """The share of the reads, from 0 to 1, whose article isn't in the catalog."""
    ...


check(lost_share)

# %% [markdown]
# ### 2. Stretch: keep one of each
#
# `vectors` has a row of unit length for each article. Go through the rows in order, and keep each
# one unless its cosine with a row **already kept** is `threshold` or more. Return the kept row
# numbers, in order.
#
# Take the rows `[1, 0]`, `[0.96, 0.28]` and `[0.8, 0.6]`, with a threshold of 0.9. Row 0 is kept.
# Row 1 has a cosine of 0.96 with it, and goes. Row 2 is close to row 1, but that one has gone, and
# its cosine with row 0 is only 0.8. The answer is `[0, 2]`.


# %%
def without_twins(vectors, threshold):
    """The rows to keep, in order: each one unless it is a near-duplicate of a row already kept."""
    ...


check(without_twins)

# %% [markdown]
# ## Questions
#
# **1. An article is never recommended. Is it a bad article?**
#
# <details><summary>Show the answer</summary>
#
# Not necessarily. The count says only that every other article has five closer neighbours. The
# only article on its subject can end up there, and a query can still find it.
#
# </details>

# %% [markdown]
# **2. The warning says that 60% of your reads were left out. Can you trust the evaluation?**
#
# <details><summary>Show the answer</summary>
#
# Not yet. Look at the ids that it quotes. They may be written differently in the two files, or
# be pages that aren't articles. If real reads are lost, you are measuring on broken histories.
#
# </details>

# %% [markdown]
# **3. You have no log. What can you claim about your recommender?**
#
# <details><summary>Show the answer</summary>
#
# Unless your articles link to each other or have tags, as in lesson 12, only what you can see: how
# many articles get recommended, how diverse the lists are, and how many of
# the lists that you read made sense. You can't claim that readers will follow them. A mean
# relevance of 0.8 is a cosine, not a share of satisfied readers.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - Look at what the model reads before you look at what it recommends.
# - Duplicates, strays and missing texts are fixed in the catalog, not with a slider.
# - Judge by eye first. Then measure, beside the baselines, and publish what measures best.
# - Recommendations can be computed ahead, and published as a plain file.
#
# ## Final project
#
# Build a "related articles" box for a catalog that you know, of 50 articles or more: a blog, a
# product list, a course, a bibliography. Allow two hours. Hand in the lesson's notebook, run on
# your files, the exported JSON, and one page that tells the site's owner whether to publish it.
#
# - **Load.** The number of articles matches your file, and three texts that you printed are
#   clean.
# - **Inspect.** You have fixed each of the findings, or said why it can stay.
# - **Explore.** You have read the lists of ten articles drawn at random, and counted those that
#   you would publish.
# - **Choose.** You give your k, λ, filters and signals, each with a reason, and the call that
#   reproduces them.
# - **Measure.** With a log, you report hit@10 and its interval beside the best baseline.
#   Without one, you measure on links or tags, as in lesson 12, or say that accuracy is unmeasured.
# - **Find a failure.** You show one bad list, and explain it from its reasons.
# - **Plan for cold start.** You say what a new reader sees, and when a new article appears.
# - **Export.** Running the notebook afresh, from top to bottom, writes the file that you hand in.
#
# **Next:** [11. Scaling up](11_scaling_up.ipynb)
