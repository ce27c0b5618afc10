# %% [markdown]
# # 1. Embeddings and similarity
#
# You published an article a minute ago, and nobody has read it yet. "People who read this also
# read…" has nothing to say about it, but its text is already there. If a program could tell that
# two texts are alike, it could recommend from the first day, with no traffic at all. How can it
# tell?
#
# **You will**
#
# - measure how alike two articles are, by hand and then with one `@`;
# - turn real texts into vectors, and see a whole catalog on a map;
# - find out which text to give the model, and what misleads it.
#
# **Time:** about 25 minutes, of which 10 for the exercises.

# %%
import numpy as np

from reco_helpers import Recommender, load_catalog
from reco_helpers.course import check, hint, solution
from reco_helpers.views import Panel, Slider, Table, plot_arrows, plot_bars, plot_heat_map, plot_map

catalog = load_catalog()
reco = Recommender(catalog)
starter = catalog.select(["a1", "a2", "a3", "a4", "a5", "a6"])

# %% [markdown]
# ## Articles as arrows
#
# Suppose that we describe an article with two numbers: how much it says about machine learning, and
# how much about the web. Such a list of numbers is a **vector**, and each place in it is a
# **dimension**. With two dimensions, we can draw it as an arrow. Here are three, made up for
# teaching.
#
# <!-- figure: Three arrows from one point. Neural networks goes 2 across, Web APIs goes 3 up, and
# Serving a model goes 4 across and 3 up, at a smaller angle to Neural networks. A dotted circle
# marks length 1. -->

# %%
serving, networks, apis = np.array([4, 3]), np.array([2, 0]), np.array([0, 3])

# %% tags=["fold"]
arrows = {"Serving a model": serving, "Neural networks": networks, "Web APIs": apis}
plot_arrows(arrows, "Three made-up articles", across="about machine learning", up="about the web")

# %% [markdown]
# An arrow's *direction* says what the article is about. Its *length* only says how much there is of
# it: write everything twice, and the arrow doubles while the subject stays the same.
#
# Which article is more like "Serving a model"? By direction, "Neural networks": the angle between
# them is the smaller one. We need a number that says so.
#
# A first try is the **dot product**. Multiply two vectors dimension by dimension, and add up. For
# `[4, 3]` and `[2, 0]`, that is 4 × 2 + 3 × 0 = 8. Mathematicians write it $u \cdot v$, and NumPy
# `u @ v`.

# %%
print("with Neural networks:", serving @ networks)
print("with Web APIs:       ", serving @ apis)

# %% [markdown]
# The wrong one wins, because the dot product grows with length, and "Web APIs" is the longer arrow.
# So divide the lengths out. By Pythagoras, the length of `[4, 3]` is $\sqrt{4^2 + 3^2} = 5$. We
# write a length as $\|u\|$, and NumPy calls it `np.linalg.norm`. What is left is the **cosine** of
# the angle:
#
# $$\cos(u, v) = \frac{u \cdot v}{\|u\| \, \|v\|}$$
#
# By hand, that is 8 / (5 × 2) for "Neural networks", and 9 / (5 × 3) for "Web APIs".


# %%
def cosine(u, v):
    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))


print("with Neural networks:", cosine(serving, networks))
print("with Web APIs:       ", cosine(serving, apis))

# %% [markdown]
# Now the number agrees with the picture.
#
# **Predict:** the panel compares `[1, 0]` with an arrow that you can turn and stretch. Which
# numbers change when you stretch it? What is the cosine at 0°, at 90° and at 180°?


# %% tags=["fold"]
def show(angle, length):
    u = np.array([1, 0])
    v = length * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    return Table(["across", "up", "dot product", "cosine"], [[*v, u @ v, cosine(u, v)]])


Panel(
    show,
    angle=Slider("angle", 60, 0, 180, 15, ends=("same direction", "opposite")),
    length=Slider("length", 3, 1, 5, ends=("short", "long")),
)

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Stretching changes the dot product, and never the cosine. The cosine is 1 for the same direction,
# 0 at a right angle, and -1 for opposite directions. At length 1, the dot product and the cosine
# are equal at every angle.
#
# </details>

# %% [markdown]
# ## Scale once, then multiply
#
# A vector of length 1 has **unit length**: its tip is on the dotted circle of the picture above.
# Dividing a vector by its length puts it there, without turning it. Both lengths in the formula are
# then 1, so **the dot product of unit vectors is their cosine**.

# %%
unit_serving = serving / np.linalg.norm(serving)
unit_networks = networks / np.linalg.norm(networks)
print(unit_serving, "@", unit_networks, "=", unit_serving @ unit_networks)

# %% [markdown]
# That is the same 0.8, with no division left to do. The course scales every vector once, and from
# then on `@` is all that it needs.
#
# ## Real embeddings
#
# Nobody wants to rate every article on every subject. An **embedding** is a vector that a model
# computes from a text. The model was trained on a great many pairs of texts that belong together,
# such as a question and its answer, to give the two nearly the same direction.
#
# `reco.embed` takes a list of texts, and returns a row for each.

# %%
[pie] = reco.embed(["A recipe for apple pie"])
print(f"{len(pie)} dimensions, length {np.linalg.norm(pie):.2f}")
print("It starts with", ", ".join(f"{number:.2f}" for number in pie[:6]))

# %% [markdown]
# There are 384 dimensions now, and none has a name such as "about the web". One number alone tells
# you nothing. But the cosine works in any number of dimensions, so we can still compare directions.
# These vectors come with unit length, so `@` will do.
#
# Let's compare that English text with three French ones: its translation, "Cooking a dessert with
# fruit", and "Backing up a database".
#
# <!-- figure: Bar chart of cosines with “A recipe for apple pie”: 0.85 for its translation, 0.73
# for the dessert with fruit, and 0.53 for the database backup. -->


# %%
def compare(text, others):
    [vector] = reco.embed([text])
    return plot_bars(others, reco.embed(others) @ vector, f"Compared with “{text}”", "cosine")


french = [
    "Une recette de tarte aux pommes",
    "Cuisiner un dessert avec des fruits",
    "Sauvegarder une base de données",
]
compare("A recipe for apple pie", french)

# %% [markdown]
# None of them shares a word with the English, yet the order is the one that you would choose.
#
# Notice the last bar: a pie and a database get 0.53, nowhere near 0. This model points all texts in
# roughly the same direction. So a cosine is not a percentage of likeness, and it means something
# only **beside other cosines from the same model**.
#
# ## Every pair at once
#
# The **starter set** is the catalog's first six articles, few enough to follow by eye. Four are on
# machine learning: `a1`, `a2`, `a5` (convolutional networks) and `a6` (language models). `a3` is on
# web APIs and `a4` on databases. We embed each one's title and content together.

# %%
vectors = reco.embed([f"{article.title}. {article.text}" for article in starter])
vectors.shape

# %% [markdown]
# A row for each article. Given two tables, `@` takes the dot product of every row of the first with
# every column of the second. `.T` turns rows into columns, so one line gives all 36 cosines.
#
# <!-- figure: Heat map of the cosines between the six starter articles. The highest are between a2
# and a5 (0.66), a6 (0.65) and a1 (0.63). The lowest is between a3 and a5 (0.40). -->

# %%
cosines = vectors @ vectors.T

# %% tags=["fold"]
labels = [f"{article.id} {article.title}" for article in starter]
plot_heat_map(cosines, labels, "Cosines in the starter set")

# %% [markdown]
# The grey diagonal is each article with itself, and the two halves mirror each other. The darkest
# cells join the PyTorch article, `a2`, to the three others on machine learning. The palest, 0.40,
# is between FastAPI and convolutional networks.
#
# `Recommender` does just this embedding when you create it, and keeps the rows in `.vectors`.

# %%
np.allclose(vectors, Recommender(starter).vectors, atol=1e-5)

# %% [markdown]
# ## A map of the catalog
#
# A table for 240 articles would be unreadable. Instead, we can flatten the 384 dimensions onto the
# two directions along which the articles differ most, a method called PCA. Each article is a dot.
# We colour three of the catalog's twelve topics, which the model was never told.
#
# <!-- figure: A map of 240 dots with three topics marked. Security articles gather on one side. On
# the other, vision and the basics of machine learning have a region each, with a few strays. -->

# %%
topics, ids = np.array(catalog.column("topic")), np.array(catalog.ids)

# %% tags=["fold"]
three = {topic: ids[topics == topic] for topic in ["sécurité", "vision", "bases du ML"]}
plot_map(reco, marked=three, title="240 articles, flattened onto two dimensions")

# %% [markdown]
# Security (*sécurité*), computer vision and the basics of machine learning each gather in a region
# of their own, with some strays. A map is only a shadow, though: two dots can touch here and be far
# apart in the dimensions that were dropped. Use it to get your bearings, and the cosine to decide.
#
# ## Title, content or both?
#
# We embedded the title and the content together. Was that a good choice? We can measure it. With
# good vectors, an article's **nearest neighbours**, those with the highest cosines, should often
# share its topic.


# %%
def same_topic(texts, neighbours):
    """How often, in per cent, one of an article's nearest neighbours shares its topic."""
    vectors = reco.embed(texts)
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -np.inf)  # so that an article isn't its own nearest neighbour
    nearest = np.argsort(-cosines, axis=1)[:, :neighbours]  # each row's highest cosines
    return round(100 * np.mean(topics[nearest] == topics[:, None]))


# %% [markdown]
# Each topic has 20 articles, so a neighbour picked at random would share it 19 times in 239, or 8%
# of the time. Here is what the three choices of text get.
#
# <!-- figure: Bar chart of how often neighbours share a topic, for the nearest one and for the five
# nearest. Title alone: 38% and 31%. Content alone: 54% and 46%. Title and content: 54% and 50%. -->

# %%
choices = {
    "title alone": catalog.column("title"),
    "content alone": catalog.column("text"),
    "title and content": catalog.texts(),
}

# %% tags=["fold"]
shares = {
    "the nearest neighbour": [same_topic(texts, 1) for texts in choices.values()],
    "the five nearest": [same_topic(texts, 5) for texts in choices.values()],
}
plot_bars(list(choices), shares, "Do neighbours share a topic?", "% with the same topic")

# %% [markdown]
# All three are far above chance, and the title alone is clearly the weakest: 38% against 54%.
# Adding the title to the content makes no difference for the nearest neighbour, and a small one for
# the five nearest, 50% against 46%. It does no harm here, and it covers an article with little
# content, so the course uses both.
#
# Don't read 54% as "wrong half the time". Topics overlap: an article on serving a model with
# FastAPI is filed under MLOps, and is still a good neighbour for one on APIs. The topics are
# model-labelled too, so this is a rough check. Lesson 7 measures recommendations properly.
#
# ## Where embeddings mislead
#
# **In a short text, one word weighs a lot.** PyTorch is for deep learning, and FastAPI is for web
# services. Let's describe each in one line, and see what comes closest to PyTorch. The second line
# means "Convolutional neural networks".
#
# <!-- figure: Bar chart of cosines with the line on PyTorch. FastAPI as a framework leads with
# 0.64. Neural networks and machine learning both get 0.61, and FastAPI as a tool is last with 0.60.
# -->

# %%
one_liners = [
    "FastAPI, un framework web",
    "Les réseaux de neurones convolutifs",
    "Introduction au machine learning",
    "FastAPI, un outil web",
]
compare("PyTorch, un framework de deep learning", one_liners)

# %% [markdown]
# FastAPI comes first, ahead of neural networks and machine learning. Both are a "framework", and in
# one line that is much of what the model is told. Call FastAPI a tool (*outil*) instead, and it
# falls from first to last. With the full articles the confusion goes away: in the heat map, `a3` is
# the lowest of `a2`'s row.
#
# **Alike doesn't mean in agreement.**
#
# <!-- figure: Bar chart of cosines with “I love Python”: 0.94 for “I hate Python”, and 0.89 for
# “Python is my favourite language”. -->

# %%
compare("I love Python", ["I hate Python", "Python is my favourite language"])

# %% [markdown]
# The opposite opinion is closer than the same opinion in other words. This model mostly captures
# what a text is about and how it is worded. It won't tell you whether the text is right, or any
# good.
#
# ## The same thing through an API
#
# A hosted model does the same job: texts go in, and a vector comes back for each. This is the whole
# call with OpenAI's library, which reads your key from `OPENAI_API_KEY`.

# %% [markdown] tags=["notebook-only"]
# It is a paid service, so the cell sends its two texts only if you ask: set its flag to `True`, or
# take the course with `RECO_EMBEDDER=openai` (see [lesson 0](00_start_here.ipynb)). You can skip
# it.
#
# <!-- site: It is a paid service, so the code sends its two texts only if a flag is set, which you
# can do in the installed course. -->

# %%
from reco_helpers.embeddings import OpenAIEmbedder, default_embedder

SEND_TO_OPENAI = False
texts = ["A recipe for apple pie", "Une recette de tarte aux pommes"]

if SEND_TO_OPENAI or isinstance(default_embedder(), OpenAIEmbedder):
    from openai import OpenAI

    with OpenAI(timeout=60) as client:
        reply = client.embeddings.create(model="text-embedding-3-large", input=texts)
    rows = sorted(reply.data, key=lambda row: row.index)  # index says which text a row is for
    received = np.array([row.embedding for row in rows])
    print(f"Shape {received.shape}, cosine {received[0] @ received[1]:.2f}")
else:
    print("Nothing was sent. To make the call, set SEND_TO_OPENAI to True.")

# %% [markdown]
# That model returns unit vectors of 3,072 dimensions. `Recommender(catalog, OpenAIEmbedder())`
# makes the same call for a whole catalog, in batches, and keeps the vectors so that you pay for
# each once.
#
# ## Exercises

# %% [markdown] tags=["notebook-only"]
# Replace each `...` and run the cell. If you are stuck, run `hint("scale_rows")`, with the
# exercise's name, in a new cell.

# %% [markdown]
# ### 1. Warm-up: scale a whole table
#
# We scaled one vector at a time. Write `scale_rows(vectors)`, which takes a 2-D array with a vector
# in each row, and returns a new array in which every row has unit length. No row is all zeros.
#
# For example, `[[3, 4], [0, 2]]` gives `[[0.6, 0.8], [0, 1]]`.


# %%
def scale_rows(vectors):
    """The same vectors, one in each row, each scaled to length 1."""
    ...


check(scale_rows)

# %% [markdown]
# ### 2. The odd one out
#
# Which article doesn't belong? Write `odd_one_out(vectors)`, which returns the number of the row,
# counted from 0, whose mean cosine with the other rows is the lowest. The rows may have any length,
# so your `scale_rows` will be useful.
#
# For our three arrows, `[[4, 3], [2, 0], [0, 3]]`, the cosines are 0.8 (rows 0 and 1), 0.6 (0 and
# 2) and 0 (1 and 2). The means are 0.7, 0.4 and 0.3, so the answer is `2`.


# %%
def odd_one_out(vectors):
    """The number of the row whose mean cosine with the other rows is the lowest."""
    ...


check(odd_one_out)

# %% [markdown]
# ### 3. Stretch: find the near-duplicates
#
# An editor wants to know whether the same article was written twice. Write `closest_pair(cosines)`,
# which takes a square table of cosines, like the heat map's, and returns the row numbers of the two
# *different* articles that are most alike. Leave the table unchanged, and remember that a cosine
# can be negative.
#
# For example, `[[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]]` gives `(0, 2)`.


# %%
def closest_pair(cosines):
    """The row numbers of the two different articles with the highest cosine."""
    ...


check(closest_pair)

# %% [markdown] tags=["notebook-only"]
# Once it passes, try `closest_pair(reco.vectors @ reco.vectors.T)` in a new cell, and look the two
# rows up in `catalog.column("title")`.

# %% [markdown]
# ## Questions
#
# **1. Two articles have a cosine of 0.55. Are they related?**
#
# <details><summary>Show the answer</summary>
#
# That number alone doesn't say. With this model, a pie and a database got 0.53, so 0.55 is nothing
# special. With another model it could be very high. Compare it with the same article's other
# cosines.
#
# </details>

# %% [markdown]
# **2. You multiply one article's vector by 10. What happens to its dot products, and to its
# cosines?**
#
# <details><summary>Show the answer</summary>
#
# Its dot products with the others are multiplied by 10, and its cosines don't change. If you used
# `@` without scaling, that article would seem to be everyone's nearest neighbour.
#
# </details>

# %% [markdown]
# **3. Two models both give 384 dimensions. Can you embed half of a catalog with each?**
#
# <details><summary>Show the answer</summary>
#
# No. Each model arranges its dimensions in its own way, so a cosine between the vectors of two
# models is meaningless. NumPy would compute it with no error, which makes this mistake hard to
# notice. When you change the model, embed everything again.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - An embedding turns a text into a vector, whose direction stands for its subject. It needs no
#   readers.
# - The cosine compares directions. For unit vectors it is just `u @ v`, and `vectors @ vectors.T`
#   gives every pair.
# - Compare cosines with one another, and only within one model.
# - Give the model enough to read: title and content did much better than the title alone.
#
# **Next:** [2. Similar articles](02_similar_articles.ipynb)
