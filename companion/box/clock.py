"""Times as the store holds them: ISO text in UTC, which sorts as time does."""

from datetime import UTC, datetime, timedelta

IDLE = timedelta(hours=3)
"""A game takes under an hour. Whoever has given no sign of life for this long has gone home."""
NEVER = "9999"


def now(ahead: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + ahead).isoformat(timespec="microseconds")


def lately() -> str:
    """What is older than this belongs to another sitting."""
    return now(-IDLE)
