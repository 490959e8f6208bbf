import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Text must stay text.",
}));

export default [
  { ignores: ["target", "fuzz", "dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...markup] },
  },
  { files: ["web/package/browser-worker.js"], languageOptions: { globals: globals.worker } },
  {
    files: ["crates/*/tests/**", "web/{tests,benches}/**", "web/build.js"],
    languageOptions: { globals: globals.node },
  },
];
