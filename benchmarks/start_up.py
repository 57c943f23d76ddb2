"""Start-up in each language, against English at an earlier commit: `start_up.py COMMIT`."""

import compileall
import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from timing import best_seconds, report

ROOT = Path(__file__).resolve().parent.parent
COMMANDS = (["--help"], ["check", "5S", "--on", "5H"], ["validate", ROOT / "fixtures/clean.jsonl"])


def tretten_in(folder):
    script = (
        f"import sys; sys.path[0] = {str(folder)!r}; import tretten_replay.cli.main as m; m.main()"
    )
    return sys.executable, "-c", script


with tempfile.TemporaryDirectory() as earlier:
    archive = subprocess.check_output(["git", "archive", sys.argv[1], "tretten_replay"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(earlier, filter="data")
    compileall.compile_dir(earlier, quiet=1)
    for command in COMMANDS:
        before, *now = best_seconds(
            (*tretten_in(earlier), *command),
            (*tretten_in(ROOT), *command),
            *((*tretten_in(ROOT), "--locale", locale, *command) for locale in ("nb", "vi")),
            rounds=25,
        )
        report(f"{command[0]}: en, nb, vi", ", ".join(f"{each / before:.2f}" for each in now))
