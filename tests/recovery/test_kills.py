import os
import subprocess
import sys
from pathlib import Path

import pytest

KILLS = int(os.environ.get("KILLS", "20"))


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.timeout(30 * KILLS)
def test_a_killed_command_loses_forks_and_leaves_nothing(sample, new_site):
    site = new_site(postgresql=False, DJANGO_SETTINGS_MODULE="trustindex.settings")
    site.use_source(Path(__file__).parents[2])
    command = [sys.executable, "-m", "tests.recovery.killing", sample, str(KILLS)]
    done = subprocess.run(command, env=site.environment, cwd=site.folder, capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("Seed")) == (0, KILLS), done.stdout + done.stderr
