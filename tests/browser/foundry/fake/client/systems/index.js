import * as atow from "./atow.js";
import * as coc7 from "./coc7.js";
import * as od6s from "./od6s.js";

const SYSTEMS = { "CoC7": coc7, "od6s": od6s, "nonex-ist-od6s": od6s, "atow-battletech": atow };

export const install = (system) => SYSTEMS[system.id]?.install(system);
