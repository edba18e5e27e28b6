from trustindex.cli import main

raise SystemExit(main())
