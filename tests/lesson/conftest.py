from tests.support.screens.fingers import fingers

__all__ = ["fingers"]
