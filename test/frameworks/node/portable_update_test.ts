// src/portable.sql over the file of 1.2, as Knex left that.

import { readFileSync } from "node:fs";
import { knex } from "knex";
import { check, fixture, run } from "./checks";
import { CREATE_ORDERS, MIGRATION, WORKS } from "./portable";

const RELEASED = `CREATE SCHEMA portable; SET search_path = portable;
  ${readFileSync("portable_1.2.sql", "utf8")} RESET search_path`;
const USES = `${CREATE_ORDERS};
  ALTER TABLE orders ADD link text GENERATED ALWAYS AS (portable.ulid_to_text(id)) STORED;
  CREATE INDEX by_text ON orders (portable.ulid_to_text(id));
  CREATE INDEX by_time ON orders (portable.ulid_timestamp(id));
  INSERT INTO orders VALUES ('${fixture.uuid}');
  INSERT INTO orders SELECT FROM generate_series(1, 500)`;
const STATE = `SELECT
  ARRAY(SELECT oid FROM pg_proc WHERE pronamespace = 'portable'::regnamespace ORDER BY 1) AS functions,
  ARRAY(SELECT indexrelid FROM pg_index WHERE indrelid = 'orders'::regclass ORDER BY 1) AS indexes,
  ARRAY(SELECT orders::text FROM orders ORDER BY id) AS orders`;

const db = knex({ client: "pg", connection: { database: process.env.PGDATABASE } });
const row = async (query) => (await db.raw(query)).rows[0];

async function update() {
  await db.raw(RELEASED);
  await db.raw(USES);
  const before = await row(STATE);
  const spoilt = await row(`SELECT portable.ulid_is_valid('${fixture.uuid}') AS valid`);
  check(spoilt, { valid: false }, "Knex spoils the file of 1.2");

  await db.raw(MIGRATION);
  check(await row(WORKS), { works: true }, "this one mends it");
  check(await row(STATE), before, "functions, indexes and rows stay");
  const [{ id, link }] = await db("orders").insert({}).returning(["id", "link"]);
  check([id[14], link.length], ["7", 26], "the default and the generated column work");

  await db.raw("CREATE EXTENSION amcheck");
  const checked = await row(`SELECT count(bt_index_check(indexrelid, heapallindexed => true))::int
    FROM pg_index WHERE indrelid = 'orders'::regclass`);
  check(checked, { count: 3 }, "the indexes hold what the new functions give");
}

run(update, () => db.destroy());
