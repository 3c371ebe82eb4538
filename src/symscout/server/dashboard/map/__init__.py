"""The data of the map: the parts of a folder or a file, their sizes, churn and dependencies.

Start at `view.py`. The browser lays the parts out, since only it knows the room that there is.
"""
