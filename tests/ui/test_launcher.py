import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

from harness.server import ROOT, Server
from mlr_ui import launcher

SOFTMAX_LAB = [
    sys.executable,
    "-c",
    f"import sys; sys.path.insert(0, {str(ROOT)!r}); from mlr_ui.launcher import main; main()",
]


def test_a_checkout_runs_its_own_app_and_not_a_copy():
    assert launcher.app_script().samefile(ROOT / "app.py")


def test_options_reach_streamlit_and_the_defaults_apply_in_any_folder():
    with Server(command=SOFTMAX_LAB, options=["--server.baseUrlPath", "course"]) as server:
        health = f"{server.url}/course/_stcore/health"
        with build_opener(ProxyHandler({})).open(health, timeout=10) as response:
            assert response.read() == b"ok"
        assert f"URL: {server.url}/course" in server.log()
        assert "Network URL" not in server.log()


def test_a_mistyped_option_is_named_and_nothing_starts():
    result = subprocess.run(
        [*SOFTMAX_LAB, "--server.prot", "1"],
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert result.returncode == 2
    assert "Usage: softmax-lab" in result.stderr
    assert "--server.prot" in result.stderr


def test_a_mistake_in_a_lesson_is_named_and_nothing_starts(tmp_path):
    lesson = (ROOT / "tests/samples/lesson-1.toml").read_text("utf-8")
    (tmp_path / "own.toml").write_text(
        lesson.replace('scene = "penguins"', 'scene = "a.json"'), "utf-8"
    )
    (tmp_path / "a.json").write_text("{}")
    command = [*SOFTMAX_LAB, "--lesson", tmp_path / "own.toml"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert result.returncode == 1
    assert "step 1 (look), from line 4, scene: " in result.stderr
    assert "refusal." not in result.stderr
