"""Telling a full disk from other failures to write."""

import errno


def is_full(error: OSError) -> bool:
    """Python's `tempfile` gives no number when it finds room nowhere."""
    no_room = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return error.errno in no_room or "No usable temporary directory" in str(error)
