"""Marks a learner's function against an exercise's solution."""
