// The form behind a token's Sheet button.

import { keepingPlay } from "../../core/profile.js";
import { el } from "../../ui/dom.js";
import { profileForm } from "../../ui/profile-form.js";
import { ask, describe, rulesetNamed } from "../ask.js";
import { adapterFor, sheetSummary } from "../sheets/index.js";
import { profileOn } from "../sheets/profiles.js";
import { flag, hasFlag } from "../stored.js";
import { refusal, text } from "../text.js";
import { gapsForm } from "./gaps.js";
import { pointersForm } from "./pointers.js";
import { answerTo } from "./prompt.js";

/** @import {ActorDoc} from "../sheets/index.js" */
/** @import {TokenDoc} from "../tokens.js" */

/** @param {ActorDoc} actor */
async function profileQuestion(actor) {
  const description = await describe();
  const stored = () => (hasFlag(actor, "profile") ? profileOn(actor) : null);
  const opened = stored();
  const form = profileForm({ description, profile: opened, ask });
  const pointers = pointersForm(actor, description, () => form.read().profile);
  const read = () => ({ profile: form.read().profile, pointers: pointers.read() });

  /** @param {ReturnType<typeof read>} edited */
  async function submit({ profile, pointers }) {
    await actor.update({ ...flag("profile", { profile: keepingPlay(opened, profile, stored()) }), ...flag("pointers", { pointers }) });
  }
  return { form: { element: el("div", { class: "enfilade-stack" }, form.element, pointers.element), read }, submit };
}

/**
 * In a game system that we can read, it holds only what the system lacks. Anywhere else it is the whole profile.
 * @param {TokenDoc} token
 */
export async function editSheet(token) {
  const { actor } = token;
  if (!actor) throw refusal("invalid_request", "Token.NoActor", { name: token.name });
  const [gaps, sheet] = [adapterFor(actor)?.gaps, sheetSummary(token)];
  const frame = { title: text("Sheet.Title", { name: token.name }), confirm: text("Save") };
  if (gaps && sheet) await answerTo({ ...frame, ...gapsForm(actor, sheet, await rulesetNamed(sheet.ruleset), gaps) });
  else await answerTo({ ...frame, ...(await profileQuestion(actor)) });
}
