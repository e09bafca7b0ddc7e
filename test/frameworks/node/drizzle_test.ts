// examples/drizzle, on node-postgres.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { between, eq, gt, gte, inArray, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { migrate } from "drizzle-orm/node-postgres/migrator";
import { itemTime, newestFirst, olderThan } from "../../../examples/drizzle/schema";
import { COPY, ROWS_READ, check, checkBackdating, fixture, raised, run } from "./checks";
import { checkArrays, checkCreatedAt, checkInserts, checkLookups, checkMalformed } from "./checks";
import { checkCopy, checkUpserts } from "./checks";
import * as tables from "./drizzle_schema";

const { orders, items, tags, links, twins } = tables;
const db = drizzle({ connection: {}, schema: tables });
const SCHEMA = `--schema=${__dirname}/drizzle_schema.ts`;

const kit = (...words) =>
  execFileSync("drizzle-kit", [...words, "--dialect=postgresql"], { encoding: "utf8" });
const push = (database) => kit("push", SCHEMA, `--url=postgres:///${database}`, "--verbose");
const insert = async (table, row) => (await db.insert(table).values(row).returning())[0];
const isTied = async (db) => (await db.execute("SELECT probe.is_tied('orders')")).rows[0].is_tied;

async function schema() {
  const unchanged = (database) => {
    const output = push(database);
    return output.includes("No changes detected") || output;
  };
  await db.execute("CREATE EXTENSION ulid");
  push(process.env.PGDATABASE);
  check(unchanged(process.env.PGDATABASE), true, "push leaves no difference");
  check(await isTied(db), true, "and keeps the CHECK");

  const folder = mkdtempSync("drizzle");
  const copy = drizzle({ connection: { database: COPY } });
  kit("generate", SCHEMA, `--out=${folder}/migrations`);
  await copy.execute("CREATE EXTENSION ulid");
  await migrate(copy, { migrationsFolder: `${folder}/migrations` });
  check(unchanged(COPY), true, "a generated migration leaves no difference");
  check(await isTied(copy), true, "and makes the CHECK");
  await copy.$client.end();

  kit("pull", `--url=postgres:///${COPY}`, `--out=${folder}/pulled`);
  const pulled = readFileSync(`${folder}/pulled/schema.ts`, "utf8");
  check(pulled.includes('id: unknown("id")'), true, "pull does not know the type");
}

const lookups = () =>
  db.transaction(async (db) => {
    const where = (condition) => db.select().from(orders).where(condition);
    const page = (condition) =>
      where(condition)
        .orderBy(...newestFirst)
        .limit(2);
    await db.execute("SELECT probe.seed('orders')");
    await checkLookups(async () => (await db.execute(ROWS_READ)).rows[0].count, {
      one: (id) => where(eq(orders.id, id)),
      many: (ids) => where(inArray(orders.id, ids)),
      after: (id) => where(gt(orders.id, id)).orderBy(orders.id).limit(2),
      newest: () => page(undefined),
      pageAfter: (last) => page(olderThan(last)),
      since: (time) => where(gte(orders.createdAt, time)),
      between: (from, to) => where(between(orders.createdAt, from, to)),
    });
  });

async function relate({ id }) {
  const item = await insert(items, { orderId: id.toLowerCase() });
  const tag = await insert(tags, {});
  await insert(links, { orderId: id, tagId: tag.id });
  const order = await db.query.orders.findFirst({
    where: eq(orders.id, id),
    with: { items: true, links: { with: { tag: true } } },
  });
  return { made: [item, tag], loaded: [order.items, order.links.map((link) => link.tag)] };
}

async function times() {
  const upsert = (row, set) =>
    db.insert(orders).values(row).onConflictDoUpdate({ target: orders.id, set });
  await checkCreatedAt((id) => insert(orders, { id }), "428C9", {
    "an insert": (_, createdAt) => insert(orders, { createdAt }),
    "one of several rows": (_, createdAt) => insert(orders, [{}, { createdAt }]),
    "an update": (id, createdAt) => db.update(orders).set({ createdAt }).where(eq(orders.id, id)),
    "an upsert's row": (id, createdAt) => upsert({ id, createdAt }, { replaces: [] }),
    "an upsert's changes": (id, createdAt) => upsert({ id }, { createdAt }),
  });
  check(await raised(insert(orders, [{}, {}])), null, "several rows without one are inserted");
  await insert(items, { id: fixture.id });
  const [{ time }] = await db.select({ time: itemTime }).from(items);
  check(time, new Date(fixture.time), "the function's time is a Date too");
}

async function writes() {
  await checkBackdating("Drizzle", { db, orders, sql });
  await checkInserts((id) => insert(orders, { id }), relate);
  check(await raised(insert(items, { orderId: fixture.absent })), "23503", "the foreign key holds");
  await checkArrays(async (replaces) => (await insert(orders, { replaces })).replaces);
}

async function copiesAndUpserts() {
  const replaces = [fixture.next[0]];
  const conflict = { target: orders.replaces, set: { replaces } };
  const upsert = (id) => db.insert(orders).values({ id, replaces }).onConflictDoUpdate(conflict);
  await checkCopy((row) => insert(orders, row), "428C9");
  await db.execute("CREATE UNIQUE INDEX ON orders (replaces)");
  await checkUpserts(
    async (id) => (await upsert(id).returning())[0],
    () => db.select().from(orders).where(eq(orders.replaces, replaces)),
  );
}

const find = (table) => (id) => db.select().from(table).where(eq(table.id, id));
run(
  schema,
  lookups,
  times,
  writes,
  copiesAndUpserts,
  () => checkMalformed(find(orders), find(twins), "22P02"),
  () => db.$client.end(),
);
