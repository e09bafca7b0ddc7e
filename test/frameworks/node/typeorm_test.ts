// examples/typeorm.

import { Between, DataSource, EntitySchema, In, MoreThan, MoreThanOrEqual } from "typeorm";
import { Entity, JoinTable, ManyToMany, PrimaryColumn } from "typeorm";
import { Item, Order, newestOrders } from "../../../examples/typeorm/entities";
import { initialize, ulidKey } from "../../../examples/typeorm/ulid";
import { COPY, ROWS_READ, check, checkBackdating, fixture, raised, run } from "./checks";
import { checkArrays, checkCreatedAt, checkInserts, checkLookups, checkMalformed } from "./checks";
import { checkCopy, checkUpserts } from "./checks";

@Entity("tags")
class Tag {
  @PrimaryColumn(ulidKey) id;
  @ManyToMany(() => Order) @JoinTable() orders;
}

@Entity("twins")
class Twin {
  @PrimaryColumn("uuid") id;
}

const options = { type: "postgres", entities: [Order, Item, Tag, Twin], installExtensions: false };
const source = new DataSource(options);
const db = source.manager;

// What migration:generate would write.
const generate = async (source) => (await source.driver.createSchemaBuilder().log()).upQueries;
const difference = async (source) => (await generate(source)).map(({ query }) => query);
const isTied = async (source) => (await source.query("SELECT probe.is_tied('orders')"))[0].is_tied;

async function schema() {
  await initialize(source);
  await source.query("CREATE EXTENSION ulid");
  const migration = await generate(source);
  await source.synchronize();
  check(await difference(source), [], "synchronize leaves no difference");
  await source.synchronize();
  check(await isTied(source), true, "and keeps the CHECK");

  const copy = await initialize(new DataSource({ ...options, database: COPY }));
  await copy.query("CREATE EXTENSION ulid");
  await copy.runMigrations(); // This makes typeorm_metadata.
  for (const { query, parameters } of migration) await copy.query(query, parameters);
  const again = (await difference(copy)).includes('ALTER TABLE "orders" DROP COLUMN "created_at"');
  check(again, true, "a generated migration names the database that it was made in");
  await copy.query("UPDATE typeorm_metadata SET database = current_database()");
  check(await difference(copy), [], "with the right name, it leaves no difference");
  check(await isTied(copy), true, "and makes the CHECK");
  await copy.query("ALTER TABLE orders ALTER replaces TYPE text[]");
  check((await difference(copy)).length > 0, true, "a wrong type is a difference");
  await copy.destroy();

  const asUuid = new EntitySchema({
    name: "tags",
    columns: { id: { type: "uuid", primary: true } },
  });
  const mistaken = await new DataSource({ ...options, entities: [asUuid] }).initialize();
  const dropped = (await difference(mistaken)).includes('ALTER TABLE "tags" DROP COLUMN "id"');
  check(dropped, true, "a column that is declared as uuid would be dropped");
  await mistaken.destroy();
}

const lookups = () =>
  db.transaction(async (db) => {
    await db.query("SELECT probe.seed('orders')");
    await checkLookups(async () => (await db.query(ROWS_READ))[0].count, {
      one: async (id) => [await db.findOneBy(Order, { id })],
      many: (ids) => db.findBy(Order, { id: In(ids) }),
      after: (id) => db.find(Order, { where: { id: MoreThan(id) }, order: { id: 1 }, take: 2 }),
      newest: () => db.find(Order, newestOrders(2)),
      pageAfter: (last) => db.find(Order, newestOrders(2, last)),
      since: (time) => db.findBy(Order, { createdAt: MoreThanOrEqual(time) }),
      between: (from, to) => db.findBy(Order, { createdAt: Between(from, to) }),
    });
  });

async function relate(order) {
  const item = await db.save(Item, { order });
  const tag = await db.save(Tag, { orders: [order] });
  await db.save(Tag, tag);
  const { items } = await db.findOne(Order, {
    where: { id: order.id },
    relations: { items: true },
  });
  const tags = await db.find(Tag, {
    where: { orders: { id: order.id } },
    relations: { orders: true },
  });
  return { made: [item, tag], loaded: [items, tags] };
}

async function writes() {
  await checkCreatedAt((id) => db.save(Order, { id }), "428C9", {
    "save() of a new row": (_, createdAt) => db.save(db.create(Order, { createdAt })),
    "save() of a stored row": (id, createdAt) => db.save(Order, { id, createdAt }),
    "save() without listeners": (_, createdAt) =>
      db.save(Order, { createdAt }, { listeners: false }),
    "insert()": (_, createdAt) => db.insert(Order, [{}, { createdAt }]),
    "update()": (id, createdAt) => db.update(Order, id, { replaces: [], createdAt }),
    "upsert()": (id, createdAt) => db.upsert(Order, { id, createdAt }, ["id"]),
  });
  const [made] = await db.save(Order, [{}, {}]);
  for (const [name, order] of Object.entries({ new: made, loaded: await find(Order)(made.id) })) {
    const found = await raised(db.save(Order, { ...order, replaces: [order.id] }));
    check(found, null, `a ${name} order can be changed and saved`);
  }
  const upsert = (row) => raised(db.upsert(Order, row, ["id"]));
  const upserts = [await upsert({ id: made.id, replaces: [] }), await upsert(made)];
  check(upserts, [null, "428C9"], "upsert() works only without createdAt");
  await checkBackdating("TypeORM", { manager: db, Order });
  await checkInserts((id) => db.save(Order, { id }), relate);
  const orphan = db.save(Item, { order: { id: fixture.absent } });
  check(await raised(orphan), "23503", "the foreign key holds");
  const again = db.save(Order, { id: fixture.id.toLowerCase() });
  check(await raised(again), "23505", "save() needs upper case to find a stored row");
  await checkArrays(async (replaces) => {
    const { id } = await db.save(Order, { replaces });
    return (await db.findOneBy(Order, { id })).replaces;
  });
}

async function copiesAndUpserts() {
  const replaces = [fixture.next[0]];
  await checkCopy((row) => db.save(Order, row), "428C9");
  await db.query("UPDATE orders SET replaces = NULL; CREATE UNIQUE INDEX ON orders (replaces)");
  await checkUpserts(
    async (id) => (await db.upsert(Order, { id, replaces }, ["replaces"])).identifiers[0],
    () => db.query("SELECT id FROM orders WHERE replaces = $1", [replaces]),
  );
}

const find = (entity) => (id) => db.findOneBy(entity, { id });
run(
  schema,
  lookups,
  writes,
  copiesAndUpserts,
  () => checkMalformed(find(Order), find(Twin), "22P02"),
  () => source.destroy(),
);
