import { readdirSync, readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// A script that begins with this predates the checks. tsc and ESLint both pass over it.
const UNCHECKED = "// @ts-nocheck";

const unchecked = readdirSync("static/js", { recursive: true })
  .map((name) => `static/js/${name}`)
  .filter((path) => path.endsWith(".js") && readFileSync(path, "utf8").startsWith(UNCHECKED));

export default [
  { ignores: [".venv/", "build/", "static/vendor/", ...unchecked] },
  js.configs.recommended,
  {
    files: ["static/js/**"],
    languageOptions: { globals: { ...globals.browser, htmx: "readonly", nacl: "readonly" } },
  },
];
