// One piece of the interface inside a form, as Foundry mounts it, with a host that answers when the test says so.

import assert from "node:assert/strict";
import { beforeEach } from "node:test";
import { explain } from "../../../vtt_module/ui/asking.js";
import { one, openPage, until } from "../support/page.js";

export const field = (name, kind, more = {}) => ({ name, label: name[0].toUpperCase() + name.slice(1), kind, required: !("default" in more), ...more });
export const choices = (...values) => values.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) }));

export const host = {
  asked: [],
  waiting: [],
  ask: (intent) => new Promise((resolve) => {
    host.asked.push(intent);
    host.waiting.push({ intent, resolve });
  }),

  /** The oldest intent that has no answer yet. */
  next: () => until(() => host.waiting[0].intent),
  answer: (result) => reply({ ok: true, result }),
  refuse: (code, message, more) => reply({ ok: false, error: { code, message, ...more } }),
};

async function reply(answer) {
  const intent = await host.next();
  host.waiting.shift().resolve(answer);
  await new Promise(setImmediate);
  return intent;
}

beforeEach(() => {
  openPage("<form></form>");
  Object.assign(host, { asked: [], waiting: [] });
  one("form").addEventListener("submit", () => assert.fail("The form around it was submitted"));
});

export function mount(piece) {
  one("form").replaceChildren(piece.element ?? piece);
  return piece;
}

/** What a dialog would say of a form that cannot be read. */
export function refusalOf(form) {
  try {
    form.read();
  } catch (error) {
    return explain(error);
  }
  assert.fail("The form was read");
}
