"""A site's folder of Markdown, MDX or HTML posts -> a table with one row for each."""

from reco_helpers.files.posts.folder import read_posts

__all__ = ["read_posts"]
