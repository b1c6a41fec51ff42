from tests.support.network.loopback import lan, net, no_beats, quick_beats, quiet_machine

__all__ = ["lan", "net", "no_beats", "quick_beats", "quiet_machine"]
