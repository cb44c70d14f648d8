"""A bridge whose dice always show the face just under the middle: 3 on a d6, and 44 on percentile dice.

So a shot with no dice typed in is the same in every run: no jam, no exploding die and no critical hit.
"""

import sys

from tests.support.bridge import RunningBridge

MAIN = """
from enfilade_bridge.cli import main
from enfilade_rules.kit.dice import SYSTEM_RANDOM

SYSTEM_RANDOM.choice = lambda faces: faces[(len(faces) - 1) // 2]
raise SystemExit(main())
"""


class SteadyBridge(RunningBridge):
    command = (sys.executable, "-c", MAIN)
