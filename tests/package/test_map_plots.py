"""The map's figures put the right value in the right place."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from shabake import SOM, plots
from shabake.som.lattice import Lattice

plt.switch_backend("agg")
X = np.random.default_rng(0).random((120, 2))
SIDES = np.where(X[:, 0] < 0.5, "نیمهٔ چپ", "$right^$")
MAPS = [
    {"shape": 1},
    {"shape": 9, "wrap": True},
    {"shape": (5, 1)},
    {"shape": (3, 4)},
    {"shape": (4, 3), "lattice": "hexagonal"},
]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture
def ax():
    return plt.subplots()[1]


@pytest.fixture
def som():
    return SOM((4, 3), lattice="hexagonal").fit(X, epochs=5, snapshots=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", MAPS, ids=str)
def test_each_plot_draws_on_the_given_panel_and_returns_nothing(options):
    som = SOM(**options).fit(X, epochs=2)
    figure, axes = plt.subplots(3, 2, figsize=(8, 8), dpi=30)
    calls = [
        (plots.plot_map, X),
        (plots.plot_u_matrix,),
        (plots.plot_hit_map, X),
        (plots.plot_label_map, X, SIDES),
        (plots.plot_component_plane, 1),
        (plots.plot_map_errors, "inertia"),
    ]
    for (plot, *arguments), ax in zip(calls, axes.flat, strict=True):
        assert plot(som, *arguments, ax=ax) is None
        assert ax.has_data()
    figure.canvas.draw()
    assert len(plt.get_fignums()) == 1


@pytest.mark.parametrize(
    ("lattice", "links"),
    [(None, 5), (Lattice(1, 6, wrap=True), 6), (Lattice(2, 3), 7), (Lattice(2, 3, "hexagonal"), 9)],
)
def test_links_join_cells_that_share_a_side(ax, lattice, links):
    plots.plot_map(X[:6], lattice=lattice, ax=ax)
    segments = ax.collections[0].get_segments()
    assert len(segments) == links
    assert_array_equal(segments[0], X[:2])


@pytest.mark.parametrize(("lattice", "corners"), [("rectangular", 0), ("hexagonal", 2)])
def test_cells_tile_the_lattice_and_none_is_cut_off(ax, lattice, corners):
    som = SOM((4, 3), lattice=lattice).fit(X)
    plots.plot_u_matrix(som, ax=ax)
    cells = [path.vertices[:-1] for path in ax.collections[0].get_paths()]
    assert_allclose(np.mean(cells, axis=1), som.lattice.positions, atol=1e-12)
    assert_array_equal(ax.collections[0].get_array(), som.u_matrix().ravel())
    assert all(ax.viewLim.contains(*corner) for corner in np.vstack(cells))

    def shared(a, b):
        return (np.linalg.norm(cells[a][:, None] - cells[b], axis=2) < 1e-9).sum()

    assert (shared(0, 1), shared(0, 3), shared(3, 1)) == (2, 2, corners or 1)


def test_hit_and_label_maps_write_in_the_winners_cells():
    som, points = SOM((2, 2), init=[[0], [1], [2], [3]]), [[0], [3], [3]]
    plots.plot_hit_map(som, points)
    assert [(t.get_position(), t.get_text()) for t in plt.gca().texts] == [
        ((0, 0), "1"),
        ((1, 1), "2"),
    ]
    plots.plot_label_map(som, points, [7, 0, 0])
    assert [(t.get_position(), t.get_text()) for t in plt.gca().texts] == [
        ((0, 0), "7"),
        ((1, 1), "0"),
    ]


def test_long_labels_get_a_symbol_each(som, ax):
    plots.plot_label_map(som, X, SIDES, ax=ax)
    assert len({line.get_marker() for line in ax.lines}) == len(ax.get_legend().get_texts()) == 2
    assert sum(len(line.get_xdata()) for line in ax.lines) == np.count_nonzero(som.hits(X))


def test_component_planes_are_named_and_in_the_tables_units():
    som = SOM((3, 3)).fit(pd.DataFrame(X, columns=["CO2", "وزن"]))
    plots.plot_component_planes(som, mean=pd.Series({"وزن": 70, "CO2": 0}), std=[1, 10])
    first, second = (ax for ax in plt.gcf().axes if ax.get_title())
    assert (first.get_title(), second.get_title()) == ("CO2", plots.fa("وزن"))
    assert_allclose(second.collections[0].get_array(), som.weights[:, 1] * 10 + 70)


@pytest.mark.parametrize("top", [1, 255])
def test_the_colour_map_paints_the_weights(ax, top):
    plots.plot_color_map(SOM(3, init=np.eye(3) * top), ax=ax)
    assert_allclose(ax.collections[0].get_facecolor()[:, :3], np.eye(3))


def test_prototypes_of_odd_hexagonal_rows_shift_by_half(ax):
    som = SOM((2, 2), lattice="hexagonal", init=[[0, 1], [2, 3], [4, 5], [6, 7]])
    plots.plot_prototypes(som, (1, 2), ax=ax)
    assert ax.images[0].get_array().tolist() == [[0, 1, 2, 3, 0], [0, 4, 5, 6, 7]]


def test_both_errors_are_drawn_by_default(som):
    plots.plot_map_errors(som)
    drawn = [list(ax.lines[0].get_ydata()) for ax in plt.gcf().axes]
    assert drawn == [som.history["quantization_error"], som.history["topographic_error"]]


def test_an_animation_is_one_small_image_and_opens_no_figure(som, tmp_path):
    animation = plots.animate_map(som, X, frames=4)
    png = animation._repr_png_()
    assert Image.open(io.BytesIO(png)).n_frames == 4
    assert len(png) < 100_000
    assert not plt.get_fignums()
    animation.save(tmp_path / "map.gif")
    with Image.open(tmp_path / "map.gif") as gif:
        assert (gif.format, gif.n_frames) == ("GIF", 4)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda som: plots.plot_map(np.eye(3)), "needs 2 features"),
        (lambda som: plots.plot_map(X, lattice=som.lattice), "has 12 neurons"),
        (lambda som: plots.animate_map(SOM(3).fit(X)), "snapshots=True"),
        (lambda som: plots.plot_map_errors(SOM(3)), "call fit"),
        (lambda som: plots.plot_color_map(som), "3 features"),
        (lambda som: plots.plot_prototypes(som), "image_shape"),
        (lambda som: plots.plot_component_plane(som, 2), "no feature 2"),
        (lambda som: plots.plot_component_planes(som, ["one"]), "names has 1"),
    ],
)
def test_a_picture_that_cannot_be_drawn_says_why(som, draw, message):
    with pytest.raises(ValueError, match=message):
        draw(som)
    assert not plt.get_fignums()
