#!/usr/bin/env python
from trustindex.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
