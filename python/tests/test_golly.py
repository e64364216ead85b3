"""Golly's functions, called from a Python outside Lifefield. The expected values are those of Golly."""

import gzip
import random
from pathlib import Path

import pytest

import golly as g
import lifefield

GLIDER = [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]
L_SHAPE = [0, 0, 0, 1, 1, 1, 2, 1, 3, 1]


@pytest.fixture(autouse=True)
def empty_layer():
    while g.numlayers() > 1:
        g.dellayer()
    g.setrule("B3/S23")
    g.setalgo("QuickLife")
    g.new("test")


def everything():
    return g.getcells(g.getrect())


def as_dictionary(cells):
    if len(cells) % 2 == 0:
        return dict.fromkeys(zip(cells[0::2], cells[1::2]), 1)
    return dict(zip(zip(cells[0::3], cells[1::3]), cells[2::3]))


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("bo$2bo$3o!ooo", GLIDER),
        ("\n.*\n\n..*\n***\n", GLIDER),
        ("b o\n2$12b0o", [1, 0, 12, 2]),
        ("2.A$B!", [2, 0, 1, 0, 1, 2, 0]),
        ("pAyO2o", [0, 0, 25, 1, 0, 255, 2, 0, 1, 3, 0, 1, 0]),
        ("x", [0, 0, 1]),
        ("3.!", []),
        ("", []),
    ],
)
def test_parse(text, cells):
    assert g.parse(text) == cells


def test_parse_reads_any_text_as_whole_cells():
    generator = random.Random(1)
    for _ in range(2000):
        cells = g.parse("".join(generator.choices("bo$!*.\n 12ApyXZä\0", k=generator.randrange(6))))
        assert len(cells) % 2 == 0 or all(1 <= state <= 264 for state in cells[2::3])
        assert g.transform(cells, 0, 0) == cells


def test_transform_and_join():
    assert g.transform([1, 2], 10, 20, 0, -1, 1, 0) == [8, 21]
    assert g.transform([1, 2, 3, 4, 5, 6, 0], 1, 1) == [2, 3, 3, 5, 6, 6, 0]
    assert g.transform([0], 1, 1) == []
    assert g.join([1, 2], [3, 4]) == [1, 2, 3, 4]
    assert g.join([1, 2], [3, 4, 5]) == [1, 2, 1, 3, 4, 5, 0]
    assert g.transform([1.9, -1.9], 4.0, 0) == [5, -1]
    with pytest.raises(TypeError, match=r"0\.5"):
        g.transform([1, 2], 0.5, 0)


def test_a_glider_flies_down_and_right_and_comes_back_with_reset():
    g.putcells(GLIDER)
    g.run(4000)
    g.select(g.getrect())
    assert everything() == g.transform(GLIDER, 1000, 1000)
    assert (g.getgen(), g.getgen(","), g.getgen(b" "), g.getpop(), g.empty()) == ("4000", "4,000", "4 000", "5", 0)
    g.reset()
    assert (everything(), g.getgen(), g.getselrect()) == (GLIDER, "0", [])


def test_only_a_world_with_cells_runs():
    g.run(10)
    assert (g.getgen(), g.getrect(), g.getcells([]), g.empty()) == ("0", [], [], 1)
    g.setcell(0, 0, 1)
    g.run(10)
    g.step()
    assert g.getgen() == "10"


def test_steps_and_generations():
    g.putcells(GLIDER)
    assert (g.getbase(), g.getstep()) == (10, 0)
    g.setalgo("HashLife")
    g.setstep(2)
    g.step()
    g.setstep(-1)
    g.step()
    assert (g.getgen(), g.getalgo()) == ("65", "HashLife")
    for change, generation in [("+1,000", "1065"), ("-65", "1000"), ("-5000", "0"), ("1" + "0" * 30, "1" + "0" * 30)]:
        g.setgen(change)
        assert g.getgen() == generation


def test_evolve_follows_the_rule_and_leaves_the_layer_alone():
    assert g.evolve(GLIDER, 4) == g.transform(GLIDER, 1, 1)
    g.setrule("LifeHistory")
    assert g.evolve([0, 0], 1) == [0, 0, 2]
    g.setrule("B3/S23:T8,8")
    assert g.evolve(GLIDER, 32) == GLIDER
    assert (g.getgen(), g.getpop()) == ("0", "0")


@pytest.mark.parametrize(
    ("typed", "spelt", "states", "algorithm"),
    [
        ("life", "B3/S23", 2, "QuickLife"),
        ("b63s32:", "B36/S23", 2, "QuickLife"),
        ("b3/s23:t30,20", "B3/S23:T30,20", 2, "QuickLife"),
        ("B2/S345/C4", "345/2/4", 4, "Generations"),
        ("LifeHistory", "LifeHistory", 7, "Super"),
        ("WireWorld", "WireWorld", 4, "RuleLoader"),
        ("R5,C0,M1,S34..58,B34..45,NM", "R5,C0,M1,S34..58,B34..45,NM", 2, "Larger than Life"),
    ],
)
def test_rules(typed, spelt, states, algorithm):
    g.setrule(typed)
    assert (g.getrule(), g.numstates(), g.getalgo()) == (spelt, states, algorithm)


def test_a_new_rule_keeps_what_it_can():
    g.setrule("LifeHistory")
    g.putcells([0, 0, 2, -3, -2, 5, 3, 0, 1])
    assert g.getpop() == "3"
    g.select([0, 0, 10, 10])
    g.setrule("B3/S23:P6,4")
    assert (everything(), g.getselrect(), g.getwidth(), g.getheight()) == ([-3, -2, 0, 0], [0, 0, 3, 2], 6, 4)


def test_a_rule_file_that_the_script_writes_is_read_again():
    file = Path(g.getdir("rules"), "W30.rule")
    g.setalgo("RuleLoader")
    for states in (3, 4):
        file.write_text(f"@RULE W30\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n")
        g.setrule("W30")
        assert g.numstates() == states
    file.unlink()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: g.setrule("Nonsense"), "Nonsense"),
        (lambda: g.setcell(0, 0, 2), "state 2"),
        (lambda: g.putcells([0, 0, -1]), "state -1"),
        (lambda: g.setcell(5, 0, 1), "5, 0"),
        (lambda: g.getcell(0, -6), "0, -6"),
        (lambda: g.putcells([0, 0], 9, 0), "9, 0"),
        (lambda: g.putcells([0, 0], mode="nor"), "nor"),
        (lambda: g.evolve([7, 7], 1), "7, 7"),
        (lambda: g.select([0, 0, 6, 1]), "inside"),
        (lambda: g.getcells([0, 0, 0, 1]), "positive"),
        (lambda: g.hash([]), "0 numbers"),
        (lambda: g.open("glider"), "no file"),
        (lambda: g.load("missing.rle"), "missing.rle"),
        (lambda: g.save("missing/a.rle", "rle"), "no folder"),
        (lambda: g.clear(0), "selection"),
        (lambda: g.setlayer(1), "layer 1"),
        (lambda: g.setgen("1e6"), "1e6"),
        (lambda: g.getoption("nothing"), "nothing"),
        (lambda: g.overlay("create 1 1"), "overlay"),
        (g.dellayer, "only layer"),
    ],
)
def test_the_call_that_is_wrong_raises_the_error(call, cause):
    g.setrule("B3/S23:T10,10")
    with pytest.raises(RuntimeError, match=cause):
        call()
    assert (g.getpop(), g.getrule()) == ("0", "B3/S23:T10,10")


def test_a_missing_function_is_named():
    names = {}
    exec("from golly import *", names)
    with pytest.raises(RuntimeError, match="ovtable"):
        names["ovtable"]([])
    with pytest.raises(AttributeError, match="millisecs"):
        g.millisecs()


def pasted(mode, old, new, states, has_states):
    """Return the state that Golly's `putcells` leaves."""
    if mode == "xor" and has_states:
        return old ^ new if old ^ new < states else old
    outcomes = {
        "or": new or old,
        "copy": new,
        "and": old if old == new else 0,
        "xor": 1 - old,
        "not": states - 1 - new if has_states else 0,
    }
    return outcomes[mode]


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T9,70", "LifeHistory", "345/2/5:P131,7"])
def test_cells_agree_with_a_dictionary(rule):
    generator = random.Random(rule)
    g.setrule(rule)
    states = g.numstates()
    # They lie on both sides of the borders of the blocks that `getcell` reads.
    near = [-65, -64, -35, -4, -3, -1, 0, 1, 3, 4, 34, 63, 64]
    columns, rows = (
        [n for n in near if not side or -(side // 2) <= n < side - side // 2] for side in (g.getwidth(), g.getheight())
    )
    expected = {}
    for _ in range(1500):
        x = generator.choice(columns)
        y = generator.choice(rows)
        choice = generator.random()
        if choice < 0.4:
            expected[x, y] = generator.randrange(states)
            g.setcell(x, y, expected[x, y])
        elif choice < 0.9:
            assert g.getcell(x, y) == expected.get((x, y), 0)
        elif choice < 0.96:
            mode = generator.choice(["or", "copy", "and", "xor", "not"])
            has_states = generator.random() < 0.5 or (mode == "xor" and states > 2)
            cells = []
            for place in zip(generator.choices(columns, k=9), generator.choices(rows, k=9)):
                state = generator.randrange(states) if has_states else 1
                cells += [*place, state] if has_states else place
                expected[place] = pasted(mode, expected.get(place, 0), state, states, has_states)
            g.putcells(g.transform(cells, -2, 0, -1, 0, 0, 1), -2, 0, -1, 0, 0, 1, mode)
        elif choice < 0.97:
            expected = as_dictionary(g.evolve(everything(), 1))
            g.run(1)
        else:
            assert int(g.getpop()) == sum(map(bool, expected.values()))
    assert as_dictionary(everything()) == {place: state for place, state in expected.items() if state}


def test_hash_is_gollys():
    g.putcells(GLIDER, -7, 9)
    expected = 31415962
    for x, y in zip(GLIDER[0::2], GLIDER[1::2]):
        expected = ((expected * 1000003 ^ y) * 1000003 ^ x) & 0xFFFFFFFF
    assert g.hash(g.getrect()) == expected - (expected >> 31 << 32)


@pytest.mark.parametrize(
    ("call", "cells", "selection"),
    [
        (lambda: g.flip(0), [3, 0, 0, 1, 1, 1, 2, 1, 3, 1, 9, 9], [0, 0, 4, 2]),
        (lambda: g.flip(1), [0, 0, 1, 0, 2, 0, 3, 0, 0, 1, 9, 9], [0, 0, 4, 2]),
        (lambda: g.rotate(0), [1, -1, 2, -1, 1, 0, 1, 1, 1, 2, 9, 9], [1, -1, 2, 4]),
        (lambda: g.rotate(1), [2, -1, 2, 0, 2, 1, 1, 2, 2, 2, 9, 9], [1, -1, 2, 4]),
        (lambda: g.clear(0), [9, 9], [0, 0, 4, 2]),
        (lambda: g.clear(1), L_SHAPE, [0, 0, 4, 2]),
        (lambda: g.advance(0, 1), [0, 0, 2, 0, 0, 1, 1, 1, 2, 1, 9, 9], [0, 0, 4, 2]),
        (lambda: g.advance(1, 3), L_SHAPE, [0, 0, 4, 2]),
        (lambda: g.randfill(100), [*g.parse("4o$4o"), 9, 9], [0, 0, 4, 2]),
        (lambda: (g.select([1, -5, 7, 12]), g.shrink()), [*L_SHAPE, 9, 9], [1, 1, 3, 1]),
        (lambda: (g.select([5, 5, 2, 2]), g.shrink()), [*L_SHAPE, 9, 9], [5, 5, 2, 2]),
        (lambda: (g.select([5, 5, 2, 2]), g.shrink(1)), [*L_SHAPE, 9, 9], []),
    ],
)
def test_the_selection(call, cells, selection):
    g.putcells([*L_SHAPE, 9, 9])
    g.select([0, 0, 4, 2])
    call()
    assert (everything(), g.getselrect(), g.getgen()) == (cells, selection, "0")


def test_randfill_uses_all_states_of_a_generations_rule():
    g.setrule("345/2/4")
    g.select([0, 0, 30, 30])
    g.randfill(100)
    assert (g.getpop(), set(everything()[2::3])) == ("900", {1, 2, 3})


def test_the_clipboard_keeps_the_margins_of_the_selection():
    g.putcells(GLIDER)
    g.select([-1, -2, 6, 7])
    g.cut()
    assert g.getclipstr() == "x = 6, y = 7, rule = B3/S23\n2$2bo$3bo$b3o!\n"
    assert g.getclip() == [6, 7, *g.transform(GLIDER, 1, 2)]
    g.putcells([10, 10, 0, 0])
    g.paste(10, 10, "copy")
    assert everything() == [0, 0, *g.transform(GLIDER, 11, 12)]
    g.select([100, 100, 10**12, 2])
    g.copy()
    assert g.getclip() == [10**12, 2]
    g.setclipstr("x = 2, y = 1, rule = LifeHistory:T4,4\n.C!")
    assert g.getclip() == [2, 1, 1, 0, 3]


def test_a_paste_with_xor_combines_the_bits_of_states():
    g.setrule("LifeHistory")
    g.putcells(g.parse("ABC"))
    g.setclipstr("x = 3, y = 1, rule = LifeHistory\nCBD!")
    g.paste(0, 0, "xor")
    assert everything() == g.parse("B.C")


def test_a_paste_is_cut_off_at_the_edges():
    g.setrule("B3/S23:T10,10")
    g.setclipstr("b2o$3o!")
    g.paste(3, 4, "or")
    assert everything() == [4, 4]


@pytest.mark.parametrize("file_format", ["rle", "rle.gz", "mc", "mc.gz"])
def test_a_file_has_the_format_that_is_asked_for(file_format):
    g.putcells(GLIDER, -20, 30)
    g.run(4)
    g.save("kept", file_format)
    data = Path("kept").read_bytes()
    text = gzip.decompress(data) if file_format.endswith("gz") else data
    assert text.startswith(b"[M2]") == file_format.startswith("mc")
    g.new("other")
    g.open("kept")
    assert (everything(), g.getgen(), g.getname()) == (g.transform(GLIDER, -19, 31), "4", "kept")
    assert g.load("kept") == GLIDER
    assert [file.name for file in Path().iterdir()] == ["kept"]


def test_files_have_gollys_lines_and_positions():
    g.store(g.transform(GLIDER, 5, 6), "a.txt")
    assert Path("a.txt").read_text().splitlines() == ["#CXRLE Pos=5,6", "x = 3, y = 3, rule = B3/S23", "bo$2bo$3o!"]
    Path("b.rle").write_text("#C A ship\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")
    g.open("b.rle")
    assert (everything(), g.getinfo(), Path(g.getpath()).name) == (GLIDER, "#C A ship\n", "b.rle")


def test_layers():
    g.setrule("B36/S23")
    g.putcells(GLIDER)
    g.select([0, 0, 2, 2])
    assert (g.addlayer(), g.getrule(), g.getpop(), g.getname(), g.getselrect()) == (1, "B36/S23", "0", "untitled", [])
    g.setlayer(0)
    assert (g.duplicate(), everything(), g.getname(), g.getselrect()) == (1, GLIDER, "test", [0, 0, 2, 2])
    g.setname("copy")
    g.setcell(9, 9, 1)
    g.movelayer(0, 2)
    assert (g.getlayer(), g.getpop(), [g.getname(n) for n in range(3)]) == (2, "5", ["copy", "untitled", "test"])
    g.setlayer(1)
    g.dellayer()
    assert (g.getlayer(), g.numlayers(), g.getpop()) == (0, 2, "6")


def test_a_clone_shares_the_cells_but_not_the_view():
    g.setpos("5", "-6")
    assert g.clone() == 1
    g.setname("far")
    g.setpos("1,000", "0")
    g.putcells(GLIDER)
    g.setlayer(0)
    assert (g.getpos(), g.getpop(), g.getname(), g.getname(1)) == (("5", "-6"), "5", "test", "far")
    g.dellayer()
    assert (g.getpos(), g.getpop(), g.numlayers()) == (("1000", "0"), "5", 1)


def test_the_view():
    g.putcells([0, 0, 5000, 100])
    assert not g.visrect(g.getrect())
    g.fit()
    assert g.visrect(g.getrect())
    g.setmag(g.getmag() + 1)
    assert not g.visrect(g.getrect())
    g.new("")
    assert (g.getpos(), g.getmag(), g.getname()) == (("0", "0"), 5, "test")


def test_options_and_colours_are_remembered():
    assert (g.setoption("opacity", 500), g.setoption("opacity", 50)) == (50, 100)
    assert (g.getoption("drawingstate"), g.setcursor("Move"), g.setcursor("Draw")) == (1, "Draw", "Move")
    assert repr((g.setoption("showicons", True), g.setoption("showicons", False))) == "(0, 1)"
    g.setrule("345/2/4")
    g.setcolors([0, 0, 0, 100, 200, 50])
    assert g.getcolors(2) == [2, 50, 100, 25]
    assert g.getcolors()[0::4] == [0, 1, 2, 3]


def test_golly_and_the_package_see_each_others_changes():
    g.setcell(0, 0, 1)
    assert g.getcell(0, 0) == 1
    world = lifefield.current()
    assert world.population == 1
    world.advance(1)
    assert (g.getcell(0, 0), g.getgen()) == (0, "1")
