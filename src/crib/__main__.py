from crib.cli.main import main

raise SystemExit(main())
