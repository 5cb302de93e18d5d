import { h, render } from "./lib/preact/preact.js";
import { connect } from "./core/session.js";
import { Shell } from "./shell/shell.js";
import { listenForKeys } from "./shell/keys.js";

listenForKeys();
render(h(Shell, null), document.body);
connect();
