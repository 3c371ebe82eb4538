"""Which service manager this machine has."""

import shutil
import sys

from symscout.system.services.manager import Manager


def find_manager() -> Manager | None:
    if sys.platform == "win32":
        from symscout.system.services.run_key import RunKey

        return RunKey()
    from symscout.system.services.unix import Launchd, Systemd

    return next((each() for each in (Launchd, Systemd) if shutil.which(each.tool)), None)
