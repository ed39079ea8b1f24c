"""Saving and loading a network."""

import errno
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from shabake import SOM, Network
from shabake.activations import Tanh
from shabake.support import storage

X = np.eye(3)
NAMES = ["یک", "دو", "سه"]


@pytest.fixture
def saved(tmp_path):
    Network([3, 4, 3], "relu", seed=0).save(tmp_path / "model.npz")
    return tmp_path / "model.npz"


@pytest.mark.parametrize(
    ("options", "y"),
    [
        ({}, [0, 1, 2]),
        ({"activation": "relu", "dtype": np.float32}, NAMES),
        ({"cost": "cross-entropy"}, [7, 8, 9]),
        ({"activation": "tanh", "output": "linear"}, X * 5),
    ],
)
def test_round_trip(tmp_path, options, y):
    net = Network([3, 4, 3], seed=0, **options).fit(X, y, epochs=3)
    net.save(tmp_path / "مدل من")
    again = Network.load(tmp_path / "مدل من")
    assert (repr(again), again.history) == (repr(net), net.history)
    assert_array_equal(again.outputs(X), net.outputs(X), strict=True)
    assert_array_equal(again.predict(X), net.predict(X), strict=True)


def test_format_1_still_opens():
    net = Network.load(Path(__file__).parents[1] / "reference/network-format-1.npz")
    assert net.predict(X).tolist() == NAMES and len(net.history["cost"]) == 20
    assert_allclose(net.outputs(X).max(axis=1), [0.809498, 0.792798, 0.862644], atol=1e-5)


def test_format_1_checks_no_units_and_trains_on_from_where_it_was():
    net = Network.load(Path(__file__).parents[1] / "reference/network-format-1.npz")
    assert len(net.predict(np.tile(X * 1000, (5, 1)))) == 15
    before = net.outputs(X)
    assert_allclose(net.fit(X, NAMES, epochs=1, learning_rate=0).outputs(X), before, atol=1e-6)


def test_format_2_still_opens():
    # The file holds a line fitted to y = 3000 x + 5 for x = 100, 101, ..., 119.
    net = Network.load(Path(__file__).parents[1] / "reference/network-format-2.npz")
    assert_allclose(net.predict([[100], [110]]), [300_005, 330_005], rtol=1e-6)
    with pytest.raises(ValueError, match="trained on 100 to 119"):
        net.predict([[0.1]])


def test_an_untrained_network_is_as_fresh_after_loading(tmp_path):
    net, data = Network([3, 4, 3], "relu", seed=0), (X + 90).astype(np.float32)
    net.save(tmp_path / "m")
    again = Network.load(tmp_path / "m")
    for each in net, again:
        each.fit(data, NAMES, epochs=1, learning_rate=0)
    assert_array_equal(again.weights[0], net.weights[0], strict=True)


def test_a_part_of_your_own_is_asked_for(tmp_path):
    class Mine(Tanh):
        pass

    net = Network([3, 4, 3], Mine(), seed=0)
    net.save(tmp_path / "m")
    with pytest.raises(ValueError, match="activation="):
        Network.load(tmp_path / "m")
    assert_array_equal(Network.load(tmp_path / "m", activation=Mine())(X), net(X))


def test_a_failed_save_keeps_the_old_file(saved, monkeypatch):
    def full_disk(file, **arrays):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(np, "savez", full_disk)
    with pytest.raises(OSError, match=r"No space.*model\.npz"):
        Network([2, 2]).save(saved)
    assert saved.read_bytes() == before and list(saved.parent.iterdir()) == [saved]


def test_a_failed_save_names_the_readers_file_and_no_draft(tmp_path):
    (tmp_path / "taken").mkdir()
    for model in Network([2, 2]), SOM(2, init=[[0], [1]]):
        with pytest.raises(OSError, match="Save elsewhere") as caught:
            model.save(tmp_path / "taken")
        assert (caught.value.filename, caught.value.filename2) == (str(tmp_path / "taken"), None)
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_a_damaged_file_is_refused_or_unharmed(saved):
    whole, expected = saved.read_bytes(), Network.load(saved)(X)
    rng = np.random.default_rng(0)
    for place in rng.integers(len(whole), size=300):
        flipped = whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]
        for damaged in whole[:place], flipped:
            saved.write_bytes(damaged)
            try:
                net = Network.load(saved)
            except ValueError as error:
                assert saved.name in str(error)
            else:
                assert_array_equal(net(X), expected)
                assert net.classes is not None


def test_a_pickle_is_never_loaded(saved):
    np.savez(saved, header=np.array([{}], dtype=object))
    with pytest.raises(ValueError, match="damaged"):
        Network.load(saved)


def test_a_map_or_a_newer_format_is_named(saved, monkeypatch):
    with pytest.raises(ValueError, match=r"Network\.load"):
        SOM.load(saved)
    monkeypatch.setattr(storage, "FORMAT", 0)
    with pytest.raises(ValueError, match="upgrade"):
        Network.load(saved)
