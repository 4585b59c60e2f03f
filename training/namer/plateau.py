"""Ending a training early, once it has stopped gaining."""

from statistics import fmean

WINDOW = 100  # batches whose losses are averaged; the mean then varies by a few in a hundred
GAIN = 0.01  # by which a window must beat the best so far
PATIENCE, PATIENT_SHARE = (
    5,
    1 / 3,
)  # windows with no gain, and their share of all: gains come ever more slowly
COOLING = 0.2  # of the steps so far: those in which the rate then falls to its end


class Plateau:
    """Every batch is freshly cut and lit, so its loss is that of pictures which the model has not seen."""

    def __init__(self) -> None:
        self._losses: list[float] = []
        self._best, self._best_at = float("inf"), 0
        self._stalled_at: int | None = None

    def note(self, loss: float) -> None:
        self._losses.append(loss)
        steps = len(self._losses)
        if steps % WINDOW or self._stalled_at:
            return
        if (mean := fmean(self._losses[-WINDOW:])) < self._best * (1 - GAIN):
            self._best, self._best_at = mean, steps
        elif steps - self._best_at >= max(PATIENCE * WINDOW, PATIENT_SHARE * steps):
            self._stalled_at = steps

    def hastened(self, share: float) -> float:
        """The share of the training that is done, given the `share` of its time that is spent."""
        cooled = (
            (len(self._losses) - self._stalled_at) / (COOLING * self._stalled_at) if self._stalled_at else 0
        )
        return 1 if cooled >= 1 else share + (1 - share) * cooled
