"""Worlds of the package `lifefield`, against `lifefield run` and a reference that steps each cell."""

import copy
import pickle
import random
from collections import Counter
from pathlib import Path

import pytest
from programs import lifefield_json, lifefield_output

import lifefield
from lifefield import LifefieldError, World

GLIDER = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]
# Each has the keywords for a world, and the same as options.
SHAPES = [
    ({}, []),
    ({"size": (40, 30)}, ["--size", "40x30"]),
    ({"size": (41, 31)}, ["--size", "41x31"]),
    ({"size": (40, 31), "edges": "dead"}, ["--size", "40x31", "--edges", "dead"]),
    ({"size": (41, 30), "edges": "klein"}, ["--size", "41x30", "--edges", "klein"]),
    ({"rule": "B3/S23:T0,31"}, ["--rule", "B3/S23:T0,31"]),
    ({"rule": "B3/S23:T30,0"}, ["--rule", "B3/S23:T30,0"]),
    ({"rule": "LifeHistory"}, ["--rule", "LifeHistory"]),
    ({"rule": "23/3/4", "size": (33, 20)}, ["--rule", "23/3/4", "--size", "33x20"]),
]


def assert_reported(world, report):
    for field in ("generation", "population", "occupied", "rule", "edges", "suffix"):
        assert getattr(world, field) == report[field], field
    assert world.size == (report["width"], report["height"])
    assert (world.bounds and world.bounds._asdict()) == report["bounds"]


def step(cells, size, births, survivals, states):
    """Step a Generations rule, which with two states is a plain one, on the plane or a torus."""

    def wrapped(x, y):
        return (x % size[0], y % size[1]) if size else (x, y)

    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    counts = Counter(wrapped(x + dx, y + dy) for (x, y), state in cells.items() if state == 1 for dx, dy in around)
    after = {cell: 1 for cell, count in counts.items() if cell not in cells and count in births}
    for cell, state in cells.items():
        after[cell] = 1 if state == 1 and counts[cell] in survivals else (state + 1) % states
    return {cell: state for cell, state in after.items() if state}


@pytest.mark.parametrize(("keywords", "options"), SHAPES)
def test_a_pattern_runs_as_on_the_command_line(keywords, options):
    world = World.open("r-pentomino", at=(5, 9), **keywords).advance(70)
    report = lifefield_json("run", "r-pentomino", "--at", "5,9", "--generations", 70, "--out", "theirs.rle", *options)
    assert_reported(world, report)
    assert world.cells() == World.open("theirs.rle").cells()


@pytest.mark.parametrize(("keywords", "options"), SHAPES)
def test_cells_have_the_coordinates_of_the_command_line(keywords, options):
    World.from_cells([(x + 3, y + 4) for x, y in GLIDER], **keywords).write("ours.rle")
    Path("glider.rle").write_text("bo$2bo$3o!")
    theirs = lifefield_json("run", "glider.rle", "--at", "3,4", "--generations", 0, *options)
    assert lifefield_json("run", "ours.rle", "--generations", 0)["checksum"] == theirs["checksum"]


@pytest.mark.parametrize(("keywords", "options"), [*SHAPES, ({"edges": "plane"}, ["--edges", "plane"])])
def test_a_soup_is_that_of_the_command_line(keywords, options):
    report = lifefield_json("run", "--soup", 0.3, "--seed", 7, "--generations", 2, *options)
    assert_reported(World.soup(0.3, 7, **keywords).advance(2), report)


@pytest.mark.parametrize("size", [None, (16, 12), (15, 13), (67, 9)])
@pytest.mark.parametrize(("rule", "reference"), [("B3/S23", ({3}, {2, 3}, 2)), ("345/2/4", ({2}, {3, 4, 5}, 4))])
def test_cells_evolve_as_in_the_reference(size, rule, reference):
    chance = random.Random(1)
    states = reference[2]
    cells = {(chance.randrange(15), chance.randrange(9)): chance.randrange(1, states) for _ in range(70)}
    world = World.from_cells(cells, rule=rule, size=size)
    assert (world.states, world.cells()) == (states, cells)
    for _ in range(8):
        cells = step(cells, size, *reference)
        assert world.advance().cells() == cells
    assert cells
    inside = {(x, y): state for (x, y), state in cells.items() if 2 <= x < 12 and 1 <= y < 8}
    assert world.cells((2, 1, 10, 7)) == inside
    assert all(world[x, y] == cells.get((x, y), 0) for x in range(15) for y in range(9))


def test_cells_are_listed_by_rows_from_the_top():
    assert list(World.from_cells(GLIDER).cells()) == [(1, 2), (2, 1), (0, 0), (1, 0), (2, 0)]


def test_the_corners_of_a_world_can_be_set_and_nothing_beyond():
    reach = 2**61
    for world, xs, ys in [
        (World(), (-reach, reach - 1), (1 - reach, reach)),
        (World(size=(7, 2**31)), (0, 6), (0, 2**31 - 1)),
    ]:
        for x in xs:
            for y in ys:
                world[x, y] = 1
                assert world[x, y] == 1
        assert set(world.cells()) == {(x, y) for x in xs for y in ys}
        for outside in [(xs[0] - 1, 0), (xs[1] + 1, 0), (0, ys[0] - 1), (0, ys[1] + 1)]:
            with pytest.raises(IndexError, match="outside the world"):
                world[outside]


@pytest.mark.parametrize(
    ("cells", "error"),
    [
        ({(1, 1): 1, (2, 2): 2}, ValueError),
        ({(1, 1): 1, (2, 2): -1}, ValueError),
        ({(1, 1): 1, (2, 2): 0.5}, TypeError),
        ([(1, 1), (8, 0)], IndexError),
        ([(1, 1), (1.5, 0)], TypeError),
        ([(1, 1), (1, 2, 1)], TypeError),
        ([1, 1, 2, 2], TypeError),
    ],
)
def test_refused_cells_change_nothing(cells, error):
    world = World(size=(8, 8))
    with pytest.raises(error):
        world.set_cells(cells)
    assert world.cells() == {}


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: World.open("gosper"), LifefieldError, "gosper-gun"),
        (lambda: World.open("missing.rle"), LifefieldError, "missing.rle"),
        (lambda: World.from_rle("x = 3, y = 1\n3o?"), LifefieldError, "line 2"),
        (lambda: World.load("missing"), LifefieldError, "missing"),
        (lambda: World(rule="B9/S23"), LifefieldError, "9"),
        (lambda: World(edges="cube"), LifefieldError, "cube"),
        (lambda: World(size=(0, 5)), ValueError, "from 1 to 2"),
        (lambda: World(size=64), TypeError, "pair"),
        (lambda: World.soup(35), ValueError, "density"),
        (lambda: World.soup(0.5, -1), ValueError, "seed"),
        (lambda: World.from_soup_id("k_a1", "C3"), LifefieldError, "C3"),
        (lambda: World().advance(-1), ValueError, "negative"),
        (lambda: World().advance(1.5), ValueError, "whole number"),
        (lambda: World().advance(1e23), ValueError, "exact"),
        (lambda: World().cells((0, 0, 0, 1)), ValueError, "positive"),
        (lambda: World()[0:3, 0:3], TypeError, "pair"),
        (lambda: World().write("a.doc"), LifefieldError, "rle"),
        (lambda: World().picture(pixels=0), ValueError, "pixels"),
        (lambda: World.open("gosper-gun").advance(2**40).to_rle(), ValueError, "too many"),
        (lambda: World.open("gosper-gun").advance(2**40).cells(), LifefieldError, "33,554,432"),
        (lambda: World.from_rle(""), LifefieldError, "text"),
        (lambda: list(World()), TypeError, "not iterable"),
        (lambda: pickle.dumps(World()), TypeError, "RLE"),
    ],
)
def test_a_refusal_names_its_cause(call, error, text):
    with pytest.raises(error, match=text):
        call()
    assert World.open("glider").population == 5


def test_counts_have_any_size():
    assert_reported(
        World.open("gosper-gun").advance(2**60), lifefield_json("run", "gosper-gun", "--generations", "2^60")
    )
    world = World.open("glider", size=(8, 8))
    start = world.cells()
    # Python converts no such number to text or back without being asked.
    assert world.advance(2**20000).generation == 2**20000
    assert world.cells() == start
    world.generation = 1e6
    assert repr(world) == "<World B3/S23:T8,8, generation 1000000, population 5>"


def test_a_run_ends_when_the_world_is_empty():
    world = World.open("diehard").advance(200).advance(5)
    assert (world.generation, world.population, world.bounds, world.cells()) == (130, 0, None, {})
    assert World.from_rle(world.to_rle()).cells() == {}


@pytest.mark.parametrize(("keywords", "options"), SHAPES[:4])
def test_settling_and_the_census_are_those_of_the_command_line(keywords, options):
    report = lifefield_json("run", "r-pentomino", "--until-stable", "--census", *options)
    world = World.open("r-pentomino", **keywords)
    assert world.settle() == lifefield.Settled(report["stable_at"], report["period"], report["object_period"])
    assert_reported(world, report)
    census = world.census()
    theirs = [(row["apgcode"], row["name"], row["count"]) for row in report["census"] if row["apgcode"]]
    assert [(kind.apgcode, kind.name, kind.count) for kind in census.objects] == theirs
    assert (census.active_cells, census.unidentified_cells) == (report["active_cells"], report["unidentified_cells"])
    assert all(world[kind.at] == 1 for kind in census.objects)


def test_a_ship_on_a_torus_keeps_its_own_period():
    assert World.open("glider", size=(40, 40)).settle() == lifefield.Settled(0, period=160, object_period=4)


def test_a_gun_does_not_settle_and_is_no_object():
    gun = World.open("gosper-gun")
    assert gun.apgcode() is None
    assert [(kind.name, kind.count) for kind in gun.census().objects] == [("Block", 2)]
    assert gun.census().active_cells == 36 - 8
    assert gun.settle(300) is None
    assert gun.generation == 300


@pytest.mark.parametrize("code", ["xs4_33", "xp15_4r4z4r4", "xq4_6frc", "xq1_03_3/g3b2s"])
def test_an_apgcode_survives_cells_and_rle(code):
    world = World.open(code).advance(3)
    again = World.from_rle(World.from_cells(world.cells(), rule=world.rule).to_rle())
    assert again.apgcode() == code.partition("/")[0]
    assert world.generation == 3


def test_an_object_keeps_its_apgcode_across_a_seam():
    glider = World.open("glider", size=(12, 9))
    assert {glider.advance(3).apgcode() for _ in range(20)} == {"xq4_153"}
    assert World.from_cells([(0, 0), (11, 0)], size=(12, 9)).apgcode() is None


def test_a_new_rule_converts_the_states_and_keeps_the_world():
    world = World.open("r-pentomino", rule="LifeHistory", size=(31, 20)).advance(20)
    alive = {cell: 1 for cell, state in world.cells().items() if state % 2}
    assert world.occupied > world.population == len(alive)
    world.rule = "B3/S23"
    assert (world.cells(), world.states, world.size, world.generation) == (alive, 2, (31, 20), 20)
    with pytest.raises(ValueError, match="edges"):
        world.rule = "B3/S23:T4,4"
    world.rule = "R5,C0,M1,S34..58,B34..45,NM:T31,20"
    assert (world.rule[:3], world.cells()) == ("R5,", alive)


@pytest.mark.parametrize("duplicate", [World.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent(duplicate):
    world = World.from_cells(GLIDER, size=(9, 8), rule="B36/S23").advance(4)
    cells = world.cells()
    other = duplicate(world)
    assert (repr(other), other.cells()) == (repr(world), cells)
    other.advance(4)
    assert world.cells() == cells != other.cells()


@pytest.mark.parametrize("name", ["ü 生命.rle", "a.mc.gz", "a.lifefield"])
def test_files_are_relative_to_pythons_folder(name):
    world = World.soup(0.4, size=(21, 10)).advance(5)
    world.write(name)
    assert_reported(world, lifefield_json("run", name, "--generations", 0))
    assert World.open(Path(name)).cells() == world.cells()


def test_a_rule_file_is_relative_to_pythons_folder():
    table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    Path("Ageing.rule").write_text(f"@RULE Ageing\n@TABLE\n{table}")
    assert World.from_cells([(0, 0)], rule="Ageing.rule").advance().cells() == {(0, 0): 2}


def test_saves_are_shared_with_the_command_line():
    world = World.open("acorn").advance(50)
    world.save("from python")
    lifefield_output("run", "--load", "from python", "--generations", 25, "--save", "from the shell")
    assert World.load("from the shell").cells() == world.advance(25).cells()


def test_the_programs_warnings_are_pythons():
    with pytest.warns(UserWarning, match="LifeHistory") as caught:
        World.from_rle(".2A$2AB$.C!")
    assert caught[0].filename == __file__


def test_a_search_is_that_of_the_command_line():
    haul = lifefield.search(4, rule="B3/S238", symmetry="C2_4", root="-k_test", first=5, out="a.haul")
    options = ["--rule", "B3/S238", "--symmetry", "C2_4", "--root=-k_test", "--first", 5]
    report = lifefield_json("search", "--soups", 4, *options)
    assert (haul.soups, haul.objects, haul.root) == (4, report["objects"], "-k_test")
    assert [vars(find) for find in haul.census] == report["census"]
    assert lifefield.search(5, out="a.haul").root == "-k_test"

    rarest = haul.census[-1]
    soup = World.from_soup_id(rarest.samples[0], haul.symmetry, rule=haul.rule)
    soup.settle()
    assert rarest.apgcode in [kind.apgcode for kind in soup.census().objects]
    with pytest.raises(LifefieldError, match="C3"):
        lifefield.search(1, symmetry="C3")
