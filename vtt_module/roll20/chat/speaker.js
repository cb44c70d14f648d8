// Who sent a chat message. Anyone can take any display name, so a name counts only as far as it narrows the field.

/** @typedef {{id: string, name: string, account: string}} Player */
/** @typedef {{me: string, players: Player[], characters: {name: string, controlledby: string[]}[]}} People */
/**
 * What the log shows of a message's sender.
 * @typedef {object} Byline
 * @property {boolean} own Sent by the user of this page.
 * @property {string} name As shown, a player's or a character's.
 * @property {string} [player]
 * @property {string} [account] From the avatar, when they spoke as themselves.
 */

/**
 * @param {string[]} controlledby
 * @param {string} player
 */
export const isAmong = (controlledby, player) => controlledby.includes("all") || controlledby.includes(player);

/** The players, other than the GM, who control a token. @type {(controlledby: string[], people: People) => Player[]} */
export const ownersAmong = (controlledby, { me, players }) => players.filter(({ id }) => id !== me && isAmong(controlledby, id));

/** @param {string} name */
const asShown = (name) => name.trim().replace(/\s+/g, " ");

/**
 * The GM, or else every player who could have sent the message: one if the log settles it, none if it gives no clue.
 * @param {Byline} byline
 * @param {People} people
 */
export function speakersOf({ own, name, player, account }, { me, players, characters }) {
  const known = players.find((each) => each.id === player) ?? players.find((each) => each.account === account);
  if (known) return { gm: known.id === me, players: [known] };
  if (own) return { gm: true, players: players.filter((each) => each.id === me) };
  const isNamed = (/** @type {{name: string}} */ each) => asShown(name) !== "" && asShown(each.name) === asShown(name);
  const voices = characters.filter(isNamed).flatMap((each) => each.controlledby);
  const could = players.filter((each) => each.id !== me && (isNamed(each) || isAmong(voices, each.id)));
  return { gm: false, players: could };
}
