"""Turns a lesson's list of right and wrong answers into tests: see test_exercises_similar.py."""

import re
from dataclasses import dataclass

import pytest

from reco_helpers.course.checker.attempt import attempt
from reco_helpers.course.checker.listing import listing
from reco_helpers.course.checker.marking import verdict as mark
from reco_helpers.course.exercises import by_name
from reco_helpers.paths import NOTEBOOKS


@dataclass
class Answers:
    right: list  # correct functions, written differently from the solution
    wrong: list  # tuples: a function, then some words of each diagnosis that it should get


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
            message = mark(exercise, function)
            assert message.kind == "passed", message

        @pytest.mark.parametrize(("exercise", "answer"), each("wrong"))
        def test_a_wrong_answer_gets_its_diagnoses_and_no_other(self, exercise, answer):
            function, *words = answer
            message = mark(exercise, function)
            assert message.kind == "failed", message
            assert len(message.paragraphs) == len(words), message
            assert all(any(word in text for text in message.paragraphs) for word in words), message

        @each_exercise
        def test_enough_answers_are_tried(self, exercise):
            tried = answers[exercise.name]
            known = {text for mistake in exercise.mistakes for text in mistake.diagnoses}
            diagnosed = [f for f, *_ in tried.wrong if known & set(mark(exercise, f).paragraphs)]
            assert tried.right and exercise.solution not in tried.right
            assert len(diagnosed) >= 2

        @each_exercise
        def test_the_solution_shown_passes_when_pasted_alone(self, exercise):
            pasted = {}
            exec(listing(exercise.solution), pasted)
            message = mark(exercise, pasted[exercise.name])
            assert message.kind == "passed", message

        @each_exercise
        def test_it_has_hints_and_cases_that_the_solution_runs(self, exercise):
            assert len(exercise.hints) >= 2 and len(exercise.cases) >= 2
            for case in exercise.cases:
                assert isinstance(case, tuple)
                assert attempt(exercise.solution, case).error == ""

        @each_exercise
        def test_the_cases_tell_the_known_mistakes_apart(self, exercise):
            for mistake in exercise.mistakes:
                if len(mistake.diagnoses) == 1:
                    message = mark(exercise, mistake.function)
                    assert mistake.diagnoses[0] in message.paragraphs, message

        @each_exercise
        def test_one_lesson_sets_it(self, exercise):
            cell = re.compile(rf"^def {exercise.name}\(.*^check\({exercise.name}\)", re.M | re.S)
            sources = [path.read_text(encoding="utf-8") for path in NOTEBOOKS.glob("source/*.py")]
            assert sum(bool(cell.search(source)) for source in sources) == 1

    return Suite
