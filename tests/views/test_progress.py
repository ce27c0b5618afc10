import sys

import pytest

from reco_helpers.support import progress


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_in_a_terminal_and_never_in_a_log(terminal, capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with progress.Bar(desc="Counting", total=2) as bar:
        bar.update(2)
    with progress.DownloadBar(total=2, disable=False) as bar:
        bar.update_transfer(2)
    progress.say("Converting")
    out, err = capsys.readouterr()
    assert out == ""
    assert all(word in err for word in ("Counting", "Downl", "Converting")) if terminal else not err


def test_a_download_counts_bytes_received_and_written_once(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.DownloadBar(total=100) as bar:
        bar.update_transfer(60)
        bar.update(40)
        assert bar.n == 60
        bar.update(60)
        assert bar.n == 100
