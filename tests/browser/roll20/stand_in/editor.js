// A stand-in for Roll20's game page, with the globals that public extensions use. As on the current engine, there is
// no `d20`, and pages and sheets load only when asked for.

import { startChat } from "./chat.js";

const BARS = [1, 2, 3, 4];
const query = new URLSearchParams(location.search);
const tab = crypto.randomUUID();
const channel = new BroadcastChannel(`game-${query.get("game")}`);
const send = (data) => channel.postMessage({ ...data, from: tab });

/** @type {Map<string, Model>} */
const models = new Map();

class Model extends EventTarget {
  constructor(attributes) {
    super();
    this.id = attributes.id;
    this.attributes = attributes;
    models.set(this.id, this);
  }

  get(name) {
    return this.attributes[name];
  }

  set(attributes) {
    const changed = Object.keys(attributes).filter((name) => attributes[name] !== this.attributes[name]);
    Object.assign(this.attributes, attributes);
    for (const name of changed) this.dispatchEvent(new Event(`change:${name}`));
    drawMap();
  }

  save(attributes) {
    if (Object.values(attributes).includes(undefined)) throw new Error("Firebase refuses undefined");
    window.saves.push({ id: this.id, names: Object.keys(attributes) });
    this.set(attributes);
    send({ type: "save", id: this.id, attributes });
  }

  on(events, listener) {
    for (const event of events.split(" ")) this.addEventListener(event, listener);
  }
}

const collection = (members) => ({ models: members, get: (id) => members.find((each) => each.id === id) });

function drawMap() {
  const bars = (token) => BARS.map((bar) => `${token.get(`bar${bar}_value`)}/${token.get(`bar${bar}_max`)}`).join("  ");
  const tokens = window.Campaign?.pages.models[0].thegraphics?.models ?? [];
  document.querySelector("#map").textContent = tokens
    .map((token) => `${token.get("name")}  ${bars(token)}  ${token.get("statusmarkers")}`)
    .join("\n");
}

function build(game) {
  const tokens = game.tokens.map((token) => new Model(token));
  const attributes = game.attributes.map((attribute) => new Model(attribute));
  const pages = game.pages.map((id) => {
    const page = new Model({ id });
    page.fullyLoadPage = () => (page.thegraphics = collection(tokens.filter((token) => token.get("page_id") === id)));
    return page;
  });
  const characters = game.characters.map((data) =>
    Object.assign(new Model(data), {
      attribs: Object.assign(collection([]), { stored: attributes.filter((each) => each.get("characterid") === data.id) }),
      updateTokensByName(_name, id) {
        const { current, max } = models.get(id).attributes;
        for (const token of tokens.filter((each) => !each.removed)) {
          for (const bar of BARS.filter((each) => token.get(`bar${each}_link`) === id)) {
            if (token.get(`bar${bar}_value`) !== current)
              token.save({ [`bar${bar}_value`]: current, [`bar${bar}_max`]: max });
          }
        }
      },
    }),
  );
  const players = collection(game.players.map((player) => new Model(player)));
  pages[0].fullyLoadPage();
  Object.assign(window, {
    saves: [],
    campaign_id: game.id,
    currentPlayer: players.get(query.get("player")),
    is_gm: query.get("player") === game.gm,
    BackboneFirebase: function (attribs) {
      setTimeout(() => attribs.models.push(...attribs.stored), 50);
    },
    Campaign: Object.assign(new Model({ ...game.campaign, id: "campaign" }), {
      pages: collection(pages),
      players,
      characters: collection(characters),
      activePage: () => pages[0],
    }),
  });
  drawMap();
}

let receive;

channel.onmessage = ({ data }) => {
  if (data.type === "game" && data.to === tab) {
    build(data.game);
    const quirks = { lateHistory: query.has("late_history"), dropped: Number(query.get("dropped")) };
    receive = startChat(data.chat, (message) => send({ type: "say", message }), quirks);
    document.querySelector("#loading-overlay").style.display = "none";
  } else if (data.type === "saved" && receive) {
    if (data.from !== tab) models.get(data.id).set(data.attributes);
    for (const name of data.dropped) delete models.get(data.id).attributes[name];
  } else if (data.type === "removed") {
    const { models: tokens } = models.get(models.get(data.id).get("page_id")).thegraphics;
    tokens.splice(tokens.indexOf(models.get(data.id)), 1);
    models.get(data.id).removed = true;
  } else if (data.type === "said") receive?.(data.message);
};

send({ type: "join" });
