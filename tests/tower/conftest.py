from tests.rig import live, rig

__all__ = ["live", "rig"]
