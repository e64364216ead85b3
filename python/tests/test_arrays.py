"""NumPy arrays into and out of worlds, and pictures of them."""

import struct

import numpy
import pytest

from lifefield import World, _arrays


def random_array(height, width, states):
    return numpy.random.default_rng(height).integers(states, size=(height, width))


def cells_of(array, x, y):
    top = y + len(array) - 1
    return {(x + column, top - row): state for (row, column), state in numpy.ndenumerate(array) if state}


@pytest.mark.parametrize("band_cells", [_arrays.BAND_CELLS, 200, 29])
@pytest.mark.parametrize("size", [None, (90, 20), (91, 21)])
@pytest.mark.parametrize(("rule", "states"), [("B3/S23", 2), ("LifeHistory", 7), ("23/3/256", 256)])
def test_an_array_replaces_its_rectangle(band_cells, size, rule, states, monkeypatch):
    monkeypatch.setattr(_arrays, "BAND_CELLS", band_cells)
    under = random_array(19, 85, states)
    over = random_array(11, 67, states)
    world = World.from_array(under, rule=rule, size=size, at=(2, 1))
    assert world.cells() == cells_of(under, 2, 1)
    world.set_array(over, at=(5, 3))
    under[6:17, 3:70] = over
    assert world.cells() == cells_of(under, 2, 1)
    assert numpy.array_equal(world.to_array((2, 1, 85, 19)), under)


@pytest.mark.parametrize("shape", [(64, 128), (37, 71)])
def test_a_torus_runs_as_numpy_rolls_it(shape):
    cells = random_array(*shape, 2).astype(bool)
    world = World.from_array(cells, edges="torus")
    for _ in range(20):
        total = sum(numpy.roll(cells, (down, right), (0, 1)).astype(int) for down in (-1, 0, 1) for right in (-1, 0, 1))
        cells = (total == 3) | (cells & (total == 4))
    assert numpy.array_equal(numpy.asarray(world.advance(20)), cells)


@pytest.mark.parametrize("rule", ["B3/S23", "23/3/3"])
@pytest.mark.parametrize("dtype", [bool, "i1", "u1", ">i4", "u8"])
def test_any_layout_and_kind_of_integer_will_do(rule, dtype):
    array = random_array(20, 30, 2).astype(dtype)
    for view in (array.T, array[::-1, ::3], numpy.broadcast_to(array[0], (4, 30)), array.tolist()):
        assert numpy.array_equal(World.from_array(view, rule=rule, edges="dead").to_array(), view)


def test_numpys_numbers_are_positions_and_states():
    world = World.from_cells(numpy.array([[1, 2], [3, 4]], numpy.uint8), size=numpy.array([9, 9]))
    world[numpy.int64(5), numpy.uint8(8)] = numpy.True_
    assert world.advance(numpy.int32(0)).cells(numpy.array([0, 0, 9, 9])) == {(1, 2): 1, (3, 4): 1, (5, 8): 1}


def test_the_default_area_is_a_bounded_side_or_the_bounds():
    cells = [(1, 2), (2, 2)]
    assert World.from_cells(cells).to_array().tolist() == [[1, 1]]
    assert World.from_cells(cells, rule="B3/S23:T4,0").to_array().tolist() == [[0, 1, 1, 0]]
    assert World.from_cells(cells, rule="B3/S23:T0,4").to_array().tolist() == [[0, 0], [1, 1], [0, 0], [0, 0]]
    assert World(size=(5, 3)).to_array().shape == (3, 5)
    assert World.from_array(World().to_array()).bounds is None


@pytest.mark.parametrize(
    ("array", "error", "text"),
    [
        (numpy.ones((2, 2)), TypeError, "float64"),
        ([["o"]], TypeError, "integers or booleans"),
        ([1, 1], ValueError, "two dimensions"),
        ([[1], [-1]], ValueError, "not -1"),
        ([[1], [3]], ValueError, "0 to 2, and not 3"),
        ([[1], [257]], ValueError, "not 257"),
        (numpy.ones((9, 1), int), IndexError, "y is from 0 to 7"),
    ],
)
def test_a_refused_array_changes_nothing(array, error, text, monkeypatch):
    monkeypatch.setattr(_arrays, "BAND_CELLS", 1)
    world = World(rule="23/3/3", size=(8, 8))
    with pytest.raises(error, match=text):
        world.set_array(array)
    assert world.occupied == 0


def test_a_huge_array_is_refused():
    for world in (World(size=(2**31, 2**31)), World.from_cells([(0, 0), (2**40, 2**40)])):
        with pytest.raises(ValueError, match="limit of 2\\^32"):
            world.to_array()


def size_of_png(png):
    assert png.startswith(b"\x89PNG")
    return struct.unpack(">II", png[16:24])


def test_a_picture_shows_a_small_world_or_the_pattern():
    width, height = size_of_png(World(size=(64, 32))._repr_png_())
    assert width == 2 * height <= 512
    glider = World.open("glider")._repr_png_()
    assert World.open("glider", size=(2**31, 2**20))._repr_png_() == glider != World()._repr_png_()
    assert max(size_of_png(World.open("gosper-gun").advance(2**50).picture(pixels=100))) <= 100
