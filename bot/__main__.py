"""`python -m bot`: the same as the `astrogator` command."""

from bot.cli import main

raise SystemExit(main())
