"""The course's exercises: `check` your function, ask for a `hint`, or see the `solution`."""

from reco_helpers.course.checker.tutor import check, hint, solution

__all__ = ["check", "hint", "solution"]
