// src/portable.sql through Knex, which rewrites placeholders even inside quotes.

import { knex } from "knex";
import { check, run } from "./checks";
import { CREATE_ORDERS, FILE, MIGRATION, WORKS } from "./portable";

const db = knex({ client: "pg", connection: { database: process.env.PGDATABASE } });
const migration = {
  up: (db) => db.raw(MIGRATION).then(() => db.raw(CREATE_ORDERS)),
  down: (db) => db.schema.dropTable("orders"),
};
const migrationSource = {
  getMigrations: async () => ["portable"],
  getMigrationName: (name) => name,
  getMigration: async () => migration,
};

async function migrate(when) {
  await db.migrate.latest({ migrationSource });
  check((await db.raw(WORKS)).rows, [{ works: true }], `${when}, the functions work`);
  const [{ id }] = await db("public.orders").insert({}).returning("id");
  check(id[14], "7", "and so does a default");
  await db.migrate.rollback({ migrationSource });
}

async function bodies() {
  const stored = await db("pg_proc")
    .whereRaw("pronamespace = 'portable'::regnamespace AND prosrc <> ''")
    .pluck("prosrc");
  const changed = stored.filter((body) => !FILE.includes(body));
  check([stored.length, changed], [6, []], "each PL/pgSQL body arrives as it is in the file");
}

run(
  () => migrate("in a new database"),
  () => migrate("after a rollback"),
  bodies,
  () => db.destroy(),
);
