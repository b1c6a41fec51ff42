import subprocess
import sys

import pytest

from kuhhandel.bots import Easy, Hard, Normal, load
from kuhhandel.text.problems import Problem


def test_a_level_or_a_class_in_the_current_directory_is_loaded(write_bot):
    write_bot("mine", "from kuhhandel.bots import Easy\nclass Mine(Easy): pass")
    assert [load(level) for level in ("easy", "normal", "hard")] == [Easy, Normal, Hard]
    assert load("mine:Mine").__name__ == "Mine"


@pytest.mark.parametrize(
    ("spec", "source", "told"),
    [
        ("", "", "no bot called"),
        ("mine:", "", "no bot called mine:"),
        ("./mine.py:Mine", "", "no bot called"),
        ("mine.py:Mine", "", "without .py"),
        ("yours:Mine", "", "no module yours"),
        ("mine:Mine", "", "has no class Mine"),
        ("mine:Mine", "Mine = 3", "must be a subclass"),
        ("mine:Mine", "from kuhhandel.bots import Bot as Mine", "answer, bid, choose"),
        ("mine:Mine", "def (", "cannot be imported .SyntaxError"),
        ("mine:Mine", "import no_such_library", "cannot be imported .*no_such_library"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(write_bot, spec, source, told):
    write_bot("mine", source)
    with pytest.raises(Problem, match=told):
        load(spec)


def test_importing_the_bots_loads_neither_weights_nor_numpy():
    check = (
        "import sys, kuhhandel.bots.coach.advice, kuhhandel.bots.hard.network as network;"
        "print(network.trained.cache_info().currsize, 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).split() == [
        "0",
        "False",
    ]
