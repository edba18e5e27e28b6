import sys
from pathlib import Path

# `python -m` looks in the current folder first, which may have an `evaluations` package of its own.
if Path.cwd() != Path(__file__).resolve().parents[1] and sys.path[0] == str(Path.cwd()):
    del sys.path[0]

from trustindex.cli import main

raise SystemExit(main())
