"""The launcher, in a small project of its own with a pip that fetches nothing."""

import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"
UNIX = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's signals or its shell")

# It leaves what the real one would: a library, and the project's folders in a .pth file.
PIP = """
import os, pathlib, sys, time
if "config" in sys.argv:
    sys.exit()
site = pathlib.Path(__file__).parents[1]
print("Collecting library", flush=True)
time.sleep(float(os.environ.get("TAKES", 0)))
if "FAILS" in os.environ:
    sys.exit(os.environ["FAILS"])
(site / "library").mkdir(exist_ok=True)
(site / "library/__init__.py").touch()
(site / "_kuhhandel.pth").write_text(sys.argv[-1] + "/client", encoding="utf-8")
"""
# Run instead of `python -m venv`, which takes seconds to put pip in.
VENV = f"""
import os, pathlib, sys, sysconfig, venv
venv.create(sys.argv[-1], clear="--clear" in sys.argv, symlinks=os.name != "nt")
pip = pathlib.Path(sysconfig.get_path("purelib", "venv", {{"base": sys.argv[-1]}}), "pip")
pip.mkdir()
(pip / "__init__.py").write_text(os.environ.get("REAL_PIP", ""))
(pip / "__main__.py").write_text({PIP!r})
"""
# For the real pip: a project that needs one library, and is built by handing over a ready wheel.
RECIPE = "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']"
BACKEND = """
import os, shutil
def build_editable(folder, *_, **__):
    return os.path.basename(shutil.copy("kuhhandel-1-py3-none-any.whl", folder))
"""


class Project:
    def __init__(self, folder):
        self.root = folder / "Jürgen Борисов"
        shutil.copytree(SCRIPTS, self.root / "scripts", ignore=shutil.ignore_patterns("training"))
        (self.root / "pyproject.toml").touch()
        (self.root / "client").mkdir()
        (self.root / "client/kuhhandel_client.py").write_text("import library; print('playing')")
        (fake := folder / "make_venv.py").write_text(VENV)
        launcher = self.root / "scripts/launch.py"
        text = launcher.read_text(encoding="utf-8").replace('"-m", "venv"', ascii(str(fake)))
        launcher.write_text(text, encoding="utf-8")
        self.folder = folder
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("PIP_")}

    def use_the_real_pip(self):
        """The library is in wheels/."""
        pip = Path(pytest.importorskip("pip").__file__)
        self.environment["REAL_PIP"] = (
            f"__path__, __file__, __version__ = [{str(pip.parent)!a}], {str(pip)!a}, '99'"
        )
        (self.root / "pyproject.toml").write_text(RECIPE)
        (self.root / "backend.py").write_text(BACKEND)
        write_wheel(self.root, "kuhhandel", "Requires-Dist: library")
        write_wheel(self.folder / "wheels", "library")

    def find(self, pattern):
        return next((self.root / ".venv").rglob(pattern))

    def start(self, **variables):
        return subprocess.Popen(
            [sys.executable, self.root / "scripts/launch.py"],
            cwd=self.folder,
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            preexec_fn=None if sys.platform == "win32" else heed_ctrl_c,
        )

    def play(self, **variables):
        """What the launcher had to say before the game began."""
        output, said = self.start(**variables).communicate()
        assert output == "playing\n", said
        return said


def write_wheel(folder, name, needs=""):
    folder.mkdir(exist_ok=True)
    notes = f"{name}-1.dist-info"
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}/__init__.py", "")
        wheel.writestr(f"{notes}/RECORD", "")
        wheel.writestr(f"{notes}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(
            f"{notes}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{needs}"
        )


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
    offline = project.start(FAILS="ERROR: no connection")
    _output, said = offline.communicate()

    assert offline.returncode == 1
    assert "ERROR: no connection" in said
    assert "Traceback" not in said
    assert "Fetching" in project.play()
    assert own.exists()


def test_pip_fetches_from_where_the_user_says_and_ignores_their_other_settings(project):
    project.use_the_real_pip()
    (project.folder / "pins.txt").write_text("library==0")
    (settings := project.folder / "pip.ini").write_text(
        "[global]\nuser = true\nquiet = 3\nno-index = true\nfind-links = elsewhere\n"
        "require-hashes = true\npython = no-such-python\n"
        "[install]\nfind-links =\n  nowhere\n  wheels\ntarget = target\nconstraint = pins.txt"
    )
    project.play(PIP_CONFIG_FILE=str(settings), PIP_NO_DEPS="1", PIP_PREFIX="prefix")
    assert project.find("library").is_dir()


def test_nothing_in_the_current_folder_or_on_pythonpath_is_run(project):
    for module in ("json", "subprocess", "msvcrt", "venv", "pip", "library", "kuhhandel_client"):
        (project.folder / f"{module}.py").write_text("raise SystemExit('A stray file was run')")
    project.play(PYTHONPATH=os.pathsep.join(("", str(project.folder))), PYTHONWARNINGS="error")
    build = [sys.executable, project.root / "scripts/build_app.py", "--help"]
    variables = project.environment | {"PYTHONPATH": str(project.folder)}
    assert b"Build the game" in subprocess.run(build, env=variables, capture_output=True).stderr


def test_a_failure_blames_its_own_cause(project):
    project.play()
    (project.root / "pyproject.toml").write_text("# changed")
    for printed, advice in {
        "[Errno 28] No space left on device": "The disk is full",
        "[Errno 13] Permission denied": "Copy that folder",
        "Retrying after CERTIFICATE_VERIFY_FAILED": "this machine's date",
        "Failed building wheel for library": "Install the one before it",
        "No matching distribution found": "internet connection",
        "Something new": "delete",
    }.items():
        last_line = project.start(FAILS=printed).communicate()[1].splitlines()[-1]
        assert advice in last_line
        assert ("internet" in last_line) == ("internet" in advice)


def test_of_two_starts_at_once_one_sets_up_and_both_play(project):
    results = [each.communicate() for each in (project.start(), project.start())]
    assert [output for output, _said in results] == ["playing\n"] * 2
    assert sum("Fetching" in said for _output, said in results) == 1


@UNIX
def test_ctrl_c_stops_the_set_up_with_a_sentence_and_the_next_start_finishes_it(project):
    launcher, said = project.start(TAKES="60"), ""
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
