import js from "@eslint/js";
import prettier from "eslint-config-prettier";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "fuzz", "bench/node_modules"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["web/js/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/offline.js"], languageOptions: { globals: globals.serviceworker } },
  // The tests run in Node, and hand functions to the page.
  {
    files: ["bench/**", "tests/**", "tools/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  // Layout is left to Prettier.
  prettier,
  // A body that Prettier moves to a line of its own gets braces.
  { files: ["web/**"], rules: { curly: ["error", "multi-line"] } },
];
