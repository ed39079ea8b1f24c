"""Every gradient, and every optimizer's step, against an independent calculation."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shabake import Network
from shabake.activations import Linear
from shabake.optimizers import Adam, Momentum
from shabake.training import Dropout


class Softplus:
    def __call__(self, z):
        return np.logaddexp(0, z)

    def derivative(self, z, a):
        return 1 / (1 + np.exp(-z))


class Quartic:
    def __call__(self, a, y):
        return np.sum((a - y) ** 4)

    def derivative(self, a, y):
        return 4 * (a - y) ** 3


ACTIVATIONS = ["sigmoid", "tanh", "relu", "linear", Softplus()]
OUTPUTS = [*ACTIVATIONS, "softmax", None]
COSTS = ["quadratic", "cross-entropy", Quartic(), None]
RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=(4, 5)), RNG.dirichlet([1, 1, 1], size=5).T


def measured(cost, p):
    slopes = np.empty_like(p)
    for index in np.ndindex(p.shape):
        old, costs = p[index], []
        for p[index] in old + 1e-6, old - 1e-6, old:
            costs.append(cost())
        slopes[index] = (costs[0] - costs[1]) / 2e-6
    return slopes


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_pairing_is_right_or_refused(activation):
    for output, cost in itertools.product(OUTPUTS, COSTS):
        softmax = output == "softmax" or (output is None and activation != "sigmoid")
        if cost == "cross-entropy":
            refused = not softmax and output not in ("sigmoid", None)
        else:
            refused = softmax and cost is not None
        if refused:
            with pytest.raises(ValueError, match="cross-entropy"):
                Network([4, 3], activation, output, cost=cost)
            continue
        net = Network([4, 3, 4, 3], activation, output, cost=cost, init="scaled", seed=1)
        net.biases = [b + 0.1 for b in net.biases]  # off ReLU's corner
        nabla_b, nabla_w = net.backprop(X, Y)
        for p, claimed in zip(net.biases + net.weights, nabla_b + nabla_w, strict=True):
            slopes = measured(lambda net=net: net.cost(net(X), Y), p)
            assert_allclose(claimed, slopes, rtol=1e-5, atol=1e-6, err_msg=repr(net))


@pytest.mark.parametrize("output", ["sigmoid", "softmax"])
def test_cross_entropy_derivative(output):
    net = Network([4, 3], "relu", output, seed=0)
    a = net(X)
    assert_allclose(net.cost_derivative(a, Y), measured(lambda: net.cost(a, Y), a), rtol=1e-5)


def test_gradient_with_dropout_and_l2():
    net = Network([4, 6, 6, 3], "tanh", seed=0, scale=False)
    x, y = X[:, :1], Y[:, :1]  # one sample, so that shuffling draws no random number

    def cost():
        rng, a = np.random.default_rng(1), x  # the same masks each time
        for w, b in zip(net.weights[:-1], net.biases[:-1], strict=True):
            a = np.tanh(w @ a + b) * (rng.random(b.shape, dtype=np.float32) >= 0.4) / 0.6
        a = net.output(net.weights[-1] @ a + net.biases[-1])
        return net.cost(a, y) + 0.15 * sum(np.sum(w**2) for w in net.weights)

    expected = [p - 0.01 * measured(cost, p) for p in net.weights + net.biases]
    net.rng = np.random.default_rng(1)
    net.fit(x.T, y.T, epochs=1, optimizer="sgd", learning_rate=0.01, l2=0.3, dropout=0.4)
    for got, wanted in zip(net.weights + net.biases, expected, strict=True):
        assert_allclose(got, wanted, atol=1e-9)


def test_dropout_keeps_the_mean_and_is_off_outside_training():
    dropped = Dropout(Linear(), 0.3, np.random.default_rng(0))(np.ones((50, 2000)))
    assert np.mean(dropped == 0) == pytest.approx(0.3, abs=0.01)
    assert dropped.mean() == pytest.approx(1, abs=0.01)
    net = Network([4, 50, 3], "tanh", seed=0).fit(X.T, Y.T, epochs=2, dropout=0.5)
    assert_allclose(net.backprop(X, Y)[1][0], net.backprop(X, Y)[1][0])
    assert net.history["cost"][-1] == pytest.approx(net.cost(net(X), Y) / 5)


def test_momentum_and_adam_follow_their_equations():
    momentum, adam = Momentum(), Adam()
    p, q, p_plain, q_plain, velocity, m, v = np.zeros((7, 3))
    for t, g in enumerate(np.random.default_rng(0).normal(size=(250, 3)), start=1):
        momentum.step(p, g, 0.1)
        adam.step(q, g, 0.1)
        velocity, m, v = 0.9 * velocity + g, 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        p_plain -= 0.1 * velocity
        q_plain -= 0.1 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
    assert_allclose([p, q], [p_plain, q_plain], rtol=1e-10)


def test_momentum_keeps_its_velocity_when_the_rate_changes_or_pauses():
    momentum, (p, p_plain, velocity) = Momentum(), np.zeros((3, 2))
    gradients = np.random.default_rng(0).normal(size=(6, 2))
    for g, rate in zip(gradients, [0, 0.1, 3, 0, 0, 1e-6], strict=True):
        momentum.step(p, g, rate)
        velocity = 0.9 * velocity + g
        p_plain -= rate * velocity
        assert_allclose(p, p_plain, rtol=1e-12)


def test_momentum_in_float32_survives_a_rate_that_fades_to_nothing():
    momentum, p = Momentum(), np.zeros(1, np.float32)
    for t in range(200):
        momentum.step(p, np.float32([1]), 0.5**t)
    assert_allclose(p, -2 / (1 - 0.9 * 0.5), rtol=1e-5)


def test_a_faded_velocity_becomes_zero_and_not_denormal():
    momentum, p = Momentum(), np.zeros(1, np.float32)
    for t in range(1200):
        momentum.step(p, np.float32([t == 0]), 0.1)
    assert momentum.velocity[0] == 0
