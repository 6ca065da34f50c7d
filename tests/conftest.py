import json
import os
import shlex
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from hfplan.cli.main import run

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
)
settings.register_profile("deep", settings.get_profile("quick"), max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's reference files, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "reference").is_dir():
        pytest.skip("needs the reference files in ../shared")
    return folder


@pytest.fixture(scope="session", autouse=True)
def _scratch_cache(tmp_path_factory):
    """No test touches the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HFPLAN_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def words(self):
        """All that was printed, with the wrapping undone."""
        return " ".join(f"{self.out} {self.err}".split())


@pytest.fixture
def cli(capsys):
    """cli("route leo geo --thruster 3x1", more, arguments) runs hfplan in this process."""

    def call(line, *more):
        words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)  # paths
        status = run([*words, *map(str, more)])
        return Outcome(status, *capsys.readouterr())

    return call
