import { defineConfig } from "prisma/config";

export default defineConfig({
  schema: ".",
  datasource: { url: process.env.DATABASE_URL },

  // Prisma Migrate would turn their ulid columns into text, so it must leave these tables alone.
  experimental: { externalTables: true },
  tables: { external: ["public.Order", "public.Item", "public.Tag", "public._OrderToTag"] },
});
