<?php

// What the test adds to the example's model.

namespace App\Models;

use Illuminate\Database\Eloquent\Model;

class Order extends Model
{
    use HasNativeUlid;

    protected $fillable = ['updated_at'];

    public function items()
    {
        return $this->hasMany(Item::class);
    }

    public function comments()
    {
        return $this->morphMany(Comment::class, 'subject');
    }

    public function replaced()
    {
        return $this->belongsToMany(Order::class, 'replacements', 'new_id', 'old_id');
    }
}
