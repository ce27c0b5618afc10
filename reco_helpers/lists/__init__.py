"""From scores to lists: the candidates, the results and their reasons, and export."""
