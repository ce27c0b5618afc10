# %% [markdown]
# # 8. Richer readers
#
# One reader comes back after six months. Another follows two subjects at once. A third opens an
# article and hates it. The profile of lesson 3 gets all three wrong: what does it take to get
# them right?
#
# **You will**
#
# - watch the plain profile fail three times, and find the assumption behind each failure;
# - repair each in a few lines of NumPy: with a half-life, two interests, and dislikes;
# - mix what a reader asks for today with what they have read before.
#
# **Time:** about 30 minutes, of which 10 for the exercises.

# %%
import numpy as np

from reco_helpers import Recommender, load_catalog, top_k
from reco_helpers.course import check, hint, solution
from reco_helpers.views import (
    HistoryEditor,
    Panel,
    QueryBox,
    Slider,
    Table,
    new_figure,
    plot_arrows,
    plot_bars,
)

catalog = load_catalog()
reco = Recommender(catalog)
vectors = reco.vectors

# %% [markdown]
# We need two tools from lessons 2 and 3. A profile is a weighted sum of the reads' vectors,
# scaled to unit length. A list is the best-scoring articles that the reader hasn't seen.


# %%
def profile_of(ids, weights):
    total = np.asarray(weights) @ vectors[catalog.rows(ids)]
    return total / np.linalg.norm(total)


def best_ids(scores, seen, k=6):
    scores = scores.copy()
    scores[catalog.rows(seen)] = -np.inf
    return [catalog.ids[row] for row in top_k(scores, k)]


# %% [markdown]
# And one for display, since the topic of each title is what we'll be watching.


# %%
def listed(ids):
    rows = [[a, catalog[a].title, catalog[a].fields["topic"]] for a in ids]
    return Table(["id", "title", "topic"], rows)


# %% [markdown]
# ## The reader who comes back
#
# In June, this reader spent three days on convolutional networks (CNNs), which recognise images.
# Then nothing, until December, when they came back to ask what an SQL index is for.

# %%
ids = ["a41", "a79", "a160", "a30"]
dates = ["2026-06-01", "2026-06-02", "2026-06-03", "2026-12-01"]
listed(ids)

# %%
reco.for_reader(ids, k=6)

# %% [markdown]
# Four of the six are about vision, a subject that they left half a year ago. Only two are about
# databases (*bases de données*).
#
# `decay` counts **steps**. The read of 3 June is one step back, so it weighs 0.5, as it would if
# it were five minutes old. Let's count **days** instead, and halve a read's weight every so many
# of them. That number of days is the **half-life**.
#
# <!-- figure: Three curves of a read's weight, falling with its age. At the age of the June reads,
# about 180 days, the weight is nearly 0 with a half-life of 30 days, 0.25 with 90 days, and 0.7
# with 360 days. -->

# %%
times = np.array(dates, dtype="datetime64[D]")
ages = (times[-1] - times).astype(int)  # in days before the latest read

# %% tags=["fold"]
figure, axes = new_figure("A read's weight halves with every half-life", height=3.2)
days = np.arange(201)
for half_life, style in [(30, "-"), (90, "--"), (360, ":")]:
    axes.plot(days, 0.5 ** (days / half_life), style, label=f"half-life {half_life} days")
axes.axvspan(ages[2], ages[0], color="grey", alpha=0.4, label="the June reads")
axes.set(xlabel="age of the read, in days", ylabel="weight", xticks=days[::30], ylim=(0, 1.05))
figure.legend(loc="outside right center", frameon=False)
figure

# %% [markdown]
# Follow the solid line: a read weighs 1 when new, 0.5 after 30 days, and 0.25 after 60. June is
# six half-lives away, so each of its reads should weigh about 1/64.
#
# $$\text{weight} = 0.5^{\,\text{age} \,/\, \text{half-life}}$$

# %%
by_steps = 0.5 ** np.array([3, 2, 1, 0])
by_days = 0.5 ** (ages / 30)
rows = list(zip(ids, dates, ages, by_steps, by_days, strict=True))
Table(["read", "date", "age in days", "decay 0.5", "half-life 30 days"], rows)

# %% [markdown]
# By steps, June's three reads together weigh almost as much as December's. By days, they are
# nearly forgotten. The rest of the method doesn't change.

# %%
by_hand = best_ids(vectors @ profile_of(ids, by_days), seen=ids)
listed(by_hand)

# %% [markdown]
# Six articles on databases. To get this from the helper, give it `(id, time)` pairs and
# `half_life_days`, which then takes the place of `decay`.

# %%
dated = list(zip(ids, dates, strict=True))
reco.for_reader(dated, k=6, half_life_days=30).ids == by_hand

# %% [markdown]
# **Predict:** there are three June reads and one December read. At roughly what half-life does
# June make up half of the total weight? What will the list look like at 360 days?


# %% tags=["fold"]
def show_half_life(half_life_days):
    weights = 0.5 ** (ages / half_life_days)
    june = f"June holds {weights[:3].sum() / weights.sum():.1%} of the weight."
    return [june, reco.for_reader(dated, k=6, half_life_days=half_life_days)]


Panel(
    show_half_life,
    half_life_days=Slider("half-life", 30, 10, 360, 10, ends=("forgets in days", "remembers")),
)

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# June passes half between 110 and 120 days, when each of its three reads weighs a third. At 360
# days the whole list is about vision, which is worse than where we started: three slightly faded
# reads outvote one fresh one.
#
# </details>

# %% [markdown]
# **Where it fails.** A half-life of 30 days can't tell ten minutes ago from an hour ago. For
# someone who changes subject within one sitting, all the reads weigh the same, and `decay`
# follows them better.
#
# ## The reader with two interests
#
# This reader hasn't moved on from anything. They alternate: SQL, vision, SQL, vision.

# %%
both = ["a30", "a41", "a89", "a79"]
listed(both)

# %%
reco.for_reader(both, k=6)

# %% [markdown]
# Half of their reading is about databases, and none of the list is. Is that just because the last
# read weighs most? Weigh all the reads alike, and count.


# %%
def on_databases(ids):
    return sum(catalog[a].fields["topic"] == "bases de données" for a in ids)


on_databases(reco.for_reader(both, k=6, decay=1).ids)

# %% [markdown]
# One in six. The trouble is deeper than the weights: **one vector can only point one way**. Here
# it is with 2-D teaching vectors.
#
# <!-- figure: Three arrows of length 1. The SQL reads point across, the vision reads point up, and
# their profile points halfway between them, at 45 degrees to both. -->

# %%
sql, vision = np.array([1.0, 0.0]), np.array([0.0, 1.0])
mean = (sql + vision) / np.linalg.norm(sql + vision)
plot_arrows(
    {"SQL reads": sql, "vision reads": vision, "their profile": mean},
    "The mean points where the reader has never been",
)

# %% [markdown]
# A perfect SQL article scores only 0.71 against this profile, and so does a perfect vision one.
# Anything that lies in between beats both. When little lies in between, as in our catalog,
# whichever side is slightly nearer can take most of the list.
#
# So let's not average them. An **interest** is a group of similar reads, with a profile of its
# own. To find two, start from the latest read and from the read least like it. Every read then
# joins the nearer of those two.

# %%
reads = vectors[catalog.rows(both)]
starts = np.array([reads[-1], reads[(reads @ reads[-1]).argmin()]])
nearest = (reads @ starts.T).argmax(axis=1)
groups = [[a for a, n in zip(both, nearest, strict=True) if n == group] for group in (0, 1)]
groups

# %% [markdown]
# The vision reads, then the SQL reads, found from the vectors alone: we never looked at the topic
# column. Each group gets its own profile, with the usual decay, and its own list. Then the lists
# take turns.

# %%
lists = []
for group in groups:
    weights = 0.5 ** np.arange(len(group))[::-1]
    lists.append(best_ids(vectors @ profile_of(group, weights), seen=both, k=3))

by_hand = [a for pair in zip(*lists, strict=True) for a in pair]
listed(by_hand)

# %% [markdown]
# Both subjects are back. The last place goes to GraphQL, a neighbour of SQL that is also about
# queries (*requêtes*). In the helper, this is `interests=2`.

# %%
reco.for_reader(both, k=6, interests=2).ids == by_hand

# %% [markdown]
# The helper does three more things, which change nothing here. It refines the groups, by moving
# each start to its group's mean and letting the reads choose again (this is *k-means*). If both
# lists want the same article, it appears once: that is your third exercise. And it shares out the
# places by the **weight** of each interest's reads, so that a subject left long ago gets none.
# Our reader divides their time evenly, so their two lists simply take turns.
#
# **Predict:** remove `a30` and `a89`, so that only vision is left. Then add `a209`, on phishing, as
# a stray click. How many of the six places will that one click get?
#
# <!-- choices for history:
# SQL and vision: a30 a41 a89 a79
# Vision alone: a41 a79
# Vision, then a209: a41 a79 a209
# -->


# %% tags=["fold"]
def show_interests(history, interests):
    return reco.for_reader(history, k=6, interests=interests)


Panel(
    show_interests,
    history=HistoryEditor(catalog, both),
    interests=Slider("interests", 2, 1, 4, ends=("one profile", "several profiles")),
)

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Two of the six, and that is **where it fails**. The stray click is one read in three, and the
# latest, so it weighs a good deal. Nothing in a history tells an accident from a new passion.
# This is one reason why `interests` is 1 unless you ask.
#
# Notice too that the scores no longer fall steadily down the list. They come from different
# profiles, and the order is that of the turns.
#
# </details>

# %% [markdown]
# ## The reader who says no
#
# This beginner read about artificial neurons, then about Keras, a deep-learning library. They
# opened "My first convolutional network", and gave it a thumbs down.

# %%
liked, disliked = ["a23", "a55"], ["a160"]
listed(liked + disliked)

# %%
reco.for_reader(liked + disliked, k=5)

# %% [markdown]
# Five more articles on the very thing that they rejected. To the plain profile every read is a
# vote in favour, and the latest is the loudest.
#
# The obvious repair is to take the article out of the history, and exclude it.

# %%
reco.for_reader(liked, k=5, exclude=disliked)

# %% [markdown]
# Better, but `a5` and `a79` are still about convolutional networks. An exclusion removes one
# article, and learns nothing from it. A **dislike** should also count against the articles that
# resemble it. So measure two cosines for each candidate.
#
# <!-- figure: Bar chart of the pull and the push on five articles. The pull is 0.72 or 0.73 for all
# of them. The push is about 0.8 for the two on convolutional networks, a5 and a79, and about 0.6
# for the other three. -->

# %%
pull = vectors @ profile_of(liked, [0.5, 1])
push = vectors @ profile_of(disliked, [1])

# %% tags=["fold"]
five = best_ids(pull, seen=liked + disliked, k=5)
rows = catalog.rows(five)
plot_bars(
    [f"{a} {catalog[a].title}" for a in five],
    {"pull: the liked reads": pull[rows], "push: the dislike": push[rows]},
    "The same pull, but not the same push",
    "cosine",
)

# %% [markdown]
# The pull can hardly tell these five apart. The push singles out `a5` and `a79`. Subtract some
# of it:
#
# $$\text{score} = \text{pull} - \text{strength} \times \text{push}$$

# %%
by_hand = best_ids(pull - 0.5 * push, seen=liked + disliked, k=5)
listed(by_hand)

# %% [markdown]
# The convolutional networks are gone, and four of the five are still about deep learning.
#
# The helper's `disliked=` uses this strength of 0.5. It also drops a disliked article from the
# history, and never recommends it. Several dislikes are averaged into one profile.

# %%
reco.for_reader(liked + disliked, k=5, disliked=disliked).ids == by_hand

# %% [markdown]
# **Predict:** if some push is good, is more better? What will be left at a strength of 2?


# %% tags=["fold"]
def show_dislike(strength):
    scores = pull - strength * push
    best = best_ids(scores, seen=liked + disliked, k=5)
    rows = [[*row, float(scores[catalog.row(row[0])])] for row in listed(best).rows]
    return Table(["id", "title", "topic", "score"], rows)


Panel(show_dislike, strength=Slider("strength", 0.5, 0, 2, 0.1, ends=("only exclude", "flee")))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# At 0 you get the exclusion's list. At 2 no deep learning is left: the winners are whatever is
# far from the dislike, which says little about what the reader wants.
#
# That is **where it fails**. The disliked article was about convolutions, but also about neural
# networks and about beginning, and the push acts on all of it. A thumbs down doesn't say *what*
# was wrong. Even at 0.5, an article on Python decorators has slipped in.
#
# </details>

# %% [markdown]
# ## The reader who asks
#
# In lesson 4, a query ignored the history. But some queries mean little alone. Someone types
# *aller plus vite*, "go faster". Faster at what?

# %%
query = "aller plus vite"
reco.search(query, k=4)

# %% [markdown]
# Four guesses, on four topics. Now suppose that we know they have just read about PostgreSQL and
# SQL joins. Give half of the score to the history, and half to the query.

# %%
history = ["a4", "a11"]
from_history = vectors @ profile_of(history, [0.5, 1])
from_query = vectors @ reco.embed([query])[0]

by_hand = best_ids(0.5 * from_history + 0.5 * from_query, seen=history, k=3)
listed(by_hand)

# %% [markdown]
# Three articles on indexes, which are how you make a database go faster. Neither the query nor
# the two reads mention an index. In the helper, this is `query=`.

# %%
reco.for_reader(history, k=3, query=query).ids == by_hand

# %% [markdown]
# **Predict:** what will this SQL reader get first for *éviter les attaques*, "avoid attacks"?
# And for *reconnaître des images*, "recognise images", which has nothing to do with their past?
#
# <!-- choices for history:
# The SQL reader: a4 a11
# A reader of vision: a41 a79
# -->


# %% tags=["fold"]
def show_query(query, history):
    return {
        "Query alone": listed(reco.search(query, k=4).ids),
        "Query and history": listed(reco.for_reader(history, k=4, query=query).ids),
    }


Panel(
    show_query,
    query=QueryBox([query, "éviter les attaques", "reconnaître des images"]),
    history=HistoryEditor(catalog, history),
)

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# For attacks, SQL injection comes first: just where the two halves meet. For images, the query
# alone gives four articles on vision. The mix keeps only the first of them, and lets in one on
# Docker *images*, which serves neither half. That is **where it fails**: mix when the query is
# vague, and use `search` when it speaks for itself.
#
# </details>

# %% [markdown]
# ## Exercises
#
# ### 1. Warm-up: each read's share
#
# `days` holds the day number of each read, in any order: day 60 comes after day 0. Weigh each
# read by its age, counted back from the latest read, and return the weights **scaled to add up
# to 1**, in the order given.
#
# For `days = [0, 30, 30]` and a half-life of 30, the weights are 0.5, 1 and 1, so the answer is
# `[0.2, 0.4, 0.4]`.


# %%
def half_life_shares(days, half_life_days):
    """Each read's share of the total weight. `days` is an array."""
    ...


check(half_life_shares)

# %% [markdown]
# ### 2. Two dislikes
#
# The mean of two unrelated dislikes lands between them, like the mean of two interests. Do
# better: push each article by its **nearest** dislike alone.
#
# `cosines` has a row for each article and a column for each dislike. Return each article's
# `pull`, minus `strength` times its highest cosine with a dislike. With a pull of 0.8, cosines
# of 0.2 and 0.6, and a strength of 0.5, an article scores 0.8 − 0.5 × 0.6 = 0.5.


# %%
def push_from_nearest(pull, cosines, strength):
    """One score for each article. There is at least one dislike."""
    ...


check(push_from_nearest)

# %% [markdown]
# ### 3. Stretch: take turns, with no repeats
#
# Our `zip` would show an article twice if two interests both wanted it. Merge any number of
# ranked lists properly. Each list in turn gives its best id **that isn't taken yet**. A list with
# nothing left passes. Stop at `k` ids, or when every list is used up.
#
# For `[["a", "b"], ["a", "c"]]` and `k = 3`, the first list gives `"a"`. The second finds `"a"`
# taken, and gives `"c"`. The first gives `"b"`. The answer is `["a", "c", "b"]`.


# %%
def take_turns(lists, k):
    """Up to k different ids. Leave the lists as they are."""
    ...


check(take_turns)

# %% [markdown]
# ## Questions
#
# **1. We counted ages from the latest read. Would counting from today change the list?**
#
# <details><summary>Show the answer</summary>
#
# No. Every age would grow by the same number of days, so every weight would be multiplied by the
# same number, and scaling the profile to unit length undoes that. A half-life compares reads with
# each other. It doesn't make an absent reader's profile fade.
#
# </details>

# %% [markdown]
# **2. MMR also varies a list. Why not use it for the reader with two interests?**
#
# <details><summary>Show the answer</summary>
#
# MMR looks for articles unlike those already picked, and any other subject will do. It still
# measures relevance against the one mean profile, and doesn't know that SQL is what is missing.
# Interests vary the list in the directions that the reader chose. You can use both: MMR then
# runs within each interest's list.
#
# </details>

# %% [markdown]
# **3. Each option repaired its example. Should you turn them all on?**
#
# <details><summary>Show the answer</summary>
#
# Not on this evidence. We chose each reader to show a failure, and each repair had a failure of
# its own. Which is more common on your site is a question for held-out reads, as in lesson 7.
# Import `evaluate` and `load_log` from `reco_helpers`, then try the simulated log:
# `evaluate({"plain": reco, "two": (reco, {"interests": 2})}, load_log())`.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# | The plain profile assumes | Repair | Its price |
# | :-- | :-- | :-- |
# | Reads are evenly spaced | `half_life_days=30` | Blind to order within a sitting |
# | A reader has one subject | `interests=2` | A stray click becomes an interest |
# | Every read is a vote in favour | `disliked=[...]` | Pushes away more than what was wrong |
# | Today is like yesterday | `query="..."` | The past intrudes on a clear request |
#
# All four are options of `for_reader`, and can be combined. None needed a new model or any
# training: only other weights, more than one profile, or one more term in the score.
#
# **Next:** [9. Blending signals](09_blending_signals.ipynb)
