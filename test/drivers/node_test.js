// node-postgres, and npm's ulid package.  Prints TAP.

import {Buffer} from 'node:buffer';
import {readFileSync} from 'node:fs';
import pg from 'pg';
import {decodeTime, ulid, ulidToUUID} from 'ulid';

import {finish, is, tests} from './tap.js';

const ID = '01ARZ3NDEKTSV4RRFFQ69G5FAV';
const UUID = '01563e3a-b5d3-d676-4c61-efb99302bd5b';
const HEX = UUID.replaceAll('-', '');
const client = new pg.Client();

async function column(text, values = [], name = undefined) {
  const {rows} = await client.query({text, values, name, rowMode: 'array'});
  return rows.map((row) => row[0]);
}

// Often enough, and prepared, for the server to try a generic plan.
async function lookup(condition, value, expected) {
  const text = `SELECT id FROM items WHERE ${condition}`;
  const [before] = await column('SELECT rows_read()');
  let found = await column(text, [value]);
  for (let i = 0; i < 10; i++) found = await column(text, [value], `lookup ${tests}`);
  const read = (await column('SELECT rows_read()'))[0] - before;
  is([found, read > 0 && read < 1000], [expected, true], `${condition} uses an index`);
}

await client.connect();
await client.query('BEGIN');

const firstTwo = await column('SELECT id FROM items ORDER BY id LIMIT 2 OFFSET 1');
await lookup('id = $1', ID.toLowerCase(), [ID]);
await lookup('id = $1', UUID, [ID]);
await lookup('id = $1', Buffer.from(HEX, 'hex'), [ID]);
await lookup('id = $1', `\\x${HEX}`, [ID]);
await lookup('id = ANY ($1)', [ID, ulid()], [ID]);
await lookup('id = ANY ($1::text[])', [ID], [ID]);
await lookup('id = ANY ($1::uuid[])', [UUID], [ID]);
await lookup('id > $1 ORDER BY id LIMIT 2', ID, firstTwo);
await lookup('id < $1::timestamptz', new Date('2017-01-01'), [ID]);
await lookup('ulid_timestamp(id) < $1', new Date('2017-01-01'), [ID]);
await lookup('flake = $1', '00CMXB6TAK4SA', [ID]);
await lookup('flake = $1', 14246757444195114n, [ID]);
await lookup('flake = $1::bigint', 14246757444195114n, [ID]);

const theirs = Array.from({length: 1000}, (_, i) => ulid(1 + i * 281474976710));
is(await column('INSERT INTO items (id) SELECT unnest($1::ulid[]) RETURNING id', [theirs]), theirs,
   'ids made in Node come back unchanged');
const [made] = await column('INSERT INTO items (parent) VALUES ($1) RETURNING id', [null]);
const both = [...theirs, made, ...await column('SELECT gen_ulid() FROM generate_series(1, 1000)')];
is(await column('SELECT ulid_unix_ms(unnest($1::ulid[]))::float8', [both]),
   both.map((id) => decodeTime(id)), 'both sides read the same times');
is(await column('SELECT unnest($1::ulid[])::uuid', [both]),
   both.map((id) => ulidToUUID(id).toLowerCase()), 'both sides read the same bits');

is(await column('SELECT flake FROM items WHERE id = $1', [ID]), ['00CMXB6TAK4SA'],
   'a flake is a string');
is(await column('SELECT ARRAY[$1::ulid]', [ID]), [`{${ID}}`], 'an array is one string');
const [, advice] = readFileSync('docs/frameworks.md', 'utf8').match(/```js\n(.*?)```/s);
await new Function('pg', 'client', `return (async () => {${advice}\n})()`)(pg, client);
is(await column('SELECT ARRAY[$1::ulid, NULL]', [ID]), [[ID, null]], 'the manual makes it a list');

const error = await column('SELECT 1 FROM items WHERE id = $1', ['01ARZ']).catch((e) => e);
is([error.code, error.detail], ['22P02', 'Expected 26 characters, found 5.'], 'a bad id is named');

await client.query('ROLLBACK');
const uncast = await column('SELECT 1 FROM items WHERE id < $1', [new Date()]).catch((e) => e);
is(uncast.code, '22P02', 'a date with no cast is read as an id');

await client.end();
finish();
