"""The daemon as a user service, which starts at login and again after a crash."""
