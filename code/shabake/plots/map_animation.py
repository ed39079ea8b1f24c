"""A map's snapshots as a moving picture that is stored in the notebook itself."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from PIL import Image

from shabake.plots.maps import plane_points, plot_map
from shabake.plots.style import fa
from shabake.som import SOM
from shabake.som.lattice import Lattice
from shabake.support import checks, storage
from shabake.support.checks import Array

FORMATS = {".gif": "GIF", ".png": "PNG"}


@dataclass(frozen=True)
class Animation:
    """Frames that play when this is the last line of a cell. The last frame is held for a while."""

    frames: list[Image.Image]
    seconds: float

    def __repr__(self) -> str:
        return f"<Animation of {len(self.frames)} frames>"

    def save(self, path: storage.FilePath) -> None:
        """Write a `.gif` or an animated `.png`."""
        kind = checks.choice(Path(path).suffix.lower(), FORMATS, "file ending")
        with storage.replacing(path) as draft:
            draft.write_bytes(self._encoded(kind))

    def _repr_png_(self) -> bytes:
        # An animated PNG plays wherever a GIF does, and notebook tools treat it as any figure.
        return self._encoded("PNG")

    def _encoded(self, kind: str) -> bytes:
        pause = max(round(1000 * self.seconds / len(self.frames)), 20)
        pauses = [pause] * (len(self.frames) - 1) + [2000]
        first, *rest = self.frames
        file = io.BytesIO()
        first.save(file, kind, save_all=True, append_images=rest, duration=pauses, loop=0)
        return file.getvalue()


def animate_map(
    som: SOM | Sequence[ArrayLike],
    X: ArrayLike | None = None,
    *,
    lattice: Lattice | None = None,
    titles: Sequence[str] | None = None,
    frames: int = 30,
    seconds: float = 6,
) -> Animation:
    """Animate a map's snapshots, or a list of weights, over the points `X`.

    Of more than `frames` snapshots, the early ones, where a map moves most, are kept more densely.
    `titles` gives one title for each snapshot.
    """
    snapshots = [
        plane_points(w, "weights") for w in (som.snapshots if isinstance(som, SOM) else som)
    ]
    if not snapshots:
        raise ValueError("There are no snapshots; train with fit(X, snapshots=True).")
    if titles is None:
        titles = [f"تصویر {i + 1} از {len(snapshots)}" for i in range(len(snapshots))]
    if len(titles) != len(snapshots):
        raise ValueError(f"There are {len(snapshots)} snapshots; give one title for each.")
    if isinstance(som, SOM):
        lattice = lattice or som.lattice
        X = None if X is None else plane_points(X, "X", som.feature_names)
    seconds = checks.amount(seconds, "seconds", most=600)
    chosen = _chosen(len(snapshots), checks.count(frames, "frames", least=2))

    figure = Figure(figsize=(4, 4.2), dpi=90, facecolor="white")
    figure.set_layout_engine("none")
    canvas, ax = FigureCanvasAgg(figure), figure.add_axes((0.03, 0.03, 0.94, 0.87))
    ax.set_axis_off()
    ax.update_datalim(np.vstack(snapshots))  # one frame of view for the whole film
    pictures = []
    for index in chosen:
        plot_map(snapshots[index], X, lattice=lattice, ax=ax)
        ax.set_title(fa(titles[index]), y=1)
        canvas.draw()  # type: ignore[no-untyped-call]
        pictures.append(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"))  # type: ignore[no-untyped-call]
        for drawn in list(ax.collections):
            drawn.remove()
    # One small palette for all the frames keeps the file small.
    palette = pictures[-1].quantize(16, Image.Quantize.MAXCOVERAGE)
    return Animation(
        [p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures], seconds
    )


def _chosen(snapshots: int, frames: int) -> Array:
    """Pick up to `frames` different indices, from the first to the last, in growing strides."""
    frames = min(frames, snapshots)
    skipped = (snapshots - frames) * np.linspace(0, 1, frames) ** 3
    return np.asarray(np.arange(frames) + skipped.round().astype(int))
