"""What version 0.1.0 gave its users still runs: its lessons, and its reference's examples.

They are kept in an archive, so that this needs no history. To make it again:

    git archive 7a0ca7a notebooks/source docs/reference.md | xz -9e > tests/released.tar.xz
"""

import doctest

import pytest
from build_lessons import read_source
from build_vectors import unpack_released
from lesson_runner import code_of, run_lesson

# The examples whose output has changed on purpose, and what must still hold of it.
CHANGED = {
    # Intervals are now honest for few readers, which widens the others a little.
    'report["plain"]["hit@10"]': "0.164 [0.13..., 0.20...]",
}


@pytest.mark.parametrize("number", range(12), ids="{:02}_".format)
def test_a_learners_copy_still_runs_offline_and_its_controls_work(number, tmp_path):
    lesson = read_source(unpack_released(tmp_path)[number])
    assert run_lesson(code_of(lesson.cells), move_controls=True) == []


def test_the_reference_still_gives_what_it_showed(real_model, no_hints_yet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unpack_released(tmp_path)
    page = (tmp_path / "reference.md").read_text("utf-8")
    examples = doctest.DocTestParser().get_doctest(page, {}, "reference.md", None, 0)
    for start, still_true in CHANGED.items():
        [example] = [each for each in examples.examples if each.source.startswith(start)]
        example.want = f"{still_true}\n"
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted and not outcome.failed
