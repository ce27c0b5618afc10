# %% [markdown]
# # 2. Similar articles
#
# A reader reaches the end of "Introduction au machine learning". Under it there is room for three
# links, headed "Read next". Which three?
#
# **You will**
#
# - build a recommender in three steps: score, rank and cut;
# - keep out the articles that shouldn't be offered, without shortening the list;
# - see what changes as the list grows, and where "similar" isn't enough.
#
# **Time:** about 20 minutes, of which 10 for the exercises.

# %%
import numpy as np

from reco_helpers import Recommender, load_catalog
from reco_helpers.course import check, hint, solution
from reco_helpers.views import ArticlePicker, Panel, k_slider, new_figure, plot_bars

catalog = load_catalog()
reco = Recommender(catalog)
starter = catalog.select(["a1", "a2", "a3", "a4", "a5", "a6"])

# %% [markdown]
# ## Score every article
#
# We begin with the starter set, where you can check each step by eye. A **score** is one number for
# each article: the higher it is, the more we want to recommend that article. Here it is the cosine
# with the one just read, `a1`, which is in row 0.
#
# The vectors have unit length, so a single `@` scores all six.
#
# <!-- figure: Bar chart of the six cosines with a1. They are 1.00 for a1 itself, 0.63 for a2, 0.49
# for a3, 0.52 for a4, 0.55 for a5 and 0.59 for a6. -->

# %%
small = Recommender(starter)
scores = small.vectors @ small.vectors[0]

# %% tags=["fold"]
labels = [f"{article.id} {article.title}" for article in starter]
plot_bars(labels, scores, "Each article's score for a reader of a1", "cosine with a1")

# %% [markdown]
# Pick three from the picture before you go on.
#
# You probably skipped the longest bar without thinking. The code has to be told to.
#
# ## Rank, exclude, cut
#
# `np.argsort` gives the row numbers that would put an array in order, from the lowest up. We want
# the highest first, so we sort `-scores`.

# %%
ranking = np.argsort(-scores)
print(ranking)

# %% [markdown]
# Row 0 leads, since nothing is more like `a1` than `a1`. Leaving an article out is an
# **exclusion**, and those that remain are the **candidates**. The `k` candidates with the highest
# scores are the **top-k**.

# %%
candidates = ranking[ranking != 0]
print("candidates:", candidates)
print("top 3:     ", candidates[:3])

# %% [markdown]
# Put the steps together, and turn the row numbers back into ids. This is a whole recommender.


# %%
def similar(reco, article, k):
    row = reco.catalog.row(article)
    scores = reco.vectors @ reco.vectors[row]
    ranking = np.argsort(-scores)
    return [reco.catalog.ids[other] for other in ranking[ranking != row][:k]]


similar(small, "a1", k=3)

# %% [markdown]
# The helper's `similar` method returns the same articles, with their titles and scores.

# %%
small.similar("a1", k=3)

# %% [markdown]
# `a1` gives `a2`, `a6` and `a5`: the three other articles on machine learning, ahead of PostgreSQL
# and FastAPI. Our function agrees with the helper on the whole catalog too, for each starter
# article.

# %%
all(similar(reco, article, 5) == reco.similar(article, 5).ids for article in starter.ids)

# %% [markdown]
# ## How many to show?
#
# From here on we use all 240 articles. The reader has finished `a5`, on convolutional neural
# networks (CNNs), which recognise images.
#
# **Predict:** as you raise `k` from 5 to 15, will the first five change? Will the scores fall
# steadily, or by steps? Then change the article to one on `docker`, or one on `sql`.
#
# <!-- choices for article:
# On CNNs: a5
# On Docker: a13
# On SQL: a30
# -->


# %% tags=["fold"]
def show(article, k):
    return reco.similar(article, k)


Panel(show, article=ArticlePicker(catalog, "a5"), k=k_slider(5))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The first five stay put. `k` plays no part in the scores, and only says where to cut the ranking.
#
# The score drops from 0.80 to 0.69 between the fifth and the sixth, then falls slowly. The subject
# widens from CNNs to neural networks and vision in general. In 14th place comes an article on
# Docker, whose "images" have nothing to do with photos.
#
# </details>

# %% [markdown]
# Here is the whole ranking, of which a list shows only the left edge.
#
# <!-- figure: The 239 scores for a5, from first place to last. Five stand apart at 0.8 or so. After
# a gap, the rest slope smoothly from 0.69 down to below 0.4. -->

# %% tags=["fold"]
ranked = reco.similar("a5", k=len(catalog)).scores

figure, axes = new_figure("The scores of all the candidates for a5", height=3.2)
axes.plot(np.arange(1, len(ranked) + 1), ranked, ".")
axes.set(xlabel="place in the ranking", ylabel="cosine with a5")
figure

# %% [markdown]
# Five articles stand apart, and then comes a long slope with no point at which "related" ends. That
# is why we ask for the best `k`, rather than for everything above some score.
#
# ## Choosing the candidates
#
# A real site has more to leave out: what the reader has seen already, or what the page links to
# elsewhere. `exclude=` takes their ids. Let's drop the first two results for `a5`.

# %%
reco.similar("a5", k=3, exclude=["a41", "a211"])

# %% [markdown]
# There are still three results. The next ones moved up, with their scores unchanged.
#
# `where=` keeps only the articles that have certain values in a column of the catalog. For a
# beginner (*débutant*):

# %%
reco.similar("a5", k=3, where={"level": ["débutant"]})

# %% [markdown]
# Both options act **before** the cut. See what happens if we take the top three first, and look for
# beginners' articles afterwards.

# %%
top_three = reco.similar("a5", k=3)
[pick.article.id for pick in top_three if pick.article.fields["level"] == "débutant"]

# %% [markdown]
# Nothing is left, although we have just seen three good answers.
#
# Another tempting short cut is to "exclude" an article by setting its score to -1. Let's try that
# on `a1` in the starter set, with room for ten links.

# %%
lowered = scores.copy()
lowered[0] = -1
[starter.ids[row] for row in np.argsort(-lowered)[:10]]

# %% [markdown]
# `a1` is back, recommended to its own reader. A low score only moves an article down. The fault
# stays hidden until `k` exceeds the number of candidates, which a narrow filter soon brings about.
# Remove the row instead, and let the list be short when it has to be.

# %%
small.similar("a1", k=10).ids

# %% [markdown]
# ## Where it fails
#
# **The closest articles repeat one another.** Look again at the panel's first five for `a5`:
# "Classifying images with a CNN", "CNNs for image recognition, revisited", and three more
# introductions to the same thing. Each is a good match, but a reader needs one at most.
# [Lesson 5](05_diversity.ipynb) deals with this.
#
# **Top-k answers even when nothing fits.** Ask for web articles that are like the one on CNNs.

# %%
reco.similar("a5", k=3, where={"topic": ["API et web"]})

# %% [markdown]
# Pagination, how a page loads, GraphQL: none has anything to do with CNNs. First place only means
# the best of the candidates.
#
# **The nearest isn't always the next to read.** Here is our opening question, on the whole catalog.

# %%
reco.similar("a1", k=3)

# %% [markdown]
# Someone who has just met machine learning is offered "Loading a pickled model can run code", a
# security warning. It does speak of machine learning, models and Python, as `a1` does. But the
# cosine knows nothing of what a newcomer should learn next. The catalog's columns can supply that:

# %%
reco.similar("a1", k=3, where={"topic": ["bases du ML"], "level": ["débutant"]})

# %% [markdown]
# With two columns, an article must pass both. These are beginners' articles on the basics, starting
# with "My model learns by heart" and "Why set a test set aside?".
#
# One limit remains: everyone who reads `a1` gets the same list, whatever they read before. That is
# the subject of the next lesson.
#
# ## Exercises

# %% [markdown] tags=["notebook-only"]
# If you are stuck, run `hint("cosine_scores")`, with the exercise's name, in a new cell.

# %% [markdown]
# ### 1. Warm-up: score vectors of any length
#
# `vectors @ target` gave cosines because our vectors have unit length. Vectors from elsewhere may
# not. Write `cosine_scores(vectors, target)`, which returns the cosine of each row of `vectors`
# with the vector `target`, whatever their lengths.
#
# For example, the rows `[[3, 4], [0, 2]]` and the target `[4, 3]` give 24 / (5 × 5) and 6 / (2 ×
# 5), so `[0.96, 0.6]`.


# %%
def cosine_scores(vectors, target):
    """The cosine of each row of `vectors` with `target`, whatever their lengths."""
    ...


check(cosine_scores)

# %% [markdown]
# ### 2. Top-k, with ties
#
# Our `similar` leaves one thing to chance. When scores are equal, as for an article published
# twice, `np.argsort` may return them in any order. The helper keeps them in catalog order, lowest
# row first.
#
# Write `best_rows(scores, k)`, which returns the row numbers of the `k` highest scores, best first,
# with ties in catalog order. If there are fewer than `k` rows, return them all. A sort that leaves
# ties as they came is called *stable*: `np.argsort` has a `kind` argument for that.
#
# For example, the scores `[0.5, 0.9, 0.5]` with `k = 2` give `[1, 0]`.


# %%
def best_rows(scores, k):
    """The row numbers of the k highest scores, best first, with ties in catalog order."""
    ...


check(best_rows)

# %% [markdown]
# ### 3. Stretch: write `exclude=` yourself
#
# Write `best_except(scores, k, excluded)`. It ranks as `best_rows` does, but never returns a row
# whose number is in the list `excluded`, which may be empty. Return `k` rows whenever there are
# enough candidates, and leave `scores` unchanged.
#
# For example, take the scores `[0.4, 1.0, 0.7, 0.9]` and `excluded = [1, 3]`. With `k = 1` the
# answer is `[2]`, and with `k = 5` it is `[2, 0]`.


# %%
def best_except(scores, k, excluded):
    """The k best row numbers, as in `best_rows`, but never one of the `excluded` rows."""
    ...


check(best_except)

# %% [markdown]
# ## Questions
#
# **1. The article itself comes first in the ranking. Why not simply drop the first row?**
#
# <details><summary>Show the answer</summary>
#
# It isn't always first. If the catalog holds a copy of the article, both score 1, and the copy may
# lead. You would then drop the copy and recommend the article to its own reader. Exclude by row
# number, not by place.
#
# </details>

# %% [markdown]
# **2. If B is A's best match, is A also B's best match?**
#
# <details><summary>Show the answer</summary>
#
# Not always. The cosine is the same in both directions, but B may have closer neighbours. In the
# starter set, the best match for `a3` is `a2`, at 0.55, and yet `a3` comes last for `a2`. Compare
# their two rows in lesson 1's heat map.
#
# </details>

# %% [markdown]
# **3. You ask for `k=5` with a `where=`, and get two results. What does that tell you?**
#
# <details><summary>Show the answer</summary>
#
# That there were only two candidates. Filters and exclusions act before the cut, and no score is
# too low to be returned, so nothing else makes this list short. It doesn't tell you that the two
# are good.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - To find similar articles, score them all with one `@`, rank them, and keep the top `k`.
# - `k` only says where to cut. Top-k returns the best candidates, even when they are poor.
# - Exclude and filter before the cut, by removing rows. A low score is not an exclusion.
# - The most similar articles can be too similar, or wrong for this reader.
#
# **Next:** [3. Reader profiles](03_reader_profiles.ipynb)
