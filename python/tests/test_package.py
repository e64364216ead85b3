"""The life of the package `lifefield`: importing, starting the program, Ctrl+C, garbage, and use in a script."""

import gc
import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from programs import ROOT, lifefield_json, python_output

import lifefield
from lifefield import LifefieldError, World, _connection

needs_signals = pytest.mark.skipif(os.name != "posix", reason="Windows cannot interrupt a wait with a signal.")


def test_the_version_is_the_programs_and_pips():
    assert lifefield.__version__ == _connection.shared().hello["version"]
    assert re.search('^version = "(.*)"', (ROOT / "pyproject.toml").read_text(), re.M)[1] == lifefield.__version__


def test_importing_starts_nothing_and_worlds_need_no_numpy():
    code = """
        import sys
        sys.modules["numpy"] = None
        from lifefield import *
        from lifefield import _connection
        print(_connection.existing())
        configure(backend="cpu")
        world = World.open("glider")
        print(len(world.cells()))
        try:
            world.to_array()
        except ImportError as error:
            print(error)
    """
    assert python_output(code).splitlines() == ["None", "5", "Arrays need NumPy. Install it with: pip install numpy"]


def test_options_reach_the_program_and_outlast_its_end():
    code = """
        import lifefield
        from lifefield import _connection
        lifefield.configure(backend="cpu", data_dir="mine")
        lifefield.configure(backend="cpu", data_dir="mine")
        lost = lifefield.World()
        _connection.shared()._process.kill()
        try:
            lost.population
        except lifefield.ProgramError:
            print(lost)
        del lost
        lifefield.World.open("glider").save("kept")
    """
    assert python_output(code) == "<World of a program that has ended>\n"
    assert lifefield_json("run", "--load", "kept", "--data-dir", "mine", "--generations", 0)["population"] == 5
    with pytest.raises(LifefieldError, match="already running"):
        lifefield.configure(threads=7)


def test_garbage_is_dropped_in_the_program():
    world = World.open("glider")
    number = world._handle.number
    world.cycle = world
    del world
    gc.collect()
    assert World.open("acorn").population == 7
    with pytest.raises(LifefieldError):
        _connection.shared().call("counts", world=number)


def test_threads_and_the_collector_disturb_no_request():
    def populations(width):
        found = set()
        for _ in range(100):
            world = World.from_cells([(x, 0) for x in range(width)])
            world.cycle = world
            found.add(world.population)
        return found

    thresholds = gc.get_threshold()
    gc.set_threshold(5, 2, 1000)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(populations, range(4))) == [{0}, {1}, {2}, {3}]
    finally:
        gc.set_threshold(*thresholds)


def interrupt(call):
    """Press Ctrl+C during a call that would not end by itself."""
    if os.name == "posix":
        timer = threading.Timer(0.5, signal.pthread_kill, (threading.main_thread().ident, signal.SIGINT))
    else:
        timer = threading.Timer(0.5, signal.raise_signal, (signal.SIGINT,))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()


def chaos():
    return World.soup(0.5, size=(63, 65), rule="B2/S")


def test_ctrl_c_leaves_the_world_at_the_generation_reached():
    world = chaos()
    interrupt(lambda: world.advance(2**60))
    reached = world.generation
    assert reached < 2**60
    assert world.cells() == chaos().advance(reached).cells()
    assert world.advance(10).generation == reached + 10


@needs_signals
def test_ctrl_c_undoes_settling_every_time():
    world = chaos()
    for _ in range(2):
        interrupt(world.settle)
        assert (world.generation, world.cells()) == (0, chaos().cells())


@needs_signals
def test_ctrl_c_just_after_a_reply_stops_no_later_call(monkeypatch):
    world = chaos()
    decode = _connection._decode

    def decode_and_interrupt(line):
        monkeypatch.undo()
        signal.raise_signal(signal.SIGINT)
        return decode(line)

    monkeypatch.setattr(_connection, "_decode", decode_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        world.census()
    assert world.advance(5000).generation == 5000


@needs_signals
def test_ctrl_c_ends_a_search():
    interrupt(lambda: lifefield.search(1e15))
    assert lifefield.search(2).soups == 2


def test_a_script_reaches_its_tabs_with_both_modules():
    Path("both.py").write_text(
        """if True:
        import golly, lifefield
        world = lifefield.current()
        assert (world.size, world.population) == ((21, 10), 5)
        golly.setcell(-10, -5, 1)
        assert world[0, 9] == 1
        world[0, 9] = 0
        assert golly.getcell(-10, -5) == 0
        assert lifefield.selection() is None
        golly.select(golly.getrect())
        assert lifefield.selection() == world.bounds
        golly.setrule("LifeHistory")
        assert (world.size, world.states) == ((None, None), 7)
        tab = lifefield.add_tab(lifefield.World.open("acorn"), "An acorn")
        assert (golly.numlayers(), golly.getname(), golly.getpop()) == (2, "An acorn", "7")
        tab.advance(100)
        lifefield.update()
        assert (world.generation, lifefield.current().generation) == (0, 100)
        assert lifefield.search(1).soups == 1
        """
    )
    report = lifefield_json("script", "both.py", "glider", "--size", "21x10")
    assert report["checksum"] == lifefield_json("run", "acorn", "--generations", 100)["checksum"]
