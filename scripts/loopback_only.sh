#!/bin/sh
# Runs a command with no network but loopback, and ends whatever it starts.
# Where namespaces are missing or forbidden, as on macOS and Ubuntu 24.04, it only runs the command.
isolate="unshare --map-root-user --net --pid --fork --kill-child --mount-proc"
PATH="$PATH:/usr/sbin:/sbin"
if $isolate ip link set lo up 2>/dev/null; then
    # The shell stays as process 1, which has to collect orphaned processes.
    exec $isolate sh -c 'ip link set lo up && "$@"; exit $?' sh "$@"
fi
exec "$@"
