import js from "@eslint/js";
import globals from "globals";

// The scripts are joined into one inline <script>. Each names what it offers the others in an `exported` comment,
// and what it takes from them in a `global` comment.
export default [
  js.configs.recommended,
  {
    files: ["templates/**/*.js"],
    languageOptions: { ecmaVersion: 2022, sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // The teacher's app loads its scripts as modules.
  { files: ["templates/app/**/*.js"], languageOptions: { sourceType: "module" } },
];
