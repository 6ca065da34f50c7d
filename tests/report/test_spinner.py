"""The sign of life during long work, as a terminal would show it."""

import sys
import time

import pytest

from hfplan.report import spinner as module
from hfplan.report.console import show, show_json, warn
from hfplan.report.progress import ProgressBar
from hfplan.report.spinner import spinner
from hfplan.search import backend, reference

ROUTE = "route leo geo --thruster 3x1 --dry 4 --tanks 2 --max-turns 1"


class Terminal:
    """Keeps what is written to both streams, in order."""

    encoding = "utf-8"
    written = ""

    def isatty(self):
        return True

    def write(self, text):
        self.written += text

    def flush(self):
        pass

    def wait_for_spinner(self):
        seen, deadline = len(self.written), time.monotonic() + 20
        while "Working for" not in self.written[seen:]:
            assert time.monotonic() < deadline
            time.sleep(0.005)

    def screen(self):
        rows = []
        for line in self.written.split("\n"):
            row = ""
            for part in line.split("\r"):
                row = part + row[len(part) :]
            rows.append(row.rstrip())
        return rows


@pytest.fixture
def attach(monkeypatch):
    """A function, since pytest puts back its own streams as a test starts."""
    monkeypatch.setattr(module, "_DELAY", 0)
    monkeypatch.setattr(module, "_INTERVAL", 0.005)

    def attach():
        terminal = Terminal()
        monkeypatch.setattr(sys, "stdout", terminal)
        monkeypatch.setattr(sys, "stderr", terminal)
        return terminal

    return attach


def test_it_leaves_nothing_among_results_or_after_an_interruption(attach):
    terminal = attach()
    with pytest.raises(KeyboardInterrupt), spinner.running():
        for write in (warn, show, show_json):
            terminal.wait_for_spinner()
            write("a")
        terminal.wait_for_spinner()
        raise KeyboardInterrupt
    assert terminal.screen() == ["a", "a", '"a"', ""]


def test_it_gives_way_to_a_progress_bar(attach, monkeypatch):
    monkeypatch.setattr("hfplan.report.progress._DELAY", -1)
    terminal, bar = attach(), ProgressBar()
    with spinner.running():
        bar(1, 2)
        terminal.written = ""
        time.sleep(0.05)
        assert "Working" not in terminal.written
        bar.wipe()
        terminal.wait_for_spinner()


def test_a_slow_search_shows_it(attach, cli, monkeypatch):
    def slowly(problem):
        terminal.wait_for_spinner()
        return reference.solve(problem)

    monkeypatch.setattr(backend, "solve", slowly)
    terminal = attach()
    assert cli(ROUTE).status == 0
    screen = "\n".join(terminal.screen())
    assert "GEO" in screen and "Working" not in screen


@pytest.mark.usefixtures("attach")
def test_it_stays_out_of_a_pipe(capsys):
    with spinner.running():
        time.sleep(0.05)
    assert capsys.readouterr() == ("", "")
