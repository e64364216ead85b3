"""Gives all tests the program that LIFEFIELD_PROGRAM names, an empty data folder, and messages in English."""

import os
from pathlib import Path

import pytest

import lifefield


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    if "LIFEFIELD_PROGRAM" not in os.environ:
        pytest.exit("Run scripts/test-python, or name the program in LIFEFIELD_PROGRAM.", returncode=1)
    os.environ["LIFEFIELD_DATA_DIR"] = str(tmp_path_factory.mktemp("data"))
    os.environ["LANGUAGE"] = "en"
    # The Pythons that tests start find the packages of this checkout.
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
    lifefield.configure(backend="cpu", threads=2)


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    """Run each test in a folder of its own, which is not the one in which the program was started."""
    monkeypatch.chdir(tmp_path)
