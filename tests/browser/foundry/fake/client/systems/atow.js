// What atow-battletech adds to Foundry, as far as the module meets it. All that it does unasked is posted in the chat.

import { classes } from "../documents.js";
import { world } from "../server.js";
import { ActorSheet, registerSheet } from "../sheets.js";
import { Hooks, element, utils } from "../utils.js";

const ID = "atow-battletech";
const stampOf = ({ id, round, turn }) => `${id}:${round}:${turn}`;
const post = (content) => classes.ChatMessage.create({ content: `The system: ${content}` });
const slotsOf = (system) =>
  Object.entries(system?.crit ?? {}).flatMap(([key, { slots }]) => Object.entries(slots).map(([index, slot]) => ({ ...slot, key, index })));

/** Its weapons are slots that name an item elsewhere. It reads the event only before its first wait. */
const newSheet = () => class AToWMechSheetV2 extends ActorSheet {
  draw() {
    const weapons = slotsOf(this.actor.system).filter(({ uuid, partOf, label }) => uuid && partOf === null && !/^Ammo|Sink/.test(label));
    return [...weapons, { label: "Punch" }].map(({ label, key, index }, place) => {
      const row = element("li", { className: "we-row", role: "button", onclick: (event) => this._onWeaponAttack(event) }, label);
      if (key) this.#prime(row, (row.dataset.weaponFireKey = `crit:${key}:${index}:${place}`), label);
      return row;
    });
  }

  /** A row is dragged as a macro, which goes round the sheet. */
  async #prime(row, weaponFireKey, name) {
    const base = { actorId: this.actor.id, tokenId: (this.token ?? this.actor.getActiveTokens()[0]?.document)?.id ?? null, weaponFireKey };
    const command = `const base = ${JSON.stringify(base)};\nawait ChatMessage.create({ content: "The system: rolls" });`;
    const { uuid } = game.macros.find((macro) => macro.command === command) ?? (await classes.Macro.create({ name, type: "script", command }));
    row.ondragstart = (event) => event.dataTransfer.setData("text/plain", JSON.stringify({ type: "Macro", uuid }));
    row.draggable = true;
  }

  async _onWeaponAttack(event) {
    event.preventDefault();
    await post(`rolls ${event.currentTarget.closest(".we-row").textContent}`);
  }
};

function followDamage(actor, { system }, options) {
  if (options.atowLocDestroy) return;
  for (const { key, index, destroyed } of slotsOf(system)) {
    const was = actor.system.crit?.[key]?.slots[index];
    if (destroyed && !was?.destroyed && /^Ammo|Gauss/.test(was?.label)) post(`${was.label} explodes`);
  }
  for (const [key, { dmg }] of Object.entries(system?.structure ?? {})) if (dmg >= actor.system.structure[key].max) post(`${key} is destroyed`);
}

const addHeat = (actor, more) => actor.update({ "system.heat.value": Math.max(0, actor.system.heat.value + more) });

/** The 'Mech that has just acted takes its engine's heat. The next one cools, and rolls for its ammunition. */
async function startTurn(combat, { combatantId }) {
  if (!game.user.isGM) return;
  const [last, token, stamp] = [combat.combatants.get(combatantId)?.token, combat.combatant.token, stampOf(combat)];
  const began = last?.flags[ID]?.turnStamp;
  if (last?.actor.system.critHits?.engine && last.getFlag(ID, "engineHeatAppliedStamp") !== began) await addHeat(last.actor, 5);
  if (token.getFlag(ID, "heatResolvedStamp") !== stamp) await addHeat(token.actor, -10);
  const rolled = token.actor.getFlag(ID, "heatAmmoExplosionCheckStamp") === `${stamp}:${token.actor.uuid}`;
  if (!rolled && token.actor.system.heat.value >= 19) await post("rolls for ammunition");
  await token.update({ flags: { [ID]: { turnStamp: stamp, moveHeatStamp: stamp, moveHeatApplied: 0 } } });
}

async function heatForMove(token, changes) {
  const combat = game.combats.find(({ combatants }) => combatants.some((combatant) => combatant.token === token));
  if (!game.user.isGM || !combat || !("x" in changes || "y" in changes)) return;
  if (token.getFlag(ID, "moveHeatStamp") === stampOf(combat) && token.getFlag(ID, "moveHeatApplied") >= 1) return;
  await addHeat(token.actor, 1);
}

/** A token's picture never turns: its facing does. */
function turnFacing(token, changes) {
  if (!("rotation" in changes)) return;
  const facing = (token.getFlag(ID, "facing") + changes.rotation - token.rotation + 360) % 360;
  utils.setProperty(changes, `flags.${ID}`, { facing, torsoFacing: facing });
  changes.rotation = token.rotation;
}

const prepared = new WeakMap();

/** A record sheet is too large to copy at every glance. A record is replaced whenever it changes. */
function once({ uuid, token }, key, prepare) {
  const record = !token && world.records[uuid];
  if (!record) return prepare();
  if (!prepared.has(record)) prepared.set(record, {});
  return (prepared.get(record)[key] ??= prepare());
}

export function install() {
  game[ID] = { api: { addActorPendingHeat: addHeat, computeHeatEffects: (heat) => ({ movePenalty: Math.floor(heat / 5), fireMod: Math.floor(heat / 8) }) } };
  classes.Actor = class extends classes.Actor {
    get system() { return once(this, "system", () => super.system); }
    get flags() { return once(this, "flags", () => super.flags); }
  };
  classes.Token = class extends classes.Token {};
  for (const id of ["defeated", "prone"]) CONFIG.statusEffects[Array.isArray(CONFIG.statusEffects) ? CONFIG.statusEffects.length : id] = { id, name: id, img: "" };
  registerSheet(ID, ["mech"], newSheet());
  Hooks.on("preUpdateActor", followDamage);
  Hooks.on("preUpdateToken", turnFacing);
  Hooks.on("updateToken", heatForMove);
  Hooks.on("combatTurnChange", startTurn);
}
