// Mounts one piece of the kit inside a form, as Foundry does, with a host that answers when the test says so.
import { loadWords } from "/vtt/core/words.js";

await loadWords();

const form = document.querySelector("form");
const waiting = [];

globalThis.bench = {
  asked: [],
  submitted: 0,
  piece: null,

  ask(intent) {
    globalThis.bench.asked.push(intent);
    return new Promise((resolve) => waiting.push({ intent, resolve }));
  },

  next: () => waiting[0]?.intent,
  answer: (answer) => waiting.shift().resolve(answer),

  async kit(file) {
    return import(`/vtt/ui/${file}.js`);
  },

  mount(piece) {
    this.piece = piece;
    form.replaceChildren(piece.element ?? piece);
  },

  read() {
    try {
      return this.piece.read();
    } catch (error) {
      return { [error.name]: error.message };
    }
  },
};

form.addEventListener("submit", (event) => {
  event.preventDefault();
  globalThis.bench.submitted += 1;
});
