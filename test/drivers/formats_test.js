// What other libraries make of our version 7 ids and TypeIDs.  Prints TAP.

import {Buffer} from 'node:buffer';
import pg from 'pg';
import {TypeID, typeid} from 'typeid-js';
import {validate, version} from 'uuid';
import {z} from 'zod';
import {finish, is} from './tap.js';

const client = new pg.Client();
await client.connect();

async function rows(text, values = []) {
  return (await client.query({text, values, rowMode: 'array'})).rows;
}

async function countValid(call) {
  const ids = (await rows(`SELECT ${call}::uuid FROM generate_series(1, 20000)`)).flat();
  return [
    ids.filter((id) => validate(id) && version(id) === 7).length,
    ids.filter((id) => z.uuidv7().safeParse(id).success).length,
  ];
}

for (const call of ['gen_ulid_v7()', 'gen_ulid_v7(to_timestamp(random() * 2.8e11))']) {
  is(await countValid(call), [20000, 20000], `uuid and zod take every ${call}`);
}
is((await countValid('gen_ulid()')).map((count) => count < 1000), [true, true],
   'they take few of gen_ulid()');

const prefixes = ['', 'a', 'order', 'line_item', 'a__b', 'z'.repeat(63)];
const theirs = Array.from({length: 600}, (_, i) => typeid(prefixes[i % prefixes.length]));
is(await rows(
       `SELECT ulid_from_typeid(t, p)::uuid, ulid_to_typeid(u, p)
        FROM unnest($1::text[], $2::text[], $3::ulid[]) s (t, p, u)`,
       [theirs.map(String), theirs.map((id) => id.getType()), theirs.map((id) => id.toUUID())]),
   theirs.map((id) => [id.toUUID(), id.toString()]), 'TypeIDs from typeid-js read and write alike');

// Each printable character at each place of an id.
const sample = 'my_type_01jgj4zp00x5t3m8rw1kd7qh9c';
const mutants = [...sample].flatMap(
    (_, at) => Array.from(
        {length: 95},
        (_, i) => sample.slice(0, at) + String.fromCharCode(32 + i) + sample.slice(at + 1)));

function theirVerdict(text) {
  try {
    return Buffer.from(TypeID.fromString(text).toUUIDBytes()).toString('hex');
  } catch {
    return '22P02';
  }
}

const disagreements = [];
for (const text of mutants) {
  const ours = await rows(`SELECT encode(ulid_from_typeid($1)::bytea, 'hex')`, [
                 text
               ]).catch((e) => [[e.code]]);
  if (ours[0][0] !== theirVerdict(text)) disagreements.push(text);
}
is(disagreements, [], `both accept and refuse the same of ${mutants.length} spoiled ids`);

await client.end();
finish();
