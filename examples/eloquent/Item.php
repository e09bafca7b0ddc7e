<?php

namespace App\Models;

use Illuminate\Database\Eloquent\Model;

class Item extends Model
{
    use HasNativeUlid;

    protected $casts = ['order_id' => AsUlid::class];
}
