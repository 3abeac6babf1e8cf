"""The Fit PEP segments algorithm."""

from .algorithm import PlateToolsAlgorithm


class FitPepSegments(PlateToolsAlgorithm):
    def name(self) -> str:
        return "fitpepsegments"

    def displayName(self) -> str:
        return "Fit PEP segments"

    def initAlgorithm(self, config: object = None) -> None:
        pass
