"""Runs the program and other Pythons for the tests."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Only a test that hangs takes this long.
PATIENCE_SECONDS = 300


def output_of(command, answers=""):
    done = subprocess.run(
        command, input=answers, capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def lifefield_output(*arguments, answers=""):
    return output_of([os.environ["LIFEFIELD_PROGRAM"], *map(str, arguments), "--backend", "cpu"], answers)


def lifefield_json(*arguments):
    return json.loads(lifefield_output(*arguments, "--json").splitlines()[-1])


def python_output(code):
    return output_of([sys.executable, "-W", "error", "-c", textwrap.dedent(code)])
