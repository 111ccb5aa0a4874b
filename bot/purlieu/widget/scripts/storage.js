// Web Storage access. If storage is blocked or full, the widget still works, but loses its state on navigation.

import { SERVER_URL } from "./api.js";

/** One JSON value in Web Storage, under a key that is specific to the city and the server. */
export class BrowserStorage {
  #storageType;
  #key;

  /** `storageType` is "localStorage" (shared by a site's tabs) or "sessionStorage". */
  constructor(storageType, name) {
    this.#storageType = storageType;
    this.#key = `purlieu:${name}:${SERVER_CONFIG.city.key}:${SERVER_URL}`;
  }

  /** Return the stored value, or null if it is absent or unreadable. */
  readValue() {
    try {
      return JSON.parse(window[this.#storageType].getItem(this.#key));
    } catch {
      return null;
    }
  }

  writeValue(value) {
    try {
      // Remove the item first, so that a quota error leaves no stale value.
      window[this.#storageType].removeItem(this.#key);
      window[this.#storageType].setItem(this.#key, JSON.stringify(value));
    } catch {}
  }

  /** Call `listener` with each value that another tab writes. */
  addChangeListener(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key === this.#key && newValue) listener(this.readValue());
    });
  }
}
