"""A player's score over all the games played at this table."""

from kuhhandel.protocol.news import MemberKind, Profile, TableState
from kuhhandel_client.i18n import _, ngettext


def tally(player: Profile) -> str:
    """Wins, then points. In words, since stars beside a name are a bot's level."""
    wins = ngettext("{count} win", "{count} wins", player.wins).format(count=player.wins)
    return f"{wins} · {player.points}"


def so_far(table: TableState, name: str) -> str:
    """For a result. It goes by name, since the seats may have been moved after the game."""
    namesakes = [each for each in table.players + table.spectators if each.name == name]
    # Whoever left during the last moment shares their name with a bot that has not played.
    player = min(namesakes, key=lambda each: each.kind == MemberKind.BOT, default=None)
    if player is None or table.games_played < 2:
        return ""
    return _("tonight {score}").format(score=tally(player))
