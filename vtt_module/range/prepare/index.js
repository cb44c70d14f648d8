// The GM's clicks that prepare a fight, by their `data-do`.

export { signOut } from "../../ui/sign-in.js";
export { exportTable, pickFile } from "./files.js";
export { openLibrary } from "./library-dialog.js";
export { openPlayers } from "./players-dialog.js";
export { openTables, resetScene, switchScene } from "./tables-dialog.js";
export { addToken, duplicateToken, editToken, removeToken } from "./token-dialogs.js";
