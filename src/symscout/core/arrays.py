"""Array operations that NumPy lacks."""

import numpy as np
from numpy.typing import NDArray


def joined_ranges(starts: NDArray[np.intp], counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """`range(start, start + count)` for each pair, end to end."""
    shifts = (starts - counts.cumsum() + counts).repeat(counts)
    return np.asarray(shifts + np.arange(len(shifts)))
