from functools import cache
from itertools import pairwise

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol.characters import CHARACTERS
from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import MemberKind, Notice, Said, Story
from kuhhandel.protocol.settings import Settings
from kuhhandel.protocol.values import TAUNTS
from kuhhandel.rules import Accept, Animal, Challenge, events
from kuhhandel_client import i18n
from kuhhandel_client.play.visit.remarks import TURNS_BETWEEN_REMARKS, Remark, Remarks
from kuhhandel_client.words import characters
from kuhhandel_client.words.remarks import IN_STYLE
from kuhhandel_server.people.seating import Seating
from kuhhandel_server.table.lineup import next_header
from tests.support.bot_games import positions
from tests.support.screens.pages import seated
from tests.support.screens.puppets import PLAYERS, position


@cache
def whole_game():
    return positions("easy", "clever", "cunning", "normal")[-1][2]


def remarks_on(story, game="game", players=PLAYERS):
    """Each remark, with the turn in which it is made."""
    remarks, turn, made = Remarks(game, players), 0, []
    for told in story:
        turn += isinstance(told, events.CardTurned | events.Challenged)
        if remark := remarks.hear(told):
            made.append((turn, remark))
    return made


def test_every_seat_and_a_spectator_hear_the_same_remarks_whatever_is_hidden():
    for game in "abcde":
        public = remarks_on(rules.seen_by(None, whole_game()), game)
        assert public
        assert remarks_on(whole_game(), game) == public
        for seat in range(4):
            assert remarks_on(rules.seen_by(seat, whole_game()), game) == public


def test_only_the_hosts_characters_speak_and_only_now_and_then():
    for game in "abcde":
        turns, made = zip(*remarks_on(whole_game(), game), strict=True)
        assert {remark.name for remark in made} <= {"Berta", "Otto"}
        assert min(b - a for a, b in pairwise(turns)) >= TURNS_BETWEEN_REMARKS


def test_no_remark_and_no_answer_comes_twice_in_a_game():
    teased = [told for event in whole_game() for told in (Said("Ann", 0, taunt=0), event)]
    for game in "abcde":
        said = [remark.text for _, remark in remarks_on(teased, game)]
        assert len(set(said)) == len(said) > 4


def test_bots_keep_quiet_while_people_talk():
    talk = Said("Ann", 0, "Hello"), Said("Ann", 0, taunt=0)
    chatty = [told for event in whole_game() for told in (*talk, event)]
    assert remarks_on(chatty) == []


@pytest.mark.parametrize("taunt", range(TAUNTS))
def test_a_taunt_is_answered_once_however_often_it_is_repeated(taunt):
    assert len(remarks_on([Said("Ann", 0, taunt=taunt)] * 5)) == 1


def test_only_a_bot_that_has_a_style_hints_at_it():
    def hints(players):
        said = {r.text for game in "abcdefgh" for _, r in remarks_on(whole_game(), game, players)}
        return said & set(IN_STYLE.values())

    assert hints(PLAYERS)
    assert not hints([replace(each, level=each.level and "hard") for each in PLAYERS])


def test_every_character_has_a_name_in_cyrillic():
    with i18n.Language("ru").in_use():
        assert not any(characters.name(code).isascii() for code in CHARACTERS)


def test_a_bot_keeps_its_latin_name_beside_a_person_who_typed_the_russian_one():
    with i18n.Language("ru").in_use():
        shown = characters.shown_names(("Berta", "берта", "Otto"), ("berta", None, "otto"))
    assert shown == ("Berta", "берта", "Отто")


def test_a_bot_that_plays_on_under_a_typed_name_is_no_character_even_in_the_next_record():
    seating = Seating()
    seating.sit(person := seating.enter("Berta", MemberKind.PERSON, "0" * 64))
    seating.add_bot("easy"), seating.add_bot("hard")
    seating.leave_to_bot(person, "normal")
    assert [each.profile().character for each in seating.players] == [None, "otto", "greta"]
    header = next_header(Settings(name="Kitchen"), seating, 0, 1_800_000_000)
    with i18n.Language("ru").in_use():
        shown = characters.recorded_names(header.players, header.levels)
    assert shown == ("Berta", "Отто", "Грета")


def at_table(home, **settings):
    game = position(4, turn=0, herds=({"cow": 1}, {"cow": 1}))
    names = [each.name for each in PLAYERS]
    return seated(home, game, names, settings=settings, table={"players": PLAYERS})


async def test_a_russian_player_reads_the_bots_names_and_answers_in_russian(tmp_path):
    with i18n.Language("ru").in_use():
        async with at_table(tmp_path) as (me, table):
            await table.tell(Notice(Happening.JOINED, "Otto"))
            await table.tell(Said("Greta", 3, taunt=0))
            assert "Berta" not in me.text
            assert "Otto" not in me.text
            assert {"Берта", "Отто", "Greta"} <= set(me.text.splitlines())
            [answer] = [told for told in me.view.log.told if isinstance(told, Remark)]
            assert not answer.text.isascii()


async def test_the_names_at_the_table_change_with_the_language_at_once(tmp_path):
    async with at_table(tmp_path) as (me, _table):
        me.visitor.change_settings(language="ru")
        assert "Берта" in me.text
        assert "Berta" not in me.text


async def test_no_bot_remarks_on_the_trade_that_ends_the_game(tmp_path):
    async with at_table(tmp_path) as (me, table):
        trade = [events.TradeWon(0, 1, Animal.COW, 1)]
        game = next(g for g in "abcdefghijkl" if remarks_on(trade, g))
        for ending, speaks in ([], True), ([events.GameOver((0, 800, 0, 0), (1,), False)], False):
            await table.tell(Story(game, (*trade, *ending)))
            assert any(isinstance(told, Remark) for told in me.view.log.told) == speaks


async def test_remarks_can_be_turned_off_and_on_again(tmp_path):
    async with at_table(tmp_path, remarks=False) as (me, table):
        await table.tell(Said("Greta", 3, taunt=0))
        assert len(me.view.log.told) == 1
        me.visitor.change_settings(remarks=True)
        assert isinstance(me.view.log.told[-1], Remark)


async def test_a_remark_waits_until_the_trade_has_been_shown(tmp_path):
    challenge = 0, Challenge(1, Animal.COW, ())
    async with at_table(tmp_path, animations=True) as (me, table):
        challenged, first = rules.play(table.game, *challenge)
        trade = first + rules.play(challenged, 1, Accept())[1]
        await table.tell(Story(next(g for g in "abcdefghijkl" if remarks_on(trade, g)), ()))
        await table.play(*challenge)
        await table.hold(1, Accept(), passed=0.1)
        assert not any(isinstance(told, Remark) for told in me.view.log.told)
        await table.release()
        assert me.view.log.told[-1].name == "Berta"
