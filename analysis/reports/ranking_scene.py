"""A feature with its best partners, drawn as a relevance network."""

from ..relevance.explore.neighbourhood import neighbourhood
from ..relevance.explore.ranking import Ranking
from ..relevance.view import EdgeFilter
from .relevance_scene import relevance_scene
from .scene import Scene


def ranking_scene(ranking: Ranking, chosen: EdgeFilter) -> Scene:
    return relevance_scene(neighbourhood(ranking, chosen), ranking.feature)
