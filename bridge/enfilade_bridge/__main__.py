import sys

from enfilade_bridge.cli import main

if __name__ == "__main__":
    sys.exit(main())
