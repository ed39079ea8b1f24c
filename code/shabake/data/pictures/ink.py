"""Tell the pen's stroke from the paper, its shadows, its ruled lines and its specks. NumPy only."""

import numpy as np

from shabake.data.filters import fill_dark, pieces, soften, spread
from shabake.support.checks import Array

FAINTEST = 0.06  # the least contrast with the paper that counts as writing
SLOPES = np.linspace(-0.15, 0.15, 101)  # ruled lines may lean by about 8 degrees
SMALL = 100  # a picture narrower than this is an icon or a scan, with no noise or ruled lines
SPECK = 20  # so few dark pixels are dust, not writing
CELLS = 150  # along the picture's longer side, when we look for separate marks
BLANK = "The picture looks blank. Write the digit with a darker pen, or photograph it closer."


def find_ink(grey: Array) -> Array:
    """Return how much each pixel differs from the bare paper at the same place, from 0 to 1."""
    if min(grey.shape) >= SMALL:
        grey = soften(grey)  # a camera's noise would pass for very fine writing
    # Painting over every narrow dark shape leaves the paper, with its shadows and its edges.
    radius = max(grey.shape) // 5 + 1
    paper, negative_paper = fill_dark(grey, radius), fill_dark(1 - grey, radius)
    if _is_light_on_dark(grey, paper - grey, negative_paper - (1 - grey)):
        grey, paper = 1 - grey, negative_paper
    if _is_cut_to_the_stroke(grey):  # a stroke along the edge would pass for the desk
        paper = np.full_like(grey, grey.max())
    # A shadow dims paper and ink by the same factor, so dividing cancels it.
    ink: Array = (paper - grey) / np.maximum(paper, 0.4)
    return ink


def erase_lines(ink: Array) -> Array:
    """Erase the lines of ruled or squared paper: thin, straight, and right across the picture."""
    lines = _lines(ink) + _lines(ink.T).T
    # Where the pen crosses a line, the pixel is darker than the line alone.
    return np.where(ink > 1.4 * lines, ink, np.minimum(ink, np.median(ink[::3, ::3])))


def sharpen(ink: Array) -> Array:
    """Turn the paper's grain into exactly 0 and the heart of the stroke into 1."""
    low, grain = np.percentile(ink, [5, 30])
    speck = min(SPECK, ink.size // 200)
    contrast = np.partition(ink.ravel(), -1 - speck)[-1 - speck] - grain
    if contrast < max(FAINTEST, 8 * (grain - low)):
        raise ValueError(BLANK)
    strength = (ink - grain) / contrast
    pen = np.percentile(strength[strength > 0.35], 75)
    sharp: Array = np.clip((strength / pen - 0.35) / 0.4, 0, 1)
    return sharp.astype(np.float32)


def keep_digit(ink: Array) -> Array:
    """Keep the heaviest mark, with any parts near it where the pen was lifted. Erase the rest."""
    cell = -(-max(ink.shape) // CELLS)
    row_cells, column_cells = (np.arange(0, side, cell) for side in ink.shape)
    mass = np.add.reduceat(np.add.reduceat(ink, column_cells, axis=1), row_cells, axis=0)
    keep = _digit_cells(mass).repeat(cell, axis=0).repeat(cell, axis=1)
    digit: Array = ink * keep[: ink.shape[0], : ink.shape[1]]
    return digit


def _is_light_on_dark(grey: Array, darker: Array, lighter: Array) -> bool:
    """Guess the pen's colour from how much darker and lighter than its surroundings a pixel is."""
    # The hole in a dark 8 is lighter than its surroundings too, but not than the usual paper.
    usual, usual_in_light = np.percentile(grey, [50, 70])
    dark = np.minimum(darker, usual - grey).max()
    light = np.minimum(lighter, grey - usual_in_light).max()
    return bool(light >= 2.5 * dark and lighter.max() > 0.8 * darker.max())


def _is_cut_to_the_stroke(grey: Array) -> bool:
    """Say whether this is a drawing on spotless paper that touches all four edges."""
    edges = [edge < grey.max() / 2 for edge in (grey[0], grey[-1], grey[:, 0], grey[:, -1])]
    spotless = np.mean(grey > grey.max() - 0.01) > 0.3
    framed = sum(edge.all() for edge in edges) > 1
    return bool(spotless and not framed and all(edge.any() for edge in edges))


def _lines(ink: Array) -> Array:
    """Return a picture of the nearly level lines alone."""
    height, width = ink.shape
    if min(height, width) < SMALL:
        return np.zeros_like(ink)
    sample = np.linspace(0, width - 1, 24).astype(int)
    thick = spread(ink, 1 + height // 400)

    def along(slope: float) -> Array:
        """For each row, the ink that at least three quarters of a line through it holds."""
        rows = np.arange(height)[:, np.newaxis] + np.rint(slope * (sample - width / 2)).astype(int)
        values = thick[rows.clip(0, height - 1), sample]
        line: Array = np.sort(values, axis=1)[:, len(sample) // 4]
        return line

    slope = max(SLOPES, key=lambda slope: (along(slope) ** 2).sum())
    profile = along(slope)[:, np.newaxis]
    wide = -fill_dark(-profile, height // 30)
    profile = spread(np.where(profile > 2 * wide, profile, 0), 1)[:, 0]
    shifts = np.rint(slope * (np.arange(width) - width / 2)).astype(int)
    lines: Array = profile.take(np.arange(height)[:, np.newaxis] - shifts, mode="clip")
    return lines


def _digit_cells(mass: Array) -> Array:
    """Say which cells, each holding this much ink, belong to the digit."""
    piece = pieces(mass > 0)
    weights = np.bincount(piece.ravel(), mass.ravel())
    # What the picture's edge cuts through is more often a finger or the desk than the digit.
    weights[np.concatenate([piece[0], piece[-1], piece[:, 0], piece[:, -1]])] *= 0.2
    heaviest = weights.max()
    if heaviest == 0:
        raise ValueError(BLANK)
    digit: Array = piece == weights.argmax()
    for _ in range(3):  # a part can bring further parts within reach
        size = max(int(np.ptp(indices)) for indices in digit.nonzero()) + 1
        near = np.unique(piece[spread(digit, size // 4 + 1)])
        digit = np.isin(piece, near[weights[near] > 0.02 * heaviest])
    if weights[piece[~digit]].max(initial=0) > 0.4 * weights[np.unique(piece[digit])].sum():
        raise ValueError("The picture holds several marks; crop it to one digit.")
    return digit
