"""A long run of Schemathesis, for docs/architecture.md: python -m tests.bench.api_fuzz [EXAMPLES [SEED]]"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fuzzing.running import ServedLeague
from tests.installation import Installation


def main(examples=100, seed=2):
    unlimited, passed = {"TILTYARD_READ_LIMIT": "0", "TILTYARD_WRITE_LIMIT": "0"}, True
    with TemporaryDirectory() as folder, Installation(Path(folder), **unlimited) as installation:
        league = ServedLeague(installation)
        for as_coach in (False, True):
            outcome = league.fuzz("--max-examples", examples, "--seed", seed, as_coach=as_coach)
            print(outcome.output)
            for operation, statuses in {
                **outcome.statuses,
                "all": sum(outcome.statuses.values(), Counter()),
            }.items():
                print(f"{operation:<50} {statuses.total():>6} {dict(sorted(statuses.items()))}", flush=True)
            passed &= outcome.passed
    return passed


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
