"""A guest with a phone is never told to press a key."""

import ast
import re
from pathlib import Path

import kuhhandel_client
from kuhhandel_client.words.touch import WORDINGS

NAMES_A_KEY = re.compile(r"\b[Pp]ress (\S|space|Enter|Esc)(?!\w)|\btype an?\b")
# Only a key press brings this one about.
EXCUSED = {"To say something, press t first."}
NOT_IN_A_BROWSER = ("lesson", "home")


def sentences_for_guests():
    package = Path(kuhhandel_client.__file__).parent
    files = [*(package / "play").rglob("*.py"), *(package / "words").glob("*.py")]
    for file in files:
        if file.name != "touch.py" and not set(file.parts[-2:]) & set(NOT_IN_A_BROWSER):
            tree = ast.parse(file.read_text(encoding="utf-8"))
            for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
                if getattr(call.func, "id", "") in ("_", "N_") and isinstance(
                    call.args[0], ast.Constant
                ):
                    yield call.args[0].value


def test_each_sentence_that_names_a_key_has_a_wording_for_touch():
    sentences = set(sentences_for_guests())
    assert set(filter(NAMES_A_KEY.search, sentences)) - set(WORDINGS) == EXCUSED
    assert set(WORDINGS) <= sentences
    assert not any(map(NAMES_A_KEY.search, WORDINGS.values()))
