"""Give freed memory back to the system, which the C library does not do by itself."""

import sys


def release_freed_memory() -> None:
    """Call it after work that needed much memory for a while. It takes some milliseconds."""
    if sys.platform == "linux":
        import ctypes

        # Only glibc has it, and needs it: other C libraries return memory as it is freed.
        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
