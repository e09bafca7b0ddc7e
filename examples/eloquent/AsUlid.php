<?php

namespace App\Models;

use Illuminate\Contracts\Database\Eloquent\CastsInboundAttributes;
use Illuminate\Support\Str;
use Symfony\Component\Uid\Ulid;

/** Eloquent matches related rows as strings, so this spells a foreign key as the database does. */
class AsUlid implements CastsInboundAttributes
{
    public function set(mixed $model, string $key, mixed $value, array $attributes): ?string
    {
        if ($value === null) {
            return null;
        }
        $text = strtoupper(trim($value));
        return Str::isUuid($text) ? Ulid::fromString($text)->toBase32() : $text;
    }
}
