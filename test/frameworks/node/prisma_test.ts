// examples/prisma, on its adapter for node-postgres.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { ulidToUUID } from "ulid";
import { ROWS_READ, check, fixture, raised, run } from "./checks";
import { checkArrays, checkInserts, checkLookups, checkMalformed } from "./checks";

const EXAMPLE = "examples/prisma";
let db, since;

const command = (program, ...words) => execFileSync(program, words, { stdio: "pipe" }).toString();
const prisma = (...words) => command("prisma", ...words, `--config=${__dirname}/prisma.config.ts`);

async function schema() {
  const target = `--to-schema-datamodel=${EXAMPLE}/schema.prisma`;
  const migration = prisma("migrate", "diff", "--from-empty", target, "--script");
  check(migration.includes('"id" TEXT NOT NULL'), true, "Prisma Migrate writes the wrong type");

  command("psql", "-X", "--set=ON_ERROR_STOP=1", `--file=${EXAMPLE}/migration.sql`);
  command("psql", "-X", "--command=SELECT probe.create_twins()");
  copyFileSync(`${__dirname}/twin.prisma`, `${EXAMPLE}/twin.prisma`);
  prisma("generate");
  const example = await import("../../../examples/prisma/client");
  db = await example.connect(`postgresql:///${process.env.PGDATABASE}`);
  since = example.since;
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
        since: (time) => db.order.findMany({ where: { id: since(time) } }),
      });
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
  await checkInserts((id) => db.order.create({ data: { id } }), relate);
  const orphan = db.item.create({ data: { orderId: fixture.absent } });
  check(await raised(orphan), "P2003", "the foreign key holds");
  await checkArrays(async (replaces) => (await db.order.create({ data: { replaces } })).replaces);
}

// Prisma joins lookups that are made together, and matches the rows to them as strings.
async function batches() {
  const uuid = ulidToUUID(fixture.id).toLowerCase();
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
  batches,
  () => checkMalformed(find("order"), find("twin"), "22P02"),
  () => db.$disconnect(),
);
