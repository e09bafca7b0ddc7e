// What the TypeScript tests share: TAP, the fixture, and the checks that are alike.

import { readFileSync } from "node:fs";
import { ulid, ulidToUUID } from "ulid";
import { finish, is as check } from "../../drivers/tap.js";
import fixture from "../fixture.json";

export { check, fixture };
export const COPY = `${process.env.PGDATABASE}_copy`;
export const ROWS_READ = "SELECT probe.rows_read() AS count";

export async function run(...parts) {
  for (const part of parts) await part();
  finish();
}

export const ids = (rows) => rows.map((row) => row.id);

// The code of the error that a promise ends in, or null.
export const raised = (promise) =>
  promise.then(
    () => null,
    (error) => error.code ?? error.cause?.code ?? error.message,
  );

const sorted = async (rows) => (await rows).sort((a, b) => (a.id < b.id ? -1 : 1));

// Call this in a transaction.  Each query gives rows; newest and pageAfter give two.
export async function checkLookups(rowsRead, queries) {
  const { one, many, after, newest, pageAfter, since, between } = queries;
  const { id, uuid, absent, next, recent } = fixture;
  const window = fixture.window.map((time) => new Date(time));
  for (const [name, query, expected] of [
    ["a lookup", () => one(id.toLowerCase()), [id]],
    ["a lookup by UUID text", () => one(uuid), [id]],
    ["a lookup with white space", () => one(` ${id}\n`), [id]],
    ["a list of ids", () => sorted(many([id.toLowerCase(), absent, next[0]])), [id, next[0]]],
    ["keyset paging", () => after(id), next],
    ["newest first", newest, recent.toReversed()],
    ["paging by cursor", async () => pageAfter((await one(next[1]))[0]), [next[0], id]],
    ["since a date", () => sorted(since(new Date(fixture.since))), recent],
    ["between two dates", () => sorted(between(...window)), [id, ...next]],
  ]) {
    const before = await rowsRead();
    check(ids(await query()), expected, `${name} finds its rows`);
    const read = (await rowsRead()) - before;
    check((read > 0 && read < 1000) || read, true, `${name} uses the index`);
  }
}

// create(id) gives the new order.  Each of the writes is given that order's id and another
// time, and must raise the code.
export async function checkCreatedAt(create, code, writes) {
  const id = fixture.id.replace(/.$/, "0");
  const time = new Date(fixture.time);
  check((await create(id)).createdAt, time, "an insert reads created_at back");
  for (const [name, write] of Object.entries(writes)) {
    const found = await raised(write(id, new Date(time.getTime() + 1)));
    check(found, code, `a createdAt in ${name} is refused`);
  }
}

// upsert(id) inserts a row, or updates the one that has the same value in another unique
// column, and gives what the ORM returns.  stored() gives the rows with that value.
export async function checkUpserts(upsert, stored) {
  await upsert(ulid(Date.parse(fixture.time)));
  for (const id of [undefined, ulid()]) {
    const found = [(await upsert(id)).id];
    check(
      found,
      ids(await stored()),
      `an upsert with ${id ? "a new" : "no"} id gives the stored id`,
    );
  }
}

// save(values) stores a new row, and gives it.
export async function checkCopy(save, code) {
  const original = await save({ id: ulid(Date.parse(fixture.time)) });
  const found = await raised(save({ ...original, id: undefined }));
  check(found, code, "a copy that keeps createdAt is refused");
  const { createdAt } = await save({ ...original, id: undefined, createdAt: undefined });
  check(Math.abs(Date.now() - createdAt) < 60_000, true, "one without it has today's time");
}

// Runs the manual's line for a backdated row with these names in scope.
export async function checkBackdating(framework, names) {
  const row = new RegExp(`^\\| ${framework} \\| (\`+) ?(.*?) ?\\1 \\|`, "m");
  const [, , line] = readFileSync("docs/frameworks.md", "utf8").match(row);
  const scope = { ...names, ulid, t: new Date(fixture.since) };
  const made = await new Function(...Object.keys(scope), `return ${line}`)(...Object.values(scope));
  const times = [made].flat().map((order) => order.createdAt);
  check(times, [new Date(fixture.backdated)], "the manual's line backdates a row");
}

// create(id) gives the new order.  relate(order) gives it an item and a tag, and
// returns their ids as made, and as loaded through the order.
export async function checkInserts(create, relate) {
  for (const [name, id] of [
    ["the database makes an id", undefined],
    ["the client makes an id in upper case", ulid()],
    ["the client makes an id in lower case", ulid().toLowerCase()],
  ]) {
    const order = await create(id);
    if (id) check(order.id, id.toUpperCase(), name);
    else check(ulidToUUID(order.id)[14], "7", name);
    const { made, loaded } = await relate(order);
    check(loaded.map(ids), [[made[0].id], [made[1].id]], "relations load");
  }
}

// store(ids) gives back the array as it is then read.
export async function checkArrays(store) {
  const { id, absent } = fixture;
  const found = [await store([id.toLowerCase(), absent]), await store([])];
  check(found, [[id, absent], []], "an array is a list");
}

export async function checkMalformed(findOrder, findTwin, code) {
  for (const id of fixture.malformed) {
    const found = [await raised(findOrder(id)), await raised(findTwin(id))];
    check(found, [code, code], `'${id}' raises ${code}, as for uuid`);
  }
}
