"""The dashboard: the files in `static/`, the routes that only they call, and signing in."""
