<?php

// examples/eloquent.

use App\Models\Item;
use App\Models\Order;
use Illuminate\Support\Carbon;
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
    ->selectRaw("concat_ws(' ', udt_name, column_default, generation_expression) AS line")->pluck('line')->all();
$key = ['timestamptz ulid_timestamp(id)', 'ulid gen_ulid_v7()'];
$expected = [...$key, 'ulid', 'timestamptz', ...$key, 'timestamptz'];
check($columns('default'), $expected, 'the migration makes ulid columns');
$dump = sys_get_temp_dir() . '/schema.sql';
DB::getSchemaState()->dump(DB::connection(), $dump);
DB::connection('copy')->getSchemaState()->load($dump);
check($columns('copy'), $expected, 'the schema dump loads into a new database');
foreach (['default' => 'the migration makes', 'copy' => 'the schema dump keeps'] as $name => $source) {
    $tied = DB::connection($name)->scalar("SELECT probe.is_tied('orders') AND probe.is_tied('items')");
    check($tied, true, "$source the CHECK");
}

DB::beginTransaction();
DB::statement("SELECT probe.seed('orders')");
$nextPage = function ($orders) use ($fixture) {
    $first = $orders->clone()->where('id', '<=', $fixture->next[1])->cursorPaginate(1);
    return $orders->cursorPaginate(2, cursor: $first->nextCursor()->encode())->items();
};
$window = array_map(fn ($time) => Carbon::parse($time)->utc(), $fixture->window);
$lookups = [
    'a lookup' => [fn () => [Order::find($lower)], [$fixture->id]],
    'a lookup by UUID text' => [fn () => [Order::find($fixture->uuid)], [$fixture->id]],
    'a lookup with white space' => [fn () => [Order::find(" $lower\n")], [$fixture->id]],
    'a list of ids' => [
        fn () => Order::findMany([$lower, $fixture->absent, $fixture->next[0]])->sortBy('id'),
        [$fixture->id, $fixture->next[0]],
    ],
    'keyset paging' => [fn () => Order::forPageAfterId(2, $fixture->id)->get(), $fixture->next],
    'newest first' => [fn () => Order::latest()->take(2)->get(), array_reverse($fixture->recent)],
    'paging by cursor' => [fn () => $nextPage(Order::latest('id')), [$fixture->next[0], $fixture->id]],
    'since a date' => [fn () => Order::since(new DateTime($fixture->since))->get()->sortBy('id'), $fixture->recent],
    'between two dates' => [
        fn () => Order::whereBetween('created_at', $window)->get()->sortBy('id'),
        [$fixture->id, ...$fixture->next],
    ],
];
foreach ($lookups as $name => [$query, $expected]) {
    $before = $value('SELECT probe.rows_read()');
    check(collect($query())->pluck('id')->all(), $expected, "$name finds its rows");
    $read = $value('SELECT probe.rows_read()') - $before;
    check($read > 0 && $read < 1000 ?: $read, true, "$name uses the index");
}
$found = array_column($nextPage(Order::latest()->latest('id')), 'id');
check($found, [$fixture->next[0], $fixture->id], 'a cursor of time and id finds its rows');
DB::rollBack();

$order = Order::forceCreate(['id' => $fixture->id]);
check($order->created_at->toIso8601ZuluString('millisecond'), $fixture->time, 'an insert reads created_at back');
check($order->toArray()['created_at'], '2016-07-30T23:54:10.259000Z', 'and JSON has it as any other date');
$touch = fn () => $order->forceFill(['updated_at' => '2000-01-01'])->save();
check([$order->updated_at !== null, raised($touch)], [true, null], 'updated_at works as before');
$copy = tap($order->replicate())->save();
$found = [$copy->created_at->isAfter('-1 minute'), $copy->created_at->equalTo($copy->fresh()->created_at)];
check($found, [true, true], "a copy has today's time");
check(raised(fn () => Order::upsert([['id' => $fixture->id]], 'id')), null, 'upsert() leaves created_at out');
DB::statement('ALTER TABLE orders ADD code text UNIQUE');
$order->forceFill(['code' => 'A'])->save();
Order::upsert([['code' => 'A']], 'code');
$found = Order::updateOrCreate(['code' => 'A'], ['updated_at' => '2001-01-01']);
check([$found->id, Order::count()], [$fixture->id, 2], 'upsert() keeps the stored id, and updateOrCreate() gives it');
$time = ['created_at' => '2000-01-01'];
$key = ['id' => $fixture->id];
$writes = [
    'create()' => fn () => Order::create($time),
    'forceCreate()' => fn () => Order::forceCreate($time),
    'firstOrCreate()' => fn () => Order::firstOrCreate(['id' => $fixture->absent], $time),
    'insert()' => fn () => Order::insert($time),
    'an assignment' => fn () => Order::find($fixture->id)->setAttribute('created_at', '2000-01-01')->save(),
    'setCreatedAt()' => fn () => Order::find($fixture->id)->setCreatedAt('2000-01-01')->save(),
    'update()' => fn () => Order::find($fixture->id)->update($time),
    'forceFill() with null' => fn () => Order::find($fixture->id)->forceFill(['created_at' => null])->save(),
    'updateOrCreate()' => fn () => Order::updateOrCreate($key, $time),
    'touch()' => fn () => Order::find($fixture->id)->touch('created_at'),
    "a query's update()" => fn () => Order::where($key)->update($time),
    'upsert()' => fn () => Order::upsert([$key + $time], 'id'),
];
foreach ($writes as $name => $write) {
    check(raised($write), '428C9', "a created_at in $name is refused");
}
check(raised(fn () => $order->update($order->toArray())), null, 'an update may repeat the stored time');
preg_match('/^\| Eloquent \| `(.*?)` \|/m', file_get_contents('docs/frameworks.md'), $line);
$t = Carbon::parse($fixture->since);
$made = eval("use App\Models\Order, Illuminate\Support\Str; return $line[1];");
$time = $made->created_at->toIso8601ZuluString('millisecond');
check($time, $fixture->backdated, "the manual's line backdates a row");
$item = (new Item())->forceFill(['order_id' => $fixture->uuid]);
check($item->order_id, $fixture->id, 'the cast turns UUID text into the key');

$old = Order::forceCreate([]);
check(Ulid::fromString($old->id)->toRfc4122()[14], '7', 'the database makes an id');
$orders = ['the database' => Order::forceCreate([])];
foreach (['upper' => Ulid::generate(), 'lower' => strtolower(Ulid::generate())] as $case => $id) {
    $orders["$case case"] = $order = Order::forceCreate(['id' => $id]);
    check($order->id, strtoupper($id), "the client makes an id in $case case");
}
Item::resolveRelationUsing('order', fn ($item) => $item->belongsTo(Order::class, 'order_id'));
foreach ($orders as $name => $order) {
    $item = Item::forceCreate(['order_id' => $order->id])->forceFill(['order_id' => strtolower($order->id)]);
    $item->load('order');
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
check(Order::forceCreate(['id' => $digits])->id, $digits, 'an id that PHP takes for a number stays whole');

require 'links.php';

$ids = "ARRAY['$lower'::ulid]";
$found = [$value("SELECT $ids"), $value("SELECT $ids::uuid[]")];
check($found, ['{' . $fixture->id . '}', '{' . $fixture->uuid . '}'], 'an array is a string, as for uuid');
$order = Order::selectRaw("to_json($ids) AS ids")->withCasts(['ids' => 'array'])->first();
check($order->ids, [$fixture->id], 'and a list through to_json');

DB::statement('SELECT probe.create_twins()');
foreach ($fixture->malformed as $id) {
    $found = [raised(fn () => Order::find($id)), raised(fn () => DB::table('twins')->find($id))];
    check($found, ['22P02', '22P02'], "'$id' raises 22P02, as for uuid");
}
echo "1..$tests\n";
