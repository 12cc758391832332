// @ts-nocheck
// Sentences that the page carries in the child's language.

import { toast } from "./live.js";

export const say = (name) => toast(document.querySelector(`[data-says="${name}"]`).textContent);

// The server turns these away before it knows whose they are.
document.addEventListener("reply", ({ detail: { reply } }) => reply.fault && say(reply.fault));
