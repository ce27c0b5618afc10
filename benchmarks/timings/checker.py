"""How long a learner waits for `check`, on every exercise. There is no peer."""

import statistics
import time

from reco_helpers.course import exercises
from reco_helpers.course.checker.replies import mark
from timings.clock import shown


def run(_):
    seconds = []
    for name, exercise in exercises.by_name().items():
        for answer in (exercise.solution, lambda *_: [1]):  # the first check also draws the cases
            start = time.perf_counter()
            mark(name, answer)
            seconds.append(time.perf_counter() - start)
    print(f"check: median {shown(statistics.median(seconds))}, slowest {shown(max(seconds))}")
