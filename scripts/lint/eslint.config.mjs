import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["examples/prisma/generated"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: { console: "readonly" } } },
];
