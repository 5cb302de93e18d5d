import { useLayoutEffect, useState } from "../lib/preact/hooks.js";

/**
 * State that components follow with {@link useStore}.
 * @template {object} T
 */
export class Store {
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {Partial<T>} changes */
  set(changes) {
    const keys = /** @type {(keyof T)[]} */ (Object.keys(changes));
    if (keys.every((key) => this.value[key] === changes[key])) return;
    this.value = { ...this.value, ...changes };
    for (const listener of [...this.#listeners]) listener();
  }

  /**
   * @param {() => void} listener
   * @returns {() => void} what stops it
   */
  listen(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

/**
 * Returns a store's value, and renders again when it changes.
 * @template {object} T
 * @param {Store<T>} store
 */
export function useStore(store) {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => {
    setSeen(store.value);
    return store.listen(() => setSeen(store.value));
  }, [store]);
  return store.value;
}

/**
 * Returns a store that the browser remembers from one visit to the next.
 * @template {object} T
 * @param {string} key
 * @param {T} defaults
 * @returns {Store<T>}
 */
export function rememberedStore(key, defaults) {
  const store = new Store(defaults);
  try {
    store.set(JSON.parse(localStorage.getItem(key) ?? "{}"));
    store.listen(() => localStorage.setItem(key, JSON.stringify(store.value)));
  } catch {
    // Storage is switched off, so the choices last for this visit.
  }
  return store;
}
