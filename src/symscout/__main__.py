"""`python -m symscout`."""

from symscout.cli.main import main

raise SystemExit(main())
