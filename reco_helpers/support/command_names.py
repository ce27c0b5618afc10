"""What to tell the user to type, which depends on how they installed the course."""

import os


def course_command() -> str:
    """`reco-course`, unless the user came by start.py, which doesn't put that on the PATH."""
    return os.environ.get("RECO_COURSE_COMMAND", "reco-course")
