# %% [markdown]
# # 5. Diversity with MMR
#
# A reader asks about deep learning for images, and gets five articles that all say the same thing.
# Each is a good answer, but after the first, the other four add little. How do we choose articles
# that are good *together*?
#
# **You will**
#
# - measure how much an article repeats those already in a list;
# - build a list one pick at a time, with maximal marginal relevance (MMR);
# - see what variety costs, and why no one setting suits every list.
#
# **Time:** about 30 minutes, of which 12 for the exercises.

# %%
import numpy as np

from reco_helpers import Recommender, load_catalog
from reco_helpers.course import check, hint, solution
from reco_helpers.views import (
    Panel,
    Table,
    k_slider,
    lambda_slider,
    new_figure,
    plot_arrows,
    plot_heat_map,
)

catalog = load_catalog()
reco = Recommender(catalog)

# %% [markdown]
# ## Five times the same article
#
# Here is the plain top five for "deep learning pour les images" (deep learning for images).

# %%
query = "deep learning pour les images"
plain = reco.search(query, k=5)
plain

# %% [markdown]
# All five introduce convolutional neural networks, or CNNs ("réseaux convolutifs"). The catalog has
# six such articles, which we will call the CNN cluster. Their cosines *with each other* show the
# problem. For comparison, we add two other articles on deep learning.
#
# <!-- figure: Heat map of the cosines between seven articles. The plain top five form a dark block,
# from 0.77 to 0.83. Their cosines with the two other articles are 0.70 at most. -->


# %% tags=["fold"]
ids = [*plain.ids, "a92", "a2"]
vectors = reco.vectors[catalog.rows(ids)]
labels = [f"{each} {catalog[each].title}" for each in ids]
plot_heat_map(vectors @ vectors.T, labels, "The plain top five, and two other articles")

# %% [markdown]
# The five form a dark block. They are far closer to each other, at about 0.8, than to the query, at
# about 0.6. Top-k can't notice: it scores each article alone, and never looks at the rest of the
# list.

# %% [markdown]
# ## Three articles, two places
#
# Take made-up vectors in two dimensions. B is nearly a copy of A. C is a little further from the
# query, on the other side.
#
# <!-- figure: Four arrows of length 1. The query points straight across. A and B are a little above
# it, and almost on top of each other. C is further away, below it. -->

# %%
toy = np.array([[0.96, 0.28], [0.936, 0.352], [0.8, -0.6]])
toy_query = np.array([1.0, 0.0])

# %% tags=["fold"]
plot_arrows({"A": toy[0], "B": toy[1], "C": toy[2], "query": toy_query}, "B is nearly a copy of A")

# %% [markdown]
# A is nearest to the query, so it gets the first place. For the second, we ask two things of each
# candidate.
#
# - Its **relevance**: how well does it match the request? This is the score that we have used all
#   along.
# - Its **redundancy**: how much does it repeat the list so far? This is its *highest* cosine with
#   an article already picked.

# %%
toy_relevance, toy_redundancy = toy @ toy_query, toy @ toy[0]
Table(
    ["candidate", "relevance", "redundancy"],
    [["ABC"[row], toy_relevance[row], toy_redundancy[row]] for row in (1, 2)],
)

# %% [markdown]
# B is more relevant, but almost wholly redundant. **Maximal marginal relevance** settles the matter
# with a reward for the one and a penalty for the other. ("Marginal" means what a candidate adds to
# the list.)
#
# $$\text{MMR value} = \lambda \times \text{relevance} - (1 - \lambda) \times \text{redundancy}$$
#
# You choose **λ** (lambda), between 0 and 1. It is the weight of *relevance*: at 1 there is no
# penalty, and we are back to top-k. Try 0.7, by hand:
#
# - B gets $0.7 \times 0.94 - 0.3 \times 1.00 = 0.36$;
# - C gets $0.7 \times 0.80 - 0.3 \times 0.60 = 0.38$, and takes the second place.

# %% [markdown]
# ## One pick at a time
#
# For a longer list, repeat that step. Each pick may raise the other candidates' redundancy, so we
# measure it again every time. (`lambda` is a reserved word in Python, hence `mmr_lambda`.)


# %%
def mmr_picks(vectors, relevance, k, mmr_lambda):
    picks = [int(relevance.argmax())]  # the first pick has nothing to repeat
    while len(picks) < min(k, len(vectors)):
        redundancy = (vectors @ vectors[picks].T).max(axis=1)
        values = mmr_lambda * relevance - (1 - mmr_lambda) * redundancy
        values[picks] = -np.inf  # never the same article twice
        picks.append(int(values.argmax()))
    return picks


# %% [markdown]
# `vectors @ vectors[picks].T` is a table of cosines, with a row for each article and a column for
# each pick. `max(axis=1)` keeps the highest in each row.
#
# On our three articles, λ = 1 should give A and B, and λ = 0.7 should give A and C.

# %%
{lam: ["ABC"[row] for row in mmr_picks(toy, toy_relevance, 2, lam)] for lam in (1, 0.7)}

# %% [markdown]
# Now for the real query, with all 240 articles as candidates.

# %%
relevance = reco.vectors @ reco.embed([query])[0]
by_hand = [catalog.ids[row] for row in mmr_picks(reco.vectors, relevance, 5, 0.7)]
by_hand

# %% [markdown]
# In the helper, `search`, `similar` and `for_reader` all take `mmr_lambda`. It is 1 unless you set
# it.

# %%
varied = reco.search(query, k=5, mmr_lambda=0.7)
varied

# %%
varied.ids == by_hand

# %% [markdown]
# One CNN article is left. The other places go to PyTorch, an API that receives images, counting
# coins with OpenCV, and segmenting medical images.
#
# The `score` column is still the relevance, and it no longer falls steadily: the articles come in
# the order in which they were picked.

# %% [markdown]
# ## Putting a number on it
#
# A list's **diversity** is 1 minus the mean cosine between two of its articles. It is 0 for a list
# of copies, and grows as the articles move apart. Every result can tell you its own.

# %%
cluster = {"a5", "a41", "a79", "a120", "a160", "a211"}


def summary(result):
    return [len(cluster & set(result.ids)), float(result.scores.mean()), result.diversity]


measures = ["from the CNN cluster", "mean relevance", "diversity"]
Table(["list", *measures], [["plain top-k", *summary(plain)], ["λ = 0.7", *summary(varied)]])

# %% [markdown]
# Diversity has doubled, and the mean relevance has barely moved.

# %% [markdown]
# ## Try it
#
# To see why each article got its place, we will list its relevance and its redundancy at the moment
# it was picked, with the earlier pick that it most resembles.


# %% tags=["fold"]
def pick_by_pick(result, mmr_lambda):
    vectors = reco.vectors[result.rows]  # `rows` are the results' row numbers in the catalog
    lines = [[1, result.ids[0], result[0].score, "", "", ""]]
    for n in range(1, len(result)):
        cosines = vectors[:n] @ vectors[n]  # with the earlier picks only
        score, redundancy = result[n].score, float(cosines.max())
        value = mmr_lambda * score - (1 - mmr_lambda) * redundancy
        lines.append([n + 1, result.ids[n], score, redundancy, result.ids[cosines.argmax()], value])
    return Table(["pick", "id", "relevance", "redundancy", "most like", "MMR value"], lines)


# %% [markdown]
# **Predict:** as you raise λ from 0.7 towards 1, when does a second CNN article come back? At λ =
# 0, will the list still be about images? And will the first pick ever change?


# %% tags=["fold"]
def brief(result):
    lines = [[a.id, a.title, "●" * (a.id in cluster)] for a in (r.article for r in result)]
    caption = f"Mean relevance {result.scores.mean():.2f}, diversity {result.diversity:.2f}"
    return Table(["id", "title", "CNN"], lines, caption)


def show(k, mmr_lambda):
    result = reco.search(query, k, mmr_lambda=mmr_lambda)
    lists = {"Plain top-k": brief(reco.search(query, k)), f"MMR, λ = {mmr_lambda:g}": brief(result)}
    return [lists, pick_by_pick(result, mmr_lambda)]


Panel(show, k=k_slider(high=10), mmr_lambda=lambda_slider())

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# With `k = 5`, a second CNN article returns at λ = 0.8. There are three at 0.9, and from 0.95 the
# two lists are the same.
#
# At λ = 0, relevance plays no part after the first pick, and the list wanders off to REST APIs and
# database partitions. The first pick never changes: it is always the most relevant article.
#
# Raising `k` only adds lines at the bottom. MMR never goes back on a pick.
#
# </details>

# %% [markdown]
# Here is the whole range of the slider in one picture.
#
# <!-- figure: Two curves against λ, from 0 to 1. Mean relevance rises from about 0.43 to 0.61, and
# is nearly flat above 0.6. Diversity falls from about 0.55 to 0.20, most steeply above 0.85. -->

# %% tags=["fold"]
lambdas = np.linspace(0, 1, 21)
results = [reco.search(query, k=5, mmr_lambda=lam) for lam in lambdas]
figure, axes = new_figure("What diversity costs, for this query")
axes.plot(lambdas, [r.scores.mean() for r in results], "o-", label="mean relevance")
axes.plot(lambdas, [r.diversity for r in results], "s--", label="diversity")
axes.set(xlabel="λ, from most diverse (0) to most relevant (1)", ylim=(0, 0.7))
axes.legend(frameon=False, loc="lower left")
figure

# %% [markdown]
# Read it from the right. From 1 down to about 0.7, diversity climbs steeply and costs almost
# nothing. Below 0.4, relevance falls away, for only a little more diversity.

# %% [markdown]
# ## Where it fails
#
# **The same λ doesn't always do the same thing.** Let's use 0.7 again, this time for the articles
# similar to `a5`, which is in the CNN cluster, and for a reader who went from `a1` to `a5`.


# %% tags=["fold"]
def cnn_counts(method, request):
    return [summary(method(request, k=5, mmr_lambda=lam))[0] for lam in (1, 0.7, 0.5)]


Table(
    ["request", "λ = 1", "λ = 0.7", "λ = 0.5"],
    [
        ["the query", *cnn_counts(reco.search, query)],
        ["similar to a5", *cnn_counts(reco.similar, "a5")],
        ["reader of a1, a5", *cnn_counts(reco.for_reader, ["a1", "a5"])],
    ],
    "How many of the five results are from the CNN cluster",
)

# %% [markdown]
# At 0.7, both lists still hold nothing but the cluster! It takes a lower λ to break them up. To see
# why, look at the contest for second place, between a CNN article and an outsider. The first pick
# was `a211` for the query, and `a41` for the articles similar to `a5`.


# %% tags=["fold"]
def contest(request, scores, first_pick, rivals):
    for row in catalog.rows(rivals):
        score = float(scores[row])
        redundancy = float(reco.vectors[row] @ reco.vectors[catalog.row(first_pick)])
        name = catalog.ids[row] + (" (CNN)" if catalog.ids[row] in cluster else "")
        yield [request, name, score, redundancy, 0.7 * score - 0.3 * redundancy]


like_a5 = reco.vectors @ reco.vectors[catalog.row("a5")]
Table(
    ["request", "candidate", "relevance", "redundancy", "MMR value at 0.7"],
    [
        *contest("the query", relevance, "a211", ["a5", "a2"]),
        *contest("similar to a5", like_a5, "a41", ["a79", "a23"]),
    ],
)

# %% [markdown]
# In both contests, the CNN article is more redundant than its rival by about 0.25. What differs is
# its lead in relevance. For the query, that is only 0.03, which the penalty easily overturns. For
# the articles similar to `a5`, it is 0.12, because near-copies of `a5` are exactly what we asked
# for. That lead survives.
#
# So λ is an exchange rate between two gaps, not an amount of diversity. The gaps depend on the
# request, the catalog and the model. Start at 0.7, and look at your own lists.
#
# **Different doesn't mean useful.** The surest way not to repeat the list is to be about something
# else.

# %%
reco.search(query, k=5, mmr_lambda=0.3)

# %% [markdown]
# Prompt injection, versioning data, slow SQL and linear regression: very diverse, and no answer to
# a question about images. Diversity can't be the only measure of a list. Lesson 7 sets it against
# how often a list holds what the reader went on to read.

# %% [markdown]
# ## Exercises
#
# ### 1. Warm-up: one candidate
#
# Return one candidate's MMR value. `relevance` is a number, and `cosines` is a list of the
# candidate's cosines with the picks so far. There is at least one, and they may be negative.
#
# For `relevance = 0.8`, `cosines = [0.9, 0.1]` and `mmr_lambda = 0.75`, return
# $0.75 \times 0.8 - 0.25 \times 0.9 = 0.375$.


# %%
def mmr_value(relevance, cosines, mmr_lambda):
    """One candidate's MMR value, given its cosine with each of the picks so far."""
    ...


check(mmr_value)

# %% [markdown]
# ### 2. Measure a list
#
# Compute `result.diversity` yourself. `vectors` has a unit vector for each article of a list.
# Return 1 minus the mean cosine over all the pairs of *different* rows, or 0 if there is only one
# row.
#
# The rows $(1, 0)$, $(0.6, 0.8)$ and $(0, 1)$ make three pairs, with cosines 0.6, 0 and 0.8. Their
# mean is about 0.47, so the diversity is about 0.53.


# %%
def diversity_of(vectors):
    """1 minus the mean cosine between two different rows; 0 for a single row."""
    ...


check(diversity_of)

# %% [markdown]
# ### 3. Stretch: page two
#
# The reader has seen the rows in the list `shown` (at least one), and asks for more. Return the
# next `k` rows by MMR, in the order picked. They should repeat neither page one nor each other.
# Return only the new rows, and fewer than `k` if the candidates run out.
#
# Take vectors $(1, 0)$, $(1, 0)$ and $(0, 1)$, with `relevance = [0.9, 0.8, 0.5]`, `shown = [0]`
# and `mmr_lambda = 0.5`. Row 1 is worth $0.4 - 0.5 = -0.1$, and row 2 is worth $0.25 - 0 = 0.25$.
# So `k = 1` gives `[2]`, and `k = 5` gives `[2, 1]`.


# %%
def next_page(vectors, relevance, shown, k, mmr_lambda):
    """Up to k more rows by MMR, for a reader who has already been `shown` some."""
    ...


check(next_page)

# %% [markdown]
# ## Questions
#
# **1. Why is redundancy the highest cosine with the picks, and not the mean?**
#
# <details><summary>Show the answer</summary>
#
# Because one copy is enough to waste a place. Suppose a candidate is identical to one of four
# picks, and has a cosine of 0.4 with the others. Its mean is a harmless-looking 0.55. Its maximum
# is 1.
#
# </details>

# %% [markdown]
# **2. Could you take the plain top five, and then run MMR on those five alone?**
#
# <details><summary>Show the answer</summary>
#
# You would get the same five articles, perhaps in another order, with the same diversity. MMR helps
# only if it has more candidates than places. Here, four of its five picks came from outside the top
# five.
#
# </details>

# %% [markdown]
# **3. A colleague wants more variety, and raises λ from 0.7 to 0.9. What happens?**
#
# <details><summary>Show the answer</summary>
#
# They get less. λ is the weight of relevance, so raising it brings the list closer to plain top-k.
# Some libraries have a `diversity` setting that runs the other way, so check both ends before you
# trust one.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - Top-k judges articles one by one, so near-copies come as a group.
# - MMR starts with the most relevant article. Each later pick maximises λ × relevance − (1 − λ) ×
#   redundancy, where redundancy is the highest cosine with the picks so far.
# - λ = 1 is plain top-k. A little diversity is often cheap, and a lot loses the subject. The right
#   λ depends on the request, so look at the lists.
#
# MMR comes from Jaime Carbonell and Jade Goldstein (1998).
#
# **Next:** [6. Cold start](06_cold_start.ipynb)
