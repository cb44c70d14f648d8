// This browser's line to the server, and its copy of the world.

const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
const waiting = new Map();
const handlers = new Map();
let lastRequest = 0;

export const world = await new Promise((resolve) => {
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.type === "world") resolve(frame);
    else if (frame.type === "done") waiting.get(frame.id)(frame.error);
    else if (handlers.has(frame.type)) handlers.get(frame.type)(frame);
    else if (frame.type === "changed") store(frame);
    else if (frame.type === "active") world.active = frame.active;
  };
});

export const userId = new URLSearchParams(location.search).get("user");
export const onFrame = (type, handler) => handlers.set(type, handler);
export const send = (frame) => socket.send(JSON.stringify(frame));
export function store({ uuid, record }) {
  world.records[uuid] = record;
}

export const change = (action, uuid, data) => request({ type: "change", action, uuid, data });

/** Resolves once this browser has had all that the server sent before. */
export const catchUp = () => request({ type: "ping" });

function request(frame) {
  send({ ...frame, id: ++lastRequest });
  return new Promise((resolve, reject) => {
    waiting.set(lastRequest, (error) => (error ? reject(new Error(error)) : resolve()));
  });
}
