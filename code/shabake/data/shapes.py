"""Made-up points for the self-organizing map."""

import numpy as np

from shabake.support import checks
from shabake.support.checks import Array

MIN_SHARE = 1e-4  # of the square, that the ring must cover
MAX_DRAWS = 100_000_000


def ring(n: int = 1000, inner: float = 1, outer: float = 2, seed: int | None = None) -> Array:
    """Return `n` points, one in each row, spread evenly between two circles around the origin."""
    _check_ring(n, inner, outer)
    rng = np.random.default_rng(seed)
    points = np.empty((n, 2))
    found = 0
    while found < n:
        # Drawing only as many as are missing uses the same numbers as drawing one at a time.
        candidates = rng.uniform(-outer, outer, size=(n - found, 2))
        radii = np.hypot(candidates[:, 0], candidates[:, 1])
        accepted = candidates[(inner <= radii) & (radii <= outer)]
        points[found : found + len(accepted)] = accepted
        found += len(accepted)
    return points


def _check_ring(n: int, inner: float, outer: float) -> None:
    """Refuse a ring that the loop would never fill."""
    checks.count(n, "n")
    if checks.amount(inner, "inner") >= checks.amount(outer, "outer"):
        raise ValueError(f"inner ({inner}) must be less than outer ({outer}).")
    share = np.pi / 4 * (1 - (inner / outer) ** 2)
    if share < MIN_SHARE or n / share > MAX_DRAWS:
        raise ValueError(
            f"This ring covers {share:.2g} of its square, so {n:,} points would take too many "
            "draws. Ask for a wider ring or fewer points."
        )
