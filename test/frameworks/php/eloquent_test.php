<?php

// examples/eloquent.

use App\Models\Item;
use App\Models\Order;
use Illuminate\Support\Facades\DB;
use Symfony\Component\Uid\Ulid;

require 'checks.php';
require 'connect.php';
foreach (['HasNativeUlid', 'AsUlid', 'Item'] as $class) {
    require "examples/eloquent/$class.php";
}
require 'Order.php';

$tests = 0;
$fixture = json_decode(file_get_contents('test/frameworks/fixture.json'));
$lower = strtolower($fixture->id);
$value = fn ($sql) => current((array) DB::selectOne($sql));

(require 'examples/eloquent/create_orders.php')->up();
DB::statement('CREATE TABLE replacements (
    new_id ulid REFERENCES orders, old_id ulid REFERENCES orders, PRIMARY KEY (new_id, old_id))');

$columns = fn ($name) => DB::connection($name)->table('information_schema.columns')
    ->whereIn('table_name', ['orders', 'items'])->orderBy('table_name')->orderBy('column_name')
    ->selectRaw("concat_ws(' ', udt_name, column_default) AS line")->pluck('line')->all();
$expected = ['ulid gen_ulid_v7()', 'ulid', 'ulid gen_ulid_v7()'];
check($columns('default'), $expected, 'the migration makes ulid columns');
$dump = tempnam(sys_get_temp_dir(), 'schema');
DB::getSchemaState()->dump(DB::connection(), $dump);
DB::connection('copy')->getSchemaState()->load($dump);
check($columns('copy'), $expected, 'the schema dump loads into a new database');

DB::beginTransaction();
DB::statement("SELECT probe.seed('orders')");
$lookups = [
    'a lookup' => [fn () => [Order::find($lower)], [$fixture->id]],
    'a list of ids' => [
        fn () => Order::findMany([$lower, $fixture->absent, $fixture->next[0]]),
        [$fixture->id, $fixture->next[0]],
    ],
    'keyset paging' => [fn () => Order::forPageAfterId(2, $fixture->id)->get(), $fixture->next],
    'since a date' => [fn () => Order::since(new DateTime($fixture->since))->get(), $fixture->recent],
];
foreach ($lookups as $name => [$query, $expected]) {
    $before = $value('SELECT probe.rows_read()');
    $found = collect($query())->pluck('id')->sort()->values()->all();
    $read = $value('SELECT probe.rows_read()') - $before;
    check([$found, $read > 0 && $read < 1000], [$expected, true], "$name uses the index");
}
DB::rollBack();

$old = Order::forceCreate([]);
check(Ulid::fromString($old->id)->toRfc4122()[14], '7', 'the database makes an id');
$orders = ['the database' => Order::forceCreate([])];
foreach (['upper' => Ulid::generate(), 'lower' => strtolower(Ulid::generate())] as $case => $id) {
    $orders["$case case"] = $order = Order::forceCreate(['id' => $id]);
    check($order->id, strtoupper($id), "the client makes an id in $case case");
}
Item::resolveRelationUsing('order', fn ($item) => $item->belongsTo(Order::class, 'order_id'));
foreach ($orders as $name => $order) {
    $item = Item::forceCreate(['order_id' => strtolower($order->id)])->load('order');
    $order->replaced()->attach($old);
    $order->replaced()->syncWithoutDetaching([$old->id]);
    $order->load('items', 'replaced');
    check(
        [$item->order?->id, $order->items->modelKeys(), $order->replaced->modelKeys()],
        [$order->id, [$item->id], [$old->id]],
        "relations load for an id from $name"
    );
}
$found = raised(fn () => $order->replaced()->syncWithoutDetaching([strtolower($old->id)]));
check($found, '23505', 'sync needs upper case');
$found = raised(fn () => Item::forceCreate(['order_id' => $fixture->absent]));
check($found, '23503', 'the foreign key holds');
$child = 'CREATE TABLE notes (order_id char(26) REFERENCES orders)';
check(raised(fn () => DB::statement($child)), '42804', 'and cannot be a char(26)');
$digits = str_repeat('0', 25) . '1';
check(Order::forceCreate(['id' => $digits])->id, '1', 'an id that PHP takes for a number is cut');

$ids = "ARRAY['$lower'::ulid]";
$found = [$value("SELECT $ids"), $value("SELECT $ids::uuid[]")];
$uuid = Ulid::fromString($fixture->id)->toRfc4122();
check($found, ['{' . $fixture->id . '}', '{' . $uuid . '}'], 'an array is a string, as for uuid');
$order = Order::selectRaw("to_json($ids) AS ids")->withCasts(['ids' => 'array'])->first();
check($order->ids, [$fixture->id], 'and a list through to_json');

DB::statement('SELECT probe.create_twins()');
foreach ($fixture->malformed as $id) {
    $found = [raised(fn () => Order::find($id)), raised(fn () => DB::table('twins')->find($id))];
    check($found, ['22P02', '22P02'], "'$id' raises 22P02, as for uuid");
}
echo "1..$tests\n";
