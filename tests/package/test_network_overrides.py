"""A student's subclass takes effect, through every door that leads to the method."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from shabake import Network
from shabake.data import as_pairs

X, LABELS = np.random.default_rng(0).random((12, 4)), np.arange(12) % 3
PAIRS = as_pairs(X, LABELS, classes=3)
DOORS = {
    "update_mini_batch": lambda net, eta: net.update_mini_batch(PAIRS, eta),
    "SGD": lambda net, eta: net.SGD(PAIRS, 2, 5, eta),
    "fit": lambda net, eta: net.fit(X, LABELS, epochs=2, optimizer="sgd", learning_rate=eta),
}


class DoubleGradient(Network):
    def backprop(self, x, y):
        return [[2 * g for g in part] for part in super().backprop(x, y)]


class DoubleSlope(Network):
    def cost_derivative(self, a, y):
        return 2 * super().cost_derivative(a, y)


@pytest.mark.parametrize("door", DOORS.values(), ids=DOORS)
@pytest.mark.parametrize("kind", [DoubleGradient, DoubleSlope])
@pytest.mark.parametrize("design", [{}, {"cost": "cross-entropy"}, {"activation": "relu"}], ids=str)
def test_twice_the_gradient_is_twice_the_rate(door, kind, design):
    own, plain = kind([4, 5, 3], seed=0, **design), Network([4, 5, 3], seed=0, **design)
    door(own, 0.1)
    door(plain, 0.2)
    for one, other in zip(own.weights + own.biases, plain.weights + plain.biases, strict=True):
        assert_allclose(one, other, atol=1e-12)


def test_sgd_hands_each_batch_of_columns_to_update_mini_batch(capsys):
    seen = []

    class Idle(Network):
        def update_mini_batch(self, mini_batch, eta):
            seen.append((len(mini_batch), mini_batch[0][0].shape, mini_batch[0][1].shape, eta))

        def evaluate(self, pairs):
            return 99

    net = Idle([4, 3], seed=0)
    net.SGD(list(zip(X, LABELS, strict=True)), 1, 5, 3.0, test_data=PAIRS)
    assert seen == [(n, (4, 1), (3, 1), 3.0) for n in (5, 5, 2)]
    assert_array_equal(net.weights[0], Network([4, 3], seed=0).weights[0])
    assert "99 / 12" in capsys.readouterr().out


def test_an_update_in_place_leaves_assigned_arrays_alone():
    class Decay(Network):
        def update_mini_batch(self, mini_batch, eta):
            self.weights[0] *= 0.5

    net, mine = Decay([4, 3]), np.ones((3, 4))
    net.weights = [mine]
    net.SGD(PAIRS, 1, 6, 1)
    assert np.all(mine == 1) and np.all(net.weights[0] == 0.25)


def test_every_answer_comes_from_feedforward():
    class Stubborn(Network):
        def feedforward(self, a):
            return np.tile([[0.0], [0.0], [1.0]], a.shape[1])

    net = Stubborn([4, 3], seed=0)
    assert net.predict(X).tolist() == net(X.T).argmax(axis=0).tolist() == [2] * 12
    assert net.evaluate(PAIRS[2::3]) == 4
