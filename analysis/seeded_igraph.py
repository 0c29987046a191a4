"""Reproducible calls to igraph, which has one random generator for the whole process."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import igraph

_GENERATOR_IN_USE = threading.Lock()


@contextmanager
def seeded_igraph(seed: int) -> Iterator[None]:
    """Wrap every igraph call that draws random numbers, or threads would draw each other's."""
    with _GENERATOR_IN_USE:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            yield
        finally:
            igraph.set_random_number_generator(random)
