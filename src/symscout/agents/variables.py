"""The variables that a server needs, for a client that passes on only those that an entry names."""

from symscout.client.record import LIBRARY_VARIABLES
from symscout.core.settings import Settings

# The server may be the one to start the daemon, which downloads the model.
_DOWNLOADS = (
    *("HF_HUB_OFFLINE", "HF_HOME", "HF_HUB_CACHE", "HF_ENDPOINT", "SSL_CERT_FILE"),
    *("HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"),
)
# Every client passes these on.
_ALWAYS_PASSED = {"HOME", "PATH"}

# Codex takes no pattern, so each setting is named.
NEEDED_VARIABLES = (
    *(f"SYMSCOUT_{name.upper()}" for name in Settings.model_fields),
    *sorted(LIBRARY_VARIABLES - _ALWAYS_PASSED),
    *_DOWNLOADS,
)
