"""Build the wheel, install it afresh, and play from another folder.

An editable install hides a forgotten data file; this does not. With --git, install the last
commit by its git URL instead.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Run by the installed Python: the screens, the art, the catalogues and the hard bot's numbers.
PLAY = """
import asyncio, importlib.resources, pathlib
from kuhhandel.protocol.pace import Pace
from kuhhandel_client import i18n
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel.protocol.settings import Setup
from kuhhandel_client.storage import Storage
from kuhhandel_client.ui.app import Kuhhandel

async def play():
    i18n.speak("ru")
    solo = Setup(pace=Pace.INSTANT).solo("Solo", ["hard"] * 2), ["hard"] * 2
    storage = Storage(pathlib.Path("home"))
    app = Kuhhandel(storage, None, lambda a: a.entrance.host(OwnTables(), *solo))
    async with app.run_test() as pilot, asyncio.timeout(60):
        while "Лошадь" not in app.export_screenshot():
            await pilot.pause()

asyncio.run(play())
assert "/draw/table.js" in importlib.import_module("kuhhandel_client.web.files").files()
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        confined = {"KUHHANDEL_HOME": str(folder / "home"), "KUHHANDEL_INTERFACE": "127.0.0.1"}

        def run(*command: object) -> str:
            words, environment = list(map(str, command)), os.environ | confined
            return subprocess.check_output(words, cwd=folder, env=environment, text=True)

        if "--git" in sys.argv:
            source = f"git+{ROOT.as_uri()}"
        else:
            run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
            source = str(next(folder.glob("*.whl")))
        venv.create(folder / "venv", with_pip=True)
        run(programs / "python", "-m", "pip", "install", "--quiet", source)
        table = ["--bots", "3", "--seats", "3", "--level", "hard", "--pace", "instant", "--once"]
        run(programs / "kuhhandel", "host", *table)
        outcome = run(programs / "kuhhandel", "replay", "--json", *folder.glob("home/games/*"))
        assert '"finished": true' in outcome, outcome
        (folder / "play.py").write_text(PLAY, encoding="utf-8")
        run(programs / "python", "play.py")
    print("The installed game plays.")


if __name__ == "__main__":
    main()
