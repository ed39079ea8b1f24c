"""Awkward data gives a right, finite map, or an error that names the cause."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from shabake import SOM

X = np.random.default_rng(0).normal(size=(300, 3)) * [3, 2, 1]
TABLE = pd.DataFrame(X, columns=["قیمت", "وزن", "age"])
both_methods = pytest.mark.parametrize("method", ["batch", "online"])
both_floats = pytest.mark.parametrize("dtype", [np.float32, np.float64])


def trained(data, method="batch", shape=(5, 5), **options):
    return SOM(shape, seed=0, **options).fit(data, method=method, epochs=8)


def assert_true_winners(som, data):
    exact = np.linalg.norm(data.astype(float)[:, None] - som.weights.astype(float), axis=2)
    assert_allclose(exact[np.arange(len(data)), som.predict(data)], exact.min(axis=1), rtol=1e-3)
    assert_allclose(som.distances(data), exact.min(axis=1), rtol=1e-3)


@both_methods
@pytest.mark.parametrize("constant", [0, 7.1, 1e12])
def test_a_constant_column_changes_nothing(method, constant):
    som = trained(np.column_stack([X, np.full(len(X), constant)]), method)
    assert_allclose(som.weights[:, 3], constant, rtol=1e-15, atol=1e-12)
    assert_allclose(som.weights[:, :3], trained(X, method).weights, atol=1e-6)


@both_methods
@pytest.mark.parametrize("init", ["pca", "grid", "random"])
@pytest.mark.parametrize("rows", [1, 40])
def test_identical_rows(method, init, rows):
    som = trained(np.tile([1.0, 2.0], (rows, 1)), method, init=init)
    assert_allclose(som.weights, np.tile([1, 2], (25, 1)))
    assert som.history["inertia"][-1] == 0


def test_duplicating_every_row_gives_the_same_batch_map():
    assert_allclose(trained(np.vstack([X, X])).weights, trained(X).weights, atol=1e-9)


@both_methods
def test_more_neurons_than_rows(method):
    som = SOM((20, 20), seed=0).fit(X[:5], method=method)
    assert np.isfinite(som.weights).all() and np.isfinite(som.u_matrix()).all()
    assert len(set(som.predict(X[:5]))) == 5
    assert som.quantization_error(X[:5]) < 0.1


@pytest.mark.parametrize("options", [{"sigma": 0.01}, {"theta": 0}])
def test_a_neuron_that_wins_nothing_stays_where_it_is(options):
    som = SOM(3, init=[[-1, 0, 0], [1, 0, 0], [90, 90, 90]]).fit(X, epochs=3, **options)
    assert_allclose(som.weights[2], 90)
    assert som.hits(X)[2] == 0


@both_methods
@pytest.mark.parametrize("wrap", [False, True])
def test_a_one_neuron_chain_finds_the_mean(method, wrap):
    som = SOM(1, wrap=wrap, seed=0).fit(X, method=method)
    assert_allclose(som.weights[0], X.mean(axis=0), atol=1e-12 if method == "batch" else 1.5)
    assert som.topographic_error(X) == 0
    assert som.u_matrix().tolist() == [[0]]


@both_methods
@pytest.mark.parametrize(
    ("shape", "lattice"), [(2, "rectangular"), ((2, 2), "rectangular"), ((2, 2), "hexagonal")]
)
def test_tiny_wrapped_maps_spread_out(method, shape, lattice):
    som = trained(X, method, shape, lattice=lattice, wrap=True)
    assert som.hits(X).min() > 0
    assert som.inertia(X) < 0.75 * X.var(axis=0).sum() * len(X)
    assert som.topographic_error(X) == 0


@both_methods
def test_float64_near_a_billion_gives_the_same_map_shifted(method):
    som = trained(X + 1e9, method)
    assert_allclose(som.weights - 1e9, trained(X, method).weights, atol=1e-4)
    assert_true_winners(som, X + 1e9)


@both_methods
def test_float32_near_a_billion(method):
    prices = (X * 1000 + 1e9).astype(np.float32)  # float32 takes steps of 64 here
    som, small = trained(prices, method), trained(X * 1000, method)
    assert som.quantization_error(prices) < 1.03 * small.quantization_error(X * 1000)
    assert_true_winners(som, prices)


@both_methods
@both_floats
@pytest.mark.parametrize("levels", [2, 300])
def test_a_column_in_rials_beside_small_columns(method, dtype, levels):
    rials = np.linspace(1e9, 5e9, levels)[np.arange(len(X)) % levels]
    data = np.column_stack([rials, X]).astype(dtype)
    assert_true_winners(trained(data, method, (10, 10), scale=False), data)


@both_floats
def test_small_columns_decide_between_neurons_of_one_price(dtype):
    weights = np.array([[price, size] for price in (1e9, 5e9) for size in range(5)], dtype)
    points = weights + np.array([0, 0.2], dtype)
    som = SOM(10, init=weights)
    assert som.predict(points).tolist() == list(range(10))
    assert som.topographic_error(points) == 0


@both_methods
@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.float16, np.float32, np.float64])
def test_only_float32_data_is_computed_in_float32(method, dtype):
    data = (np.abs(X) * 20).astype(int).clip(0, 255) * (X > 0)
    som = trained(data.astype(dtype), method)
    assert som.weights.dtype == (np.float32 if dtype is np.float32 else np.float64)
    as_floats = trained(data.astype(dtype).astype(float), method)
    assert som.history["inertia"][-1] == pytest.approx(as_floats.history["inertia"][-1], rel=0.02)


@both_methods
def test_blank_pixels_leave_no_denormal_weights(method):
    pixels = np.zeros((2000, 4), np.float32)
    pixels[:, 0], pixels[:3, 1:] = np.linspace(0, 1, 2000), np.eye(3)
    sizes = np.abs(SOM(40, seed=0).fit(pixels, method=method, epochs=4, sigma=1).weights)
    assert not ((sizes > 0) & (sizes < 1e-19)).any()


def test_memory_does_not_hold_a_distance_for_every_row_and_neuron():
    data = np.random.default_rng(0).random((50_000, 20))
    tracemalloc.start()
    SOM((30, 30)).fit(data, epochs=1, progress=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6  # the whole table of distances would take 360 MB


def test_a_tables_columns_are_matched_by_name():
    som, expected = trained(TABLE), trained(X, scale=True).predict(X)
    other = TABLE[["age", "قیمت", "وزن"]]
    assert som.feature_names == list(TABLE)
    assert_array_equal(som.predict(other), expected)
    assert_array_equal(som.predict(other.assign(name="text")), expected)
    assert_array_equal(som.predict(X), expected)
    assert som.winner(other.assign(name="text").iloc[7]) == expected[7]
    assert_array_equal(som.fit(other).weights, trained(TABLE).fit(TABLE).weights)


def test_a_one_column_table_takes_that_column_alone():
    som = trained(TABLE[["age"]], shape=5)
    assert_array_equal(som.predict(TABLE["age"]), som.predict(TABLE))


def test_other_columns_are_refused():
    som = trained(TABLE)
    with pytest.raises(ValueError, match="column 'age', but this table has none"):
        som.predict(TABLE.rename(columns={"age": "سن"}))
    with pytest.raises(ValueError, match="used twice"):
        som.predict(pd.concat([TABLE, TABLE["age"]], axis=1))
    with pytest.raises(ValueError, match="make a new SOM"):
        som.fit(TABLE.assign(height=1.0))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TABLE.assign(age=TABLE["age"].where(TABLE.index != 4)), r"NaN.*'age' \(row 4\)"),
        (TABLE.assign(age=pd.array([None] + [1] * 299, dtype="Int64")), "'age'"),
        (TABLE.assign(شهر="تهران"), "'تهران' in column 'شهر'"),
        ([[1, 2], [3, np.inf]], "column 1"),
        (np.empty((0, 2)), "empty"),
        (X[:, 0], "reshape"),
        ((X * 1e25).astype(np.float32), "scale the columns"),
        ((X * 1e-25).astype(np.float32), "scale the columns"),
    ],
)
def test_bad_data_names_its_fault(data, message):
    with pytest.raises(ValueError, match=message):
        SOM(5).fit(data)


def test_an_identifier_is_not_taken_for_a_measurement():
    table = TABLE.assign(code=[f"{i:010}" for i in range(len(TABLE))])
    with pytest.raises(ValueError, match="text '0000000000' in column 'code'"):
        trained(table)
    mixed = TABLE.assign(old=TABLE.age > 0)
    assert_array_equal(trained(mixed).weights, trained(mixed.astype(float)).weights)


def test_a_missing_date_casts_no_vote():
    day = pd.Timestamp("2020-01-01")
    assert SOM(1).fit(X[:3]).neuron_labels(X[:3], pd.Series([pd.NaT, pd.NaT, day])) == [day]
