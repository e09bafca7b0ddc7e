// src/portable.sql on PGlite, a host that takes no C, through Drizzle's migrator.

import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { decodeTime, uuidToULID } from "ulid";
import { check, run } from "./checks";
import { CREATE_ORDERS, MIGRATION, WORKS } from "./portable";

const db = new PGlite();
const rows = async (query) => (await db.query(query)).rows;

// Drizzle prepares each part of a migration as one statement.
async function load() {
  const migrationsFolder = mkdtempSync("pglite");
  const entries = [{ tag: "portable", when: 1 }];
  const parts = [MIGRATION, MIGRATION, CREATE_ORDERS];
  mkdirSync(`${migrationsFolder}/meta`);
  writeFileSync(`${migrationsFolder}/meta/_journal.json`, JSON.stringify({ entries }));
  writeFileSync(`${migrationsFolder}/portable.sql`, parts.join("--> statement-breakpoint"));
  await migrate(drizzle(db), { migrationsFolder });
  check(await rows(WORKS), [{ works: true }], "loaded twice, the functions work");
}

async function newIds() {
  const start = Date.now();
  await db.query("INSERT INTO public.orders SELECT FROM generate_series(1, 1000)");
  const end = Date.now();
  const made = await rows(`SELECT id, portable.ulid_to_text(id) AS text,
      portable.ulid_timestamp(id) AS time FROM orders
    WHERE portable.uuid_is_v7(id) AND id >= portable.ulid_lower_bound('2025-01-01')
      AND id <= portable.ulid_upper_bound(clock_timestamp()) ORDER BY number`);
  const texts = made.map(({ id }) => uuidToULID(id));
  const times = texts.map((text) => decodeTime(text));

  const found = made.map(({ text, time }) => [text, time.getTime()]);
  const expected = texts.map((text, i) => [text, times[i]]);
  check([found.length, found], [1000, expected], "npm's ulid reads the same text and times");
  const inOrder = [start, ...times, end].every((time, i, all) => i === 0 || all[i - 1] <= time);
  check(inOrder, true, "ids follow the clock's milliseconds");
  const fractions = new Set(made.map(({ id }) => id.slice(15, 18)));
  check([...fractions], ["000"], "and hold no finer time");
}

run(load, newIds, () => db.close());
