# %% [markdown]
# # 3. Reader profiles
#
# A reader spent last month on machine learning, and this week on web APIs. Lesson 2 can recommend
# from any one of the articles that they read. How do we use them all, and still follow the reader
# when their interests move?
#
# **You will**
#
# - turn everything that a reader has read into one vector;
# - make recent reads count for more, and watch the recommendations follow;
# - see what one vector can't say about a person.
#
# **Time:** about 25 minutes, of which 10 for the exercises.

# %%
import numpy as np

from reco_helpers import Recommender, load_catalog, top_k
from reco_helpers.course import check, hint, solution
from reco_helpers.views import (
    HistoryEditor,
    Panel,
    Table,
    decay_slider,
    k_slider,
    plot_arrows,
    plot_bars,
    plot_map,
)

catalog = load_catalog()
reco = Recommender(catalog)
starter = catalog.select(["a1", "a2", "a3", "a4", "a5", "a6"])
starter_reco = Recommender(starter)

# %% [markdown]
# ## Two reads, one arrow
#
# A reader's **history** is the list of the articles that they have read, oldest first. Their
# **profile** is one vector that stands for the whole history. Once we have it, we can treat the
# reader as if they were an article, and look for their neighbours.
#
# Start with made-up vectors in two dimensions. Our reader read about machine learning, then about
# APIs. We could add the two arrows as they are, or halve the older one first. Either way, we scale
# the sum back to unit length.
#
# <!-- figure: Four arrows of length 1. The first read, ML, points across, and the last read, APIs,
# points up. The profile with equal weights is halfway between them. With ML halved, it leans
# towards APIs. -->


# %%
def unit(vector):
    return vector / np.linalg.norm(vector)


ml, api = np.array([1.0, 0.0]), np.array([0.0, 1.0])
equal, recent = unit(ml + api), unit(0.5 * ml + api)

# %% tags=["fold"]
plot_arrows(
    {"first read: ML": ml, "last read: APIs": api, "equal weights": equal, "ML halved": recent},
    "Two reads, and two possible profiles",
)

# %% [markdown]
# With equal weights, the profile points halfway between the reads. Halving the older read tilts it
# towards the newer one.
#
# Check that by hand. The sum is $0.5 \times (1, 0) + (0, 1) = (0.5, 1)$. Its length is
# $\sqrt{0.25 + 1} \approx 1.12$, and dividing by that gives $(0.45, 0.89)$.
#
# The tilt changes what we recommend. Here are two candidates, scored against each profile.

# %%
candidates = {"mostly ML": np.array([0.8, 0.6]), "mostly APIs": np.array([0.28, 0.96])}
Table(
    ["candidate", "equal weights", "ML halved"],
    [[name, vector @ equal, vector @ recent] for name, vector in candidates.items()],
)

# %% [markdown]
# The reads are the same in both columns, but the winner is not.

# %% [markdown]
# ## Older reads weigh less
#
# A longer history needs a rule. The last read weighs 1, and each step back multiplies the weight by
# a number between 0 and 1, the **decay**.
#
# <!-- figure: Bar chart of four reads' weights, oldest first. With a decay of 1, all four weigh 1.
# With 0.5, they weigh 0.12, 0.25, 0.5 and 1. With 0, the last weighs 1 and the others nothing. -->


# %%
def weights(n, decay):
    steps_back = np.arange(n)[::-1]  # for three reads: 2, 1, 0
    return decay**steps_back


weights(4, decay=0.5)

# %% tags=["fold"]
plot_bars(
    ["oldest read", "second read", "third read", "last read"],
    {f"decay = {decay}": weights(4, decay) for decay in (1, 0.5, 0)},
    "What each of four reads weighs",
    "weight",
)

# %% [markdown]
# Think of the decay as the part that is *kept* at each step. At 1 nothing is forgotten, and at 0
# only the last read is left.
#
# The profile is the weighted sum of the reads' vectors, scaled to unit length. For $n$ reads with
# vectors $v_0, \dots, v_{n-1}$, oldest first:
#
# $$\text{profile} = \text{unit}\left(\sum_{i=0}^{n-1} \text{decay}^{\,n-1-i} \; v_i\right)$$
#
# It is often called a weighted *mean*. A mean would also divide by the total weight, but that
# changes only the length, which `unit` resets anyway. In NumPy, `@` multiplies each row by its
# weight and adds up the rows.


# %%
def profile(read_vectors, decay=0.5):
    return unit(weights(len(read_vectors), decay) @ read_vectors)


profile(np.array([ml, api])).round(2)

# %% [markdown]
# That is the answer we got by hand.

# %% [markdown]
# ## With real embeddings
#
# In the starter set, take a reader of `a1` (an introduction to machine learning) and then `a2`
# (deep learning with PyTorch). `rows` turns ids into row numbers, and keeps them in reading order.

# %%
read = starter.rows(["a1", "a2"])
scores = starter_reco.vectors @ profile(starter_reco.vectors[read])
Table(
    ["id", "title", "score"],
    [[a.id, a.title, float(s)] for a, s in zip(starter, scores, strict=True)],
)

# %% [markdown]
# The two best scores go to the articles already read. No wonder: the profile is made of them. So we
# exclude the whole history, and take the top three of the rest.
#
# From now on we rank with the helper's `top_k(scores, k)`. It is lesson 2's `best_rows` with one
# more step: it drops any row scored `-np.inf`, minus infinity. A sort alone would only put that row
# last, as it does with any low score.

# %%
ranked = top_k(scores, len(scores))
by_hand = [starter.ids[row] for row in ranked if row not in read][:3]
by_hand

# %% [markdown]
# The helper does all of this in one call, with a decay of 0.5 unless you give another.

# %%
result = starter_reco.for_reader(["a1", "a2"], k=3)
result

# %%
result.ids == by_hand

# %% [markdown]
# Transformers (`a6`) and convolutional networks (`a5`) are natural next steps. PostgreSQL is there
# only because we asked for three, and the starter set has no machine learning left.

# %% [markdown]
# ## A reader drifts
#
# Now for the whole catalog. This reader works through four articles on the basics of machine
# learning, then two on web APIs. Beside each read is what we would have recommended just after it.

# %%
history = ["a1", "a19", "a144", "a38", "a3", "a83"]
so_far = [history[:n] for n in range(1, len(history) + 1)]
best = [reco.for_reader(reads, k=1)[0].article for reads in so_far]

# %% tags=["fold"]
Table(
    ["step", "has just read", "best recommendation"],
    [[n + 1, catalog[history[n]].title, best[n].title] for n in range(len(history))],
)

# %% [markdown]
# For four steps, the advice is about models and their data. At step 5 the reader turns to APIs, and
# the best match becomes "Exposer un modèle derrière une API FastAPI" (serving a model behind an
# API). It joins their old interest to their new one.
#
# Each step has its own profile, so we can follow the reader across the map of the catalog.
#
# <!-- figure: The profile's path across the map of the catalog. Steps 1 to 4 stay among the
# articles on the basics of machine learning. Step 5 jumps most of the way to those on APIs and the
# web, and step 6 goes a little further. -->

# %% tags=["fold"]
path = {f"step {len(reads)}": profile(reco.vectors[catalog.rows(reads)]) for reads in so_far}
topics = catalog.to_frame().groupby("topic")["id"].agg(list)
marked = {"ML basics": topics["bases du ML"], "APIs and the web": topics["API et web"]}
plot_map(reco, marked=marked, path=path, title="The profile after each read, with decay = 0.5")

# %% [markdown]
# The profile stays among the machine learning articles for four steps. Then a single read carries
# it most of the way to the APIs.

# %% [markdown]
# ## Try it
#
# **Predict:** this is the same reader, after all six reads. At `decay = 0`, will any article on
# machine learning be left in the list? At `decay = 1`, will any from "API et web"? Move the slider
# to find out.
#
# Then put it back to 0.5 and change the history. Remove the last two reads, or add one on `docker`
# as the latest. Last, remove them all.
#
# <!-- choices for history:
# All six reads: a1 a19 a144 a38 a3 a83
# Without the last two: a1 a19 a144 a38
# All six, then Docker: a1 a19 a144 a38 a3 a83 a13
# No reads:
# -->


# %% tags=["fold"]
def show(history, k, decay):
    shares = weights(len(history), decay) / weights(len(history), decay).sum()
    parts = ", ".join(f"{read} {share:.0%}" for read, share in zip(history, shares, strict=True))
    return [f"Share of the weight: {parts or 'no reads'}", reco.for_reader(history, k, decay=decay)]


Panel(show, history=HistoryEditor(catalog, history), k=k_slider(high=10), decay=decay_slider())

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# At 0, only the last read counts, and four of the five articles are from "API et web". The other is
# `a43`, on serving a model, which is about APIs too.
#
# At 1, the four older reads hold two thirds of the weight, and "API et web" leaves the top five
# altogether. `a43` is in both lists, because it suits both interests.
#
# If you remove every read, there is no profile to compute. The helper says so, and falls back on a
# spread of the catalog. Lesson 6 is about such readers.
#
# </details>

# %% [markdown]
# ## Where it fails
#
# **One stray click can take over.** At a decay of 0.5, the last read outweighs all the others put
# together: $\frac12 + \frac14 + \frac18 + \dots$ never reaches 1. Here, a reader of machine
# learning opens one article on Docker (`a13`), perhaps by mistake.

# %%
reco.for_reader(["a1", "a19", "a144", "a13"])

# %% [markdown]
# All five are about Docker and its containers. A higher decay would resist the stray click, but it
# would be just as slow to follow a real change of interest. The history alone can't tell us which
# of the two this is.
#
# **One vector points one way.** This reader follows both computer vision (`a41`, `a79`) and SQL
# indexes (`a30`, `a89`), and would like some of each.

# %%
two_interests = ["a41", "a79", "a30", "a89"]
half, full = reco.for_reader(two_interests, decay=0.5), reco.for_reader(two_interests, decay=1)

# %% tags=["fold"]
Table(
    ["decay = 0.5", "decay = 1"], [[half[n].article.title, full[n].article.title] for n in range(5)]
)

# %% [markdown]
# At 0.5, vision has vanished, and SQL indexes lead. At 1, the two interests have equal weight, yet
# vision (convolutions, CNNs) takes four places out of five: equal weights don't promise equal
# places. Lesson 8 gives a reader one profile for each interest.

# %% [markdown]
# ## Exercises

# %% [markdown] tags=["notebook-only"]
# Replace each `...` with your code, and run the cell. The check tells you what is wrong, and how to
# ask for a hint.

# %% [markdown]
# ### 1. Warm-up: who has the say?
#
# Return each read's *share* of the total weight, for a history of `n` reads, oldest first. The
# shares add up to 1.
#
# For `n = 3` and `decay = 0.5`, the weights are 0.25, 0.5 and 1, which total 1.75. So the shares
# are about `[0.14, 0.29, 0.57]`.


# %%
def weight_shares(n, decay):
    """Each of n reads' share of the total weight, oldest first."""
    ...


check(weight_shares)

# %% [markdown]
# ### 2. A weight for every article
#
# With one weight for each article of the *catalog*, a reader's weighted sum is simply
# `weights @ vectors`. Build those weights. `ids` is the list of the catalog's ids, and `history`
# the list of those read, oldest first, with no repeats. An unread article weighs 0.
#
# For `ids = ["a1", "a2", "a3"]`, `history = ["a3", "a1"]` and `decay = 0.5`, return `[1, 0, 0.5]`.


# %%
def catalog_weights(ids, history, decay):
    """One weight for each article of `ids`: its weight in `history`, or 0 if it is unread."""
    ...


check(catalog_weights)

# %% [markdown]
# ### 3. Stretch: a profile that survives real histories
#
# Our `profile` has two gaps that the helper doesn't have. Close them. `vectors` has a unit vector
# for each article, and `rows` lists the row numbers read, oldest first. There is at least one.
#
# - A re-read article counts once, at its latest place: `[0, 1, 0]` is the same as `[1, 0]`.
# - If the reads cancel out, so that their weighted sum is shorter than `1e-6`, return the last
#   read's vector.
#
# For vectors $(1, 0)$ and $(0, 1)$, `rows = [0, 1, 0]` and `decay = 0.75`, the sum is $(1, 0.75)$
# and its length is 1.25. Return `[0.8, 0.6]`.


# %%
def sturdy_profile(vectors, rows, decay):
    """The profile of the reads in `rows`, even if some repeat or they cancel out."""
    ...


check(sturdy_profile)

# %% [markdown]
# ## Questions
#
# **1. Two readers have read the same articles, in opposite orders. When are their profiles sure to
# be the same?**
#
# <details><summary>Show the answer</summary>
#
# At `decay = 1`, where every read weighs 1 and the order of a sum doesn't matter. Below 1, each
# profile leans towards that reader's latest reads.
#
# </details>

# %% [markdown]
# **2. You forget to scale the profile to unit length. Does the top five change?**
#
# <details><summary>Show the answer</summary>
#
# No. Every score is multiplied by the same positive number, so the order holds. But the scores are
# no longer cosines, and may exceed 1. That matters as soon as you compare them with anything else,
# as lesson 5 will.
#
# </details>

# %% [markdown]
# **3. One reader read three articles this morning. Another read the same three, in the same order,
# a year apart. How do their profiles differ?**
#
# <details><summary>Show the answer</summary>
#
# They don't. The decay counts steps in the history, not days. Lesson 8 weighs reads by their age.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - A profile is the weighted sum of a history's vectors, scaled to unit length. From there on, it
#   is lesson 2 again: score, exclude what was read, keep the top k.
# - Weights follow reading order. A low decay follows the reader quickly, and a high one is
#   steadier.
# - One vector has trouble with stray clicks, and with readers who like two things.
#
# **Next:** [4. Text queries](04_text_queries.ipynb)
