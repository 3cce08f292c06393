import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, Cesium: "readonly" } }, rules: { "max-len": ["error", 120] } },
  { files: ["testdata/*.js"], languageOptions: { globals: globals.node } },
];
