"""The cues' files, and how they reach a device. No test here has a real one."""

import subprocess
import sys
from pathlib import Path

import pytest

from kuhhandel_client.sounds import RATE, Cue, wav
from kuhhandel_client.sounds.mixer import Mix, samples
from kuhhandel_client.sounds.speaker import MIXER, VARIABLE, Speaker

SCRIPT = Path(__file__).parents[2] / "scripts" / "make_sounds.py"


def stand_in(code):
    return Speaker((sys.executable, "-c", f"import sys\n{code}"))


def finish(speaker):
    feeder = speaker._feeder
    speaker.close()
    feeder.join()


def test_the_script_makes_the_shipped_files_to_the_byte(tmp_path):
    subprocess.run([sys.executable, SCRIPT, tmp_path], check=True)
    assert {file.stem: file.read_bytes() for file in tmp_path.glob("*.wav")} == {
        cue: wav(cue) for cue in Cue
    }


def test_cues_are_short_small_and_neither_click_nor_clip():
    assert sum(len(wav(cue)) for cue in Cue) < 125_000
    for sound in map(samples, Cue):
        assert len(sound) <= RATE
        assert abs(sound[0]) + abs(sound[-1]) < 20
        assert 5_000 < max(map(abs, sound)) < 25_000


def test_a_tick_is_the_shortest_cue_and_over_in_a_twentieth_of_a_second():
    assert min(Cue, key=lambda cue: len(samples(cue))) is Cue.TICK
    assert len(samples(Cue.TICK)) <= RATE / 20


def test_cues_that_meet_are_added_but_a_repeated_one_only_begins_again():
    mix, bid, coins = Mix(), samples(Cue.BID), samples(Cue.COINS)
    mix.start(Cue.BID)
    assert mix.take(100) == bid[:100]
    mix.start(Cue.BID)
    mix.start(Cue.COINS)
    assert list(mix.take(len(bid))) == [a + b for a, b in zip(bid, coins, strict=False)]
    assert mix.take(RATE) == coins[len(bid) :]
    assert not mix.take(RATE)


def test_all_cues_at_once_do_not_overflow():
    mix = Mix()
    for cue in Cue:
        mix.start(cue)
    assert len(mix.take(RATE)) == RATE


def test_cues_reach_the_mixer_in_order_and_its_chatter_reaches_nobody(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv(VARIABLE, "null")
    heard = tmp_path / "heard"
    chatter = "print('ALSA lib'); print('ALSA lib', file=sys.stderr)"
    speaker = stand_in(f"{chatter}; open({str(heard)!r}, 'w').write(sys.stdin.read())")
    speaker.play(Cue.BID)
    speaker.play(Cue.HAMMER)
    finish(speaker)
    assert heard.read_text(encoding="utf-8").split() == ["bid", "hammer"]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("command", [("no-such-program",), (sys.executable, "-c", "")])
def test_without_a_mixer_cues_are_dropped(monkeypatch, command):
    monkeypatch.setenv(VARIABLE, "null")
    speaker = Speaker(command)
    # More than a pipe holds.
    for _ in range(30_000):
        speaker.play(Cue.YOUR_MOVE)
    speaker._feeder.join()
    waiting = speaker._cues.qsize()
    speaker.play(Cue.BID)
    assert speaker._cues.qsize() == waiting


def test_off_starts_nothing(monkeypatch):
    monkeypatch.setenv(VARIABLE, "off")
    speaker = stand_in("")
    speaker.play(Cue.BID)
    assert speaker._feeder is None


def test_the_mixer_ends_at_once_without_a_sound_system(monkeypatch):
    # Android's, which no build of the library has.
    monkeypatch.setenv(VARIABLE, "opensl")
    with subprocess.Popen(MIXER, stdin=subprocess.PIPE, bufsize=0) as mixer:
        mixer.stdin.write(b"bid\n")
        assert mixer.wait() == 1


def test_the_library_takes_every_sample_of_a_cue_through_its_null_device(monkeypatch):
    monkeypatch.setenv(VARIABLE, "null")
    code = """
import threading
from kuhhandel_client.sounds import Cue, mixer
taken, done = [], threading.Event()
class Watched(mixer.Mix):
    def take(self, count):
        block = super().take(count)
        taken.extend(block)
        if taken and not block:
            done.set()
        return block
mix = Watched()
with mixer._open(mix):
    mix.start(Cue.BID)
    done.wait()
assert taken == list(mixer.samples(Cue.BID))
"""
    subprocess.run([sys.executable, "-c", code], check=True)
