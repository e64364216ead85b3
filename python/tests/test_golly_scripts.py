"""Scripts that `lifefield script` runs: how they end, ask and print, `glife`, and the examples."""

import os
import runpy
import signal
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import pytest
from programs import PATIENCE_SECONDS, ROOT

import glife
import golly as g

EXAMPLES = ROOT / "python" / "examples"


def command_for(code, *options):
    Path("script.py").write_text("import golly as g\n" + textwrap.dedent(code), "utf-8")
    return [os.environ["LIFEFIELD_PROGRAM"], "script", "script.py", *options, "--backend", "cpu"]


def run_script(code, *options, answers=""):
    command = command_for(code, *options)
    return subprocess.run(
        command, input=answers, capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS, check=False
    )


def test_cells_that_are_held_back_reach_the_result():
    done = run_script("g.setcell(3, 4, 1); print('größer', end=''); g.exit('Done.')", "--out", "result.rle")
    assert (done.returncode, done.stdout) == (0, "größerDone.\n")
    assert "Pos=3,4" in Path("result.rle").read_text()


def test_a_traceback_has_only_the_scripts_own_lines():
    done = run_script("g.setrule('Nonsense')")
    assert done.returncode != 0
    assert [line.split("script.py")[-1] for line in done.stderr.splitlines() if "File" in line] == [
        '", line 2, in <module>'
    ]


def test_questions_are_answered_from_standard_input():
    code = "print(g.getstring('A?', 'a'), g.getstring('B?', 'b'), input('C?'), g.query('D?', ''))"
    assert run_script(code, answers="x\n\nz\nNo\n").stdout.startswith("x b z No\n")


def test_standard_input_can_be_read_to_its_end():
    assert run_script("import sys; print(list(sys.stdin))", answers="a\nb\n").stdout == "['a\\n', 'b\\n']\n"


def test_the_result_is_written_even_if_nobody_reads_the_output():
    code = "for line in range(3000): print(line)\ng.setcell(0, 0, 1)"
    with subprocess.Popen(command_for(code, "--out", "end.rle"), stdout=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.wait(PATIENCE_SECONDS) == 0
    assert Path("end.rle").read_text().endswith("o!\n")


@pytest.mark.skipif(sys.platform == "win32", reason="There is no fork")
def test_a_crash_is_noticed_while_a_forked_child_lives():
    code = """
        import os, time
        if os.fork() == 0:
            while os.path.exists("script.py"):
                time.sleep(0.05)
        os._exit(3)
    """
    status = subprocess.call(command_for(code), timeout=PATIENCE_SECONDS)
    Path("script.py").unlink()
    assert status == 1


def test_a_child_process_cannot_disturb_the_connection():
    code = """
        import subprocess, sys
        subprocess.run([sys.executable, "-c", "import sys; print('{}'); sys.stdin.read()"], check=True)
        print(g.getpop())
    """
    assert run_script(code, "glider").stdout.startswith("5\n")


def test_open_runs_a_script_but_not_one_in_a_zip():
    Path("below").mkdir()
    Path("below/inner.py").write_text("import golly\ngolly.open('a.zip')\nprint(golly.getpop())")
    with zipfile.ZipFile("below/a.zip", "w") as archive:
        archive.writestr("a.rle", "3o!")
        archive.writestr("a.py", "print('never')")
    done = run_script("g.open('below/inner.py'); import os; print(os.path.exists('below'))")
    notice, *printed = done.stdout.splitlines()
    assert "a.py" in notice
    assert printed == ["3", "True"]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C would reach the tests too")
@pytest.mark.parametrize("work", ["time.sleep(1)", "g.run(1); g.getrect()", "g.setcell(0, 0, 1)"])
def test_a_stopped_script_can_tidy_up(work):
    code = f"""
        import time
        try:
            print("started")
            while True:
                {work}
        finally:
            g.new("")
            g.putcells([0, 0, 1, 0, 2, 0])
            g.run(5)
            print("tidied", g.getgen())
    """
    with subprocess.Popen(command_for(code, "glider"), stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout.readline() == "started\n"
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=PATIENCE_SECONDS)[0].startswith("tidied 5\n")


def test_gollys_submodules_come_from_beside_the_script():
    Path("glife").mkdir()
    Path("glife/__init__.py").write_text("raise SystemExit('Ours comes first.')")
    Path("glife/things.py").write_text("from glife import *\nblock = pattern('2o$2o!')")
    done = run_script("from glife.things import *\nprint(len(block), golly.getpop())\nimport glife.absent")
    assert done.stdout.startswith("8 0\n")
    assert "glife.absent is not part of Lifefield" in done.stderr


def test_glife():
    g.setrule("B3/S23")
    glider = glife.pattern("bo$2bo$3o!")
    assert glider[8] == glider(2, 2) == glider[4].translate(1, 1)
    assert glider[0] is glider
    box = glife.getminbox(glider + glider(10, 0, glife.rcw))
    assert (box, box.right, box.bottom, box.empty, glife.rect([]).empty) == ([0, 0, 11, 3], 10, 2, False, True)
    first = (1, 2, glife.rcw)
    second = (-5, 7, glife.flip_x)
    assert glider(*glife.compose(first, second)) == glider(*first)(*second)
    assert [glife.validint(text) for text in ("-1,000", "+7", "", "-", "1.5")] == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("cells", "answer"), [("3o!", "Period 2, heat 4."), ("bo$2bo$3o!", "Period 4, speed (1, 1)c/4, heat 4.")]
)
def test_the_example_for_a_selection(cells, answer, capsys):
    g.setrule("B3/S23")
    g.new("")
    g.putcells([*g.parse(cells), 4, 0])
    g.select([0, 0, 3, 3])
    with pytest.raises(SystemExit):
        runpy.run_path(str(EXAMPLES / "selection_period.py"))
    assert capsys.readouterr().err == answer + "\n"


def test_the_example_for_the_mouse(monkeypatch):
    events = iter(["click 10 20 left none", "mup left", "click 0 90 left none", "key return none"])
    monkeypatch.setattr(g, "getevent", lambda: next(events))
    g.setrule("B3/S23")
    g.new("")
    with pytest.raises(SystemExit):
        runpy.run_path(str(EXAMPLES / "aim_gliders.py"))
    g.run(40)
    assert g.getrect() == [-1, 29, 3, 3]


def test_the_example_of_a_search():
    found = runpy.run_path(str(EXAMPLES / "glider_collisions.py"))["found"]
    g.dellayer()
    # Nothing, a blinker, a block, a boat, a beehive, a loaf and a pond are all known to come from two gliders.
    assert {(), (3, 1, 3), (4, 2, 2), (5, 3, 3), (6, 3, 4), (7, 4, 4), (8, 4, 4)} <= set(found)
