"""The folder that platformdirs would name for a user's data. That library is slow to import."""

import os
import sys

_CSIDL_LOCAL_APPDATA, _MAX_PATH = 28, 260


def user_data_folder() -> str:
    if sys.platform == "win32":
        if os.path.isabs(chosen := os.environ.get("WIN_PD_OVERRIDE_LOCAL_APPDATA", "").strip()):
            return os.path.normpath(chosen)
        import ctypes

        # Not LOCALAPPDATA, which a parent may have changed or withheld.
        folder = ctypes.create_unicode_buffer(_MAX_PATH)
        if ctypes.WinDLL("shell32").SHGetFolderPathW(None, _CSIDL_LOCAL_APPDATA, None, 0, folder):
            raise FileNotFoundError("Windows names no folder for this user's data")
        return folder.value
    usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
    chosen = os.environ.get("XDG_DATA_HOME", "")
    return chosen if os.path.isabs(chosen) else os.path.expanduser(usual)
