import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { files: ["crates/**/*.js"], ignores: ["crates/offline/worker/*"], languageOptions: { globals: globals.browser } },
  { files: ["crates/offline/worker/*.js"], languageOptions: { globals: globals.worker } },
  // A test or benchmark runs in Node, and hands functions to the page.
  { files: ["tests/**/*.js", "benches/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
