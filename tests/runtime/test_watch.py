import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from hiersum.errors import HiersumError
from hiersum.runtime.repeat import Task, hook_words, in_own_process, repeat, run_hook
from hiersum.runtime.schedule import cron, every
from hiersum.workspace.settings_file import read_settings


class Clock:
    """Time that passes only in sleep and in runs. The first sleep lasts `suspended` longer."""

    def __init__(self, suspended=timedelta()):
        self.now = datetime(2026, 1, 1, 0, 10, tzinfo=UTC)
        self.suspended = suspended

    def sleep(self, seconds):
        self.now += timedelta(seconds=seconds) + self.suspended
        self.suspended = timedelta()

    def starts(self, schedule, *runs):
        """When the runs start, each of which takes so many minutes or is an error."""
        starts = []

        def job():
            starts.append(f"{self.now:%H:%M}")
            if len(starts) > len(runs):
                raise KeyboardInterrupt
            if isinstance(run := runs[len(starts) - 1], Exception):
                raise run
            self.now += timedelta(minutes=run)

        with pytest.raises(KeyboardInterrupt):
            repeat([Task(job, schedule)], lambda *_: None, lambda: self.now, self.sleep)
        return starts


def test_the_length_of_a_run_does_not_shift_the_next():
    assert Clock().starts(every("1h"), 5, 40) == ["00:10", "01:10", "02:10"]


def test_a_long_run_is_followed_by_one_for_all_that_it_overran():
    assert Clock().starts(cron("0 * * * *", UTC), 200, 1, 1) == ["00:10", "03:30", "04:00", "05:00"]


def test_a_suspended_machine_makes_up_with_one_run():
    clock = Clock(suspended=timedelta(hours=5))
    assert clock.starts(cron("0 * * * *", UTC), 1, 1) == ["00:10", "05:11", "06:00"]


def test_each_task_keeps_its_schedule_though_another_fails(caplog):
    clock, starts = Clock(), []

    def job(name):
        starts.append(f"{name} {clock.now:%H:%M}")
        raise KeyboardInterrupt if len(starts) == 6 else HiersumError("It is down.")

    tasks = [
        Task(partial(job, name), every(span), name) for name, span in (("a", "1h"), ("b", "25m"))
    ]
    with pytest.raises(KeyboardInterrupt):
        repeat(tasks, lambda *_: None, lambda: clock.now, clock.sleep)
    assert starts == ["a 00:10", "b 00:10", "b 00:35", "b 01:00", "a 01:10", "b 01:25"]
    assert caplog.messages[1] == "The run of b failed: It is down."


def test_failed_runs_are_outlived(caplog):
    failures = HiersumError("The site is down."), OSError("No space left")
    assert Clock().starts(every("1h"), *failures) == ["00:10", "01:10", "02:10"]
    assert caplog.messages == ["The run failed: The site is down.", "The run failed: No space left"]


def test_a_run_has_a_process_of_its_own(tmp_path):
    assert in_own_process(os.getppid) == os.getpid()
    with pytest.raises(HiersumError, match="no workspace"):
        in_own_process(partial(read_settings, tmp_path))
    with pytest.raises(HiersumError, match="process died"):
        in_own_process(partial(os._exit, 1))


def test_a_signal_that_comes_during_a_finalizer_still_stops_us():
    program = """if True:
        import signal, threading, weakref
        from hiersum.runtime.repeat import stop
        signal.signal(signal.SIGTERM, stop)
        weakref.finalize(set(), signal.raise_signal, signal.SIGTERM)
        threading.Event().wait()
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_hook_gets_the_path_as_one_word(tmp_path, capfd, caplog):
    changes = tmp_path / "a b; $(c)" / "changes.json"
    script = "import sys; print(sys.argv[1:]); sys.exit(3)"
    run_hook(hook_words(f"'{sys.executable}' -c '{script}' '$HOME; x'"), changes)
    assert capfd.readouterr().out == f"{['$HOME; x', str(changes)]}\n"
    assert caplog.messages == [f"{sys.executable} failed with exit code 3."]


def test_a_hook_that_hangs_is_stopped(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("hiersum.runtime.repeat.SECONDS_FOR_HOOK", 1)
    run_hook([sys.executable, "-c", "import time; time.sleep(600)"], tmp_path)
    assert "was stopped" in caplog.text


@pytest.mark.parametrize("command", [" ", "echo 'unclosed", "./no-such-program"])
def test_a_bad_hook_is_refused(command):
    with pytest.raises(HiersumError, match="is no"):
        hook_words(command)
