import sys

from svmdesk.cli import main

sys.exit(main())
