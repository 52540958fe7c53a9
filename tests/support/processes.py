"""sqlmine and its neighbours as real processes."""

import ctypes
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from support.helpers import hear_ctrl_c

HOLD = (
    "import duckdb, sys; con = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == 'True'); print(); input()"
)


@contextmanager
def started(*words, prepare=hear_ctrl_c, **options):
    command = [sys.executable, "-m", "sqlmine", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, preexec_fn=prepare, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def ended(process):
    """Its status and its last line on stderr. The queries that tests stop would take many minutes."""
    _, errors = process.communicate(timeout=120)
    assert "Traceback" not in errors
    return process.returncode, ["", *errors.splitlines()][-1]


@contextmanager
def holder(path, read_only=False):
    """Another process that has a DuckDB file open."""
    command = [sys.executable, "-uc", HOLD, path, str(read_only)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            yield process
        finally:
            process.kill()


def wait_until(condition, every=0.05):
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            pytest.fail("it never happened")
        time.sleep(every)


def wait_for_statement(process, text, trace="steps.sql"):
    wait_until(
        lambda: process.poll() is not None or (Path(trace).exists() and text in Path(trace).read_text())
    )
    assert process.poll() is None, process.communicate()


def obey_permissions():
    """For a child process: root gives up its capabilities to override a file's mode."""
    if os.geteuid() == 0:
        drop_from_bounding_set, override, read_and_search = 24, 1, 2
        for capability in (override, read_and_search):
            assert ctypes.CDLL(None).prctl(drop_from_bounding_set, capability) == 0
