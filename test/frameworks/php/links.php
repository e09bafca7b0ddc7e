<?php

// A polymorphic relation gives the right rows or an error, whatever its column's type.

use App\Models\Comment;
use App\Models\Order;
use Illuminate\Support\Facades\Schema;

require 'Comment.php';

preg_match('/^```php\n(.*?)^```/ms', file_get_contents('docs/frameworks.md'), $manual);
$kinds = [
    'morphs()' => [fn ($table) => $table->morphs('subject'), '22P02'],
    'uuidMorphs()' => [fn ($table) => $table->uuidMorphs('subject'), '22P02'],
    'ulidMorphs()' => [fn ($table) => $table->ulidMorphs('subject'), null],
    'a string' => [fn ($table) => array_map($table->string(...), ['subject_type', 'subject_id']), null],
    "the manual's columns" => [fn ($table) => eval($manual[1]), null],
];
[$ann, $bob] = [Order::forceCreate([]), Order::forceCreate([])];
$both = fn () => Order::whereKey([$ann->id, $bob->id])->orderBy('id');

foreach ($kinds as $kind => [$addColumns, $error]) {
    Schema::dropIfExists('comments');
    Schema::create('comments', function ($table) use ($addColumns) {
        $table->id();
        $addColumns($table);
    });
    $found = [
        raised(fn () => $ann->comments()->create()),
        raised(fn () => $bob->comments()->get()),
        raised(fn () => $both()->with('comments')->get()),
    ];
    check($found, [$error, $error, $error], "$kind: writing and reading " . ($error ? 'fail' : 'work'));
    if ($error) {
        continue;
    }

    $counts = fn ($orders) => $orders->get()->map(fn ($order) => $order->comments->count())->all();
    check([$counts($both()), $counts($both()->with('comments'))], [[1, 0], [1, 0]], 'only one order has the comment');
    $found = [Comment::first()->subject->id, Comment::with('subject')->first()->subject->id];
    check($found, [$ann->id, $ann->id], 'the comment finds that order');

    $join = fn () => Order::has('comments')->pluck('id')->all();
    if ($kind === 'ulidMorphs()') {
        check(raised($join), '42883', 'a char(26) cannot be joined');
    } else {
        check($join(), [$ann->id], 'and so does a join');
    }
}
check(Schema::getColumnType('comments', 'subject_id'), 'ulid', "the manual's column is a ulid");
