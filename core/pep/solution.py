"""What each method hands on, to be turned into results."""

from dataclasses import dataclass

from ..sphere import Array
from .history import History
from .noise import Noise
from .results import Search


@dataclass(frozen=True)
class Solution:
    """A fitted path of k stages through n poles.

    Attributes
    ----------
    starts, fitted
        Where each arc begins (k, 3), and the fitted position of each pole (n, 3).
    noise, scatter
        The errors that were used, and the variance measured about this path, which may be another
        than the one that they come from.
    velocities, breaks
        Resamples of the angular velocities (b, k, 3) and of the change points (b, k - 1).
    notes
        What the method has to say.
    """

    history: History
    starts: Array
    fitted: Array
    noise: Noise
    scatter: float
    search: Search
    velocities: Array
    breaks: Array
    notes: tuple[str, ...]
