"""The explorer: every method, with its controls, its reasons and a map."""
