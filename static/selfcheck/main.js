// Every module is imported statically, so that the page makes no request once it has loaded.

import { enableAnswering } from "./answering.js";
import { enableKeeping } from "./keeping.js";
import { openSharedLink, resume } from "./session.js";

enableAnswering();
enableKeeping();
addEventListener("hashchange", openSharedLink);
if (!openSharedLink()) resume();
