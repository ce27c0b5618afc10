import importlib
import itertools
import math
import os
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell

from reco_helpers.course import check, hint, solution
from reco_helpers.course.checker import tutor
from reco_helpers.course.checker.cases import cases_of
from reco_helpers.course.checker.exercise import Exercise, Mistake
from reco_helpers.course.checker.listing import listing
from reco_helpers.course.checker.marking import verdict
from reco_helpers.course.checker.replies import mark
from reco_helpers.course.exercises import by_name

FACTOR = 2


def times(value: float, by: float = FACTOR) -> float:
    return value * by


def doubled(values: list[float]) -> list[float]:
    # The comment stays: déjà vu.
    result: list[float] = [times(math.fabs(value)) for value in values]
    return result


def no_more(draw):
    return None


def some_values(draw):
    return (abs(draw.scores(draw.count(1, 5))).tolist(),)


def exercise(solution=doubled, generator=no_more, mistakes=(), **options):
    return Exercise(solution, [([2.0],), ([0.1, 3.0],)], generator, ["one"], mistakes, **options)


def said_of(function, **options):
    return repr(verdict(exercise(**options), function))


@pytest.mark.parametrize(
    "wrap", [list, tuple, iter, np.array, pd.Series, np.float32, lambda v: map(np.float32, v)]
)
def test_any_container_and_number_type_passes(wrap):
    assert "Correct" in said_of(lambda values: wrap([2 * value for value in values]))


def test_a_set_passes_only_where_order_is_irrelevant():
    assert "Correct" in said_of(lambda v: set(np.float32(doubled(v))), any_order=True)
    assert "Correct" in said_of(lambda v: v[::-1], solution=lambda values: set(values))
    assert "Not yet" in said_of(lambda v: v + v, solution=lambda values: set(values))
    assert "A set has no order" in said_of(lambda v: set(doubled(v)))


def test_a_series_can_stand_for_a_dict():
    assert "Correct" in said_of(
        lambda v: pd.Series(v).value_counts(), solution=lambda v: Counter(v)
    )


def in_place(values):
    values[:] = doubled(values)
    return values


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda v: ..., "waiting for your code"),
        (lambda v: [...], "still a `...`"),
        (lambda v: print(doubled(v)), "prints, but returns nothing"),
        (lambda v: doubled(v).sort(), "Is a `return` missing?"),
        (lambda v: np.zeros(len(v)) / 0, "NaN"),
        (lambda v: [doubled(v)], "returns a nested sequence here, where a flat sequence"),
        (lambda v: 4.0, "returns a single number here"),
        (lambda v: [], "has 0 items here, and should have 1"),
        (lambda v: [10**5000], "infinity"),
        (lambda v: itertools.count(), "should have 1"),
        (lambda v: doubled(v)[::-1], "not always in the right order"),
        (lambda v: [2 * x + 0.0001 for x in v], "Got        [4.0001]"),
        (lambda v: [2 * x + 0.004 for x in v], "close here, but not exact"),
        (lambda: 1, "should take `values`"),
        (lambda v: exec("raise SystemExit"), "stopped with an error"),
        (in_place, "Afterwards values=[4.0]"),
    ],
)
def test_each_common_slip_has_its_message(function, words):
    assert words in said_of(function)


def test_cases_survive_a_function_that_changes_them():
    tried = exercise()
    verdict(tried, in_place)
    assert [case.arguments for case in cases_of(tried)] == exercise().examples


def test_a_mistake_that_matches_on_some_cases_only_is_not_named():
    squares = [Mistake("You square.", lambda v: [x * x for x in v])]
    assert "values=[0.1, 3.0]" in said_of(lambda v: np.square(v), mistakes=squares)
    assert "You square." in said_of(lambda v: np.square(v), mistakes=squares)
    assert "You square." not in said_of(lambda v: [x + 2 for x in v], mistakes=squares)


def test_mistakes_that_the_cases_cannot_tell_apart_are_not_named():
    alike = [Mistake("You copy.", list), Mistake("You sort.", sorted)]
    assert "You " not in said_of(lambda v: v, mistakes=alike)


def test_each_of_two_mistakes_comes_with_a_case_that_exposes_it():
    mistakes = [
        Mistake("Reversed.", lambda v: doubled(v)[::-1]),
        Mistake("Not doubled.", list),
        Mistake(["Reversed.", "Not doubled."], reversed),
    ]
    evidence = verdict(exercise(mistakes=mistakes), lambda v: v[::-1]).evidence
    assert evidence["Not doubled."]["Call"] == "doubled(values=[2.0])"
    assert evidence["Reversed."]["Call"] == "doubled(values=[0.1, 3.0])"


def test_an_answer_that_fits_the_examples_alone_fails_on_a_small_drawn_case():
    tried = exercise(generator=some_values)
    [evidence] = verdict(tried, lambda v: doubled(v[:2])).evidence.values()
    assert evidence["Call"].count(",") == 2 and len(evidence["Call"]) < 35


def test_the_order_is_blamed_only_if_it_is_all_that_is_ever_wrong():
    assert "order" in said_of(lambda v: doubled(v)[::-1], generator=some_values)
    assert "order" not in said_of(lambda v: doubled(v)[::-1][:2], generator=some_values)


def test_a_list_with_a_wrong_member_is_told_which():
    said = mark("best_rows", lambda scores, k: np.argsort(-scores)[:k] + 1).text
    assert "holds `2` here, which shouldn't" in said and "shape" not in said


@pytest.mark.parametrize("name", by_name())
def test_any_nonsense_gets_a_verdict(name):
    for junk in ["", {}, {(1, 2): [3]}, [[1], 2], {None, 1}, np.ones((2, 0)), 1j, object(), int]:
        assert mark(name, lambda *arguments, junk=junk: junk).kind == "failed"


def spins(values):
    while True: pass  # noqa: E701  # fmt: skip


def swallows_every_error(values):
    taken, values = [], list(values)
    while len(taken) < 5:
        try:
            for _ in range(3):
                times(1)
            taken.append(values.pop())
        except:  # noqa: E722
            continue


def calls_itself(values):
    return calls_itself(values)


def yields_nothing(values):
    return (value for value in itertools.count() if value < 0)


@pytest.mark.parametrize(
    "function", [spins, partial(spins), swallows_every_error, calls_itself, yields_nothing]
)
def test_an_endless_loop_is_stopped_even_off_the_main_thread(function):
    with ThreadPoolExecutor() as pool:
        said = pool.submit(said_of, function).result()
    assert "a loop that never ends" in said and "doubled(values=[2.0])" in said


def test_an_endless_loop_is_stopped_in_a_cell_that_the_answer_calls():
    exec("def helper():\n    while True:\n        pass", cell := {"__name__": "__main__"})
    assert "never ends" in said_of(lambda values: cell["helper"]())


def test_a_debuggers_trace_is_put_back_after_an_endless_loop():
    before = sys.gettrace()
    sys.settrace(debugger := lambda *_: None)
    try:
        assert "while True" in said_of(spins)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)


def test_a_slow_machine_never_makes_a_right_answer_endless(monkeypatch):
    def laborious(values):
        for _ in range(2000):
            pass
        return doubled(values)

    def long_and_kept_waiting(values):
        for step in range(10_000):
            if step == 5000 and len(values) == 1:
                time.sleep(0.3)
        return doubled(values)

    assert "Correct" in said_of(long_and_kept_waiting)
    monkeypatch.setattr(time, "thread_time", itertools.count(60, 60).__next__)
    assert "Correct" in said_of(laborious)


def run_python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.decode("cp1252")


def test_marking_imports_only_numpy_and_the_courses_own_code():
    code = """
import sys, numpy
before = set(sys.modules)
from reco_helpers.course.checker.replies import by_name, mark, solution_source
for name in by_name():
    assert solution_source(name) and not mark(name, lambda *arguments: "?").passed
print(*set(sys.modules) - before)
"""
    allowed = {"numpy", *sys.stdlib_module_names}
    others = {name for name in run_python(code).split() if name.split(".")[0] not in allowed}
    own = ("reco_helpers.course.checker", "reco_helpers.course.exercises")
    assert {name for name in others if not name.startswith(own)} == {
        "reco_helpers",
        "reco_helpers.course",
    }


def test_the_three_calls_survive_a_cp1252_console():
    code = """
from reco_helpers.course import check, hint, solution
def mmr_value(r, c, w): return (1 - w) * r - w * max(c)
check(mmr_value), hint("mmr_value"), hint("mmr_value"), solution("mmr_value")
"""
    said = run_python(code, PYTHONIOENCODING="cp1252")
    assert said.startswith("Not yet") and "lambda is the wrong way round" in said
    assert "Hint 2 of 2" in said and "def mmr_value" in said


def test_what_a_learner_returns_stays_text():
    page = verdict(exercise(), lambda v: ["<b>bold</b>"])._repr_html_()
    assert "&lt;b&gt;bold" in page and "<b>" not in page


def test_a_listing_keeps_comments_drops_annotations_and_brings_what_it_uses():
    source = listing(doubled)
    assert source.startswith("import math\nFACTOR = 2\n\n\ndef times(value, by = FACTOR):")
    assert "def doubled(values):\n    # The comment stays: déjà vu.\n    result = [" in source


@pytest.fixture
def run_cell(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()

    def run(code):
        shell.run_cell(code).raise_error()
        return capsys.readouterr().out

    run("import numpy as np\nfrom reco_helpers.course import check")
    yield run
    InteractiveShell.clear_instance()


def test_a_crash_in_a_cell_shows_the_learners_line(run_cell):
    said = run_cell("def best_rows(s, k):\n    s = -s\n    return np.sort(s, 3)\ncheck(best_rows)")
    assert "return np.sort(s, 3)  # line 3, in best_rows" in said
    assert "AxisError" in said and ".py" not in said


@pytest.mark.parametrize("body", ["...", "'Its docstring.'\n    ...", "pass"])
def test_an_untouched_stub_waits_and_says_how_to_get_help(run_cell, body):
    said = run_cell(f"def best_rows(scores, k):\n    {body}\ncheck(best_rows)")
    assert "waiting" in said and 'hint("best_rows")' in said and "argsort" not in said


def test_hints_come_one_at_a_time_and_then_point_to_the_solution(capsys):
    importlib.reload(tutor)  # as in a new kernel, where no hint has been asked for
    for count in [1, 2, 3, 3]:
        hint("best_rows")
        said = capsys.readouterr().out
        assert f"\n{count}. " in said and f"\n{count + 1}. " not in said
        assert ('solution("best_rows")' in said) == (count == 3)
    solution("best_rows")
    assert "def best_rows(scores, k):" in capsys.readouterr().out


def test_a_wrong_name_or_argument_gets_advice(capsys):
    def best_rowz(scores, k): ...

    check(best_rowz)
    assert "Did you mean 'best_rows'" in capsys.readouterr().out
    check("best_rows")
    assert "needs your function itself" in capsys.readouterr().out
