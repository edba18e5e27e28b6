import js from "@eslint/js";
import globals from "globals";

export default [
  // Without this, `eslint` would also walk the scripts inside the Python environment.
  { ignores: ["*/", "!static/"] },
  js.configs.recommended,
  {
    files: ["static/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: use textContent, or clone a <template>.",
        })),
      ],
    },
  },
];
