"""How hard to try. `FUZZ_SCALE=100 pytest -k fuzz` runs a hundred times the examples."""

import os

from hypothesis import HealthCheck, settings

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))


def examples(count):
    return settings(
        max_examples=count * SCALE,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
    )
