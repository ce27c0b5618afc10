# %% [markdown]
# # 4. Text queries
#
# A profile says what a reader liked until now. But today their database is slow, and that is all
# they care about. And a first-time visitor has no history at all. Can we recommend from a few words
# that they type?
#
# **You will**
#
# - rank the catalog against a sentence, with no new machinery;
# - find French articles by asking in English;
# - learn three ways in which such a search goes wrong.
#
# **Time:** about 20 minutes, of which 8 for the exercises.

# %%
import numpy as np

from reco_helpers import Recommender, load_catalog, top_k
from reco_helpers.course import check, hint, solution
from reco_helpers.views import Panel, QueryBox, Table, k_slider, plot_arrows, plot_bars

catalog = load_catalog()
reco = Recommender(catalog)
starter = catalog.select(["a1", "a2", "a3", "a4", "a5", "a6"])
starter_reco = Recommender(starter)

# %% [markdown]
# ## A query is one more arrow
#
# A **query** is a text that says what someone wants. The embedder doesn't know articles from
# queries: it turns any text into a vector. So a query lands among the articles, and we can look for
# its neighbours.
#
# Here is the idea, with made-up vectors in two dimensions. Which article is nearest to the query
# "build a web API"?
#
# <!-- figure: Four arrows of length 1. Neural networks points across, REST APIs points up, and
# serving a model lies between them. The query points nearly straight up, closest to REST APIs. -->

# %%
articles = {"neural networks": [1.0, 0.0], "serving a model": [0.8, 0.6], "REST APIs": [0.0, 1.0]}
asked = np.array([0.28, 0.96])
plot_arrows({**articles, "query": asked}, "Three articles and a query")

# %% [markdown]
# All four arrows have unit length, so each cosine is a dot product. For "serving a model", it is
# $0.8 \times 0.28 + 0.6 \times 0.96 = 0.8$.

# %%
Table(["article", "score"], [[name, vector @ asked] for name, vector in articles.items()])

# %% [markdown]
# "REST APIs" makes the smallest angle with the query, and has the highest score. That is the whole
# method:
#
# $$\text{score}(\text{article}) = v_{\text{article}} \cdot \operatorname{embed}(\text{query})$$

# %% [markdown]
# ## With real embeddings
#
# Let's ask the starter set for "créer des APIs web en Python" (building web APIs in Python).
# `embed` takes a list of texts and returns a unit vector for each, from the embedder that made the
# articles' vectors.


# %%
def query_scores(recommender, query):
    [vector] = recommender.embed([query])
    return recommender.vectors @ vector


# %%
french = "créer des APIs web en Python"
by_hand = [starter.ids[row] for row in top_k(query_scores(starter_reco, french), 3)]
by_hand

# %% [markdown]
# Nothing is excluded this time, since the query isn't an article of the catalog. The helper calls
# this method `search`.

# %%
result = starter_reco.search(french, k=3)
result

# %%
result.ids == by_hand

# %% [markdown]
# The FastAPI article (`a3`) wins clearly. The next two are almost tied, and neither is about the
# web: they are only the least distant of the rest.
#
# You have now met three ways to recommend. They differ only in the vector that the articles are
# compared with.
#
# | Method | Compares the articles with | Excludes |
# | :-- | :-- | :-- |
# | `similar` | one article's vector | that article |
# | `for_reader` | the reader's profile | the history |
# | `search` | the query's vector | nothing |

# %% [markdown]
# ## French or English
#
# Our embedder is multilingual: it was trained to put texts with the same meaning close together,
# whatever their language. So the English query should give much the same scores, with no
# translation step.
#
# <!-- figure: Bar chart of the six starter articles' cosines with the French query and with the
# English one. The two never differ by more than about 0.03, and a3, on FastAPI, leads with 0.66 in
# both. -->

# %%
english = "building web APIs in Python"

# %% tags=["fold"]
plot_bars(
    [f"{article.id} {article.title}" for article in starter],
    {query: query_scores(starter_reco, query) for query in (french, english)},
    "One request, in two languages",
    "cosine with the query",
)

# %% [markdown]
# It does. But those two queries share "APIs", "web" and "Python", so matching words might have done
# as well. Here is a harder test, on the whole catalog. The French for "passwords" is "mots de
# passe".

# %%
reco.search("how do I keep passwords safe?", k=3)

# %% [markdown]
# Signing in without a password, two-factor authentication and storing passwords: all three are to
# the point, and their titles share no word with the query.

# %% [markdown]
# ## What they want today
#
# Remember the reader of lesson 3, who moved from machine learning to APIs. Today they type "ma
# requête SQL est trop lente" (my SQL query is too slow).

# %%
history = ["a1", "a19", "a144", "a38", "a3", "a83"]
past, today = reco.for_reader(history, k=3), reco.search("ma requête SQL est trop lente", k=3)

# %% tags=["fold"]
Table(
    ["from their history", "from their query"],
    [[past[n].article.title, today[n].article.title] for n in range(3)],
)

# %% [markdown]
# The profile can't know about today's problem. The query finds three articles on speeding up SQL
# with indexes, and would find the same three for a visitor we have never seen. Lesson 8 combines
# the two.

# %% [markdown]
# ## Try it
#
# **Predict:** the catalog has nothing on cooking. What will "apple pie recipe" return: an empty
# list, an error, or five articles? If articles, will they score nearer 0 or 0.5? Try the presets to
# find out.

# %% [markdown] tags=["notebook-only"]
# Then type a query of your own and press Enter. The presets come with the course, already embedded.
# **The first new text that you type downloads the model, once: 220 MB, which takes 440 MB on
# disk.** The panel shows its progress. After that, it all works offline, and your queries never
# leave your computer. (If you chose OpenAI in lesson 0, there is no download, and queries go to
# OpenAI.)


# %% tags=["fold"]
def show(query, k):
    return reco.search(query, k)


presets = [french, english, "my SQL query is too slow", "apple pie recipe"]
Panel(show, query=QueryBox(presets), k=k_slider(high=10))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Five articles, with scores of 0.55 to 0.58. With this model, even unrelated texts have a cosine
# far above 0.
#
# The two queries about APIs both put `a3` first, but differ further down. A translation gets a
# nearby vector, not the same one, and that is enough to reorder close scores.
#
# </details>

# %% [markdown]
# ## Where it fails
#
# **There is always an answer.** Top-k returns the nearest articles, however far away they are. You
# could refuse any score below some floor, but look at the best score for each of these queries.
#
# <!-- figure: Bar chart of each query's best score: 0.76 for the slow SQL query, 0.66 for building
# web APIs, 0.59 for overfitting and 0.58 for the apple pie recipe. -->

# %%
queries = ["my SQL query is too slow", english, "overfitting", "apple pie recipe"]
best_scores = [query_scores(reco, query).max() for query in queries]
plot_bars(queries, best_scores, "The best score in the catalog, for four queries", "cosine")

# %% [markdown]
# A floor of 0.6 would turn away the apple pie. It would also turn away "overfitting", on which the
# catalog does have an article (`a45`). A floor is a trade-off, to be set on real queries, and set
# again if you change the model.
#
# **Jargon doesn't always cross languages.** Why did "overfitting" score so low? Compare it with its
# French equivalent, "surapprentissage".


# %%
def place_of(article_id, query):
    return reco.search(query, k=len(catalog)).ids.index(article_id) + 1


queries = ["surapprentissage", "overfitting", "my model memorises its training data"]
Table(["query", "place of a45"], [[query, place_of("a45", query)] for query in queries])

# %% [markdown]
# The French word finds the article at once, while the English one puts four others before it. A
# lone word gives the model little to go on. Describing the problem in a sentence does better here.
#
# **"Without" is barely heard.** These queries ask for opposite things: to deploy an application
# *with* Docker, and *without* it.

# %%
queries = ["déployer une application avec Docker", "déployer une application sans Docker"]
avec, sans = [reco.search(query, k=3) for query in queries]
Table(queries, [[avec[n].article.title, sans[n].article.title] for n in range(3)])

# %% [markdown]
# Both get the same first two articles, and both lists are all about Docker and its containers. An
# embedding captures what a text is *about*, and both queries are about Docker. A firm condition
# belongs in a filter, such as `where=` or `exclude=` from lesson 2, or the one you write in
# exercise 3.

# %% [markdown]
# ## Exercises
#
# ### 1. Warm-up: several queries at once
#
# `vectors` has a unit vector for each article, and `queries` has one for each query. Return, for
# each query, the row number of its nearest article.
#
# For articles $(1, 0)$, $(0.6, 0.8)$ and $(0, 1)$, the query $(0, 1)$ scores 0, 0.8 and 1, and the
# query $(0.8, 0.6)$ scores 0.8, 0.96 and 0.6. Return `[2, 1]`.


# %%
def best_answers(vectors, queries):
    """For each row of `queries`, the row number of the nearest article."""
    ...


check(best_answers)

# %% [markdown]
# ### 2. Know when to say nothing
#
# Return the row numbers of the `k` best of an array of `scores`, best first, but leave out any that
# score below `floor`. A score equal to the floor stays. The list may be short, or empty.
#
# For `scores = [0.7, 0.2, 0.9]`, `k = 3` and `floor = 0.6`, return `[2, 0]`.


# %%
def good_enough(scores, k, floor):
    """The k best row numbers, best first, less any that score below `floor`."""
    ...


check(good_enough)

# %% [markdown]
# ### 3. Stretch: make "without" work
#
# `texts` holds each article's text. Return the `k` best row numbers, best first, among the articles
# whose text doesn't contain `word` anywhere, in capitals or not, even next to punctuation. Return
# `k` rows whenever there are enough.
#
# For `scores = [0.9, 0.5, 0.7]`, `texts = ["Avec Docker", "Ansible", "Nginx"]`, `word = "docker"`
# and `k = 2`, return `[2, 1]`.


# %%
def search_without(scores, texts, word, k):
    """The k best row numbers among the texts that don't contain `word`, in any case."""
    ...


check(search_without)

# %% [markdown]
# ## Questions
#
# **1. A reader wants "SQL, but nothing advanced". Which part belongs in the query?**
#
# <details><summary>Show the answer</summary>
#
# Only "SQL". The embedding would barely hear "nothing", and might even be drawn towards "advanced".
# The level is a firm condition, so it goes in `where={"level": ["débutant", "intermédiaire"]}`.
#
# </details>

# %% [markdown]
# **2. A catalog has 10,000 articles, already embedded. How many texts does a search embed?**
#
# <details><summary>Show the answer</summary>
#
# One: the query. The articles' vectors are made once and kept. The rest of the search is one `@`
# and a top-k.
#
# </details>

# %% [markdown]
# **3. A result scores 0.58. Is it 58% likely to be useful?**
#
# <details><summary>Show the answer</summary>
#
# No. A cosine is not a probability: 0.58 is what the apple pie got. Scores put the articles in
# order for one query. On their own, they say little about whether the best article is any good.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - To search, embed the query with the catalog's embedder, and take the top k by cosine.
# - A query needs no history, and a multilingual model lets it be in another language.
# - A search always returns something, may miss a lone technical word, and barely hears "without".
#   Put firm conditions in filters.
#
# **Next:** [5. Diversity with MMR](05_diversity.ipynb)
