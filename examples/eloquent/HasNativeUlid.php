<?php

namespace App\Models;

use DateTimeInterface;
use Illuminate\Database\Eloquent\Builder;

trait HasNativeUlid
{
    public function initializeHasNativeUlid(): void
    {
        $this->keyType = 'string';
    }

    public function scopeSince(Builder $query, DateTimeInterface $time): void
    {
        $key = $query->getGrammar()->wrap($this->getQualifiedKeyName());
        $query->whereRaw("ulid_timestamp($key) >= ?", [$time->format('Y-m-d H:i:s.uP')]);
    }
}
