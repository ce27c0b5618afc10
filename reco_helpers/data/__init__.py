"""Plain, validated values: a catalog, a log, a history, judgments and filters."""
