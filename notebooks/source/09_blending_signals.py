# %% [markdown]
# # 9. Blending signals
#
# A reader searches for a library by name, and the embeddings miss both articles that mention it.
# Words would have found them, and a reading log knows things that neither can see. How do you put
# three kinds of evidence into one score, and still say why an article came first?
#
# **You will**
#
# - score articles by their keywords, and by what others read next;
# - blend scores that have different scales, without breaking MMR;
# - see why a weight that suits one kind of query fails on another;
# - split a recommendation into its reasons, and measure whether the blend is any better.
#
# **Time:** about 35 minutes, of which 10 for the exercises.

# %%
import re

import numpy as np

from reco_helpers import Recommender, evaluate, load_catalog, load_log, load_queries, mmr, top_k
from reco_helpers.course import check, hint, solution
from reco_helpers.views import Panel, QueryBox, Slider, Table, plot_bars

catalog = load_catalog()
reco = Recommender(catalog)
vectors = reco.vectors

# %% [markdown]
# ## A name that the embeddings blur
#
# Pydantic is a Python library that validates data. Let's search for it.

# %%
reco.search("Pydantic", k=4)

# %% [markdown]
# All four are in the world of Python, and none mentions Pydantic. Which articles do, and where
# did they come?


# %%
def words(text):
    return set(re.findall(r"\w+", text.lower()))


naming_it = [a.id for a in catalog if "pydantic" in words(f"{a.title} {a.text}")]
ranking = reco.search("Pydantic", k=len(catalog)).ids
Table(["id", "title", "rank"], [[a, catalog[a].title, ranking.index(a) + 1] for a in naming_it])

# %% [markdown]
# Seventh, and 82nd. An embedding sums up a whole text, and one word among sixty leaves little
# trace in it. That is what you want for a subject, and not for a name, a product code or an error
# message.
#
# A **signal** is any way of giving each article a score. So far the cosine has been our signal.
# We need a second.
#
# ## Keywords
#
# The **keyword** signal scores the words that a text shares with the query. Take four tiny texts,
# and the query "python api pydantic". Should its three words count the same?
#
# <!-- figure: Bar chart of how many of the four texts have each word: all four have python, two
# have api, and one has pydantic. -->

# %%
texts = ["python api pydantic", "python api django", "python tests", "python tensors"]
asked = ["python", "api", "pydantic"]
found_in = {word: sum(word in words(text) for text in texts) for word in asked}
plot_bars(asked, list(found_in.values()), "How many of the four texts have the word?", "texts")

# %% [markdown]
# "python" is everywhere, so it tells us nothing. "pydantic" picks out a single text. So weigh each
# word by its **rarity**, also called inverse document frequency, or IDF:
#
# $$\text{rarity} = \ln \frac{\text{number of texts}}{\text{number of texts with the word}}$$

# %%
rarity = {word: np.log(len(texts) / count) for word, count in found_in.items()}
Table(["word", "texts with it", "rarity"], [[w, found_in[w], rarity[w]] for w in asked])

# %% [markdown]
# A text's score is the rarity that it matches, as a share of the whole query's. The second text
# has "python" and "api", so it should get (0 + 0.69) / (0 + 0.69 + 1.39), a third.


# %%
def keyword_score(text):
    return sum(rarity[w] for w in asked if w in words(text)) / sum(rarity.values())


Table(["text", "keyword score"], [[text, keyword_score(text)] for text in texts])

# %% [markdown]
# `keywords=True` adds this signal to the helper, and `.only("keywords")` shows it alone. It finds
# the same two articles as our own search for the word.

# %%
with_keywords = Recommender(catalog, keywords=True)
keywords_alone = with_keywords.only("keywords")
set(keywords_alone.search("Pydantic").ids) == set(naming_it)

# %% [markdown]
# Its **scores** are not ours, though. It uses BM25, the search engines' version of this idea:
# the rarity is smoothed, a repeated word counts a little more, and a long text a little less. A
# text that has only a few of the query's words is marked down further.
#
# It also prepares each text in its own language. Accents, case and elisions (*l'*, *d'*) go. So
# do little words, known as **stop words**, and endings, which leaves each word's **stem**. Each
# pair of neighbouring stems counts as one more term.

# %%
from reco_helpers.signals.words import terms

terms("L'entraînement des Réseaux")  # "the training of networks"

# %% [markdown]
# Without `.only`, you get a **blend**: both signals in one score, which we'll build below. The two
# articles that name Pydantic come first, and the embeddings fill the rest of the list.

# %%
with_keywords.search("Pydantic", k=4)

# %% [markdown]
# **Predict:** which signal copes with the name `Optuna`, another library? With the misspelt
# `Pydantik`? With an English query on this French catalog?


# %% tags=["fold"]
def show_search(query):
    def titles(recommender):
        found = recommender.search(query, k=3)
        rows = [[each.article.id, each.article.title] for each in found]
        return Table(["id", "title"], rows) if rows else "No article has these words."

    sides = {"Embeddings": reco, "Keywords": keywords_alone, "Blend": with_keywords}
    return {name: titles(recommender) for name, recommender in sides.items()}


Panel(show_search, query=QueryBox(["Pydantic", "Optuna", "Pydantik", "keeping passwords safe"]))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# Keywords find `a233`, the one article that names Optuna, and the embeddings don't. In English it
# is the reverse: no word matches, but the embeddings find the articles on passwords (*mots de
# passe*) and logging in. Each time, the blend follows the signal that knows something.
#
# Nothing rescues `Pydantik`. A blend helps only where its signals fail in different places.
#
# </details>

# %% [markdown]
# ## What others read next
#
# The third signal ignores the text altogether. In lesson 6, co-reading gave us "people also
# read". Let's add a direction: after an article, what was among each reader's next five reads?
#
# The log is **simulated**, from topics, levels and dates. It shows the mechanics, and says nothing
# about real readers.

# %%
log = load_log()
histories = [log.history(reader) for reader in log.reader_ids]


def read_next(article):
    counts = np.zeros(len(catalog))
    for history in (h for h in histories if article in h):
        after = history.index(article) + 1
        counts[catalog.rows(history[after : after + 5])] += 1
    return counts


# %% [markdown]
# Our example is `a16`, "Writing your first test with pytest". We now have two scores for every
# article. `best` ranks by any score, and shows both.

# %%
source = catalog.row("a16")
cosines, counts = vectors @ vectors[source], read_next("a16")


def without(row, scores):
    return np.where(np.arange(len(scores)) == row, -np.inf, scores)


def best(scores):
    rows = top_k(without(source, scores), 5)
    lines = zip(rows, catalog.labels(rows), cosines[rows].tolist(), strict=True)
    table = [[catalog.ids[r], title, c, int(counts[r]), float(scores[r])] for r, title, c in lines]
    return Table(["id", "title", "cosine", "read next by", "score"], table)


# %%
best(cosines)

# %%
best(counts)

# %% [markdown]
# The lists share one article. The embeddings start with three more introductions to testing. The
# simulated readers went on to other parts of the topic: code coverage, contracts between services,
# code review.
#
# ## Why you can't just add them
#
# We would like some of each, so let's try the sum.

# %%
best(cosines + counts)

# %% [markdown]
# These are co-reading's five again. One more reader adds 1, which is more than the whole gap
# between the best cosine and the worst, so the cosine only breaks ties. And with ten times the
# traffic the counts would be ten times larger: the balance would shift with no one deciding it.
#
# What gives a signal its say is its **spread**, how much it varies from one article to another.
# The standard deviation, `std`, measures that.
#
# <!-- figure: Bar chart of two standard deviations. That of the counts, about 0.8, is some ten
# times that of the cosines, about 0.07. -->

# %%
spreads = {"cosine": cosines.std(), "read next by": counts.std()}
plot_bars(list(spreads), list(spreads.values()), "One signal shouts", "standard deviation")

# %% [markdown]
# So put both in the same unit first. Subtract a signal's mean, and divide by its spread. The
# result is a **z-score**: 2 means "two standard deviations above the average article", whatever
# the signal. Now a weight means what it says.
#
# $$z(x) = \frac{x - \text{mean}(x)}{\text{std}(x)} \qquad
# \text{blend} = (1 - w) \, z(\text{cosines}) + w \, z(\text{counts})$$


# %%
def z(scores):
    if scores.min() == scores.max():  # a flat signal has nothing to say
        return np.zeros(len(scores))
    return (scores - scores.mean()) / scores.std()


def blend(cosines, counts, weight):
    return (1 - weight) * z(cosines) + weight * z(counts)


# %% [markdown]
# **Predict:** `a153` is first for neither signal, but does well on both. Can it come first in the
# blend? And how long will `a220` last, with the best cosine but a count of 0?


# %% tags=["fold"]
def show_blend(weight):
    return best(blend(cosines, counts, weight))


Panel(show_blend, weight=Slider("weight", 0.25, 0, 1, 0.05, ends=("embeddings", "co-reading")))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# `a153` leads at 0.25 and at 0.5, and at neither end: a blend rewards agreement. `a220` has left
# the list by 0.5. The more you trust co-reading, the harder it gets for an article with no
# readers to find its first. That is lesson 6's cold start again.
#
# </details>

# %% [markdown]
# ## Back to the cosine's spread
#
# Z-scores set a trap for MMR. Recall from lesson 5 that each pick maximises
#
# $$\lambda \times \text{relevance} - (1 - \lambda) \times \text{redundancy}$$
#
# That is another sum of two signals! Redundancy is still a cosine, and relevance now has a spread
# more than ten times as wide. The cure is to shrink the blend until it varies as much as the
# cosine did. This leaves the order of the scores alone.


# %%
def rescaled(scores, cosines):
    return scores * cosines.std() / scores.std()


# %% [markdown]
# Does it matter? For every article in the catalog, let's see if λ = 0.7 brings anything new into
# its five recommendations.
#
# <!-- figure: Bar chart of how many of the 240 lists λ = 0.7 changes: nearly nine in ten on
# cosines, one in ten on the blend in z-scores, and more than half on the rescaled blend. -->


# %%
def mmr_changes(row, scores):
    relevance = without(row, scores)
    return set(mmr(vectors, relevance, 5, mmr_lambda=0.7)) != set(top_k(relevance, 5))


changed = np.zeros(3)
for row, article in enumerate(catalog.ids):
    plain = vectors @ vectors[row]
    mixed = blend(plain, read_next(article), 0.5)
    changed += [mmr_changes(row, scores) for scores in (plain, mixed, rescaled(mixed, plain))]

# %% tags=["fold"]
kinds = ["cosines", "blend, in z-scores", "blend, rescaled"]
plot_bars(kinds, changed, "Lists that λ = 0.7 changes", f"lists, out of {len(catalog)}")

# %% [markdown]
# On z-scores, MMR leaves nine lists in ten as they were. Nothing crashes: the λ slider just
# stops doing much. Rescaled, it changes more than half of them again. That is still fewer than on
# cosines, since the same spread over the catalog doesn't mean the same gaps at the top of a list.
#
# ## The helper's blend
#
# For a query, you now know enough to rebuild it exactly, given its BM25 scores. It takes the
# cosine's z-score, and adds the keyword score times a fixed weight. The keyword score is not
# turned into a z-score: it already runs from 0 to 1, and a feeble match should stay feeble even
# when it is the only one.

# %%
from reco_helpers.blend import FULL_MATCH

found = keywords_alone.search("Pydantic", k=len(catalog))
matches = np.zeros(len(catalog))
matches[found.rows] = found.scores

plain = vectors @ reco.embed(["Pydantic"])[0]
by_hand = rescaled(z(plain) + FULL_MATCH * matches, plain)

result = with_keywords.search("Pydantic", k=4)
np.allclose(result.scores, by_hand[result.rows], atol=1e-5)

# %% [markdown]
# For an article or a history, `log=` adds co-reading to the blend.

# %%
full = Recommender(catalog, keywords=True, log=log)
full.similar("a16", k=5)

# %% [markdown]
# These are co-reading's five once more, in another order: where the log knows an article well, the
# helper's weights favour it, because that did best on a real log. Unlike in our raw sum, the
# balance was chosen, and more traffic doesn't keep tipping it.
#
# These scores aren't cosines: 0 is now roughly an average article. And they are **not** our
# `blend` at some weight. The plan is the same, a weighted sum brought back to the cosine's spread,
# but each part is more careful.
#
# - **Embeddings** use a *whitened* cosine, which plays down what all the articles have in common.
#   Either `keywords=True` or `log=` turns this on.
# - **Keywords** compare two articles, by the cosine of their BM25 weights. An article that matches
#   a little of everything has its usual score taken off. Keywords weigh more in a catalog of
#   long texts.
# - **Co-reading** counts nearer reads and the same sitting more, and earlier reads a little. Counts
#   become chances of going from one article to the other, lowered when readers are few, which
#   is called *shrinkage*. Their square roots are the signal.
# - **The weights** are fixed. There are no z-scores, since none of these three grows without limit
#   as traffic does.
# - **An article that nobody has read** is lifted into the list if it is among the best on content,
#   so that it can find a first reader.
#
# ## Saying why
#
# A sum can be taken apart. Here is a reader of `a4` (PostgreSQL), then `a30` (SQL indexes).

# %%
result = full.for_reader(["a4", "a30"], k=5)
result.why()

# %% [markdown]
# The percentages are each signal's share of the score, and the last column names the reads behind
# it. For one result, `because` has the terms themselves, split by signal and by read.

# %%
because = result[0].because
rows = [["signal", *term] for term in because.signals.items()]
rows += [["read", *term] for term in because.reads.items()]
Table(["split by", "term", "value"], rows, f"{result.ids[0]} scores {result[0].score:.2f}")

# %% [markdown]
# This is no story made up afterwards. Either split adds up to the score.
#
# <!-- figure: Five stacked bars, one for each recommended article, split into co-reading,
# embeddings and keywords. Co-reading makes up most of every bar, and the other two add a little
# each. -->

# %%
totals = [sum(because.signals.values()), sum(because.reads.values())]
np.allclose(totals, result[0].score, atol=1e-5)

# %% tags=["fold"]
signals = ["co-reading", "embeddings", "keywords"]
plot_bars(
    [f"{each.article.id} {each.article.title}" for each in result],
    {name: [each.because.signals[name] for each in result] for name in signals},
    "Each bar is a score, and each part is a signal (simulated log)",
    "score",
    stacked=True,
)

# %% [markdown]
# Co-reading supplies most of every score. `a117`, on Redis, is there almost by co-reading alone,
# so "similar to what you read" would be a false caption for it. `a148`, on choosing an index's
# columns, has the support of all three signals, and comes first.
#
# ## Is the blend any better?
#
# A plausible list proves nothing. As in lesson 7, hide each simulated reader's last read, and see
# who finds it. `evaluate` refits co-reading without the hidden reads.

# %%
report = evaluate({"plain": reco, "with keywords": with_keywords, "all three": full}, log, k=10)
report

# %% [markdown]
# To compare two lines, look at their difference on the same readers. An interval that spans 0
# settles nothing.

# %%
pairs = [("with keywords", "plain"), ("all three", "plain"), ("all three", "co-reading alone")]
rows = [[f"{a} minus {b}", report.gaps(a, b)["hit@10"]] for a, b in pairs]
Table(["difference", "hit@10"], rows, "Simulated readers, with paired 95% intervals")

# %% [markdown]
# - **Keywords show no clear gain here.** These readers choose by topic, level and date, and never
#   look for a name. This test has no queries either, so it can't see what we fixed for Pydantic.
# - **All three together double the plain method's hits.** The log was made by rules, and
#   co-reading picks up their traces. That shows that the code works, not what your site will gain.
# - **The blend is not clearly ahead of co-reading alone.** On this log, content earns its place
#   elsewhere: it answers queries, and recommends articles that nobody has read yet.
#
# Don't drop keywords on the word of a simulation. On MARS, the real log of
# [lesson 7](07_evaluation.ipynb), `keywords=True` (whitened cosine included) raised hit@10 from
# 0.226 to 0.278. For your own readers, run this same comparison on your own log.
#
# ## A weight belongs to its queries
#
# `keywords=` also takes a number, which multiplies the keywords' weight: `True` is 1. To choose it
# for `search`, you need **judged queries**: queries whose right answer you know.
#
# The easy way to get some is to open an article and write a query for it. You will then borrow its
# words, whether you mean to or not. Let's take that to the extreme, and copy five words from each
# of ten articles. Beside them are queries for the same articles in other words, as from someone
# who hasn't read them. Those are model-written, and avoid the article's words on purpose.

# %%
in_own_words = {
    "a10": "pourquoi la boutique me propose ces articles",
    "a42": "mon programme est lent sur de longues listes de nombres",
    "a58": "mettre en forme mes fichiers sans y penser",
    "a74": "savoir si mes tests attrapent vraiment les bugs",
    "a122": "éviter de renvoyer la même page à chaque visite",
    "a154": "mon modèle est trop sûr de lui",
    "a170": "quelle machine acheter pour débuter",
    "a186": "détecter une panne sans exemple de panne",
    "a202": "rendre un modèle plus léger",
    "a218": "ouvrir sa session avec son empreinte digitale",
}
copied = {article: " ".join(catalog[article].text.split()[20:25]) for article in in_own_words}
Table(["answer", "copied", "in own words"], [[a, copied[a], in_own_words[a]] for a in copied][:3])

# %% [markdown]
# `evaluate` takes judged queries in place of a log.
#
# **Predict:** if you tuned the weight on the copied queries, would you make it high or low? What
# would that weight do to the others?


# %% tags=["fold"]
def ndcg(queries, keywords):
    judged = load_queries([{"query": query, "id": article} for article, query in queries.items()])
    report = evaluate({"it": with_keywords.with_keywords(keywords)}, judged, baselines=False)
    return report["it"]["nDCG@10"]


def show_weight(keywords):
    kinds = {"copied": copied, "in own words": in_own_words}
    return Table(["queries", "nDCG@10"], [[name, ndcg(kinds[name], keywords)] for name in kinds])


Panel(show_weight, keywords=Slider("keywords", 0, 0, 4, 0.5, ends=("none", "heavy")))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# On the copied queries, keywords only ever help, and nothing warns you against a weight of 4. On
# the others, that weight makes the lists worse than embeddings alone: the words that match are in
# the wrong articles. Ten queries give wide intervals, but real data shows the same pull.
# Questions written in front of their answer gain a lot from keywords, and people's own questions
# gain less, and sometimes nothing.
#
# </details>

# %% [markdown]
# So tune on the queries that your readers really type. If you have none, choose a weight that does
# fairly well on several kinds at once, and test it on a set that played no part in the choice.
# That is how the helper's was chosen: the page on [quality](../docs/quality.md) has the figures.
#
# ## Exercises
#
# ### 1. Warm-up: shares, when a signal says no
#
# A signal can count against an article, and its term is then negative. Dividing terms by their
# sum would give shares above 100%, or a division by zero. Do as `why()` does: divide each term by
# the sum of the terms' **absolute values**, and keep its sign.
#
# `[0.3, -0.1]` gives `[0.75, -0.25]`. At least one term isn't zero.


# %%
def signal_shares(terms):
    """Each term's share of the score. `terms` is an array."""
    ...


check(signal_shares)

# %% [markdown]
# ### 2. Keywords with no query
#
# To find similar articles, use an article's own words as the query. Each of `texts` is a list of
# words, perhaps with repeats. Score every text, `texts[row]` included, by the **total rarity of
# the different words** that it shares with `texts[row]`. Use the lesson's formula for rarity, and
# don't divide the total by anything.
#
# For `[["sql", "index"], ["sql", "join"]]` and `row = 0`, "sql" has a rarity of ln(2/2) = 0 and
# "index" of ln(2/1) = 0.69. The answer is about `[0.69, 0]`.


# %%
def shared_rarity(texts, row):
    """One score for each text."""
    ...


check(shared_rarity)

# %% [markdown]
# ### 3. Stretch: any number of signals, ready for MMR
#
# `signals` has a row for each signal and a column for each article. Its first row is the cosine.
# Turn each row into z-scores, add the rows up with their `weights`, and scale the result to the
# first row's spread. A flat row, such as co-reading for an article with no readers, adds nothing.
# You may assume that the first row and the sum aren't flat.
#
# With the rows `[0.6, 0.8]` and `[50, 10]`, the z-scores are `[-1, 1]` and `[1, -1]`. Weights of
# 1 and 3 give `[2, -2]`. The cosine's spread is 0.1, so the answer is `[0.1, -0.1]`.


# %%
def blend_signals(signals, weights):
    """One score for each article, with the spread of `signals[0]`."""
    ...


check(blend_signals)

# %% [markdown]
# ## Questions
#
# **1. Add 100 to every article's relevance. Or multiply it by 100. Which one changes MMR's list?**
#
# <details><summary>Show the answer</summary>
#
# Multiplying. Adding raises every candidate alike, so the same one wins each pick. Multiplying
# widens the gaps in relevance until redundancy can't bridge them, as if λ were nearly 1. That is
# why we restore the cosine's spread, and don't bother with its mean.
#
# </details>

# %% [markdown]
# **2. For Pydantic, the plain search's first result scored 0.60, and the blend's only 0.20. Is the
# blend less sure?**
#
# <details><summary>Show the answer</summary>
#
# No. The first is a cosine, and even unrelated texts have a fair one. The second is a distance
# above the average article. Neither is a probability. Compare scores within a list, and compare
# recommenders on held-out reads.
#
# </details>

# %% [markdown]
# **3. `why()` gives co-reading most of a score. Would the article vanish without the log?**
#
# <details><summary>Show the answer</summary>
#
# Not necessarily. The shares say how this score was made, but a rank depends on the other
# articles too, and they would lose their co-reading as well. `a148` is such a case: try
# `with_keywords.for_reader(["a4", "a30"])`.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - Embeddings know subjects, keywords know names, and co-reading knows what people do. A blend
#   helps where they fail in different places.
# - In a sum, the signal with the widest spread decides. Put signals on known scales before you
#   weigh them, and go back to the cosine's spread before MMR.
# - A weighted sum explains itself: `result.why()` and `result[0].because` give its real terms.
# - A weight is only as good as the queries that it was tuned on.
# - One more signal is not always one more hit. Measure it, against each signal alone too.
#
# **Next:** [10. Your own catalog](10_your_own_catalog.ipynb)
