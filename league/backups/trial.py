"""Trying a backup on a scratch installation, so that the real one is never opened."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from league.errors import LeagueError

PACKAGES = Path(__file__).resolve().parents[2]
LAUNCHER = "from league.project.launcher import main; main()"
PLACES = ("DATABASE_URL", "REDIS_URL", "TILTYARD_BACKUPS")


def try_backup(path: Path) -> str:
    """Returns what `verify` said of it. A process has only one database, so others do the work."""
    with TemporaryDirectory(prefix="tiltyard-trial-") as folder:
        env = {name: value for name, value in os.environ.items() if name not in PLACES}
        imports = os.pathsep.join(filter(None, [str(PACKAGES), env.get("PYTHONPATH")]))
        env |= {"TILTYARD_DATA": folder, "PYTHONPATH": imports, "PYTHONIOENCODING": "utf-8"}
        for command in (["restore", "--", str(path)], ["verify"]):
            done = subprocess.run(
                [sys.executable, "-P", "-c", LAUNCHER, *command],
                env=env,
                capture_output=True,
                encoding="utf-8",
            )
            if done.returncode:
                why = done.stderr.removeprefix("CommandError: ")
                raise LeagueError(
                    f"{path} failed its trial. Your league is as it was.\n{done.stdout}{why}".strip()
                )
        return done.stdout.strip()
