"""Every command at a kept table: the engine's, and those that bring a scene from outside."""

from enfilade_bridge.engine.kept import decide
from enfilade_bridge.files.import_table import ImportTable, import_table
from enfilade_bridge.files.move_in import MoveIn, move_in

COMMANDS = decide.COMMANDS | {
    "import_table": decide.CommandType(ImportTable, import_table, ("sheets",)),
    "move_in": decide.CommandType(MoveIn, move_in, ("sheets",)),
}
