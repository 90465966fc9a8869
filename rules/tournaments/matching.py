"""Pairing people off at the least total cost."""

from collections.abc import Mapping

import rustworkx


def cheapest_pairs(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many of the given pairs as can be had with nobody in two, each the lower number first."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    ceiling = max(costs.values(), default=0) + 1
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
