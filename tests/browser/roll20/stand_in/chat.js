// Roll20's chat as its help pages describe it, drawn with the markup of saved logs.

const escaped = (text) => text.replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");

/** What Roll20 would have acted on in this tab's messages, other than a macro's own tokens and prompts. */
window.expanded = [];

/** Every line that this tab has sent. */
window.sent = [];

/** The title of every prompt that this tab has shown. */
window.prompted = [];

/** Fills in a macro from `window.clicks`: the selected token, the targets picked, and the answers by prompt. */
function expand(text) {
  const { selected, targets = [], answers = {} } = window.clicks ?? {};
  const picked = new Map();
  if (selected || window.clicks?.button) {
    text = text
      .replaceAll("@{selected|token_id}", selected)
      .replace(
        /@\{target\|(?:([^|}]*)\|)?token_id\}/g,
        (_, name) => picked.get(name) ?? picked.set(name, targets[picked.size]).get(name),
      )
      .replace(/\?\{([^}]*)\}/g, (_, query) => answer(query.split("|"), answers));
  }
  return text.replace(/\[\[.*?\]\]|[@%?]\{.*?\}|%NEWLINE%|(?<=^|\s)#\S+/g, (call) => {
    window.expanded.push(call);
    return "EXPANDED";
  });
}

function answer([title, ...choices], answers) {
  window.prompted.push(title);
  if (choices.length < 2) return answers[title] ?? choices[0] ?? "";
  const menu = choices.map((choice) => choice.split(",").map((part) => part.trim()));
  const [label, value] = title in answers ? menu.find(([shown]) => shown === answers[title]) : menu[0];
  return value || label;
}

function addressed(line) {
  const [, quoted, word, content] = line.match(/^\/w (?:"([^"]+)"|(\S+)) (.*)$/s) ?? [];
  if (content === undefined) return { type: "general", content: line };
  const name = quoted ?? word;
  if (name.toLowerCase() === "gm") return { type: "whisper", target: "gm", target_name: "GM", content };
  const player = window.Campaign.players.models.find((each) => each.get("displayname") === name);
  const character = window.Campaign.characters.models.find((each) => each.get("name") === name);
  if (!player && !character) throw new Error(`Unable to find a player or character with name: ${name}`);
  return { type: "whisper", target: player?.id ?? character.get("controlledby"), target_name: name, content };
}

const markdown = (text) =>
  escaped(text)
    .replace(/\[([^\]]+)\]\(([^)]+)\)/g, '<a href="$2">$1</a>')
    .replace(/\*\*(.+?)\*\*/g, "<strong>$1</strong>")
    .replace(/\*(.+?)\*/g, "<em>$1</em>")
    .replace(/``(.+?)``/g, "<code>$1</code>");

function body(content) {
  if (!content.includes("&{template:default}")) return markdown(content);
  // A later row replaces an earlier one with the same key.
  const rows = Object.fromEntries(
    [...content.matchAll(/\{\{(.*?)(?:=(.*?))?\}\}/g)].map(([, key, value = ""]) => [key, value]),
  );
  const { name = "", ...rest } = rows;
  const cells = Object.entries(rest).map(([key, value]) => `<tr><td>${markdown(key)}</td><td>${markdown(value)}</td></tr>`);
  return `<div class="sheet-rolltemplate-default"><table><caption>${markdown(name)}</caption>${cells.join("")}</table></div>`;
}

export function startChat(history, say, { lateHistory, dropped }) {
  const me = window.currentPlayer;
  const box = document.querySelector("#textchat-input textarea");
  const voice = document.querySelector("#speakingas");
  const mine = window.Campaign.characters.models.filter(
    (each) => window.is_gm || new RegExp(`all|${me.id}`).test(each.get("controlledby")),
  );
  voice.append(new Option(me.get("displayname"), "player"), ...mine.map((each) => new Option(each.get("name"), each.id)));

  function sendText(text) {
    const speaker =
      voice.value === "player"
        ? { who: me.get("displayname") + (window.is_gm ? " (GM)" : ""), avatar: `/users/avatar/${me.get("d20userid")}/30` }
        : { who: voice.selectedOptions[0].text, avatar: "/images/character.png" };
    const lines = expand(text)
      .split(/[\r\n]/)
      .filter((line) => line.trim() && !line.startsWith("!"));
    window.sent.push(...lines);
    box.focus();
    // Until chat has started, a send is dropped without a word.
    if (dropped-- > 0) return;
    for (const [place, line] of lines.entries()) {
      say({ ...addressed(line), ...speaker, playerid: me.id, afterMs: place ? 5 : (window.clicks?.after_ms ?? 1000), slowMs: window.clicks?.slow_ms ?? 0 });
    }
  }

  document.querySelector("#chatSendBtn").addEventListener("click", () => {
    sendText(box.value);
    box.value = "";
  });
  document.querySelector("#textchat").addEventListener("click", (event) => {
    const href = event.target.closest("a")?.getAttribute("href");
    event.preventDefault();
    if (href?.startsWith("!")) sendText(href);
  });

  let shown = [];
  let last;

  function draw({ id, type, who, avatar, playerid, target, target_name, content }) {
    const own = playerid === me.id;
    const whisper = type === "whisper";
    if (whisper && !own && !(target === "gm" ? window.is_gm : new RegExp(`all|${me.id}`).test(target))) return;
    const by = whisper ? (own ? `(To ${target_name})` : `(From ${who})`) : who;
    // A whisper names no player, and only the first of a run says who spoke.
    const head = `<div class="spacer"></div><div class="avatar"><img src="${avatar}"></div><span class="tstamp"></span><span class="by">${escaped(by)}:</span>`;
    const run = `${playerid} ${type} ${by}`;
    const classes = whisper ? "message private whisper" : `message general${own ? " you" : ""}`;
    const html = `<div class="${classes}" data-messageid="${id}">${run === last ? "" : head}${body(content)}<div class="flyout"></div></div>`;
    last = run;
    document.querySelector("#textchat .content")?.insertAdjacentHTML("beforeend", html);
    document.querySelector("#textchat").scrollTop = Number.MAX_SAFE_INTEGER;
  }

  function receive(message) {
    shown.push(message);
    draw(message);
  }

  window.loadHistory = () => history.forEach(receive);
  window.redrawLog = () => {
    const log = document.querySelector("#textchat .content");
    log.replaceWith(log.cloneNode());
    const messages = shown;
    [shown, last] = [[], undefined];
    messages.forEach(receive);
  };
  if (!lateHistory) window.loadHistory();
  return receive;
}
