import json

from kuhhandel import record
from kuhhandel.rules import Choosing, events
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.play.table.hints import hint
from kuhhandel_client.words.narration import narrate
from tests.support.records import (
    ANN,
    BORIS,
    CLEO,
    NAMES,
    REFERENCE,
    free,
    game,
    move,
    needs_reference,
    sold,
    whole,
)


def test_turns_end_between_turns_and_trades_begin_with_a_challenge():
    lines = whole()
    replay = Replay(game(lines))
    assert replay.trades == [n for n, line in enumerate(lines, 1) if line["move"] == "challenge"]
    assert [replay.frames[at].turn for at in replay.turn_ends] == list(range(len(replay.turn_ends)))
    assert all(isinstance(replay.frames[at].game.phase, Choosing) for at in replay.turn_ends[:-1])


def test_advice_knows_nothing_that_the_player_did_not():
    def known(payment, offer):
        lines = free(ANN, "cow") + free(BORIS, "cow") + sold(CLEO, "cat", ANN, 10, payment)
        lines += [move(ANN, "challenge", target=BORIS, animal="cow", cards=offer)]
        replay = Replay(game([*lines, move(BORIS, "accept")]))
        return replay.knowledge(replay.last)

    view, heard = known([10], [50])
    assert (view, heard) == known([50], [0])
    assert view.seat == BORIS
    assert isinstance(heard[-1], events.Challenged)


def test_notes_change_the_names_from_then_on_and_end_the_game():
    notes = [{"note": "seat_given", "seat": 1, "name": "Eva"}, {"note": "bot_took_seat", "seat": 2}]
    ending = [{"note": "ended_early"}] * 2
    replay = Replay(game(free(ANN, "cow") + notes + free(BORIS, "cat") + ending))
    assert [frame.names[1] for frame in replay.frames] == ["Boris"] * 3 + ["Eva"] * 3
    assert [str(narrate(told, NAMES)) for told in replay.story(3)[2:4]] == [
        "Eva takes the seat that Boris had.",
        "Cleo leaves, and a bot takes the seat.",
    ]
    assert replay.knowledge(replay.last) is None


@needs_reference
def test_the_reference_games_reel_to_their_end_with_advice_on_the_way():
    for name, expected in json.loads(
        (REFERENCE / "expected.json").read_text(encoding="utf-8")
    ).items():
        replay = Replay(record.read(REFERENCE / name))
        assert [list(hand) for hand in replay.frames[-1].game.hands] == expected["money"]
        view, heard = replay.knowledge(replay.trades[0] + 1)
        assert "hard bot would" in str(hint(view, heard, replay.header.players)[0])
