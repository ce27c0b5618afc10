"""What version 0.1.0 gave its users still runs: its lessons, and its reference's examples.

They are kept in an archive, so that this needs no history. To make it again:

    git archive 7a0ca7a notebooks/source docs/reference.md | xz -9e > tests/released.tar.xz
"""

import doctest
import tarfile

import pytest
from build_vectors import RELEASED, released_lessons
from lesson_runner import code_of, run_lesson

LESSONS = released_lessons()

# The examples whose output has changed on purpose, and what must still hold of it.
CHANGED = {}


@pytest.mark.parametrize("name", LESSONS)
def test_a_learners_copy_still_runs_offline_and_its_controls_work(name):
    assert run_lesson(code_of(LESSONS[name].cells), move_controls=True) == []


def test_the_reference_still_gives_what_it_showed(real_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with tarfile.open(RELEASED) as archive:
        page = archive.extractfile("docs/reference.md").read().decode()
    examples = doctest.DocTestParser().get_doctest(page, {}, "reference.md", None, 0)
    for start, still_true in CHANGED.items():
        [example] = [each for each in examples.examples if each.source.startswith(start)]
        example.want = f"{still_true}\n"
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted and not outcome.failed
