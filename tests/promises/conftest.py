import json
import shutil

import pytest

from tests.network.conftest import net, no_beats, quiet_machine  # noqa: F401
from tests.support.releases import RELEASE


@pytest.fixture
def evening(home):
    """What the release knew of the evening whose files are now in the home folder."""
    shutil.copytree(RELEASE / "home", home)
    return json.loads((RELEASE / "evening.json").read_text("utf-8"))
