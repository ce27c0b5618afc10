# %% [markdown]
# # 7. Is it any good?
#
# So far we have judged a list by looking at it, and nearly any list of related titles looks
# right. Would our recommender have found what people really went on to read? And would it do
# better than just showing everyone the most-read articles?
#
# **You will**
#
# - hide some reads, and measure how often a recommender finds them;
# - compare it with simple rivals, and tell a real gap from luck or a leak;
# - put a price on diversity, and see what the same test showed on real readers.
#
# **Time:** about 35 minutes, of which 12 for the exercises.

# %%
import numpy as np

from reco_helpers import Recommender, evaluate, load_catalog, load_log, sweep
from reco_helpers.course import check, hint, solution
from reco_helpers.ranking import diversity
from reco_helpers.views import (
    Panel,
    Slider,
    Table,
    k_slider,
    new_figure,
    plot_evaluation,
    plot_sweep,
)

catalog = load_catalog()
reco = Recommender(catalog)
log = load_log()

# %% [markdown]
# The log is lesson 6's, so its readers are **simulated**. It will teach us how to measure, but
# its figures say nothing about real people. Those come at the end.
#
# ## Hide a read, and look for it
#
# A log lets us set an exam to which we know the answers. Hide each reader's last read: that is
# the **held-out read**. Give the recommender the earlier ones, and see whether it finds the
# hidden one. We test the readers with at least five reads, so that four are left for a profile.

# %%
histories = [log.history(reader) for reader in log.reader_ids]
histories = [history for history in histories if len(history) >= 5]
len(histories)

# %% [markdown]
# Here is the exam for one of them.

# %%
*earlier, held_out = log.history("sim15")
print("Given: ", earlier)
print("Hidden:", held_out, catalog[held_out].title)

# %% [markdown]
# Rank every unread article for this reader, and note the held-out one's place: its **rank**,
# counted from 1.


# %%
def rank_of_last(history):
    *earlier, held_out = history
    return reco.for_reader(earlier, k=len(catalog)).ids.index(held_out) + 1


rank_of_last(log.history("sim15"))

# %% [markdown]
# Fourteenth, out of more than two hundred. That is close, but a page that shows ten articles
# would have missed it.
#
# ## From ranks to one figure
#
# A **hit** is a held-out read that is in the top k, and **hit@k** ("hit at k") is the share of
# readers who get one. It treats first and tenth place alike, though people look mostly at the top
# of a list. **nDCG@k** gives a hit less credit the lower it is.
#
# <!-- figure: Bar chart of a reader's credit at each rank from 1 to 15. For hit@10 it is 1 up to
# rank 10. For nDCG@10 it falls from 1 at first place to 0.5 at third and about 0.3 at tenth. Beyond
# rank 10, both are 0. -->

# %% tags=["fold"]
places = np.arange(1, 16)
figure, axes = new_figure("What one reader adds to each measure, with k = 10", height=3)
axes.bar(places, places <= 10, color="lightgrey", label="hit@10")
axes.bar(places, (places <= 10) / np.log2(1 + places), width=0.45, label="nDCG@10")
axes.set(xlabel="rank of the held-out read", ylabel="credit", xticks=places)
axes.legend(frameon=False)
figure

# %% [markdown]
# The credit is $1 / \log_2(1 + \text{rank})$: 1 for first place, 0.5 for third, and nothing
# beyond k. (The name stands for *normalised discounted cumulative gain*. With one held-out read
# for each reader, this is all that is left of its formula.) Both measures are means over readers.


# %%
def hit_at(ranks, k):
    return np.mean(ranks <= k)


def ndcg_at(ranks, k):
    return np.mean((ranks <= k) / np.log2(1 + ranks))


# %% [markdown]
# Check them by hand on four readers, with ranks 1, 3, 14 and 90. Two of the four are hits, and
# their credits make (1 + 0.5 + 0 + 0) / 4 = 0.375.

# %%
four = np.array([1, 3, 14, 90])
print(f"hit@10 = {hit_at(four, 10):.3f}, nDCG@10 = {ndcg_at(four, 10):.3f}")

# %% [markdown]
# Now for all the simulated readers. We show three decimals in this lesson, as the gaps are small.

# %%
ranks = np.array([rank_of_last(history) for history in histories])
print(f"hit@10 = {hit_at(ranks, 10):.3f}, nDCG@10 = {ndcg_at(ranks, 10):.3f}")

# %% [markdown]
# `evaluate` sets the same exam in one call, to as many recommenders as you name. We call ours
# "plain", as it uses embeddings alone.

# %%
report = evaluate({"plain": reco}, log, k=10)
theirs = [report["plain"]["hit@10"].value, report["plain"]["nDCG@10"].value]
np.allclose(theirs, [hit_at(ranks, 10), ndcg_at(ranks, 10)])

# %% [markdown]
# ## Is one hit in six good?
#
# On its own, the figure means nothing: it would be higher with a smaller catalog, or a larger k.
# It needs a **baseline**, a simple method that ours must beat to be worth its trouble. `evaluate`
# adds four:
#
# | Baseline | Recommends |
# | :-- | :-- |
# | random | any ten unread articles |
# | most read | the ten unread articles with the most readers |
# | keywords alone | articles that share words with the history, with no embeddings |
# | co-reading alone | what others read next, as in lesson 6 |
#
# **Predict:** put these four and "plain" in order, before you look.

# %%
report

# %% [markdown]
# Read the hit@10 column first, and leave the brackets for a moment. The plain recommender finds
# more than random, most read and keywords. But **co-reading finds twice as many**. These
# simulated readers choose by topic, level and date. A log reflects all three, while a text mostly
# gives away its topic.
#
# The last two columns don't ask whether the lists were right. Diversity is lesson 5's, averaged
# over the lists. **Coverage** is the share of the catalog that appears in at least one list: "most
# read" never shows more than 7% of it, to anyone.
#
# Here is accuracy against diversity. Higher and further right is better.
#
# <!-- figure: Accuracy against diversity for five methods, each with its interval. Co-reading alone
# is the most accurate by far, then plain, keywords alone, most read and random. Plain is the least
# diverse, and random the most. -->

# %%
plot_evaluation(report)

# %% [markdown]
# Random lists are the most diverse and the least accurate, so diversity alone is no goal. The
# plain lists are the least diverse, and no wonder: their articles are all chosen for being close
# to one profile, so they are close to each other.
#
# The vertical bars are the table's brackets. They answer the next question.
#
# ## Could it be luck?
#
# Other readers would have given other figures. We have no others, but we can imitate them: draw
# 476 readers from our 476 at random, so that some come twice and some not at all, and measure
# again. Doing that many times is called the **bootstrap**.
#
# <!-- figure: Histogram of hit@10 over 1,000 redrawn samples. It is a bell around 0.16, whose
# middle 95% runs from about 0.13 to 0.20. -->

# %%
generator = np.random.default_rng(0)
redrawn = [hit_at(generator.choice(ranks, len(ranks)), 10) for _ in range(1000)]
low, high = np.percentile(redrawn, [2.5, 97.5])
print(f"[{low:.3f}, {high:.3f}]")

# %% tags=["fold"]
figure, axes = new_figure("hit@10 on 1,000 redrawn samples of the simulated readers", height=3)
axes.bar(*np.unique(redrawn, return_counts=True), width=0.8 / len(ranks))
axes.axvspan(low, high, color="lightgrey", zorder=0, label="the middle 95%")
axes.set(xlabel="hit@10", ylabel="samples")
figure.legend(frameon=False, loc="outside right center")
figure

# %% [markdown]
# The middle 95% of those figures is the 95% **interval**. Our 0.164 really means "probably between
# 0.13 and 0.20". Halving that width would take four times as many readers.
#
# The bracket beside "plain" in the table is nearly the same. It differs because redrawing is too
# sure of itself with few readers: if two out of two get a hit, so does every redraw. `evaluate`
# therefore adds one imagined miss for the low end, and one imagined hit for the high end.
#
# The intervals of "plain" and "keywords alone" overlap. Is that a draw? Not necessarily. Both sat
# the same exam, so the right test takes their difference reader by reader, and bootstraps that.

# %%
report.difference("plain", "keywords alone")

# %% [markdown]
# The interval for hit@10 lies above 0, though only just. Embeddings probably do beat keywords on
# this log, by anything from about one hit to nine in a hundred readers. Had the interval
# included 0, we could not have said which is better.
#
# ## Could it be a leak?
#
# A **leak** lets a recommender see something that it couldn't have known at the time. Here is
# the commonest: give co-reading the whole log, then test it on reads from that log.

# %%
leaky = reco.with_log(log).only("co-reading")
found = [history[-1] in leaky.for_reader(history[:-1], k=10).ids for history in histories]
print(f"hit@10 = {np.mean(found):.3f}")

# %% [markdown]
# Wonderful, and worthless: it has counted the very reads that it is asked to guess. `evaluate`
# rebuilds co-reading from the **training reads**, those that aren't held out, which is why it
# reported 0.334.
#
# A subtler leak remains. Look at *when* some of the held-out reads took place.
#
# <!-- figure: Six simulated readers' reads on a timeline, each ending in a held-out read. Two
# readers, sim7 and sim1, end in April, months before the other four have made their training reads.
# -->

# %% tags=["fold"]
reads = log.to_frame()
figure, axes = new_figure("One reader's past is another's future", height=3)
for reader in ["sim7", "sim1", "sim5", "sim10", "sim6", "sim2"]:
    times = reads.loc[reads["reader"] == reader, "time"].to_numpy()
    dots = axes.plot(times[:-1], [reader] * (len(times) - 1), "o", color="grey", alpha=0.5)
    star = axes.plot(times[-1:], [reader], "*", color="#D55E00", markersize=13)
axes.legend(dots + star, ["training read", "held-out read"], loc="upper left", frameon=False)
axes.set(ylabel="simulated reader", ymargin=0.12)
figure

# %% [markdown]
# To guess what `sim7` read in April, co-reading used what others read in the summer and the
# autumn. No live site can do that.
#
# The cure is to split by date. With `cutoff`, all training stops on that day, and the held-out
# read is each reader's first one from then on. The catalog has dates, so an article that wasn't
# published yet at the time of that read is no candidate. Let's try the first day of three quarters.

# %%
rows = []
for cutoff in ["2026-04-01", "2026-07-01", "2026-10-01"]:
    dated = evaluate({"plain": reco}, log, k=10, cutoff=cutoff)
    hits = [f"{dated[name]['hit@10'].value:.3f}" for name in ["plain", "co-reading alone"]]
    gap = dated.gaps("plain", "co-reading alone")["hit@10"]
    rows.append([cutoff, len(dated.held_out), *hits, gap])
Table(["cutoff", "simulated readers", "plain", "co-reading", "difference"], rows, "hit@10")

# %% [markdown]
# Co-reading's clear lead has gone: the winner changes with the date, and every interval reaches
# 0. Don't put it all down to the leak. Co-reading also has fewer reads to learn from, and only
# the few readers who were active on both sides of the date can be tested, so the intervals are
# wide.
#
# That is the trade. The last-read split tests many readers, and can flatter methods that learn
# from the log. The date split is true to life, and needs a larger log. When a decision matters,
# run both.
#
# ## What about new articles?
#
# Lesson 6 showed one new article. `cold_start=True` measures many: it removes every read of a
# fifth of the articles from training, as if they had just come out. The table calls these *hidden
# articles*, and reports separately the readers whose held-out read is one of them.

# %%
evaluate({"plain": reco}, log, k=10, cold_start=True)

# %% [markdown]
# On the hidden articles, both methods that count reads fall to exactly 0, below even random. The
# plain recommender does about as well as on the others.
#
# ## What should I set?
#
# Lessons 3 and 5 left decay and λ to your taste. A **sweep** tries each value on the log.
#
# Choosing the best of many tries is one more way to peek at the answers. So `sweep` tests on each
# reader's *second-last* read, and keeps the last unseen for a final `evaluate`. That takes one
# more read from each history, so fewer readers have enough to be tested.
#
# <!-- figure: nDCG@10 against decay, from 0 to 1. The line is almost flat, between 0.07 and 0.08,
# and every value's interval is much taller than the gaps between values. -->

# %%
plot_sweep(sweep(reco, log, "decay"))

# %% [markdown]
# There is always a winner, but look at the intervals: the curve is flat beside them. This log
# gives no good reason to leave the default of 0.5.
#
# λ is another matter, because it trades one good thing for another. The sweep keeps every list
# that it made, so our panel only has to look them up.

# %%
by_lambda = sweep(reco, log, "mmr_lambda")
lists_for = dict(zip(by_lambda.values, by_lambda.evaluation.lists.values(), strict=True))
answers = by_lambda.evaluation.held_out


def measure(mmr_lambda, k):
    lists = lists_for[mmr_lambda][:, :k]  # a line of catalog rows for each reader
    hits = (lists == answers[:, None]).any(axis=1)
    return [hits.sum(), f"{hits.mean():.3f}", f"{diversity(lists, reco.vectors).mean():.3f}"]


# %% [markdown]
# **Predict:** as λ falls from 1 to 0.3, will the lists lose a tenth of their hits, a third, or
# more than half? And is there a k at which λ costs nothing?


# %% tags=["fold"]
def show_price(mmr_lambda, k):
    rows = [["plain top-k", *measure(1, k)], [f"MMR, λ = {mmr_lambda:g}", *measure(mmr_lambda, k)]]
    return Table(["lists", "hits", f"hit@{k}", "diversity"], rows, by_lambda.evaluation.caption)


lambdas = Slider("λ", 0.7, 0.3, 1, 0.1, ends=("more diverse", "most relevant"))
Panel(show_price, mmr_lambda=lambdas, k=k_slider(10, high=10))

# %% [markdown]
# <details><summary>What you should have seen</summary>
#
# More than half. With k = 10, the 65 hits fall to 50 at λ = 0.7 and to 25 at λ = 0.3, while
# diversity climbs from 0.36 to 0.48. With k = 1, λ changes nothing: MMR's first pick is always
# the most relevant article.
#
# </details>

# %% [markdown]
# Here is the whole price list. For λ, the sweep advises the most diverse value that keeps 95% of
# the best nDCG.
#
# <!-- figure: nDCG@10 against diversity, as λ falls from 1 to 0.3. Diversity rises from 0.36 to
# 0.48, while nDCG@10 falls steadily to less than half. Only λ = 1 is above the dotted line at 95%
# of the best. -->

# %%
plot_sweep(by_lambda)

# %% [markdown]
# Even λ = 0.9 falls just under the dotted line, so on this log the advice is λ = 1. How much
# accuracy to give up is your decision, and `keep` states it.

# %%
print(sweep(reco, log, "mmr_lambda", keep=0.85).advice)

# %% [markdown]
# ## What real logs showed
#
# We set the same exam on MARS, a public log of 21,908 views of 1,167 English video tutorials by
# 3,007 real learners (Hafsa et al., *Data in Brief* 47:108942, doi:10.7910/DVN/BMY3UD). Of those,
# 814 had seen enough to be tested.
#
# | Recommender | hit@10 on MARS |
# | :-- | :-- |
# | random | 0.007 |
# | most read | 0.093 |
# | plain, with `decay=1` | 0.152 |
# | **plain** | **0.226** |
# | keywords alone | 0.259 |
# | co-reading alone | 0.477 |
#
# The intervals reach about 0.03 either way. Five things stand out.
#
# - **Embeddings work.** With no log to learn from, they find more than twice as many reads as
#   "most read".
# - **Recency matters.** The default decay finds about 50% more than `decay=1`. Our
#   simulated log showed no such thing, so tune on your own readers.
# - **Embeddings lose to co-reading**, which finds about twice as many, and they do no better
#   than keywords. Lesson 9 combines the three.
# - **Embeddings win on new articles.** On those hidden from training, plain scores 0.205, and
#   co-reading 0.
# - **A date split is far harder.** For the 57 learners who came back after a cut-off date, no
#   method scored above 0.070.
#
# This is one site, and yours may differ. The course doesn't ship this data. The page on
# [quality](../docs/quality.md) has the full results, and the command that gives them.
#
# ## Where it fails
#
# Even a real log, split with no leak, answers only one question: would we have guessed what
# people read *anyway*?
#
# - **A miss may be a good recommendation.** The reader never saw our list, and might have loved
#   it.
# - **A hit may be a useless one.** Someone who has read part 1 will find part 2 without us.
# - **The log remembers the old site.** People read what its menus and links showed them, so a
#   method that imitates those scores well.
#
# Use a log to discard bad ideas cheaply. To choose between the good ones, show each to a random
# half of your visitors and compare what they do: an **A/B test**.
#
# ## Exercises
#
# ### 1. Warm-up: hit@k from lists
#
# We computed hit@k from ranks, but usually you only have the lists. `lists` has one list of ids
# for each reader, best first, and `held_out` has each reader's held-out id. Return hit@k.
#
# For example, `hit_rate([["a1", "a2", "a3"], ["a4", "a5", "a6"]], ["a2", "a6"], 2)` is `0.5`: the
# first reader's `a2` is second, and the second reader's `a6` is only third.


# %%
def hit_rate(lists, held_out, k):
    """The share of readers whose held-out article is in the first k of their own list."""
    ...


check(hit_rate)

# %% [markdown]
# ### 2. Hold out a read, despite re-reads
#
# Real readers come back to articles, and a read article is never recommended. So `evaluate` holds
# out the last *first-time* read. Do the same: from `reads`, oldest first, keep only the first read
# of each article. Return a pair: the list of all those but the last, and the last.
#
# For example, `hold_out_last(["a3", "a1", "a3", "a2", "a1"])` is `(["a3", "a1"], "a2")`.


# %%
def hold_out_last(reads):
    """The earlier first-time reads, oldest first, and the last first-time read."""
    ...


check(hold_out_last)

# %% [markdown]
# ### 3. Stretch: a baseline with no leak
#
# Test "most read" yourself. `histories` has a list of ids for each reader, with no re-reads. Each
# reader's last read is held out, and all the others are the training reads.
#
# Rank the articles that have training reads by how many they have, with ties in alphabetical
# order of id. Recommend to each reader the first `k` that aren't among their own training reads.
# Return a list with `True` or `False` for each reader: was it a hit?
#
# For example, `most_read_hits([["a1", "a2"], ["a1", "a3"], ["a2", "a1"]], 1)` is
# `[True, False, True]`. The ranking is `a1`, `a2`, so the first two readers get `a2`, and the
# third gets `a1`.


# %%
def most_read_hits(histories, k):
    """For each reader, whether the most-read baseline finds their last read in its top k."""
    ...


check(most_read_hits)

# %% [markdown]
# ## Questions
#
# **1. A colleague's recommender has a hit@10 of 0.40 on their site. Is it better than ours?**
#
# <details><summary>Show the answer</summary>
#
# You can't tell. With 25 unread articles to choose from, random lists score 0.40. Figures compare
# only on the same log, split and k. Ask what their baselines scored, and what their recommender
# was trained on.
#
# </details>

# %% [markdown]
# **2. Ten random picks among about 232 unread articles should hit 10 / 232 = 0.043 of the time.
# Yet our table gave "random" 0.025, with an interval that ends at 0.040. Is something broken?**
#
# <details><summary>Show the answer</summary>
#
# No, that draw was unlucky: pass `seed=1` or `seed=2` to `evaluate`, and it scores 0.046 or
# 0.040. A 95% interval misses the true value about one time in twenty. In a table of twenty
# intervals, expect one to be wrong, and don't build a story on a single narrow gap.
#
# </details>

# %% [markdown]
# **3. You try fifty settings with `evaluate`, and report the best one's score. What is wrong?**
#
# <details><summary>Show the answer</summary>
#
# The best of fifty is partly the luckiest of fifty, so it will probably do worse on new reads.
# Choose on one set of held-out reads and report on another, as `sweep` followed by `evaluate`
# does.
#
# </details>

# %% [markdown]
# ## Takeaways
#
# - Hold out reads, and count how often they come back: hit@k, or nDCG@k to reward the top places.
# - A figure needs baselines beside it, and a gap needs an interval on the difference.
# - Never train or tune on the reads that you report. A date split also keeps the future out.
# - Accuracy isn't everything: watch diversity and coverage, and decide what they are worth.
# - Embeddings need no log, and reach new articles. Given a good log, co-reading can beat them.
#
# **Next:** [8. Richer readers](08_richer_readers.ipynb)
