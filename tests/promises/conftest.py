import json
import shutil

import pytest

from tests.support.network.loopback import net, no_beats, quiet_machine  # noqa: F401
from tests.support.releases import COMMITS, RELEASE


@pytest.fixture(params=COMMITS)
def evening(request, home):
    """What a release knew of the evening whose files are now in the home folder.

    That release's own code wrote them: Аня, a browser guest and a bot played one game to its end,
    and stopped halfway through a second. Never edit them.
    """
    shutil.copytree(RELEASE / request.param / "home", home)
    return json.loads((RELEASE / request.param / "evening.json").read_text("utf-8"))
