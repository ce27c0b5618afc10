import itertools
import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell

from reco_helpers.course import check, hint, solution
from reco_helpers.course.checker import tutor
from reco_helpers.course.checker.exercise import Exercise, Mistake
from reco_helpers.course.checker.listing import listing
from reco_helpers.course.checker.marking import verdict as mark

FACTOR = 2


def times(value: float, by: float = FACTOR) -> float:
    return value * by


def doubled(values: list[float]) -> list[float]:
    # The comment stays: déjà vu.
    result: list[float] = [times(math.fabs(value)) for value in values]
    return result


def exercise(solution=doubled, mistakes=(), **options):
    return Exercise(solution, [([2.0],), ([0.1, 3.0],)], ["one", "two"], mistakes, **options)


def verdict(function, **options):
    return repr(mark(exercise(**options), function))


@pytest.mark.parametrize(
    "wrap", [list, tuple, iter, np.array, pd.Series, np.float32, lambda v: map(np.float32, v)]
)
def test_any_container_and_number_type_passes(wrap):
    assert "Correct" in verdict(lambda values: wrap([2 * value for value in values]))


def test_a_set_passes_only_where_order_is_irrelevant():
    assert "Correct" in verdict(lambda v: set(np.float32(doubled(v))), any_order=True)
    assert "Correct" in verdict(lambda v: v[::-1], solution=lambda values: set(values))
    assert "Not yet" in verdict(lambda v: v + v, solution=lambda values: set(values))
    assert "A set has no order" in verdict(lambda v: set(doubled(v)))


def test_a_series_can_stand_for_a_dict():
    assert "Correct" in verdict(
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
        (lambda v: [doubled(v)], "length 1, but got a nested sequence of shape (1, 1)"),
        (lambda v: 4.0, "but got a single number"),
        (lambda v: itertools.count(), "shape is wrong"),
        (lambda v: doubled(v)[::-1], "their order is not"),
        (lambda v: [2 * x + 0.0001 for x in v], "Got        [4.0001]"),
        (lambda: 1, "should take `values`"),
        (lambda v: exec("raise SystemExit"), "stopped with an error"),
        (in_place, "Afterwards values=[4.0]"),
    ],
)
def test_each_common_slip_has_its_message(function, words):
    assert words in verdict(function)


def test_cases_survive_a_function_that_changes_them():
    tried = exercise()
    mark(tried, in_place)
    assert tried.cases == exercise().cases


def test_a_mistake_that_matches_on_some_cases_only_is_not_named():
    squares = [Mistake("You square.", lambda v: [x * x for x in v])]
    assert "values=[0.1, 3.0]" in verdict(lambda v: np.square(v), mistakes=squares)
    assert "You square." in verdict(lambda v: np.square(v), mistakes=squares)
    assert "You square." not in verdict(lambda v: [x + 2 for x in v], mistakes=squares)


def test_mistakes_that_the_cases_cannot_tell_apart_are_not_named():
    alike = [Mistake("You copy.", list), Mistake("You sort.", sorted)]
    assert "You " not in verdict(lambda v: v, mistakes=alike)


def test_each_of_two_mistakes_comes_with_a_case_that_exposes_it():
    mistakes = [
        Mistake("Reversed.", lambda v: doubled(v)[::-1]),
        Mistake("Not doubled.", list),
        Mistake(["Reversed.", "Not doubled."], reversed),
    ]
    evidence = mark(exercise(mistakes=mistakes), lambda v: v[::-1]).evidence
    assert evidence["Not doubled."]["Call"] == "doubled(values=[2.0])"
    assert evidence["Reversed."]["Call"] == "doubled(values=[0.1, 3.0])"


def test_what_a_learner_returns_stays_text():
    page = mark(exercise(), lambda v: ["<b>bold</b>"])._repr_html_()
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


def test_hints_come_one_at_a_time_and_then_point_to_the_solution(capsys, monkeypatch):
    monkeypatch.setattr(tutor, "_hints_asked", Counter())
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
