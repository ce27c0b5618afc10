"""Marks every small change to every solution. Run with `-s` to see the counts."""

import re

import pytest
from exercise_kit import all_answers
from mutants import mutants

from reco_helpers.course.checker.attempt import attempt
from reco_helpers.course.checker.cases import cases_of
from reco_helpers.course.checker.replies import mark, solution_source
from reco_helpers.course.exercises import by_name

# The checker takes any type of number or of mapping, so these mutants are right answers.
ONLY_THE_TYPE = re.compile(r"(int|float|dict)\((.*)\) -> \2'*")


def is_true_elsewhere(exercise, function, diagnoses, unseen):
    """Whether a mistake with these diagnoses also agrees with the function on other cases."""
    attempts = [attempt(function, case) for case in unseen]
    return any(
        all(each.agrees_with(mistake.function) for each in attempts)
        for mistake in exercise.mistakes
        if diagnoses <= set(mistake.diagnoses)
    )


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", by_name())
def test_each_mutant_is_rejected_or_equivalent_and_none_is_falsely_diagnosed(name):
    exercise, sources = by_name()[name], mutants(solution_source(name))
    known = {text for mistake in exercise.mistakes for text in mistake.diagnoses}
    unseen = cases_of(exercise, seed=1)
    passed, diagnosed = set(), 0
    for label, source in sources.items():
        exec(source, notebook := {})
        message = mark(name, notebook[name])
        if message.passed:
            passed.add(label)
            assert all(attempt(notebook[name], case).is_right for case in unseen), label
        elif diagnoses := known & set(message.paragraphs):
            diagnosed += 1
            assert is_true_elsewhere(exercise, notebook[name], diagnoses, unseen), label
    print(f"{name}: {len(sources)} mutants, {len(passed)} equivalent, {diagnosed} diagnosed")

    assert len(sources) >= 5
    survivors = {label for label in passed if not ONLY_THE_TYPE.fullmatch(label)}
    assert survivors == set(all_answers()[name].equivalent)
