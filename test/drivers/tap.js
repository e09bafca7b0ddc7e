// Prints TAP.

import {isDeepStrictEqual} from 'node:util';

export let tests = 0;

export function is(found, expected, name) {
  const passed = isDeepStrictEqual(found, expected);
  console.log(`${passed ? 'ok' : 'not ok'} ${++tests} - ${name}`);
  if (!passed) console.error({found, expected});
}

export function finish() {
  console.log(`1..${tests}`);
}
