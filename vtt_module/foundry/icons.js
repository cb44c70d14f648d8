import { MODULE } from "./stored.js";

const DRAWN = "aim clear_jam down leader pinned reload rounds-1 rounds-2 rounds-3 routed sheet suppressed".split(" ");

/** A plug-in's own action has no icon of ours, so it gets one of Foundry's. @param {string} name */
export const iconAt = (name) => (DRAWN.includes(name) ? `modules/${MODULE}/foundry/icons/${name}.svg` : "icons/svg/combat.svg");
