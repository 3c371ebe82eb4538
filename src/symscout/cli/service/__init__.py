"""Install the daemon as a user service, which starts at login and again after a crash.

It may import the rest of `cli`, apart from `commands`, and every other package. Start at
`commands.py`; the service managers are in `symscout.system`.
"""
