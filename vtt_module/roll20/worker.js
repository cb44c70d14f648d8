// The service worker holds each tab's websocket, which Roll20's page could not open. It keeps no state, so to a tab
// its being stopped is only a dropped socket.

import { socketUrl } from "../core/pairing.js";
import { bridgeAddress } from "./settings.js";

/** Chrome stops a worker after 30 s of silence, and a tab in the background may be too throttled to break it. */
const AWAKE_MS = 20_000;
const AWAKE = JSON.stringify({ type: "ping", id: "awake" });

// The extension's button opens the side panel, which stays open while the GM clicks on the map. A browser with none gets a tab.
void chrome.sidePanel?.setPanelBehavior({ openPanelOnActionClick: true });
chrome.action.onClicked.addListener(() => chrome.runtime.openOptionsPage());

chrome.runtime.onConnect.addListener((port) => {
  const socket = new WebSocket(socketUrl(bridgeAddress()));
  /** @param {string} text */
  const send = (text) => socket.readyState === WebSocket.OPEN && socket.send(text);
  const awake = setInterval(() => send(AWAKE), AWAKE_MS);

  socket.onopen = () => port.postMessage({ type: "open" });
  socket.onmessage = ({ data }) => port.postMessage({ type: "message", data });
  socket.onclose = () => {
    clearInterval(awake);
    port.disconnect();
  };

  port.onMessage.addListener(send);
  port.onDisconnect.addListener(() => {
    clearInterval(awake);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  });
});
