"""Training and measuring a map, against reference values and the rules written out plainly."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from shabake import SOM
from shabake.data import ring

REFERENCE = json.loads((Path(__file__).parents[1] / "reference/chain.json").read_text("utf-8"))
X = np.random.default_rng(0).normal(size=(200, 3)) * [3, 2, 1]
START = np.random.default_rng(1).normal(size=(12, 3))
KINDS = [{"lattice": k, "wrap": w} for k in ("rectangular", "hexagonal") for w in (False, True)]


def distances(X, weights):
    return np.linalg.norm(X[:, None] - weights, axis=2)


def gaussians(som, sigma):
    neurons = np.arange(som.lattice.size)
    return np.exp(-(som.lattice.distance(neurons[:, None], neurons) ** 2) / (2 * sigma**2))


@pytest.mark.parametrize("theta", ["0.25", "0.1"])
def test_the_classic_chain_matches_the_reference(theta):
    som = SOM(8, init=REFERENCE["start"]).fit(
        REFERENCE["points"],
        method="online",
        epochs=50,
        learning_rate=(0.5, 0.01),
        theta=float(theta),
        shuffle=False,
    )
    assert_allclose(som.weights, REFERENCE["final"][theta], rtol=0, atol=1e-9)


@pytest.mark.parametrize(("wrap", "last"), [(False, 3), (True, 3 + 0.125 * (-4 - 3))])
def test_an_end_has_one_neighbour_unless_the_chain_is_closed(wrap, last):
    som = SOM(4, init=[[0], [1], [2], [3]], wrap=wrap)
    som.fit([[-4]], epochs=1, learning_rate=0.5, theta=0.25)
    assert_allclose(som.weights.ravel(), [-2, 1 + 0.125 * (-4 - 1), 2, last])


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_the_online_gaussian_rule(kind):
    som = SOM((4, 3), init=START, **kind)
    som.fit(X, epochs=2, learning_rate=(0.4, 0.1), sigma=(1.5, 0.5), shuffle=False)
    w = START.copy()
    for rate, sigma in [(0.4, 1.5), (0.1, 0.5)]:
        H = gaussians(som, sigma)
        for x in X:
            w += rate * H[np.linalg.norm(x - w, axis=1).argmin(), :, None] * (x - w)
    assert_allclose(som.weights, w, atol=1e-10)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_the_batch_rule(kind):
    som = SOM((4, 3), init=START, **kind).fit(X, epochs=3, sigma=(1.5, 0.5))
    w = START
    for sigma in (1.5, 1.0, 0.5):
        h = gaussians(som, sigma)[distances(X, w).argmin(axis=1)]
        w = h.T @ X / h.sum(axis=0)[:, None]
    assert_allclose(som.weights, w, atol=1e-10)


def test_sigma_zero_is_k_means_and_an_idle_neuron_stays():
    som = SOM(3, init=[[0], [9], [500]]).fit([[0], [2], [10], [14]], sigma=0)
    assert som.weights.ravel().tolist() == [1, 12, 500]


def test_measures_worked_by_hand():
    som, points = SOM(3, init=[[0], [10], [4]]), [[1], [8], [13]]
    assert som.predict(points).tolist() == [0, 1, 1]
    assert som.winner([5]) == som.winner(5) == 2
    assert som.distances(points).tolist() == [1, 2, 3]
    assert som.hits(points).tolist() == [1, 2, 0]
    assert (som.inertia(points), som.quantization_error(points)) == (14, 2)
    assert som.topographic_error(points) == pytest.approx(1 / 3)
    assert som.u_matrix().tolist() == [[10, 8, 6]]


def test_neuron_labels_take_the_majority_and_skip_missing_labels():
    som, points = SOM(3, init=[[0], [10], [20]]), [[0], [1], [2], [10], [11], [12]]
    assert som.neuron_labels(points, ["a", "b", "b", np.nan, np.nan, "c"]) == ["b", "c", None]
    with pytest.raises(ValueError, match="one label for each of the 6 rows"):
        som.neuron_labels(points, ["a"])


@pytest.mark.parametrize("wrap", [False, True])
def test_the_u_matrix_is_a_mean_so_edges_do_not_look_lower(wrap):
    som = SOM((4, 5), lattice="hexagonal", wrap=wrap, init=np.eye(20))
    assert_allclose(som.u_matrix(), np.full((4, 5), 2**0.5))


@pytest.mark.parametrize(("features", "neurons"), [(3, 400), (20, 900), (400, 100)])
def test_matching_in_blocks_agrees_with_direct_distances(features, neurons):
    rng = np.random.default_rng(2)
    X, som = rng.random((1500, features)), SOM(neurons, init=rng.random((neurons, features)))
    direct = np.array([np.linalg.norm(x - som.weights, axis=1) for x in X])
    assert_array_equal(som.predict(X), direct.argmin(axis=1))
    assert_allclose(som.distances(X), direct.min(axis=1))


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ({}, {"sigma"}),
        ({"method": "online"}, {"sigma", "learning_rate"}),
        ({"learning_rate": 0.1}, {"sigma", "learning_rate"}),
        ({"theta": 0.25}, {"theta", "learning_rate"}),
    ],
)
def test_history_and_snapshots_follow_each_epoch(options, settings):
    som = SOM((4, 3), init=START, seed=0).fit(X, epochs=4, snapshots=True, **options)
    assert set(som.history) == {"inertia", "quantization_error", "topographic_error"} | settings
    assert {len(values) for values in som.history.values()} == {4}
    assert_array_equal(som.snapshots[0], START)
    assert_array_equal(som.snapshots[-1], som.weights)
    for name in ("inertia", "quantization_error", "topographic_error"):
        measured = [getattr(SOM((4, 3), init=w), name)(X) for w in som.snapshots[1:]]
        assert som.history[name] == pytest.approx(measured)


def test_snapshots_within_an_epoch_leave_training_unchanged():
    plain = SOM(12, init=START, seed=0).fit(X, method="online", epochs=2)
    watched = SOM(12, init=START, seed=0).fit(X, epochs=2, snapshot_every=60)
    assert (len(plain.snapshots), len(watched.snapshots)) == (0, 1 + 2 * 4)
    assert_allclose(watched.weights, plain.weights, atol=1e-12)


@pytest.mark.parametrize("method", ["batch", "online"])
def test_a_second_fit_carries_on_with_a_new_history(method):
    once = SOM((4, 3), seed=0).fit(X, method=method, epochs=2, sigma=(2, 1), **_rate(method))
    twice = SOM((4, 3), seed=0)
    for sigma in (2, 1):
        twice.fit(X, method=method, epochs=1, sigma=sigma, **_rate(method))
    assert_array_equal(twice.weights, once.weights)
    assert twice.history["sigma"] == [1]


def _rate(method):
    return {"learning_rate": 0.2} if method == "online" else {}


def test_a_second_fit_on_far_away_data_does_not_collapse():
    som = SOM((6, 6)).fit(X).fit(X + 1e6)
    assert som.quantization_error(X + 1e6) < 1.15 * SOM((6, 6)).fit(X).quantization_error(X)


def test_the_seed_decides_and_the_callers_arrays_are_untouched():
    data, start = X.copy(), START.copy()
    a, b, c = (SOM(12, init=start, seed=s).fit(data, theta=0.2, epochs=2) for s in (0, 0, 1))
    assert_array_equal(a.weights, b.weights)
    assert not np.allclose(a.weights, c.weights)
    assert_array_equal(data, X)
    assert_array_equal(start, START)


def test_edited_weights_take_effect():
    som = SOM(12).fit(X)
    som.weights[5] = 100
    assert som.winner([99, 99, 99]) == 5
    som.weights = START
    assert som.winner(START[7]) == 7


@pytest.mark.parametrize("method", ["batch", "online"])
@pytest.mark.parametrize("init", ["pca", "random", "grid"])
def test_defaults_unfold_a_sheet_over_a_square(method, init):
    square = np.random.default_rng(0).random((600, 2))
    som = SOM((8, 8), init=init, seed=0).fit(square, method=method)
    assert som.quantization_error(square) < 0.062
    assert som.topographic_error(square) < 0.05


def test_a_closed_chain_goes_once_round_the_ring():
    x, y = SOM(30, wrap=True).fit(ring(1000, seed=0)).weights.T
    turns = np.angle(np.roll(x + 1j * y, 1) / (x + 1j * y))
    assert abs(turns.sum()) == pytest.approx(2 * np.pi)
    assert np.ptp(np.sign(turns)) == 0


def test_sampling_the_wide_epochs_keeps_the_quality_even_on_periodic_data():
    rng = np.random.default_rng(0)
    data = rng.normal(size=(12, 5))[np.arange(24_000) % 12] + rng.normal(0, 0.2, (24_000, 5))
    sampled = SOM((10, 10)).fit(data)
    whole = SOM((10, 10)).fit(data, sigma=lambda epoch: sampled.history["sigma"][epoch])
    assert not np.allclose(sampled.weights, whole.weights)
    assert sampled.quantization_error(data) < 1.02 * whole.quantization_error(data)
    assert sampled.history["inertia"][-1] == pytest.approx(sampled.inertia(data))
    assert_allclose(sampled.history["inertia"], whole.history["inertia"], rtol=0.25)
    assert_array_equal(SOM((10, 10)).fit(data).weights, sampled.weights)


@pytest.mark.parametrize(("features", "last"), [(2, 0.6), (30, 0.8)])
def test_only_a_well_ordered_sampled_map_ends_narrower(features, last):
    som = SOM((12, 12)).fit(np.random.default_rng(0).random((3000, features)))
    assert som.history["sigma"][-1] == pytest.approx(last)


def test_pca_lays_the_longer_side_along_the_main_axis():
    grid = SOM((5, 3)).initialize(X).weights.reshape(5, 3, 3)
    variances, axes = np.linalg.eigh(np.cov(X.T, bias=True))
    assert_allclose(grid[2, 1], X.mean(axis=0), atol=1e-12)
    assert_allclose(abs(grid[4, 1] - grid[2, 1]), abs(axes[:, -1]) * variances[-1] ** 0.5)
    assert_allclose(abs(grid[2, 2] - grid[2, 1]), abs(axes[:, -2]) * variances[-2] ** 0.5)


def test_grid_and_random_starts_fill_the_box_of_the_data():
    corners = [[0, 0], [2, 10]]
    snake = [[0, 0], [1, 0], [2, 0], [2, 10], [1, 10], [0, 10]]
    assert SOM(6, init="grid").initialize(corners).weights.tolist() == snake
    scattered = SOM(2000, init="random", seed=0).initialize(corners).weights
    assert_allclose([scattered.min(axis=0), scattered.max(axis=0)], corners, atol=0.05)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "batch", "learning_rate": 0.5}, "takes no learning_rate"),
        ({"method": "batch", "theta": 0.25}, "takes no theta"),
        ({"method": "batch", "shuffle": True}, "takes no shuffle"),
        ({"method": "batch", "snapshot_every": 5}, "takes no snapshot_every"),
        ({"method": "fast"}, "choose from 'batch', 'online'"),
        ({"theta": 0.25, "sigma": 1}, "not both"),
        ({"theta": 4}, "from 0 to 1"),
        ({"learning_rate": lambda epoch: 0.5 - 0.01 * epoch, "epochs": 52}, "in epoch 51"),
        ({"sigma": -1}, "sigma must be"),
        ({"epochs": 0}, "at least 1"),
        ({"snapshot_every": 0}, "at least 1"),
    ],
)
def test_bad_options_are_refused_and_nothing_is_lost(options, message):
    som = SOM(5).fit(X)
    weights, history = som.weights.copy(), som.history
    with pytest.raises(ValueError, match=message):
        som.fit(X, **options)
    assert_array_equal(som.weights, weights)
    assert som.history == history


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: SOM(5).predict(X), "call fit"),
        (lambda: SOM(5, init="PCA"), "choose from 'pca'"),
        (lambda: SOM(5, init=START), "one row for each neuron"),
        (lambda: SOM(12, init=START).initialize(X), "make a new SOM"),
        (lambda: SOM(12, init=START).fit(X[:, :2]), "have 3 features"),
        (lambda: SOM(12, init=START).predict(X.T), r"pass X\.T"),
        (lambda: SOM(12, init=START).winner(X), "use predict"),
    ],
)
def test_misuse_names_the_remedy(action, message):
    with pytest.raises(ValueError, match=message):
        action()
