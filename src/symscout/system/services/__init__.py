"""Have the system run a program from each login: systemd, launchd, or Windows' Run key.

Start with `manager.py`, which says what each of them must do.
"""
