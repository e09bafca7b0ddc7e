// examples/prisma, on its adapter for node-postgres.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import config from "../../../examples/prisma/prisma.config";
import { ROWS_READ, check, checkBackdating, fixture, ids, raised, run } from "./checks";
import { checkArrays, checkCreatedAt, checkInserts, checkLookups, checkMalformed } from "./checks";
import { checkCopy, checkUpserts } from "./checks";
import { difference } from "./prisma_migrate";

const EMPTY = "-- This is an empty migration.";
const EXAMPLE = "examples/prisma";
let db, newestOrders;

const command = (program, ...words) => execFileSync(program, words, { stdio: "pipe" }).toString();
const prisma = (...words) => command("prisma", ...words, `--config=${EXAMPLE}/prisma.config.ts`);

async function schema() {
  command("psql", "-X", "--set=ON_ERROR_STOP=1", `--file=${EXAMPLE}/migration.sql`);
  const models = `${EXAMPLE}/schema.prisma`;
  check(await difference(models, config.tables.external), EMPTY, "Migrate finds no difference");
  const tied = command("psql", "-XAt", `--command=SELECT probe.is_tied('"Order"')`);
  check(tied, "t\n", "the migration makes the CHECK");
  const managed = await difference(models, []);
  const found = ['"id" SET DATA TYPE TEXT', "Order_check"].map((text) => managed.includes(text));
  check(found, [true, false], "without external tables it would change the type, not the CHECK");

  command("psql", "-X", "--command=SELECT probe.create_twins()");
  copyFileSync(`${__dirname}/twin.prisma`, `${EXAMPLE}/twin.prisma`);
  prisma("generate", "--no-hints");
  const example = await import("../../../examples/prisma/client");
  db = await example.connect(`postgresql:///${process.env.PGDATABASE}`);
  newestOrders = example.newestOrders;
}

const lookups = () =>
  db.$transaction(
    async (db) => {
      await db.$executeRaw`SELECT probe.seed('"Order"')`;
      await checkLookups(async () => (await db.$queryRawUnsafe(ROWS_READ))[0].count, {
        one: async (id) => [await db.order.findUnique({ where: { id } })],
        many: (ids) => db.order.findMany({ where: { id: { in: ids } } }),
        after: (id) =>
          db.order.findMany({ cursor: { id }, skip: 1, take: 2, orderBy: { id: "asc" } }),
        newest: () => db.order.findMany(newestOrders(2)),
        pageAfter: (last) => db.order.findMany(newestOrders(2, last.id)),
        since: (gte) => db.order.findMany({ where: { createdAt: { gte } } }),
        between: (gte, lt) => db.order.findMany({ where: { createdAt: { gte, lt } } }),
      });
      const cursor = { id: fixture.next[1] };
      const page = await db.order.findMany({ ...newestOrders(2), cursor, skip: 1 });
      check(ids(page), [fixture.next[0], fixture.id], "Prisma's own cursor finds its rows");
    },
    { timeout: 60000 },
  );

async function relate({ id }) {
  const item = await db.item.create({ data: { orderId: id.toLowerCase() } });
  const tag = await db.tag.create({ data: { orders: { connect: { id } } } });
  const order = await db.order.findUnique({ where: { id }, include: { items: true, tags: true } });
  return { made: [item, tag], loaded: [order.items, order.tags] };
}

async function writes() {
  const { order, item } = db;
  await checkCreatedAt((id) => order.create({ data: { id } }), "P2039", {
    "create()": (_, createdAt) => order.create({ data: { createdAt } }),
    "createMany()": (_, createdAt) => order.createMany({ data: [{}, { createdAt }] }),
    "a nested create": (_, createdAt) =>
      item.create({ data: { order: { create: { createdAt } } } }),
    "update()": (id, createdAt) => order.update({ where: { id }, data: { createdAt } }),
    "updateMany()": (id, createdAt) => order.updateMany({ where: { id }, data: { createdAt } }),
    "upsert()": (id, createdAt) =>
      order.upsert({ where: { id }, create: { id }, update: { createdAt } }),
  });
  await checkBackdating("Prisma", { prisma: db });
  await checkInserts((id) => db.order.create({ data: { id } }), relate);
  const orphan = db.item.create({ data: { orderId: fixture.absent } });
  check(await raised(orphan), "P2003", "the foreign key holds");
  await checkArrays(async (replaces) => (await db.order.create({ data: { replaces } })).replaces);
}

async function copiesAndUpserts() {
  const code = { code: "A" };
  await checkCopy((data) => db.order.create({ data }), "P2039");
  await db.$executeRaw`CREATE TABLE "Coupon" (LIKE "Order" INCLUDING ALL, code text UNIQUE)`;
  await checkUpserts(
    (id) => db.coupon.upsert({ where: code, create: { id, ...code }, update: code }),
    () => db.coupon.findMany(),
  );
}

// Prisma joins lookups that are made together, and matches the rows to them as strings.
async function batches() {
  const { uuid } = fixture;
  const together = async (model, ...ids) =>
    (await Promise.all(ids.map(find(model)))).map((row) => row?.id);

  await db.twin.create({ data: { id: uuid } });
  const found = await together("order", fixture.id, fixture.id.toLowerCase());
  check(found, [fixture.id, undefined], "findUnique() in a batch needs upper case");
  check(await together("twin", uuid, uuid.toUpperCase()), [uuid, undefined], "as uuid needs lower");
}

const find = (model) => (id) => db[model].findUnique({ where: { id } });
run(
  schema,
  lookups,
  writes,
  copiesAndUpserts,
  batches,
  () => checkMalformed(find("order"), find("twin"), "P2007"),
  () => db.$disconnect(),
);
