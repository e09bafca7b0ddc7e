<?php

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Database\Schema\Grammars\Grammar;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Schema;

return new class extends Migration
{
    public function up(): void
    {
        Grammar::macro('typeNativeUlid', fn (): string => 'ulid');

        DB::statement('CREATE EXTENSION IF NOT EXISTS ulid');
        Schema::create('orders', function (Blueprint $table): void {
            $table->addColumn('nativeUlid', 'id')->primary()->default(DB::raw('gen_ulid_v7()'));
        });
        Schema::create('items', function (Blueprint $table): void {
            $table->addColumn('nativeUlid', 'id')->primary()->default(DB::raw('gen_ulid_v7()'));
            $table->addColumn('nativeUlid', 'order_id');
            $table->foreign('order_id')->references('id')->on('orders');
        });
    }
};
