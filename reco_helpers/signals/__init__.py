"""Evidence other than the plain cosine: keywords, co-reading and centred embeddings.

Each has a method `of_reads(rows, weights, among)`. `weights` has one line for each reader and one
column for each of `rows`; the scores have one line for each reader and one column for each article
in `among` (None: the whole catalog). Scores are a weighted sum over the reads, which is why each
read's part in a recommendation can be given exactly.
"""
