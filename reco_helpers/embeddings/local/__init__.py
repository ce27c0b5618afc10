"""The model that runs on this computer: fetching it, converting it and running it."""
