import js from "@eslint/js";
import prettier from "eslint-config-prettier";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "fuzz", "bench/node_modules"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["web/js/**", "web/player/js/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/offline.js"], languageOptions: { globals: globals.serviceworker } },
  // These must parse in a browser that is too old for the rest, so that it can be told so.
  {
    files: ["web/js/{boot,cover,launch,preferences,words}.js"],
    languageOptions: { ecmaVersion: 2021 },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "Literal[regex.pattern=/[(][?]<[=!]/]",
          message: "Safari 16.3 has no lookbehind.",
        },
        {
          selector: "ImportDeclaration[source.value!=/(cover|launch|preferences|words)[.]js$/]",
          message: "Import it with import(), after the browser has been checked.",
        },
      ],
    },
  },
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
