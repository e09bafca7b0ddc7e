<?php

namespace App\Models;

use Illuminate\Database\Eloquent\Model;

class Item extends Model
{
    use HasNativeUlid;

    public $timestamps = false;
    protected $casts = ['order_id' => AsUlid::class];
}
