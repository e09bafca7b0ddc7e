<?php

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Schema;

return new class extends Migration
{
    public function up(): void
    {
        DB::statement('CREATE EXTENSION IF NOT EXISTS ulid');
        Schema::create('orders', function (Blueprint $table): void {
            $this->keyAndTimestamps($table);
        });
        Schema::create('items', function (Blueprint $table): void {
            $this->keyAndTimestamps($table);
            $table->rawColumn('order_id', 'ulid');
            $table->foreign('order_id')->references('id')->on('orders');
        });
    }

    private function keyAndTimestamps(Blueprint $table): void
    {
        // Laravel's own ulid() makes a char(26), and its timestampTz() rounds to the second.
        $table->rawColumn('id', 'ulid')->primary()->default(DB::raw('gen_ulid_v7()'));
        $table->rawColumn('created_at', 'timestamptz CHECK (created_at IS NOT DISTINCT FROM ulid_timestamp(id))')
            ->storedAs('ulid_timestamp(id)');
        $table->timestampTz('updated_at')->nullable();
    }
};
