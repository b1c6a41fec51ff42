"""The launcher, in a small project of its own with a pip that fetches nothing."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"
UNIX = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's signals or its shell")

# It leaves what the real one would: a library, and the project's folders in a .pth file.
PIP = """
import os, pathlib, sys, time
site = pathlib.Path(__file__).parents[1]
print("Collecting library", flush=True)
time.sleep(float(os.environ.get("PIP_TAKES", 0)))
if "PIP_FAILS" in os.environ:
    sys.exit("ERROR: no connection")
(site / "library").mkdir(exist_ok=True)
(site / "library/__init__.py").touch()
(site / "_kuhhandel.pth").write_text(sys.argv[-1] + "/client", encoding="utf-8")
"""
# Found first by `python -m venv`, as the real one takes seconds to put pip in.
VENV = f"""
import os, pathlib, sys, sysconfig
sys.path.remove(os.path.dirname(__file__))
import venv
venv.create(sys.argv[-1], clear="--clear" in sys.argv, symlinks=os.name != "nt")
pip = pathlib.Path(sysconfig.get_path("purelib", "venv", {{"base": sys.argv[-1]}}), "pip")
pip.mkdir()
(pip / "__init__.py").touch()
(pip / "__main__.py").write_text({PIP!r})
"""


class Project:
    def __init__(self, folder):
        self.root = folder / "Jürgen Борисов"
        shutil.copytree(SCRIPTS, self.root / "scripts", ignore=shutil.ignore_patterns("training"))
        (self.root / "pyproject.toml").touch()
        (self.root / "client").mkdir()
        (self.root / "client/kuhhandel_client.py").write_text("import library; print('playing')")
        (folder / "fakes").mkdir()
        (folder / "fakes/venv.py").write_text(VENV)
        self.environment = os.environ | {"PYTHONPATH": str(folder / "fakes")}

    def find(self, pattern):
        return next((self.root / ".venv").rglob(pattern))

    def start(self, **variables):
        return subprocess.Popen(
            [sys.executable, self.root / "scripts/launch.py"],
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            preexec_fn=None if sys.platform == "win32" else heed_ctrl_c,
        )

    def play(self):
        """What the launcher had to say before the game began."""
        output, said = self.start().communicate()
        assert output == "playing\n", said
        return said


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_it_shows_its_progress_once_and_then_just_plays_even_from_another_place(project):
    assert "Fetching the libraries ." in project.play()
    assert project.find("*.pth").read_bytes().isascii()
    project.root = project.root.rename(project.root.with_name("moved"))
    assert project.play() == ""


def test_it_plays_when_python_skips_the_pth_file_as_it_does_under_icloud(project):
    project.play()
    project.find("*.pth").unlink()
    assert project.play() == ""


def python_removed(project):
    python = project.find("python.exe" if sys.platform == "win32" else "bin/python")
    python.unlink()


def python_upgraded(project):
    receipt = project.find("kuhhandel.json")
    receipt.write_text(
        json.dumps(json.loads(receipt.read_text(encoding="utf-8")) | {"python": "cpython-310"})
    )


def library_lost(project):
    shutil.rmtree(project.find("library"))


def receipt_torn(project):
    project.find("kuhhandel.json").write_text('{"pyt')


def test_a_broken_environment_is_mended(project):
    project.play()
    for damage in (python_removed, python_upgraded, library_lost, receipt_torn):
        damage(project)
        assert "Setting it up again" in project.play(), damage


def test_new_dependencies_and_a_failure_to_fetch_them_leave_the_environment_standing(project):
    project.play()
    (own := project.root / ".venv/a developer's own").touch()
    (project.root / "pyproject.toml").write_text("# changed")
    offline = project.start(PIP_FAILS="1")
    _output, said = offline.communicate()

    assert offline.returncode == 1
    assert "ERROR: no connection" in said
    assert "Traceback" not in said
    assert "Fetching" in project.play()
    assert own.exists()


def test_of_two_starts_at_once_one_sets_up_and_both_play(project):
    results = [each.communicate() for each in (project.start(), project.start())]
    assert [output for output, _said in results] == ["playing\n"] * 2
    assert sum("Fetching" in said for _output, said in results) == 1


@UNIX
def test_ctrl_c_stops_the_set_up_with_a_sentence_and_the_next_start_finishes_it(project):
    launcher, said = project.start(PIP_TAKES="60"), ""
    while not said.endswith("libraries ."):
        said += (more := launcher.stderr.read(1))
        assert more, said
    os.killpg(launcher.pid, signal.SIGINT)

    assert (
        launcher.communicate()[1] == "\nStopped. Start Kuhhandel again to finish setting it up.\n"
    )
    assert launcher.returncode == 130
    assert "Fetching" in project.play()


def double_click(project, path):
    if sys.platform == "win32":
        command = [os.environ["COMSPEC"], "/c", project.root / "scripts/Play on Windows.cmd"]
    else:
        (path / "dirname").exists() or (path / "dirname").symlink_to(shutil.which("dirname"))
        command = [project.root / "scripts/Play on a Mac.command"]
    environment = project.environment | {"PATH": str(path)}
    return subprocess.run(command, env=environment, input=b"\n", capture_output=True, check=False)


def test_without_python_the_file_to_double_click_says_what_to_install(project, tmp_path):
    result = double_click(project, tmp_path)
    assert b"https://www.python.org/downloads/" in result.stdout
    assert result.returncode == 1


@UNIX
def test_the_mac_s_file_passes_over_a_python_that_is_too_old(project, tmp_path):
    (tmp_path / "python3").symlink_to(shutil.which("false"))
    (tmp_path / "python3.12").symlink_to(sys.executable)
    assert double_click(project, tmp_path).stdout == b"playing\n"
