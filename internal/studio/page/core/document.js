import { useEffect, useMemo, useRef, useState } from "../lib/preact/hooks.js";
import { call, EDITOR, oneAtATime, problemsOf } from "./api.js";
import { Store, useStore } from "./store.js";
import { toastError } from "../ui/toast.js";

/** @import { Problem } from "./api.js" */

/** Counts the edits, saves and undos of all documents, for whatever must follow them. `gesture` is that of the last. */
export const activity = new Store({ count: 0, gesture: "" });

/** An open file. Its content lives on the server. */
export class Doc {
  /** `revision` grows whenever the content changes, and `reloads` when it changed on disk. */
  state = new Store({ revision: 0, reloads: 0, dirty: false, canUndo: false, canRedo: false, epoch: 0 });
  /** What views want to find again when the user comes back, such as a camera. @type {Map<string, any>} */
  memory = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {{action: string, gesture: string, args: object, done: Promise<any>} | undefined} */
  #waiting;
  #turn = 0;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * Calls an action that changes nothing.
   * @param {string} action
   * @param {object} [args]
   * @returns {Promise<any>} rejected with a Failure
   */
  ask(action, args) {
    return this.#call(action, args, {});
  }

  /**
   * Calls an action that changes the document, after all those before it.
   * @param {string} action
   * @param {object} [args]
   * @param {string} [gesture] from {@link newGesture}. Edits that share one undo
   *   together and a later one may replace one not yet sent, so each must be absolute.
   * @returns {Promise<any>} rejected with a Failure
   */
  change(action, args = {}, gesture = "") {
    if (gesture && this.#waiting?.gesture === gesture && this.#waiting.action === action) {
      this.#waiting.args = args;
      return this.#waiting.done;
    }
    const done = this.#queue.then(() => {
      if (this.#waiting === edit) this.#waiting = undefined;
      return this.#call(action, edit.args, { gesture, editor: EDITOR });
    });
    /** @type {{action: string, gesture: string, args: object, done: Promise<any>}} */
    const edit = { action, gesture, args, done };
    this.#waiting = edit;
    this.#queue = done.catch(() => {}).then(() => activity.set({ count: activity.value.count + 1, gesture }));
    return done;
  }

  /**
   * Is {@link change}, but shows a failure to the user and then answers undefined.
   * @param {string} action
   * @param {object} [args]
   * @param {string} [gesture]
   */
  edit(action, args, gesture) {
    return this.change(action, args, gesture).catch(toastError);
  }

  /** Starts afresh, since another run of the server counts from zero. */
  reset() {
    this.#turn = 0;
    this.state.set({ revision: 0, reloads: 0, epoch: this.state.value.epoch + 1 });
  }

  /**
   * @param {string} action
   * @param {object | undefined} args
   * @param {{gesture?: string, editor?: string}} options
   */
  #call(action, args, options) {
    const onState = (/** @type {Doc["state"]["value"] & {turn: number}} */ { turn, ...state }) => {
      if (turn < this.#turn) return; // a later answer overtook it
      this.#turn = turn;
      this.state.set(state);
    };
    return call(action, args, { ...options, file: this.name, onState });
  }
}

/** @type {Map<string, Doc>} */
export const documents = new Map();

/** @param {string} name */
export function documentOf(name) {
  const doc = documents.get(name) ?? new Doc(name);
  documents.set(name, doc);
  return doc;
}

/** Returns a name for one drag, or one stretch of typing. */
export function newGesture() {
  return Math.random().toString(36).slice(2);
}

/**
 * Returns an action's answer, and asks again when the arguments or the document
 * change. The last answer stays until the next arrives, and through a failure.
 * @param {Doc} doc
 * @param {string} action
 * @param {object} [args]
 * @returns {{data?: any, problems?: Problem[]}}
 */
export function useQuery(doc, action, args = {}) {
  return useAnswer(doc, () => doc.ask(action, args), [action, JSON.stringify(args)]);
}

/**
 * Is {@link useQuery} for any way of asking.
 * @template T
 * @param {Doc} doc
 * @param {() => Promise<T>} ask
 * @param {unknown[]} inputs
 * @returns {{data?: T, problems?: Problem[]}}
 */
export function useAnswer(doc, ask, inputs) {
  const { revision, epoch } = useStore(doc.state);
  const [answer, setAnswer] = useState({});
  const latest = useRef(ask);
  latest.current = ask;
  const refresh = useMemo(
    () =>
      oneAtATime(async () => {
        try {
          setAnswer({ data: await latest.current() });
        } catch (error) {
          const problems = problemsOf(error);
          if (problems[0].code !== "offline") setAnswer((last) => ({ ...last, problems }));
        }
      }),
    [],
  );
  useEffect(() => void refresh(), [doc, revision, epoch, ...inputs]);
  return answer;
}

/**
 * Is useState for a value that lasts while the user looks at other files.
 * @template T
 * @param {Doc} doc
 * @param {string} key
 * @param {T} initial
 * @returns {[T, (value: T) => void]}
 */
export function useMemory(doc, key, initial) {
  const [value, setValue] = useState(doc.memory.has(key) ? doc.memory.get(key) : initial);
  return [
    value,
    (next) => {
      doc.memory.set(key, next);
      setValue(next);
    },
  ];
}
