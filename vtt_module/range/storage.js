// What this browser keeps. Each value has a version, and is read afresh each time, since another tab may have written it.

import { Refused } from "../core/refused.js";
import { parseJson } from "../core/values.js";

const PREFIX = "enfilade.range";
const VERSION = 1;

/** @template T */
export class StoredValue {
  #key;
  #empty;

  /**
   * @param {string} name
   * @param {() => T} empty What it holds until it is first written.
   */
  constructor(name, empty) {
    this.#key = `${PREFIX}.${name}`;
    this.#empty = empty;
  }

  /** @returns {T} */
  read() {
    const text = storage().getItem(this.#key);
    if (text === null) return this.#empty();
    const stored = parseJson(text);
    if (stored?.version > VERSION) {
      throw new Refused(
        "conflict",
        `This browser's range was saved by a newer Enfilade (format ${stored.version}; this one reads ${VERSION}). It has been left as it is. Update Enfilade to open it.`,
      );
    }
    if (stored?.version !== VERSION || !("value" in stored)) {
      throw new Refused("conflict", `What this browser keeps under “${this.#key}” is damaged. Clear this site's data to start afresh.`);
    }
    return stored.value;
  }

  /** @param {T} value */
  write(value) {
    // A tab left open across an update must not overwrite the newer format.
    this.read();
    try {
      localStorage.setItem(this.#key, JSON.stringify({ version: VERSION, value }));
    } catch {
      throw new Refused("unavailable", "This browser's storage is full, so the range cannot remember your choices. Free some of this site's data.");
    }
    // The browser tells only the other tabs.
    window.dispatchEvent(new StorageEvent("storage", { key: this.#key }));
  }

  /** @param {(value: T) => T} change */
  update(change) {
    this.write(change(this.read()));
  }
}

function storage() {
  try {
    return localStorage;
  } catch {
    throw new Refused("unavailable", "This browser blocks site data, and the range keeps your place and your aim there. Allow it for this address, and reload.");
  }
}

/** Day or night; empty to follow the system. */
export const theme = new StoredValue("theme", () => "");
