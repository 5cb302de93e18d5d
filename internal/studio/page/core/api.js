import { Store } from "./store.js";
import { token } from "./token.js";

/**
 * @typedef {object} Problem A diagnostic.
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [col]
 * @property {string} [key] the path to the value inside the file
 * @property {string} [before] the source line up to the place
 * @property {string} [after] the rest of that line
 * @property {Problem[]} [notes]
 */

/** Whether the server answers, and the run of it that calls are meant for. */
export const link = new Store({ online: true, instance: "" });

/** Names this page, so that a stopping server can wait for it to copy its last edit. */
export const EDITOR = Math.random().toString(36).slice(2);

/** What the server refused, and why. */
export class Failure extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0].message);
    this.problems = problems;
    this.code = problems[0].code;
  }
}

/**
 * @param {unknown} error
 * @returns {Problem[]}
 */
export function problemsOf(error) {
  return error instanceof Failure ? error.problems : [{ severity: "error", code: "internal", message: String(error) }];
}

/**
 * @param {string} action
 * @param {Record<string, string>} query
 */
function actionURL(action, query) {
  return `/api/${action}?${new URLSearchParams({ ...query, token: token() })}`;
}

/**
 * Calls an action. The answer is a value from JSON, or else an ArrayBuffer.
 * @param {string} action
 * @param {object} [args]
 * @param {{file?: string, gesture?: string, editor?: string, onState?: (state: any) => void}} [options]
 * @returns {Promise<any>} rejected with a {@link Failure}
 */
export async function call(action, args = {}, { file = "", gesture = "", editor = "", onState } = {}) {
  const instance = action === "hello" ? "" : link.value.instance;
  let response, answer;
  try {
    response = await fetch(actionURL(action, { file, gesture, editor, instance }), { method: "POST", body: JSON.stringify(args) });
    answer = await (response.headers.get("Content-Type") === "application/json" ? response.json() : response.arrayBuffer());
  } catch {
    response = undefined;
  }
  const replaced = response?.headers.has("Copra-Failed") && answer[0].code === "offline";
  if (!response || response.status === 401 || replaced) {
    link.set({ online: false });
    throw new Failure([{ severity: "error", code: "offline", message: "The studio's server has stopped." }]);
  }
  const state = response.headers.get("Copra-Document");
  if (state) onState?.(JSON.parse(state));
  if (response.headers.has("Copra-Failed")) throw new Failure(answer);
  if (!response.ok) throw new Failure([{ severity: "error", code: "refused", message: new TextDecoder().decode(answer) }]);
  return answer;
}

/**
 * Returns the address of an image action's picture.
 * @param {string} action
 * @param {string} file
 * @param {object} [args] anything in them that changes makes the browser ask again
 */
export function imageURL(action, file, args = {}) {
  return actionURL(action, { file, args: JSON.stringify(args) });
}

/**
 * Returns a function that runs work, one run at a time. Calls made during a run cause one more.
 * @param {() => Promise<unknown>} work whose failures are dropped
 */
export function oneAtATime(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work().catch((error) => {
        if (!(error instanceof Failure)) reportError(error);
      });
    }
    running = false;
  };
}
