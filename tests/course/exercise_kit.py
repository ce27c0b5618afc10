"""Turns a lesson's list of right and wrong answers into tests: see test_exercises_similar.py."""

import re
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from reco_helpers.course.checker.cases import cases_of, possible_results
from reco_helpers.course.checker.listing import listing
from reco_helpers.course.checker.marking import verdict
from reco_helpers.course.checker.values import leaves, same
from reco_helpers.course.exercises import by_name
from reco_helpers.paths import NOTEBOOKS


@dataclass
class Answers:
    right: list  # correct functions, written differently from the solution
    wrong: list  # tuples: a function, then some words of each diagnosis that it should get
    equivalent: dict = field(default_factory=dict)  # for each mutant that passes, why it should


def all_answers():
    files = Path(__file__).parent.glob("test_exercises_*.py")
    return {name: each for path in files for name, each in import_module(path.stem).ANSWERS.items()}


def in_float32(value):
    is_float = isinstance(value, float | np.ndarray) and np.asarray(value).dtype == float
    return np.float32(value) if is_float else value


def simplest_mistakes(exercise):
    alone = [mistake for mistake in exercise.mistakes if len(mistake.diagnoses) == 1]
    return {mistake.diagnoses: mistake.function for mistake in reversed(alone)}


def as_an_answer(mistake):
    return lambda *arguments: possible_results(mistake, arguments)[0]


def varies(function, cases):
    results = (possible_results(function, case.arguments)[0] for case in reversed(cases))
    values = (v for each in results for v in (each if isinstance(each, dict) else leaves(each)))
    first = next(values, None)
    return not all(same(value, first) for value in values)


def suite(answers):
    """A test class for a dict of `Answers` by exercise name."""
    exercises = [pytest.param(by_name()[name], id=name) for name in answers]
    each_exercise = pytest.mark.parametrize("exercise", exercises)

    def each(kind):
        return [
            pytest.param(by_name()[name], answer, id=f"{name}-{number}")
            for name in answers
            for number, answer in enumerate(getattr(answers[name], kind))
        ]

    class Suite:
        @pytest.mark.parametrize(("exercise", "function"), each("right"))
        def test_a_right_answer_passes(self, exercise, function):
            message = verdict(exercise, function)
            assert message.kind == "passed", message

        @pytest.mark.parametrize(("exercise", "answer"), each("wrong"))
        def test_a_wrong_answer_gets_its_diagnoses_and_no_other(self, exercise, answer):
            function, *words = answer
            message = verdict(exercise, function)
            assert message.kind == "failed", message
            assert len(message.paragraphs) == len(words), message
            assert all(any(word in text for text in message.paragraphs) for word in words), message

        @each_exercise
        def test_enough_answers_are_tried(self, exercise):
            tried = answers[exercise.name]
            known = {text for mistake in exercise.mistakes for text in mistake.diagnoses}
            diagnosed = [f for f, words, *_ in tried.wrong if any(words in text for text in known)]
            assert tried.right and exercise.solution not in tried.right
            assert len(diagnosed) >= 2

        @each_exercise
        def test_the_solution_shown_passes_when_pasted_alone(self, exercise):
            pasted = {}
            exec(listing(exercise.solution), pasted)
            message = verdict(exercise, pasted[exercise.name])
            assert message.kind == "passed", message

        @each_exercise
        def test_it_has_hints_and_hundreds_of_cases_that_the_solution_runs(self, exercise):
            assert len(exercise.hints) >= 2 and len(exercise.examples) >= 2
            assert len(cases_of(exercise)) == 300
            assert not any(isinstance(case.right[0], type) for case in cases_of(exercise))

        @each_exercise
        def test_every_parameter_is_varied(self, exercise):
            for values in zip(*(case.arguments for case in cases_of(exercise)), strict=True):
                assert len(set(map(repr, values))) >= 3

        @each_exercise
        def test_float32_arithmetic_passes(self, exercise):
            message = verdict(exercise, lambda *args: exercise.solution(*map(in_float32, args)))
            assert message.passed, message

        @each_exercise
        def test_the_cases_tell_the_known_mistakes_apart(self, exercise):
            for diagnoses, function in simplest_mistakes(exercise).items():
                message = verdict(exercise, as_an_answer(function))
                assert diagnoses[0] in message.paragraphs, message

        @each_exercise
        @pytest.mark.filterwarnings("ignore")
        def test_no_slips_cancel_out_into_a_constant(self, exercise):
            # Any code that returned that constant would be blamed for all of them.
            for mistake in exercise.mistakes:
                if len(mistake.diagnoses) > 1:
                    assert varies(mistake.function, cases_of(exercise)), mistake.diagnoses

        @each_exercise
        def test_one_lesson_sets_it(self, exercise):
            cell = re.compile(rf"^def {exercise.name}\(.*^check\({exercise.name}\)", re.M | re.S)
            sources = [path.read_text(encoding="utf-8") for path in NOTEBOOKS.glob("source/*.py")]
            assert sum(bool(cell.search(source)) for source in sources) == 1

    return Suite
