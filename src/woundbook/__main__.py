import sys

from woundbook.cli import main

sys.exit(main())
