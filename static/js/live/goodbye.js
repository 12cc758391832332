// The page that a tablet goes to when its link has died.

import { deliverWhatWaits, forgetLinks } from "./last-words.js";

forgetLinks();
deliverWhatWaits();
