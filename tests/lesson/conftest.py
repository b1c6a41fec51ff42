from tests.play.conftest import fingers

__all__ = ["fingers"]
