// Stands in for Roll20's database: it holds the game and the chat, and tells every open tab of each change.

const ALPHABET = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
const digits = (number, places) =>
  Array.from({ length: places }, (_, place) => ALPHABET[Math.floor(number / 64 ** (places - 1 - place)) % 64]).join("");

// The senders' clock, which moves only as they say, so that a busy machine cannot make or break a double click.
// It is an hour ahead of the GM's, which is no guide to what is old.
let clock = Date.now() + 3_600_000;
let pushed = 0;
const pushId = ({ afterMs, slowMs }) => digits((clock += afterMs) - slowMs, 8) + digits(++pushed, 12);

window.open_game = (game) => {
  window.channel?.close();
  const channel = (window.channel = new BroadcastChannel(`game-${game.id}`));
  const chat = [];
  Object.assign(window, { game, chat });

  window.save = (id, attributes, from) => {
    const kept =
      id === "campaign" && game.strict
        ? Object.entries(attributes).filter(([name]) => name in game.campaign)
        : Object.entries(attributes);
    const record =
      id === "campaign" ? game.campaign : [game.tokens, game.attributes, game.players].flat().find((each) => each.id === id);
    Object.assign(record, Object.fromEntries(kept));
    const dropped = Object.keys(attributes).filter((name) => !(name in record));
    channel.postMessage({ type: "saved", id, attributes: Object.fromEntries(kept), dropped, from });
  };

  window.remove = (id) => {
    game.tokens = game.tokens.filter((token) => token.id !== id);
    channel.postMessage({ type: "removed", id });
  };

  channel.onmessage = ({ data }) => {
    if (data.type === "join") channel.postMessage({ type: "game", to: data.from, game, chat });
    if (data.type === "save") window.save(data.id, data.attributes, data.from);
    if (data.type === "say") {
      chat.push({ ...data.message, id: pushId(data.message) });
      channel.postMessage({ type: "said", message: chat.at(-1) });
    }
  };
};
