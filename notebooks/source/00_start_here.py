# %% [markdown]
# # 0. Start here
#
# Someone has just finished an article on your site. Which one should you offer next? This course
# answers from the articles' texts, and builds each method in a few lines of NumPy. You need to know
# Python and a little NumPy. You need no API key, and no French.
#
# **You will**
#
# - get your first recommendations;
# - learn how the lessons, their live panels and their exercises work;
# - choose a route through the course, and the model that reads the texts.
#
# **Time:** about 10 minutes. This lesson has no exercises.
#
# ## A first recommendation

# %% [markdown] tags=["notebook-only"]
# Click the cell of code below and press **Shift+Enter**. That runs it and moves on to the next.
#
# <!-- site: Each piece of code on these pages has already been run, and its result is under it.
# Read them from the top down: each uses names from those above it. -->

# %% [markdown]
# The first cell of code loads the **catalog**, the articles that we can recommend, and makes a
# recommender for it.

# %%
from reco_helpers import Recommender, load_catalog
from reco_helpers.views import Panel, QueryBox, k_slider, plot_bars, plot_map

catalog = load_catalog()
reco = Recommender(catalog)
catalog["a3"].title

# %% [markdown]
# Our reader has finished article `a3`, "Deploying a REST API with FastAPI". Ask for three more like
# it. Throughout the course, `k` is the number of results that you want.

# %%
picks = reco.similar("a3", k=3)
picks

# %% [markdown]
# Serving a model with FastAPI, calling an API with curl, designing REST routes: three sensible next
# reads. The recommender saw no clicks and no ratings, and it didn't use the `topic` column. A
# model read each title and text, and that was enough.
#
# The `score` says how alike the model finds two articles. Every other article has one, so we can
# look at both ends of the list.
#
# <!-- figure: Bar chart of six scores. The three articles most like a3, all on web APIs, score
# 0.78, 0.71 and 0.70. The three least like it, all on images, score 0.40 or less. -->

# %% tags=["fold"]
everything = reco.similar("a3", k=len(catalog))
ends = [*everything[:3], *everything[-3:]]
titles, scores = [end.article.title for end in ends], [end.score for end in ends]
plot_bars(titles, scores, "The three articles most like a3, and the three least", "score")

# %% [markdown]
# The bottom three are about recognising images, a long way from web services.
#
# Behind the scores, the model gives each text a position, so that texts on the same subject lie
# close together. To recommend is to look around the article that was just read. Here is a flattened
# view, with a dot for each article.
#
# <!-- figure: A cloud of 240 grey dots, one for each article. The article just read is at one edge
# of the cloud, and the three recommended ones are marked near it. -->

# %%
plot_map(reco, marked={"just read": ["a3"], "recommended": picks.ids}, title="The catalog as a map")

# %% [markdown]
# The picks are in the same part of the map. Some grey dots look closer still, but only because
# flattening distorts distances. Lesson 1 shows what the positions really are.
#
# ## A live panel
#
# The same model can place a sentence on that map, in French or in English. In the panel below,
# choose a suggestion and drag the slider. The table follows at once.


# %% tags=["fold"]
def show(query, k):
    return reco.search(query, k)


examples = [
    "make my SQL queries faster",
    "how do I keep passwords safe?",
    "créer des APIs web en Python",
]
Panel(show, query=QueryBox(examples), k=k_slider(3, high=10))

# %% [markdown]
# The first request is in English, and it finds French articles on slow queries (*requêtes lentes*)
# and indexes.

# %% [markdown] tags=["notebook-only"]
# You can type your own and press Enter. The first time, that downloads the model (220 MB).
# Everything that the lessons suggest works with no network and no download.
#
# ## Working in a notebook
#
# | To | Do this |
# | :-- | :-- |
# | Run a cell | Shift+Enter. Go from the top down: a cell uses names from those above it. |
# | Run a whole lesson | *Run > Run All Cells*. Each lesson stands alone. |
# | Wake a panel that says "Snapshot" | Run the cells above it, then its own. |
# | Try something of your own | Press Esc, then B, for a new cell below. |
# | Read a helper's source | Add `??` to its name, as in `reco.similar??`, and run the cell. |
# | Start afresh | *Kernel > Restart Kernel and Run All Cells*. |
# | Get the original lesson back | Rename your copy, then start the course again. |
#
# <!-- site:
# ## Working on this site
#
# | To | Do this |
# | :-- | :-- |
# | Move a slider | Drag it, or reach it with Tab and use the arrow keys. |
# | See the code behind a panel or a plot | Open the fold above it. |
# | See what you have done | Go to the [contents](index.html#lessons). Your browser remembers. |
# | Change a lesson's code | [Install the course](../docs/setup.md), and work in its notebooks. |
# -->

# %% [markdown]
# When a lesson says **Predict**, settle on an answer before you touch the controls. A wrong guess
# shows you exactly what you had misunderstood.
#
# ## How the exercises work
#
# From lesson 1 on, each lesson ends with two or three small functions for you to write. Here is one
# from lesson 2:
#
# ```python
# def best_rows(scores, k):
#     """The row numbers of the k highest scores, best first."""
#     ...
# ```

# %% [markdown] tags=["notebook-only"]
# Replace the `...` with your code and run the cell. Its last line, `check(best_rows)`, calls the
# checker.
#
# <!-- site: Replace the `...` with your code and press **Check**. Your code runs in your browser,
# and is sent nowhere. -->

# %% [markdown]
# The checker tries your function on hundreds of cases, and any correct way of writing it passes. If
# some fail, it shows you one that is small enough to follow by hand. In every exercise, leave your
# function's arguments as they came: its caller may still need them.
#
# | You see | It means |
# | :-- | :-- |
# | ✎ Waiting for your code | You haven't started. The rest of the lesson works all the same. |
# | ✗ Not yet | You get a small case that fails and, for a common mistake, what went wrong. |
# | ✓ Correct | Every case passes. |

# %% [markdown] tags=["notebook-only"]
# If you are stuck, run `hint("best_rows")` in a new cell, with your exercise's name. Each run gives
# one more hint. `solution("best_rows")` shows an answer.
#
# <!-- site: If you are stuck, each press of **Hint** gives one more hint, and **Show a solution**
# gives an answer. -->

# %% [markdown]
# ## The map of the course
#
# | Lesson | The question | Minutes |
# | :-- | :-- | --: |
# | [0. Start here](00_start_here.ipynb) | How does this course work? | 10 |
# | [1. Embeddings and similarity](01_embeddings.ipynb) | When are two texts alike? | 25 |
# | [2. Similar articles](02_similar_articles.ipynb) | What goes under "Read next"? | 20 |
# | [3. Reader profiles](03_reader_profiles.ipynb) | What suits this reader? | 25 |
# | [4. Text queries](04_text_queries.ipynb) | What if they tell us what they want? | 20 |
# | [5. Diversity with MMR](05_diversity.ipynb) | What if the list repeats itself? | 30 |
# | [6. Cold start](06_cold_start.ipynb) | What about a new article, or a new reader? | 25 |
# | [7. Is it any good?](07_evaluation.ipynb) | How do we measure a recommender? | 35 |
# | [8. Richer readers](08_richer_readers.ipynb) | What if tastes are mixed, or change? | 30 |
# | [9. Blending signals](09_blending_signals.ipynb) | What else can we go on? | 35 |
# | [10. Your own catalog](10_your_own_catalog.ipynb) | How do I use my own files? | 40 |
# | [11. Scaling up](11_scaling_up.ipynb) | What changes when the catalog is very large? | 30 |
# | [12. A real site](12_a_real_site.ipynb) | How do I give a blog its related posts? | 45 |
#
# Lessons 1 to 5 are the core, and take two hours. Lessons 6 to 9 test and improve what you have
# built, and 10 to 12 put it to work. If you came with a catalog of your own and little time, do 1
# and 2, then 10, or 12 for a blog.
#
# The [glossary](../docs/glossary.md) gives the course's terms in English and in French.
#
# ## The catalog

# %%
catalog

# %% [markdown]
# There are 240 short French articles, half on machine learning and half on software engineering.
# The lessons translate a title whenever the argument rests on it. The three levels are *débutant*
# (beginner), *intermédiaire* and *avancé*.
#
# The catalog is **model-written**: a language model wrote the articles for this course, and gave
# them their topics, levels and dates. They were never published. Expect a real catalog to be
# messier.
#
# ## Choosing an embedder
#
# The **embedder** is the model that gives each text its position. If in doubt, keep the default.
#
# | | Local, the default | OpenAI |
# | :-- | :-- | :-- |
# | Model | `granite-embedding-107m-multilingual`, from IBM | `text-embedding-3-large` |
# | Your texts | Stay on your computer | Are sent to OpenAI |
# | Cost | Free | Charged to your account |
# | Needs | One download, when you first type a new text | An API key and a network |

# %% [markdown] tags=["notebook-only"]
# This cell names the one that you are using.

# %% tags=["notebook-only"]
from reco_helpers.embeddings import default_embedder

print(type(default_embedder()).__name__)

# %% [markdown]
# <!-- site: These pages show the default's results. The choice is yours once you have
# [installed the course](../docs/setup.md). -->
#
# To take the whole course with OpenAI, set two variables in your terminal, then start the course
# from that terminal:
#
# | Terminal | Commands |
# | :-- | :-- |
# | macOS or Linux | `export RECO_EMBEDDER=openai OPENAI_API_KEY=your-key` |
# | Windows PowerShell | `Set-Item Env:RECO_EMBEDDER openai; Set-Item Env:OPENAI_API_KEY your-key` |
#
# A key alone sends nothing anywhere: it takes `RECO_EMBEDDER=openai` too. With either embedder,
# results are kept on your disk, so running a lesson again doesn't embed its articles again.
#
# **The lessons' prose describes the default model's outputs.** With OpenAI every cell still runs,
# but the scores, and some of the rankings, will differ from those in the text.
#
# ## Takeaways
#
# - The texts alone are enough to make sensible recommendations.
# - Go from the top down, predict before you move a control, and let the checker mark your work.
# - The default embedder is free, and keeps your texts on your computer.
#
# **Next:** [1. Embeddings and similarity](01_embeddings.ipynb)
