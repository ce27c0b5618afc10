"""The commands `reco-course` and `reco-related`."""
