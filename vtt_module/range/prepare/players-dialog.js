// The GM's list of players: inviting them, giving them characters, and sending them away.

import { fieldset } from "../../ui/compound-controls.js";
import { flagControl, textControl } from "../../ui/controls.js";
import { copyBox } from "../../ui/copy.js";
import { el, fill, patch } from "../../ui/dom.js";
import { areYouSure } from "../../ui/modal.js";
import { ListDialog, row } from "./dialog.js";

/** @import {Press} from "../input.js" */
/** @typedef {{player: number, name: string, sheets: string[], online: boolean}} Player */
/** @typedef {{player: number, link: string, qr: string, warning?: string}} Invitation */

/** No event tells of a player coming or going. */
const LOOK_AGAIN_MS = 3_000;

/** @param {Press} press */
export async function openPlayers({ range, view }) {
  const list = el("ul", { class: "listed", "aria-label": "Players at this table" });
  const shown = el("div", { class: "enfilade-stack", role: "status" });
  /** A link cannot be fetched again, so each stays until the dialog closes or it stops working. @type {Map<number, HTMLElement>} */
  const invitations = new Map();
  const inviting = el("div");

  const dialog = new ListDialog("Players", async () => {
    /** @type {{players: Player[]}} */
    const { players } = await range.send({ type: "players" });
    patch(list, players.map(playerRow));
  });

  /** The players' side, and any other token that is already theirs. @param {string[]} [owned] */
  const characters = (owned = []) => (range.view ?? view).tokens.filter(({ id, side }) => side === "player" || owned.includes(id));

  /** @param {Player} player */
  function playerRow({ player, name, sheets, online }) {
    const toggles = characters(sheets).map(({ id, name: character }) => {
      const theirs = sheets.includes(id);
      const toggle = () => dialog.run(() => assign(player, id, !theirs));
      return el("button", { type: "button", class: "toggle", "data-key": id, "aria-label": `${name} plays ${character}`, "aria-pressed": theirs, onclick: toggle }, character);
    });
    const look = () => range.open(view.table, { asPlayer: player }).then(() => dialog.close());
    const renew = () => areYouSure(`Give ${name} a new link?`, "Their old link stops working at once.", "New link",
      async () => showInvitation(name, await range.send({ type: "invite", player })));
    const revoke = () => areYouSure(`Revoke ${name}'s link?`, "They leave the table at once. Their characters and cards stay.", "Revoke",
      () => range.send({ type: "uninvite", player }).then(() => invitations.get(player)?.remove()));
    return row(String(player),
      [name, el("small", { class: "enfilade-light", "data-online": online }, online ? "Online" : "Away")],
      toggles,
      [dialog.action("See as", name, look), dialog.action("New link", name, renew), dialog.action("Revoke", name, revoke, "danger")]);
  }

  /** Each change waits for the last and reads the list afresh, so that two quick clicks both count. */
  let assigned = Promise.resolve();

  /** @type {(player: number, id: string, theirs: boolean) => Promise<void>} */
  function assign(player, id, theirs) {
    const change = async () => {
      /** @type {{players: Player[]}} */
      const { players } = await range.send({ type: "players" });
      const owned = players.find((each) => each.player === player)?.sheets;
      const sheets = characters(owned).map((token) => token.id).filter((each) => (each === id ? theirs : owned?.includes(each)));
      await range.send({ type: "assign", player, sheets });
    };
    return (assigned = assigned.then(change, change));
  }

  /** @type {(name: string, invitation: Invitation) => void} */
  function showInvitation(name, invitation) {
    const element = invitationView(name, invitation);
    invitations.get(invitation.player)?.remove();
    invitations.set(invitation.player, element);
    shown.prepend(element);
    element.scrollIntoView({ block: "nearest" });
  }

  function drawInviteForm() {
    const name = textControl({ name: "name", label: "Player's name", kind: "text", required: true }, "");
    const boxes = characters().map((token) => ({ id: token.id, ...flagControl({ name: token.id, label: token.name }) }));
    const invite = el("button", { type: "submit", class: "enfilade-button", "data-look": "primary", onclick }, "Invite");
    fill(inviting, fieldset({ name: "invite", label: "Invite a player", kind: "group" },
      name.element,
      el("div", { class: "enfilade-row", role: "group", "aria-label": "Their characters" }, boxes.map((box) => box.element)),
      invite));

    /** @param {Event} event */
    async function onclick(event) {
      event.preventDefault();
      if (invite.ariaDisabled === "true") return;
      invite.ariaDisabled = "true";
      await dialog.run(async () => {
        const sheets = boxes.filter((box) => box.read()).map(({ id }) => id);
        const invited = name.read();
        showInvitation(invited, await range.send({ type: "invite", name: invited, sheets }));
        drawInviteForm();
      });
      invite.ariaDisabled = "false";
    }
  }

  drawInviteForm();
  const looking = setInterval(() => range.session?.current && dialog.refresh(), LOOK_AGAIN_MS);
  await dialog.show(inviting, shown, list).finally(() => clearInterval(looking));
}

/**
 * @param {string} name
 * @param {Invitation} invitation
 */
function invitationView(name, { link, qr, warning }) {
  return el("section", { class: "invitation", "aria-label": `${name}'s invitation` },
    warning && el("p", { class: "enfilade-warning" }, warning, " ", el("a", { href: "/connect#to=friends", target: "_blank" }, "Open the Connect page")),
    el("img", { src: qr, alt: `${name}'s link as a QR code` }),
    el("div", { class: "enfilade-stack" },
      el("p", null, el("strong", null, `Send ${name} this link, or let them scan it.`), ` Whoever has it plays as ${name}. It is not shown again once you close this.`),
      copyBox(`${name}'s link`, link, "Copy link"),
    ),
  );
}
