"""What the models show while they work. They do no printing of their own."""

from typing import Any

import numpy as np

from shabake.support.checks import Array


def progress_bar(total: int, shown: bool) -> Any:
    """Return a bar that appears once a run has taken a second, and erases itself at the end."""
    from tqdm import tqdm  # imported here so that `import shabake` needs NumPy alone

    # With no `disable` argument, tqdm obeys TQDM_DISABLE, which keeps bars out of stored outputs.
    hidden: dict[str, Any] = {} if shown else {"disable": True}
    layout = "{percentage:3.0f}% |{bar:20}| {elapsed}<{remaining}{postfix}"
    return tqdm(total=total, delay=1, leave=False, bar_format=layout, **hidden)


def say(persian: str, english: str) -> None:
    """Print the Persian, or the English where the stream's encoding has no room for it."""
    try:
        print(persian)
    except UnicodeEncodeError:
        print(english)


def epoch(number: int, score: tuple[int, int] | None) -> None:
    """Print the line that `Network.SGD` gives for each epoch."""
    if score:
        right = f"{number}: {score[0]} / {score[1]}"
        say(f"دوره {right}", f"Epoch {right}")
    else:
        say(f"دوره {number} تمام شد", f"Epoch {number} complete")


def layer(i: int, w: Array, given: Array, z: Array, a: Array) -> None:
    """Print the shapes and the first values that pass through `weights[i]`."""
    if i == 0:
        say("لایهٔ 1 (ورودی)", "Layer 1 (input)")
        print(f"  a {given.shape} = {_first_values(given)}")
    say(f"لایهٔ {i + 2}", f"Layer {i + 2}")
    print(f"  w {w.shape} @ a {given.shape} + b {(len(w), 1)}")
    print(f"  z {z.shape} = {_first_values(z)}")
    print(f"  a {a.shape} = {_first_values(a)}")


def _first_values(matrix: Array) -> str:
    return np.array2string(matrix[:, 0], precision=3, suppress_small=True, threshold=4, edgeitems=2)
