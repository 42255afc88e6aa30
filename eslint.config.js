import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(globalIgnores([".venv", "build", "dist"]), {
  files: ["mlr_ui/static/**/*.js"],
  extends: [js.configs.recommended],
  languageOptions: { globals: globals.browser },
  rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
});
