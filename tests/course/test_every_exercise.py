from exercise_kit import all_answers

from reco_helpers.course.exercises import declared


def test_no_two_exercises_share_a_name():
    names = [exercise.name for exercise in declared()]
    assert names
    assert sorted(names) == sorted(set(names))


def test_every_exercise_has_its_answers_tested():
    assert set(all_answers()) == {exercise.name for exercise in declared()}
