from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial, GoodbyeReason
from tests.support.fake_table import Evening


def remove_boris(**where):
    evening = Evening()
    ann = evening.join("Ann", origin="kitchen", local=True)
    boris = evening.join("Boris", **{"origin": "attic"} | where)
    ann.do(r.Remove(boris.id))
    return evening, ann, boris


def test_someone_removed_stays_out_until_the_owner_lets_them_back():
    evening, ann, boris = remove_boris()
    evening.time.advance(36_000)
    assert boris.come_back().parted == GoodbyeReason.REMOVED
    [removed] = ann.table.removed
    assert removed.name == "Boris"
    ann.do(r.LetBack(removed.id))
    assert (boris.come_back().table.seat, ann.table.removed) == (1, ())
    assert ann.ask(r.LetBack(removed.id)) == Denial.NO_SUCH_MEMBER


def test_a_new_token_and_a_new_name_are_no_way_back_in():
    evening, _, _ = remove_boris()
    assert evening.join("Not Boris", origin="attic").parted == GoodbyeReason.REMOVED
    assert evening.join("Boris", origin="cellar").parted is False


def test_others_who_share_the_address_are_not_kept_out():
    evening, _, _ = remove_boris(origin="kitchen")
    assert evening.join("BORIS", origin="kitchen").parted == GoodbyeReason.REMOVED
    assert evening.join("Cleo", origin="kitchen").parted is False


def test_someone_removed_at_the_hosts_machine_may_watch_but_not_sit():
    evening, _, _ = remove_boris(local=True)
    assert evening.join("Boris", origin="attic", local=True).parted == GoodbyeReason.REMOVED
    watcher = evening.join("Boris", origin="attic", local=True, watch=True)
    assert watcher.ask(r.Sit()) == Denial.REMOVED
