// Day or night: as the system has it, until the user chooses.

import { StoredValue } from "./storage.js";

/** @type {StoredValue<string>} */
const theme = new StoredValue("theme", () => "");

export function drawTheme() {
  document.documentElement.style.colorScheme = theme.read();
}

/** Choosing what the system has goes back to following it. */
export function toggleTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  theme.write(theme.read() === other ? "" : other);
}
