// Importing this gives core its English.

import { readFileSync } from "node:fs";
import { addWords } from "../../../../vtt_module/core/words.js";

export const catalogue = JSON.parse(readFileSync(new URL("../../../../vtt_module/lang/host.en.json", import.meta.url)));
addWords(catalogue);
