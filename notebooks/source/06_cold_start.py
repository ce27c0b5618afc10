# %% [markdown]
# # 6. Cold start
#
# You published an article a minute ago, and nobody has read it. A visitor arrived a second ago,
# and has read nothing. Who should be shown the article, and what should the visitor be shown?
#
# **You will**
#
# - build "people also read" from a record of who read what;
# - publish an article, and see why that method is blind to it and embeddings are not;
# - take a new reader from no history to a useful list.
#
# **Time:** about 25 minutes, of which 10 for the exercises.

# %%
import numpy as np
import pandas as pd

from reco_helpers import Article, Recommender, load_catalog, load_log, top_k
from reco_helpers.course import check, hint, solution
from reco_helpers.views import HistoryEditor, Panel, Slider, Table, k_slider, new_figure, plot_bars

catalog = load_catalog()
reco = Recommender(catalog)

# %% [markdown]
# ## People also read
#
# So far, every recommendation has come from the articles' text. Many sites use their readers'
# behaviour instead: *people who read this also read that*. We call this **co-reading**; you will
# also meet it as *collaborative filtering*.
#
# Take four invented readers and four articles. Each row is a reader, each column an article, and
# a 1 means "has read it". The last article has only just come out.
#
# <!-- figure: A grid of four readers by four articles. Readers 1 and 2 have read PyTorch and CNNs,
# reader 3 PyTorch and FastAPI, and reader 4 FastAPI alone. The column of the article just out is
# empty. -->

# %%
names = ["PyTorch", "CNNs", "FastAPI", "just out"]
tiny = np.array([[1, 1, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 1, 0]])

# %% tags=["fold"]
figure, axes = new_figure("Who read what: a dot for each 1", 5, 2.4)
axes.spy(tiny, marker="o", markersize=16, aspect="auto")
axes.set_xticks(range(4), names)
axes.set_yticks(range(4), ["reader 1", "reader 2", "reader 3", "reader 4"])
figure

# %% [markdown]
# What else did the readers of PyTorch read? Keep the three rows with a dot under PyTorch, and
# count the dots in each column: two for CNNs, one for FastAPI, none for the new article.
#
# That count is a dot product between two columns, since a product of 0s and 1s is 1 only for a
# reader who read both. So one `@` counts for every article at once.

# %%
Table(names, [tiny[:, 0] @ tiny], "Readers in common with PyTorch")

# %% [markdown]
# The 3 is PyTorch itself. Leave it out, and the recommendation is CNNs, then FastAPI. We never
# looked at a word of the articles.
#
# ## The same on a whole log
#
# A **reading log** records who read what, and when. The course's log is **simulated**: a program
# invented 600 readers, who choose articles by topic, level and date. It is good for practice, and
# says nothing about real readers.

# %%
log = load_log()
log

# %% [markdown]
# `pd.crosstab` turns it into the same table of 0s and 1s, with a row for each reader. We put the
# columns in catalog order, so that they line up with `catalog.ids`.

# %%
reads = log.to_frame()
counts = pd.crosstab(reads["reader"], reads["article"]).reindex(columns=catalog.ids, fill_value=0)
has_read = counts.clip(upper=1).to_numpy()  # reading twice still makes one reader
has_read.shape

# %% [markdown]
# Now count, leave out the article itself and those with no reader in common, and keep the best.


# %%
def also_read(has_read, column, k=5):
    in_common = has_read[:, column] @ has_read
    in_common[column] = 0
    best = [other for other in top_k(in_common, k) if in_common[other] > 0]
    return best, in_common[best]


# %% [markdown]
# Try it on `a5`, "Réseaux de neurones convolutifs" (convolutional neural networks, or CNNs).
#
# <!-- figure: Bar chart of the five articles with the most simulated readers in common with a5: 14
# for a147, 12 for a120, 11 for a137, 10 for a92 and 8 for a12. -->

# %%
a5 = catalog.row("a5")
best, in_common = also_read(has_read, a5)

# %% tags=["fold"]
labels = [
    f"{catalog.ids[row]} {title}" for row, title in zip(best, catalog.labels(best), strict=True)
]
plot_bars(labels, in_common, "People who read a5 also read", "simulated readers in common")

# %% [markdown]
# All five are about images, as `a5` is. Counting alone has found the topic.
#
# The helper has co-reading too: `with_log` hands it a log, and `only` tells it to use nothing
# else. It counts more finely than we did, giving most weight to what was read *just after*, so
# its scores are not our counts. Still, four of its five articles are ours.

# %%
co_reading = reco.with_log(log).only("co-reading")
co_reading.similar("a5")

# %% [markdown]
# ## A new article
#
# Let's publish one: "Recognising birds with a convolutional network". Anyone who liked `a5`
# should hear of it. `with_articles` embeds this one text, and returns a recommender that knows it.

# %%
birds = Article(
    id="n1",
    title="Reconnaître des oiseaux avec un réseau convolutif",
    text="Nous entraînons un réseau de neurones convolutif à classer des photos d'oiseaux : "
    "préparation des images, choix des filtres, puis mesure des erreurs, espèce par espèce.",
    fields={"topic": "vision", "level": "intermédiaire"},
)
published = reco.with_articles([birds])
published

# %% [markdown]
# Ask co-reading for *everything* that it can recommend after `a5`, however far down the list.

# %%
co_reading = published.with_log(log).only("co-reading")
everything = co_reading.similar("a5", k=241)
print(f"{len(everything)} articles. Is n1 among them? {'n1' in everything.ids}")

# %% [markdown]
# And what would it put on the new article's own page?

# %%
co_reading.similar("n1")

# %% [markdown]
# Nothing. Like "just out" in the first picture, `n1` is a column of zeros, and its dot product
# with any other column is 0. This is a **cold start**: a method that learns from past reads has
# nothing to say about an article, or a reader, that has none.
#
# It is also a trap. With no readers the article isn't recommended, and while it isn't
# recommended it gains few readers.
#
# An embedding needs only the text. Embed the article as every other was, title then text, and
# take its cosine with `a5`.

# %%
vector = reco.embed([f"{birds.title}. {birds.text}"])[0]
cosine = vector @ reco.vectors[a5]
print(f"{cosine:.2f}")

# %% [markdown]
# That is enough for third place on `a5`'s page, before its first reader.

# %%
published.similar("a5")

# %% [markdown]
# The helper did just what we did. It added that one row to its vectors and left the others
# alone, with nothing to train again.

# %%
np.allclose(published.vectors, np.vstack([reco.vectors, vector]), atol=1e-3)

# %% [markdown]
# ## How long does the cold last?
#
# Suppose that some people find the new article by themselves, and that every one of them reads
# `a5` too, which is the best case. Each adds a row to our table.


# %%
def with_early_readers(readers):
    table = np.pad(has_read, [(0, readers), (0, 1)])  # a row for each, and a column for n1
    table[len(has_read) :, [a5, -1]] = 1
    return table


# %% [markdown]
# **Predict:** how many such readers does `n1` need to enter our "people also read" top five? And
# to come first? The bar chart above has all that you need.


# %% tags=["fold"]
def show_warming(readers):
    best, in_common = also_read(with_early_readers(readers), a5)
    ids = [published.catalog.ids[row] for row in best]
    rows = list(zip(ids, published.catalog.labels(best), in_common, strict=True))
    return [
        f"Early readers: {readers}. n1 is {'in' if 'n1' in ids else 'not in'} the top five.",
        Table(["id", "title", "simulated readers in common with a5"], rows),
    ]


Panel(show_warming, readers=Slider("readers", 0, 0, 20, ends=("just published", "well known")))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# The top five stay the same until 9 readers, one more than the fifth article has. It takes 15 to
# come first. That is a lot here: the log spreads 4,920 reads over 239 articles (one of the
# catalog's 240 was never read), so the average article gets about 20 readers in a whole year.
# Embeddings needed none.
#
# </details>

# %% [markdown]
# ## A new reader
#
# Embeddings solve only half of the problem. An article arrives with its text, but a visitor
# arrives with nothing, and there is no profile without a history. What you can do depends on the
# little that you know.
#
# **You know nothing.** Then hedge your bets. Given an empty history, the helper starts from the
# catalog's most typical article and uses MMR, with a low λ, to spread out from it. The list says
# that it is a fallback.

# %%
reco.for_reader([])

# %% [markdown]
# **You know what others read.** Then bet on the crowd. The column sums of our table are each
# article's number of readers.

# %%
most_read = [catalog.ids[row] for row in top_k(has_read.sum(axis=0), 5)]
most_read

# %% [markdown]
# Given a log, the helper falls back on that same list. Its score is the article's number of
# readers, divided by the highest such number.

# %%
welcome = reco.with_log(log).for_reader([])
welcome

# %%
np.array_equal(welcome.ids, most_read)

# %% [markdown]
# **They tell you something.** Both of those lists are the same for every visitor. A few words,
# from a search box or from a "What brings you here?", make it theirs. This visitor wants to
# "speed up my SQL queries".

# %%
reco.for_reader([], query="accélérer mes requêtes SQL")

# %% [markdown]
# **They read something.** One read is already a profile. Our visitor lands on `a77`, "Searching
# for embeddings in PostgreSQL with pgvector".
#
# **Predict:** does that tell you whether they came for the databases or for the embeddings? Then
# add `a30`, "What is an SQL index for?". How many of the five will be about databases (*bases de
# données*)? Last, remove both reads.
#
# <!-- choices for history:
# One read: a77
# Then a30: a77 a30
# No reads:
# -->


# %% tags=["fold"]
def show_visit(history, k):
    return reco.for_reader(history, k)


Panel(show_visit, history=HistoryEditor(catalog, ["a77"]), k=k_slider())

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# One read is ambiguous, and so is the list: two articles on databases, and three from
# machine-learning topics. After `a30`, all five are on databases. With no read, the cold-start
# list comes back.
#
# A reader can warm up in two clicks of their own. Under co-reading, an article has to wait for
# other people's.
#
# </details>

# %% [markdown]
# ## Where it fails
#
# Embeddings trust the text, because it is all that they have. Let's publish an advert that
# borrows `a5`'s title, lists its main words, and ends with "Buy our training course!".

# %%
advert = Article(
    id="n2",
    title="Réseaux de neurones convolutifs",
    text="Réseaux de neurones convolutifs, CNN, images, filtres, convolution. "
    "Achetez notre formation !",
)
reco.with_articles([advert]).similar("a5", k=3)

# %% [markdown]
# Straight to first place. A cosine says what an article is about, and nothing of whether it is
# worth reading. Only readers can tell you that.
#
# Readers also link articles whose texts differ. Co-reading's first choice after `a5` was `a147`,
# on finding a photo from its description. Where do embeddings rank it?

# %%
reco.similar("a5", k=240).ids.index("a147") + 1

# %% [markdown]
# Well outside any list that we would show. Each method sees something that the other can't,
# which is why lesson 9 combines them.
#
# ## Exercises
#
# In the first two, `histories` has one list of ids for each reader, oldest read first. Unlike our
# simulated readers, these may read an article twice.
#
# ### 1. Warm-up: find the cold articles
#
# Return those of `ids` that fewer than `min_readers` **different** readers have read, in any
# order.
#
# For example, `cold_articles(["a1", "a2", "n1"], [["a1", "a2", "a2"], ["a1"]], 2)` is
# `["a2", "n1"]`: `a1` has two readers, `a2` has one, and `n1` has none.


# %%
def cold_articles(ids, histories, min_readers):
    """The ids that fewer than `min_readers` different readers have read."""
    ...


check(cold_articles)

# %% [markdown]
# ### 2. What do people read next?
#
# Our table forgot the order of the reads, yet people go from part 1 to part 2, and seldom back.
# Return a dict that says how many times each id was read **straight after** `article`, by the
# same reader. Count every time that it happened, and leave out the ids for which it never did.
#
# For example, `read_right_after([["a1", "a2", "a3"], ["a3", "a1", "a2"], ["a1", "a4"]], "a1")` is
# `{"a2": 2, "a4": 1}`.


# %%
def read_right_after(histories, article):
    """For each id, how many times it was read straight after `article`."""
    ...


check(read_right_after)

# %% [markdown]
# ### 3. Stretch: give a new article a chance
#
# One way out of the trap is to keep a place in each list for a new article. `ranked` holds all
# the candidates' ids, best first, and `new` says which of them are new. Return the first `k` (at
# least 1). But if none of those is new, give the **last** place to the best-ranked new article,
# if there is one.
#
# For example, `give_a_chance(["a1", "a2", "a3", "n2", "n1"], ["n1", "n2"], 3)` is
# `["a1", "a2", "n2"]`. With `k = 4`, it is simply the first four.


# %%
def give_a_chance(ranked, new, k):
    """The first k of `ranked`. If none is new, the best new article takes the last place."""
    ...


check(give_a_chance)

# %% [markdown]
# ## Questions
#
# **1. Would a log a thousand times larger let co-reading recommend an article published a minute
# ago?**
#
# <details><summary>Show the answer</summary>
#
# No. The article's column would be a thousand times longer, and still all zeros. A busier site
# may find its first readers sooner, but something else has to bring them.
#
# </details>

# %% [markdown]
# **2. You show every new visitor the five most-read articles. What happens to that list over the
# following months?**
#
# <details><summary>Show the answer</summary>
#
# It tends to freeze. Those five are read because they are shown, and shown because they are
# read. Counting only recent reads helps, and so does keeping a place for something new.
#
# </details>

# %% [markdown]
# **3. A news site's articles are stale after a day. A library's books stay for decades. Which
# needs embeddings more?**
#
# <details><summary>Show the answer</summary>
#
# The news site: an article may be stale before it has enough readers for co-reading, so much of
# the catalog is always cold. The library has years of loans to count, and needs embeddings
# mainly for its new and its rarely borrowed books.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - Co-reading counts the readers that two articles share. It needs a reading log, and no text.
# - It is blind to an article that nobody has read. Embeddings can recommend that article at once.
# - A new reader is cold for both. Fall back on a spread or on the most read, and switch as soon
#   as you have a query or a read.
# - Text tells you an article's subject, not its worth.
#
# We now have two methods whose lists both look right. Looking won't tell us which is better.
#
# **Next:** [7. Is it any good?](07_evaluation.ipynb)
