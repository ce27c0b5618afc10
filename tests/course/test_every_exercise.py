from importlib import import_module
from pathlib import Path

from reco_helpers.course.exercises import declared


def test_no_two_exercises_share_a_name():
    names = [exercise.name for exercise in declared()]
    assert names
    assert sorted(names) == sorted(set(names))


def test_every_exercise_has_its_answers_tested():
    files = Path(__file__).parent.glob("test_exercises_*.py")
    modules = [import_module(path.stem) for path in files]
    tested = {name for module in modules if module.TestAnswers for name in module.ANSWERS}
    assert tested == {exercise.name for exercise in declared()}
