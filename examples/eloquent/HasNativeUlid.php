<?php

namespace App\Models;

use DateTimeInterface;
use Illuminate\Database\Eloquent\Builder;
use Illuminate\Database\Eloquent\Casts\Attribute;
use Illuminate\Support\Arr;
use Illuminate\Support\Carbon;

/** For a model whose table has a ulid key, and a created_at that is generated from it. */
trait HasNativeUlid
{
    // An id's time has whole milliseconds.
    private const TIME_FORMAT = 'Y-m-d H:i:s.vP';

    public function initializeHasNativeUlid(): void
    {
        $this->keyType = 'string';
    }

    public function scopeSince(Builder $query, DateTimeInterface $time): void
    {
        $query->where($this->qualifyColumn('created_at'), '>=', $time->format(self::TIME_FORMAT));
    }

    /** Keeps Eloquent from writing created_at.  It still writes updated_at. */
    public function getCreatedAtColumn(): ?string
    {
        return null;
    }

    public function setCreatedAt(mixed $value): static
    {
        return $this->setAttribute('created_at', $value);
    }

    /** Eloquent would drop a created_at that is not fillable.  This keeps it, for the database to refuse. */
    public function fill(array $attributes): static
    {
        if (array_key_exists('created_at', $attributes)) {
            $time = isset($attributes['created_at']) ? Carbon::parse($attributes['created_at']) : null;
            if ($time != $this->created_at) {
                $this->created_at = $time;
            }
        }
        return parent::fill(Arr::except($attributes, 'created_at'));
    }

    public function replicate(?array $except = null): static
    {
        return parent::replicate(['created_at', ...$except ?? []]);
    }

    /** cursorPaginate() keeps this as a string, and skips rows if that has only seconds. */
    protected function createdAt(): Attribute
    {
        return Attribute::get(
            fn (?string $time): ?Carbon => Carbon::make($time)?->settings(['toStringFormat' => self::TIME_FORMAT])
        )->withoutObjectCaching();
    }

    /** Reads the new row back, for created_at and for the key in upper case. */
    protected function insertAndSetId(Builder $query, mixed $attributes): void
    {
        $table = $query->getQuery();
        $sql = $table->getGrammar()->compileInsert($table, $attributes) . ' returning *';
        $row = $table->getConnection()->selectFromWriteConnection($sql, $table->cleanBindings($attributes))[0];
        $table->getConnection()->recordsHaveBeenModified();
        $this->setRawAttributes((array) $row)->syncOriginalAttribute('created_at');
    }
}
