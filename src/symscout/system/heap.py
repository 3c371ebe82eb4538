"""Give freed memory back to the system, which the C library does not do by itself."""

import sys

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives each thread a heap, which stays as large as its largest task made it.

    A process whose threads take turns at the work would keep growing. Call this before they start.
    """
    if sys.platform == "linux":
        import ctypes

        if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
            set_option(_M_ARENA_MAX, 1)


def release_freed_memory() -> None:
    """Call it after work that needed much memory for a while. It takes some milliseconds."""
    if sys.platform == "linux":
        import ctypes

        # Only glibc has it, and needs it: other C libraries return memory as it is freed.
        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
