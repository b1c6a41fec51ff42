from kuhhandel.protocol.news import MemberKind, Profile
from kuhhandel_client.play.visit.tonight import so_far
from tests.support.screens.puppets import NAMES, Puppets


def test_a_leavers_result_shows_their_own_score_and_not_their_bots():
    bot, leaver = Profile(0, "Ann", MemberKind.BOT), Profile(3, "Ann", wins=2, points=1600)
    table = Puppets(None, NAMES, None, players=(bot,), spectators=(leaver,), games_played=2).table
    assert so_far(table, "Ann") == "tonight 2 wins · 1600"
