import { type SQL, desc, sql } from "drizzle-orm";
import { type PgColumn, check, customType, pgTable, timestamp } from "drizzle-orm/pg-core";

export const ulid = customType<{ data: string }>({ dataType: () => "ulid" });
export const newId = sql`gen_ulid_v7()`;

// Drizzle leaves a generated column out of an insert, which drops a value that is given for it.
// With this it sends DEFAULT, or else that value, which the database refuses.
export function refuseGivenValues(column: PgColumn): void {
  column.generated!.type = "byDefault";
}

export const orders = pgTable(
  "orders",
  {
    id: ulid().primaryKey().default(newId),
    createdAt: timestamp("created_at", { withTimezone: true })
      .notNull()
      .generatedAlwaysAs(sql`ulid_timestamp(id)`),
    replaces: ulid().array(),
  },
  () => [check("created_at_from_id", sql`created_at IS NOT DISTINCT FROM ulid_timestamp(id)`)],
);
refuseGivenValues(orders.createdAt);

export const items = pgTable("items", {
  id: ulid().primaryKey().default(newId),
  orderId: ulid("order_id").references(() => orders.id),
});

// The time of an id, for a table with no created_at.  Without mapWith it arrives as a string.
export const itemTime = sql`ulid_timestamp(${items.id})`.mapWith(orders.createdAt);

// Write .orderBy(...newestFirst), and for the next page also .where(olderThan(lastOrder)).
export const newestFirst = [desc(orders.createdAt), desc(orders.id)];
export const olderThan = (last: typeof orders.$inferSelect): SQL =>
  sql`(${orders.createdAt}, ${orders.id}) < (${last.createdAt}, ${last.id})`;
