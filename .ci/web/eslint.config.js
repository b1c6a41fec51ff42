import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

import { OLDEST } from "./browsers.js";

const PARSES_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    settings: { browsers: OLDEST, lintAllEsApis: true },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...PARSES_MARKUP.map((property) => ({ property, message: "Names and chat stay text." })),
      ],
    },
  },
  { files: ["**/watchdog.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
