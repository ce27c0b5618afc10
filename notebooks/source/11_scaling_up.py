# %% [markdown]
# # 11. Scaling up
#
# Every list in this course came from scoring every article. That is instant with 240 of them.
# Does it still work with a million, and what do you do when it doesn't?
#
# **You will**
#
# - work out, then measure, what grows with the catalog;
# - make vectors smaller and searches shorter, and measure what each shortcut loses;
# - get the course's recommendations from Qdrant, a vector database.
#
# **Time:** about 30 minutes, of which 10 for the exercises.

# %%
import timeit

import numpy as np

from reco_helpers import Recommender, load_catalog, mmr, top_k
from reco_helpers.course import check, hint, solution
from reco_helpers.views import Panel, Slider, Table, k_slider, new_figure
from reco_helpers.views.figures import look

catalog = load_catalog()
reco = Recommender(catalog)
vectors = reco.vectors

# %% [markdown]
# ## What grows with the catalog
#
# Start with memory, which you can work out by hand. The default model gives 384 numbers for each
# article, and a `float32` number takes 4 bytes: 384 × 4 = 1,536 bytes an article. OpenAI's
# `text-embedding-3-large` gives 3,072 numbers, eight times as many.

# %%
Table(
    ["articles", "384 dimensions", "3,072 dimensions"],
    [
        (f"{n:,}", *(n * d * 4 / 1e9 for d in (384, 3072)))
        for n in (10_000, 100_000, 1_000_000, 10_000_000)
    ],
    "Memory for the vectors alone, in GB",
)

# %% [markdown]
# A million articles fit in a laptop's memory at 384 dimensions. Now count the work, for $n$
# articles of $d$ dimensions. One dot product is $d$ multiplications.
#
# | Job | Work | With 10 times the articles |
# | :-- | :-- | :-- |
# | Embedding the catalog | $n$ texts through the model, once: the vectors are cached | × 10 |
# | One list: similar, profile or query | $n \times d$ multiplications | × 10 |
# | One list of $k$ with MMR | up to $k \times n \times d$ | × 10 |
# | A list for every article | $n \times n \times d$ | **× 100** |
#
# Let's time the last three. We have only 240 articles, so we make a large catalog by **repeating
# their vectors**. A dot product with a copy takes as long as any other, so copies will do for
# timing. They say nothing about quality, and we use them for nothing else.
#
# <!-- site: The times on this page are those of the computer that last ran the lesson. -->

# %%
largest = min(100_000, 160_000_000 // vectors[0].nbytes)  # never more than 160 MB
repeated = np.resize(vectors, (largest, vectors.shape[1]))
print(f"{len(repeated):,} rows, {repeated.nbytes / 1e6:.0f} MB")


# %%
def one_list(rows):
    return top_k(rows @ rows[0], 10)


def one_list_with_mmr(rows):
    return mmr(rows, rows @ rows[0], 10)


def a_list_for_every_article(rows):
    return [top_k(rows @ row, 10) for row in rows]


# %% [markdown]
# Other programs can only slow a run down, so we keep the best of three. The last job gets much
# smaller catalogs than the other two, or you would be waiting for it.
#
# <!-- figure: Time against the number of articles, on logarithmic axes. One list, with or without
# MMR, climbs gently up to 100,000 articles. A list for every article climbs more steeply, and takes
# longer for 2,000 articles than one list does for 100,000. -->


# %% tags=["nbval-ignore-output"]
def milliseconds(job, n):
    return 1000 * min(timeit.repeat(lambda: job(repeated[:n]), number=1, repeat=3))


large = [largest // part for part in (100, 30, 10, 3, 1)]
small = [largest // part for part in (400, 200, 100, 50)]
sizes = {one_list: large, one_list_with_mmr: large, a_list_for_every_article: small}
times = {job: [milliseconds(job, n) for n in sizes[job]] for job in sizes}

# %% tags=["nbval-ignore-output", "fold"]
figure, axes = new_figure("Time against the size of the catalog (repeated vectors)")
for number, job in enumerate(sizes):
    axes.loglog(sizes[job], times[job], label=job.__name__.replace("_", " "), **look(number))
axes.axhline(100, color="grey", linestyle=":", label="a tenth of a second")
axes.set(xlabel="articles", ylabel="milliseconds")
axes.xaxis.set_major_formatter("{x:,.0f}")
axes.yaxis.set_major_formatter("{x:,g}")
figure.legend(loc="outside lower center", ncols=4, frameon=False)
figure

# %% [markdown]
# On both axes, each labelled step is a factor of ten. Work that grows as $n$ climbs one step for
# each step to the right, and work that grows as $n \times n$ climbs two. Compare the lines with
# that, and expect bends. Each call has a fixed cost, a small catalog fits in the processor's
# fastest memory, and `mmr` skips some work on a large one, more or less as the vectors allow.
#
# The rules in the table let us estimate what a million articles would take.

# %% tags=["nbval-ignore-output"]
growth = 1_000_000 / largest
seconds = times[one_list][-1] / 1000 * growth
print("Estimates for a million articles, on this machine")
print(f"One list:                 {seconds:.2f} seconds")
print(f"One list with MMR:        {times[one_list_with_mmr][-1] / 1000 * growth:.2f} seconds")
print(f"A list for every article: {seconds * 1_000_000 / 3600:,.0f} hours, made one by one")

# %% [markdown]
# Whatever the figures, the last is a million times the first, so it is the job that hurts
# first. `reco.similar_for_all()` saves time by scoring many articles in one matrix product, but
# its work still grows as $n \times n$. On a large catalog, make a list when someone asks for it,
# and keep it for the next visitor.
#
# ## Fewer dimensions
#
# Memory and work both grow with $d$ too. Can we keep fewer numbers for each article?
#
# Take four teaching points in 2-D, and keep one number for each. If we keep the first, A and B
# become the same point, and so do C and D. It is better to find the line along which the points
# lie, and keep the position of each one's shadow on it.
#
# <!-- figure: Four points beside a sloping line, each joined to its shadow on the line. The shadows
# are at 1.4 for A, 2.2 for B, 4.2 for C and 5.8 for D. -->

# %%
points = np.array([[1, 1], [1, 2], [3, 3], [3, 5]])
direction = np.array([0.6, 0.8])  # of length 1

# %% tags=["fold"]
figure, axes = new_figure("Four points, and their shadows on a line", 5.5, 4)
axes.axline((0, 0), direction, color="grey")
for name, point in zip("ABCD", points, strict=True):
    shadow = (point @ direction) * direction
    axes.plot(*zip(point, shadow, strict=True), "o:", color="C0", markevery=[0])
    axes.plot(*shadow, "D", color="C1", markersize=4)
    axes.text(point[0] + 1.1, point[1] - 0.1, f"{name}: shadow at {point @ direction:.1f}")
axes.set(aspect="equal", xlim=(0, 7), ylim=(0, 6), xlabel="first number", ylabel="second number")
figure

# %% [markdown]
# A shadow's position is a dot product: for B, 1 × 0.6 + 2 × 0.8 = 2.2. One number now tells all
# four apart.
#
# **Principal component analysis** (PCA), which drew lesson 1's map, finds such directions from
# examples: the best one, then the best at right angles to it, and so on. Finding them is called
# *fitting*, and `np.linalg.svd` does it. (PCA usually subtracts the mean vector first. We don't,
# because that alone would change the cosines that we want to keep.)
#
# There is a trap. Two arrows always lie in one plane, and 240 vectors always lie within 240
# directions. So a PCA with 240 directions would keep our whole catalog perfectly, whatever it did
# to tomorrow's article. As in lesson 7, we must hold something out: we fit on every other
# article, and judge on the rest.

# %%
fitted, unseen = vectors[::2], vectors[1::2]
directions = np.linalg.svd(fitted, full_matrices=False).Vh  # one in each row, best first
directions.shape


# %% [markdown]
# To shrink a vector, keep its shadows on the first few directions, then scale it back to unit
# length so that a dot product is still a cosine. We will compare that with simply cutting it short.


# %%
def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def pca(rows, dimensions):
    return unit(rows @ directions[:dimensions].T)


def cut(rows, dimensions):
    return unit(rows[:, :dimensions])


# %% [markdown]
# Call an article's top k with the full vectors its *true neighbours*. The share of them that a
# shortcut still finds is its **recall**: if they are 1, 2, 3, 4, 5 and it finds 2, 1, 3, 8, 9, its
# recall is 3/5.


# %%
def neighbours(rows, k=5):
    cosines = rows @ rows.T
    np.fill_diagonal(cosines, -np.inf)  # an article is not its own neighbour
    return np.argsort(-cosines, axis=1, kind="stable")[:, :k]


def recall(found, true):
    shares = [len(set(f) & set(t)) / len(t) for f, t in zip(found, true, strict=True)]
    return float(np.mean(shares))


# %% [markdown]
# A different neighbour may be just as good a recommendation. So we also take a rough measure of
# quality: the share of neighbours that have the same topic as their article. Picking at random
# would give about 0.08.

# %%
unseen_catalog = catalog.select(catalog.ids[1::2])
topics = np.array(unseen_catalog.column("topic"))


def same_topic(rows, k=5):
    return float((topics[neighbours(rows, k)] == topics[:, None]).mean())


# %% [markdown]
# **Predict:** with 32 dimensions, a twelfth of the default model's 384, what share of the true
# neighbours survives? Does the share on the same topic fall as far? The two lists under the
# means show one case, the neighbours of "Deep learning avec PyTorch".


# %% tags=["fold"]
def show(dimensions, k):
    versions = {"All dimensions": unseen, f"PCA, {dimensions} dimensions": pca(unseen, dimensions)}
    true, scores, lists = neighbours(unseen, k), [], {}
    for name, rows in versions.items():
        scores.append(
            (name, rows[0].nbytes, recall(neighbours(rows, k), true), same_topic(rows, k))
        )
        lists[name] = Recommender(unseen_catalog, vectors=rows).similar("a2", k).table("topic")
    header = ["vectors", "bytes an article", "recall", "same topic"]
    return [Table(header, scores, "Means over the 120 unseen articles"), lists]


dimensions_slider = Slider("dimensions", 32, 4, 120, 4, ends=("smaller", "more faithful"))
Panel(show, dimensions=dimensions_slider, k=k_slider(high=10))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# At 32 dimensions, recall is 0.58: about two of every five neighbours have changed. Yet the share
# on the same topic is about what it was with all 384. Broad subjects need few dimensions, and the
# fine order within a subject needs many. At 4 dimensions, the topics get mixed up too.
#
# A mean can hide a real loss: at 32, PyTorch's best neighbour, the article on tensors (*tenseurs*),
# has left its top five. At 64 it is back.
#
# The cosines go up as dimensions go down. That is no improvement: much of what made the articles
# different has been thrown away. A score threshold chosen before shrinking no longer holds.
#
# </details>

# %% [markdown]
# Here is the whole range, with what we would have believed had we judged the PCA on the articles
# that it was fitted on.
#
# <!-- figure: Recall against the dimensions kept, from 4 to 120. PCA reaches 1 on the articles that
# it was fitted on, and about 0.75 on unseen ones. Cutting short is lowest throughout, and reaches
# about 0.5. -->

# %% tags=["fold"]
kept = [4, 8, 16, 32, 48, 64, 96, 120]
figure, axes = new_figure("How many of the true top five survive")
curves = [
    ("PCA, on the articles it was fitted on", pca, fitted, ":"),
    ("PCA, on unseen articles", pca, unseen, "-"),
    ("cut short", cut, unseen, "-"),
]
for number, (label, shrink, rows, style) in enumerate(curves):
    recalls = [recall(neighbours(shrink(rows, d)), neighbours(rows)) for d in kept]
    axes.plot(kept, recalls, style, label=label, **look(number))
axes.set(xlabel="dimensions kept", ylabel="recall", xticks=kept, ylim=(0, 1.05))
axes.legend(frameon=False, loc="lower right")
figure

# %% [markdown]
# The dotted line is the trap: 120 directions keep 120 articles perfectly. On unseen articles, the
# same directions find only about three quarters of the true neighbours. And 120 examples are
# very few to fit on, so measure again on your own catalog.
#
# Cutting short does worst here. It suits models that were trained to put what matters first, such
# as OpenAI's `text-embedding-3` family: that is what `OpenAIEmbedder(dimensions=256)` asks for.
#
# There is another way to shrink: keep every dimension, but store each number less precisely. This
# is **quantisation**. Round each to a whole number from -127 to 127, and it fits in one byte.

# %%
one_byte = np.round(unseen * 127 / np.abs(unseen).max()).astype(np.int8)
versions = {
    "one byte a number": one_byte,
    "PCA, 96 dimensions": pca(unseen, 96),
    "cut to 96 dimensions": cut(unseen, 96),
}
true = neighbours(unseen)
Table(
    ["vectors", "bytes an article", "recall"],
    [(name, v[0].nbytes, recall(neighbours(unit(v)), true)) for name, v in versions.items()],
)

# %% [markdown]
# For the same quarter of the memory, rounding loses almost nothing. If memory is your problem,
# try it first.
#
# ## When exact search is enough
#
# Scoring every article is called **exact search**. **Approximate search** saves time by scoring
# only some, like a reader who walks to the right shelf of a library.
#
# Let's build one. Put the articles on one shelf for each topic, and sum up each shelf by its mean
# vector. To find an article's neighbours, open only the shelves nearest to it.

# %%
shelf_names, shelf_of = np.unique(catalog.column("topic"), return_inverse=True)
centres = unit(np.array([vectors[shelf_of == s].mean(axis=0) for s in range(len(shelf_names))]))


def on_nearest_shelves(row, shelves):
    rows = np.flatnonzero(np.isin(shelf_of, top_k(centres @ vectors[row], shelves)))
    return rows[rows != row]


# %%
lines = []
for shelves in (1, 2, 4, 8, len(centres)):
    opened = [on_nearest_shelves(row, shelves) for row in range(len(vectors))]
    found = [rows[top_k(vectors[rows] @ v, 5)] for rows, v in zip(opened, vectors, strict=True)]
    scored = np.mean([len(rows) for rows in opened])
    lines.append((shelves, round(scored), recall(found, neighbours(vectors))))
Table(["shelves opened", "articles scored", "recall"], lines)

# %% [markdown]
# A true neighbour on a closed shelf is missed, and nothing tells you so. Opening more shelves buys
# recall with work, and opening them all is exact search again.
#
# Real approximate indexes are cleverer. IVF makes its own shelves by grouping nearby vectors, and
# HNSW walks from article to article along links between neighbours. Both have such a dial, and you
# set it as we just did: by measuring recall against exact search.
#
# Exact search has nothing to build or tune and misses nothing, whatever the filter. Keep it until
# you can name the problem.
#
# | Your situation | What to do |
# | :-- | :-- |
# | The vectors fit in memory, and one list is quick enough | Exact search. You are done. |
# | They don't fit | Quantise them, then try fewer dimensions. |
# | One list is too slow, or too many are asked for each second | An approximate index. |
# | Several programs share a catalog that keeps changing | A vector database, at any size. |
# | One machine can't hold it, or must be allowed to fail | That database on several machines. |
#
# ## The same lists from Qdrant
#
# A **vector database** stores vectors, keeps them up to date and searches them for other programs.
# [Qdrant](https://qdrant.tech/documentation/) is an open-source one. Its Python client has an
# *embedded* mode, which runs inside your own Python with no server: that is what `":memory:"` asks
# for. To use a server, or a *cluster* of several, change that one URL.

# %% tags=["qdrant"]
from uuid import uuid4

from qdrant_client import QdrantClient, models

QDRANT_URL = ":memory:"  # or a server's, such as "http://localhost:6333"
client = QdrantClient(QDRANT_URL)  # a hosted one also needs api_key=...
collection = f"reco-lesson-{uuid4().hex}"

# %% [markdown]
# Qdrant keeps **points** in a **collection**. A point is an id, a vector, and a **payload** of
# fields to show or to filter on. An id must be a whole number or a UUID (a long random code), so
# `"a5"` won't do: we use the row number, and put our own id in the payload.


# %% tags=["qdrant"]
def as_point(row, article):
    payload = {"id": article.id, "title": article.title, **article.fields}
    return models.PointStruct(id=row, vector=vectors[row].tolist(), payload=payload)


# %% [markdown]
# A server may hold other people's work. So our collection gets a random name, and we never write to
# any other. `our_collection` makes it and fills it, unless it is there already.


# %% tags=["qdrant"]
def our_collection():
    if not client.collection_exists(collection):
        shape = models.VectorParams(size=vectors.shape[1], distance=models.Distance.COSINE)
        client.create_collection(collection, vectors_config=shape)
        if QDRANT_URL != ":memory:":  # a server wants an index on each field that we filter on
            client.create_payload_index(collection, "level", models.PayloadSchemaType.KEYWORD)
        client.upload_points(collection, map(as_point, range(len(catalog)), catalog), wait=True)
    return collection


client.count(our_collection()).count


# %% [markdown]
# Qdrant does the last steps of our method: score, filter, top-k. We give it a target vector. The
# articles already read go under `must_not`, and the conditions to meet under `must`.


# %% tags=["qdrant"]
def ask(query, read, must=None, k=5):
    already_read = models.HasIdCondition(has_id=catalog.rows(read).tolist())
    allowed = models.Filter(must=must, must_not=[already_read])
    return client.query_points(our_collection(), query, query_filter=allowed, limit=k).points


target = vectors[catalog.row("a5")].tolist()  # "Convolutional neural networks"
similar = ask(target, read=["a5"])
Table(["id", "title", "score"], [(p.payload["id"], p.payload["title"], p.score) for p in similar])

# %% [markdown]
# A reader's profile is just another target. We compute it as in lesson 3, and Qdrant scales it to
# unit length.

# %% tags=["qdrant"]
history = ["a1", "a2", "a3"]
profile = np.array([0.25, 0.5, 1]) @ vectors[catalog.rows(history)]
for_reader = ask(profile.tolist(), read=history)

# %% [markdown]
# And our `where=` becomes a condition on the payload. Here we keep articles for beginners.

# %% tags=["qdrant"]
beginners = models.FieldCondition(key="level", match=models.MatchAny(any=["débutant"]))
filtered = ask(target, read=["a5"], must=[beginners])


# %% [markdown]
# Are these the helper's lists? We ask for the same articles, in the same order, with the same
# scores to five decimals.


# %% tags=["qdrant"]
def same(points, ours):
    ids, scores = [p.payload["id"] for p in points], [p.score for p in points]
    return ids == ours.ids and np.allclose(scores, ours.scores, atol=1e-5)


agreement = {
    "similar": same(similar, reco.similar("a5")),
    "profile": same(for_reader, reco.for_reader(history, decay=0.5)),
    "filtered": same(filtered, reco.similar("a5", where={"level": ["débutant"]})),
}
agreement

# %% [markdown]
# They are. The database changes where the vectors live, and the method stays the same.
#
# Embedded mode always searches exactly. A server builds an HNSW index once a collection is large
# enough, and its lists may then differ from ours. To measure its recall, ask again with
# `search_params=models.SearchParams(exact=True)`.
#
# ### Mind the direction of `diversity`
#
# Qdrant has MMR too, but its dial runs the other way.
#
# > **Qdrant's `diversity` is 1 - λ, and so is that of the pyversity library.** Our
# > `mmr_lambda=0.7` is their `diversity=0.3`. Pass 0.7 and you get no error, only another list.


# %% tags=["qdrant"]
def ask_with_mmr(diversity, candidates):
    options = models.Mmr(diversity=diversity, candidates_limit=candidates)
    return ask(models.NearestQuery(nearest=target, mmr=options), read=["a5"])


converted, copied = ask_with_mmr(0.3, len(catalog)), ask_with_mmr(0.7, len(catalog))
Table(
    ["diversity=0.3", "diversity=0.7"],
    [(a.payload["title"], b.payload["title"]) for a, b in zip(converted, copied, strict=True)],
)

# %% tags=["qdrant"]
mmr_agreement = {
    "diversity=0.3 is λ=0.7": same(converted, reco.similar("a5", mmr_lambda=0.7)),
    "diversity=0.7 is λ=0.3": same(copied, reco.similar("a5", mmr_lambda=0.3)),
}
mmr_agreement

# %% [markdown]
# With the number copied across unchanged, a reader of convolutional networks is offered SSH keys
# (*clés SSH*).
#
# Mind `candidates_limit` too. Qdrant runs MMR on that many of the nearest articles, where the
# helper considers them all. Leave it out and there are only as many candidates as places, so MMR
# can reorder the top five but can't bring in anything new.
#
# Last, we delete the collection that we made. Asking again makes it again, so on a server, always
# finish with this step. A forgotten collection has a name that starts with `reco-lesson-`.

# %% tags=["qdrant"]
deleted = client.delete_collection(collection)

# %% [markdown]
# **What was run.** The saved outputs come from the embedded mode of `qdrant-client` 1.21. **None
# of this lesson has been run against a Qdrant server or a cluster**, and so neither has the line
# that makes the payload index. What we say of servers comes from Qdrant's documentation. Embedded
# mode is a separate implementation, in Python, so it tells you nothing about a server's speed. If
# you change the URL, the two cells that print `True` are your check.
#
# ## Exercises
#
# ### 1. Warm-up: will it fit?
#
# Return how many whole articles fit in `megabytes` of memory, when each has `dimensions` numbers
# of `bytes_per_number` bytes. A megabyte is 1,000,000 bytes.
#
# For example, an article of 384 numbers of 4 bytes takes 1,536 bytes, so
# `articles_that_fit(1, 384, 4)` is 651.


# %%
def articles_that_fit(megabytes, dimensions, bytes_per_number):
    """How many whole articles' vectors fit in that much memory."""
    ...


check(articles_that_fit)

# %% [markdown]
# ### 2. One list from several machines
#
# A cluster splits the catalog into parts called **shards**. Each shard answers with its own best
# articles, as a list of `(id, score)` pairs, best first. Merge those answers: return the ids of
# the `k` best articles overall, best first. No two scores are equal, no article is in two shards,
# and a shard's list may be empty.
#
# For example, with `[[("a", 0.9), ("b", 0.8)], [("c", 0.7), ("d", 0.1)]]` and `k=2`, the answer is
# `["a", "b"]`.


# %%
def merge_shards(answers, k):
    """The ids of the k best articles in all the shards' answers, best first."""
    ...


check(merge_shards)

# %% [markdown]
# ### 3. Stretch: a rough search, then an exact one
#
# Small vectors are good at finding the right area, and full ones at ordering it. Use both:
#
# 1. Keep the `shortlist` rows with the highest `rough_scores`, which came from small vectors.
# 2. Score only those rows exactly, by the dot product of their full vector with `target`.
# 3. Return the `k` best of them, best first, as row numbers **of `vectors`**.
#
# For example, take `rough_scores = [0.1, 0.9, 0.8]`, `vectors = [[1, 0], [0.6, 0.8], [0.8, 0.6]]`
# and `target = [1, 0]`, all arrays. A shortlist of 2 holds rows 1 and 2, whose exact scores are
# 0.6 and 0.8, so with `k=1` the answer is `[2]`. Row 0 is the true best, but it never made the
# shortlist. There are no ties, and you may use `top_k`.


# %%
def rescore_shortlist(rough_scores, vectors, target, shortlist, k):
    """The k best rows by exact score, among the `shortlist` best by rough score."""
    ...


check(rescore_shortlist)

# %% [markdown]
# ## Questions
#
# **1. Your catalog grows from 20,000 articles to 200,000. One list took 2 ms, and the nightly job
# that makes a list for every article took 40 seconds. What do you expect now?**
#
# <details><summary>Show the answer</summary>
#
# About 20 ms for one list, which no reader will notice. The nightly job makes ten times as many
# lists, each ten times as slow: 4,000 seconds, or over an hour.
#
# </details>

# %% [markdown]
# **2. A colleague fits a PCA on 200 articles, shrinks them from 3,072 dimensions to 200, and finds
# a recall of 1. Is it safe to use on the whole catalog?**
#
# <details><summary>Show the answer</summary>
#
# The test can't say. Any 200 vectors lie within 200 directions, so random numbers would have
# passed it too. Measure recall on articles that the PCA wasn't fitted on.
#
# </details>

# %% [markdown]
# **3. An approximate index has a recall of 0.9. Are its recommendations 10% worse?**
#
# <details><summary>Show the answer</summary>
#
# Not necessarily. Recall measures agreement with exact search, and the article that replaces a
# missed one may please the reader just as much. At 32 dimensions our recall fell a long way while
# the share on the same topic held. To learn what readers lose, compare both on held-out reads, as
# in lesson 7.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - Memory and the work for one list grow as $n \times d$. A list for every article grows as
#   $n \times n \times d$, and hurts first.
# - Keep exact search while the vectors fit in memory and a list is quick enough. Time it.
# - Quantisation, fewer dimensions and approximate indexes all trade recall for memory or time.
#   Measure it against exact search, on articles that nothing was fitted on.
# - A vector database runs the method that you already know. Check that it gives the same lists,
#   and remember that `diversity` is 1 - λ.
#
# ## Where to go from here
#
# You have built a recommender from a dot product up, and you know how to tell whether a change
# helps. The last lesson puts it on a blog. Beyond that:
#
# - **Use it.** Take your own catalog through [lesson 10](10_your_own_catalog.ipynb), and read
#   twenty of its lists before you trust any figure.
# - **Record what is read,** and what was shown. With a log you can
#   [evaluate](07_evaluation.ipynb) and [blend signals](09_blending_signals.ipynb).
# - **Ask real readers.** A log only tells you about the past. Show two versions to two random
#   halves of your readers, an *A/B test*, and compare what they go on to read.
# - **Read the source.** Start with `mmr`, in `reco_helpers/ranking.py`. You know enough to follow
#   it, and to change it.
#
# **Next:** [12. A real site](12_a_real_site.ipynb)
