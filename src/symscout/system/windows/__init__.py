"""Windows' own calls, through ctypes. Only the other modules of `system` import these."""
