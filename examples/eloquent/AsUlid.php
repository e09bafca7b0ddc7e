<?php

namespace App\Models;

use Illuminate\Contracts\Database\Eloquent\CastsInboundAttributes;

class AsUlid implements CastsInboundAttributes
{
    public function set(mixed $model, string $key, mixed $value, array $attributes): ?string
    {
        return $value === null ? null : strtoupper($value);
    }
}
