// The shell of a link that had died before it was opened.

import "./speech.js";
import { ownWords, takeLeave } from "./last-words.js";

// The shell came in the browser's language. A draft knows its child's.
const language = ownWords()[0]?.language ?? document.documentElement.lang;
if (language !== document.documentElement.lang && !location.search) location.replace(`?lang=${language}${location.hash}`);
else takeLeave(/** @type {HTMLElement} */ (document.getElementById("shell")));
