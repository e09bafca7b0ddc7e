// What the tests of src/portable.sql share.

import { readFileSync } from "node:fs";

// The manual's form for a migration, with the file in it.
export const MIGRATION = readFileSync("portable_migration.sql", "utf8");
export const FILE = readFileSync("src/portable.sql", "utf8");
export const WORKS = readFileSync("test/frameworks/portable_check.sql", "utf8");
export const CREATE_ORDERS = `CREATE TABLE orders (
  id uuid PRIMARY KEY DEFAULT portable.gen_ulid_v7(), number serial)`;
