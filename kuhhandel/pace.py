"""Where programs that set `Settings.pace` import it from. Ours use `kuhhandel.protocol.pace`."""

from kuhhandel.protocol.pace import Pace

__all__ = ["Pace"]
