// The range under Node, on a real bridge. A test works it by what its controls are called.

import assert from "node:assert/strict";
import { resolveObjectURL } from "node:buffer";
import { readFileSync } from "node:fs";
import { afterEach, beforeEach } from "node:test";
import { Connection } from "../../../vtt_module/core/connection.js";
import { sessionToken, socketUrl } from "../../../vtt_module/core/pairing.js";
import { newId } from "../../../vtt_module/core/values.js";
import { all, allNamed, chooseFile, click, enter, fill, labelled, named, one, openPage, says, until } from "../support/page.js";
import { startBridge } from "../support/python.js";

export const VERA = "Vera Holloway";
export const CULTIST = "Hooded cultist";
/** 27 and 57 hit for 6 and 3; 87 fails, and costs ten more rounds. */
export const TWO_HITS = { tens: "20 50 80", ones: "7", damage: "4 1" };

const MAIN = new URL("../../../vtt_module/range/main.js", import.meta.url);
const origin = await startBridge();
const { fetch } = globalThis;
globalThis.fetch = async (url, options = {}) =>
  (url.protocol === "file:" ? new Response(readFileSync(url)) : fetch(origin + url, { ...options, headers: { ...options.headers, Origin: origin } }));

const bridgeToken = await sessionToken();
const RULESETS = { "Call of Cthulhu": "coc", "Star Wars D6": "d6", BattleTech: "battletech" };

export let range;
/** The name of the test's own table. */
export let table;
let visits = 0;
let downloaded;

/** Sends frames as the GM, from outside the page. Gives the last one's answer. */
async function sendTo(name, frames) {
  const connection = new Connection({ url: socketUrl(origin), token: bridgeToken, table: name });
  connection.hello.kept = true;
  connection.start();
  return (await Promise.all(frames.map((frame) => connection.send(frame))).finally(() => connection.stop())).at(-1);
}

export const elsewhere = (...frames) => sendTo(table, frames);
const readyScene = (title) => [{ type: "set_scene", ruleset: RULESETS[title], cast: true }, { type: "set_table", title }];

export async function newTable(title = "Call of Cthulhu") {
  const name = newId();
  await sendTo(name, readyScene(title));
  return name;
}

/** Makes a backup. Gives the way to restore it, as the Connect page does, which restarts the bridge. */
export async function backUp() {
  const headers = { Authorization: `Bearer ${bridgeToken}` };
  const body = await (await globalThis.fetch("/connect/backup", { headers })).blob();
  return async () => assert.ok((await globalThis.fetch("/connect/restore", { method: "POST", headers, body })).ok);
}

/** Follows a link, or its `#` part, in the same tab. */
export async function goTo(address) {
  history.replaceState(null, "", `/${new URL(address, origin).hash}`);
  window.dispatchEvent(new window.Event("hashchange"));
  await new Promise(setImmediate);
}

export async function visit(address) {
  await goTo(address);
  await until(() => named("[role=group]", "Macros"));
}

/** Each test is a new browser, at a table of its own. */
beforeEach(async () => {
  table = await newTable();
  openPage(readFileSync(new URL("index.html", MAIN), "utf8"), `${origin}/#table=${table}`);
  window.HTMLAnchorElement.prototype.click = function () {
    downloaded = resolveObjectURL(this.href);
  };
  Object.assign(window.HTMLElement.prototype, { scrollIntoView() {}, togglePopover() {} });
  ({ range } = await import(`${MAIN}?${visits++}`));
  await until(() => named("[role=group]", "Macros"));
});

afterEach(async () => {
  range.close();
  await new Promise(setImmediate);
});

/** The table's events, but for those that set it out or edit it by hand. */
export const played = async () => (await elsewhere({ type: "events", after: 0 })).events.filter(({ kind }) => !["sheets", "table"].includes(kind));

// ---- Finding things

export const cards = () => all("#log article[data-card]");
export const token = (name) => named(".token", name);
export const meter = (name, counting) => named("[role=meter]", `${name}: ${counting}`);
export const count = (label) => labelled(label, one("#shooter-panel"));
export const hasButton = (name, within) => allNamed("button", name, within).length > 0;
export const notice = (words) => says("#notice", words);
export const reads = (name, counting, value) => until(() => assert.equal(Number(meter(name, counting).getAttribute("aria-valuenow")), value));
export const isMarked = (card, status) => until(() => assert.equal(one(".enfilade-card", card).dataset.status, status));
export const conditions = (name) => all(".condition", token(name)).map(({ textContent }) => textContent);

export function hasPoints(name, location, ...points) {
  const layers = () => all(`[data-location="${location}"] [data-layer]`, named("figure", `${name}: record sheet`));
  return until(() => assert.deepEqual(layers().map(({ textContent }) => Number(textContent)), points));
}

// ---- Doing things

/** Clicks a button once it is there and free, and lets the page redraw. */
export async function push(name, within) {
  click(await until(() => {
    const button = named("button", name, within);
    assert.ok(!button.closest("[aria-busy=true]") && button.ariaDisabled !== "true");
    return button;
  }));
  await new Promise(setImmediate);
}

/** Sets out another ruleset's ready scene at the test's own table. */
export async function scene(label) {
  for (const frame of readyScene(label)) await range.send(frame);
  await until(() => assert.equal(named("button", label).ariaCurrent, "true"));
}

export async function side(label) {
  await push(label);
  await until(() => assert.equal(named("button", label).ariaPressed, "true"));
}

export async function aimAt(...names) {
  while (range.view.aim.targets.length > 0) await push(`Target ${range.view.aim.targets[0].name}`);
  for (const name of names) await push(`Target ${name}`);
}

export const take = (weapon) => push(all(".rack button").find(({ textContent }) => textContent.startsWith(weapon)).textContent);

export async function typeCount(label, typed) {
  enter(count(label), typed);
  await until(() => assert.equal(range.session.doubts.sending, 0));
  await range.send({ type: "sheets" });
}

export async function posting(act) {
  const before = cards().length;
  await act();
  await until(() => assert.equal(cards().length, before + 1, one("#notice").textContent));
  return cards()[0];
}

export const macro = (name) => posting(() => push(name));
export const roll = (dice) => fill(dice, one("dialog .enfilade-faces"));

/** Fills in the attack dialog, with the GM's hand-rolled dice if given. */
export async function plan(mode, dice, options = {}) {
  await push("Attack…");
  enter(labelled(mode, one("dialog")), true);
  for (const unsaid of all('dialog [data-field="distance"] input').filter(({ value }) => !value)) enter(unsaid, "6");
  fill(options, one("dialog"));
  if (dice) roll(dice);
}

export async function attack(...shot) {
  await plan(...shot);
  return posting(() => confirm("Fire"));
}

export async function confirm(label, values = {}) {
  const dialog = await until(() => named("dialog footer button", label).closest("dialog"));
  fill(values, dialog);
  await push(label, one("footer", dialog));
  await until(() => assert.ok(!dialog.isConnected, one("footer", dialog).textContent));
}

export async function settings(values) {
  await push("Table settings");
  await confirm("Save", values);
  await until(() => assert.deepEqual(range.view.description.settings.table, { ...range.view.description.settings.table, ...values }));
}

export async function edit(name, values) {
  await push(`Edit ${name}`);
  await confirm("Save", values);
}

export async function apply(card, button = "Apply damage") {
  await push(button, card);
  await until(() => assert.ok(!hasButton(button, card)));
}

export async function exported() {
  downloaded = null;
  await push("Export this table");
  return until(() => downloaded.text());
}

export async function pick(bytes, name = "table.json", button = "Import a table") {
  await push(button);
  chooseFile(one("#picker"), name, bytes);
}

export async function importTable(bytes, place = "here") {
  await pick(bytes);
  await confirm("Import", { place });
  await notice("is set");
}

/** Drops a file on the list of "Foes" or of "Players". */
export function drop(bytes, name, on) {
  const dataTransfer = { types: ["Files"], files: [new File([bytes], name)] };
  (typeof on === "string" ? named("ul", on) : on).dispatchEvent(Object.assign(new window.Event("drop", { bubbles: true }), { dataTransfer }));
}
