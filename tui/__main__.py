from tui import main

raise SystemExit(main())
