import js from "@eslint/js";
import globals from "globals";

const TABLETOPS = ["foundry", "roll20", "range", "desk"];
const FOUNDRY_GLOBALS = ["game", "ui", "canvas", "foundry", "CONFIG", "CONST", "Hooks", "ChatMessage", "Roll", "Macro", "fromUuid", "fromUuidSync"];

/** A folder may import from `core`, `ui` and itself, never from another tabletop. */
const keptApart = (folder) => ({
  files: [`vtt_module/${folder}/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: TABLETOPS.filter((other) => other !== folder).map((other) => `**/${other}/**`) },
    ],
  },
});

export default [
  { ignores: [".venv/", ".tools/", "dist/", "test-results/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "prefer-const": "error",
      "no-var": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  ...["core", "ui", ...TABLETOPS].map(keptApart),
  {
    files: ["vtt_module/foundry/**", "tests/**/foundry/**", "scripts/*.js"],
    languageOptions: { globals: Object.fromEntries(FOUNDRY_GLOBALS.map((name) => [name, "readonly"])) },
  },
  { files: ["vtt_module/roll20/**"], languageOptions: { globals: globals.webextensions } },
  { files: ["tests/**", "scripts/*.js"], languageOptions: { globals: globals.node } },
];
