"""Let every user read a file or a folder, by other means than the code under test."""

import sys


def share(path):
    if sys.platform != "win32":
        path.chmod(0o755)
        return
    # pywin32 comes with the MCP library.
    import win32security as security

    part = security.DACL_SECURITY_INFORMATION
    text = "D:(A;;FA;;;WD)"
    descriptor = security.ConvertStringSecurityDescriptorToSecurityDescriptor(text, 1)
    security.SetFileSecurity(str(path), part, descriptor)
