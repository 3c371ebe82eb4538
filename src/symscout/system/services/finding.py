"""Which service manager this machine has."""

import shutil
import sys

from symscout.system.services.manager import Manager

if sys.platform == "win32":
    from symscout.system.services.run_key import RunKey

    def find_manager() -> Manager | None:
        return RunKey()

else:
    from symscout.system.services.unix import Launchd, Systemd

    def find_manager() -> Manager | None:
        return next((each() for each in (Launchd, Systemd) if shutil.which(each.tool)), None)
