"""Which jobs are listed, and how long a failure is remembered."""

from pathlib import Path

import pytest

from symscout.core.errors import ErrorCode, SymscoutError, unavailable
from symscout.indexer.changes import Changes
from symscout.indexer.progress import Progress
from symscout.workspace.job_history import JobHistory, JobKind, JobRecord


@pytest.fixture
def history():
    return JobHistory(is_logged=True)


@pytest.fixture
def new(history):
    return lambda kind=JobKind.UPDATE: JobRecord(history, kind, Path("app"), "app", Progress())


def test_an_update_that_changed_nothing_is_listed_only_if_somebody_asked_for_it(history, new):
    checked, touched, asked = new(), new(), new()
    touched.begin()
    asked.request()
    for job in (checked, touched, asked):
        job.finish()
    assert history.recent() == [asked]


def test_a_long_job_outlasts_any_number_of_short_ones(history, new):
    (long := new(JobKind.EMBEDDING)).begin()
    for _ in range(150):
        (short := new()).begin()
        short.changes = Changes(modified=1)
        short.finish()
    assert (len(history.recent()), history.running()) == (100, [long])


def test_a_failure_is_told_once_and_stands_until_the_same_work_succeeds(history, new, caplog):
    for _ in range(3):
        (job := new()).begin()
        job.fail(unavailable("Too many files."))
    new(JobKind.EMBEDDING).finish()
    new().fail(SymscoutError(ErrorCode.TIMEOUT, "The request was cancelled."))
    assert [job.error for job in history.failures()] == ["Too many files."]
    assert len(history.recent()) == caplog.text.count("Update of app failed") == 1
    new(JobKind.REBUILD).finish()
    assert history.failures() == []
