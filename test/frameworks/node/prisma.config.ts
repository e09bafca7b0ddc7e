// The schema engine that comes in Prisma's npm package, in place of the one that it downloads.

import { PrismaPg } from "@prisma/adapter-pg";
import { defineConfig } from "prisma/config";

export default defineConfig({
  schema: "../../../examples/prisma",
  experimental: { adapter: true },
  engine: "js",
  adapter: async () => new PrismaPg({}),
});
