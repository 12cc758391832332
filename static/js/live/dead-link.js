// The shell of a link that had died before it was opened.

import "./speech.js";
import { takeLeave } from "./last-words.js";

takeLeave(/** @type {HTMLElement} */ (document.getElementById("shell")));
