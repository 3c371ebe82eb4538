"""Join the edges that an index holds with those that lead out of its repository."""

from symscout.core.edges import Edge, Reason


def merged(stored: list[Edge], linked: list[Edge]) -> list[Edge]:
    """A site that surely leads into a library loses the guess that the index made without it."""
    sure = {
        (edge.path, site)
        for edge in linked
        if edge.target and edge.reason < Reason.ONE_OF_SEVERAL
        for site in edge.sites
    }
    for edge in stored:
        if edge.reason >= Reason.ONLY_NAME:
            edge.sites = [site for site in edge.sites if (edge.path, site) not in sure]
    return [*(edge for edge in stored if edge.sites), *linked]
