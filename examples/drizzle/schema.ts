import { type SQL, sql } from "drizzle-orm";
import { customType, pgTable } from "drizzle-orm/pg-core";

export const ulid = customType<{ data: string }>({ dataType: () => "ulid" });
export const newId = sql`gen_ulid_v7()`;

export const orders = pgTable("orders", {
  id: ulid().primaryKey().default(newId),
  replaces: ulid().array(),
});

export const items = pgTable("items", {
  id: ulid().primaryKey().default(newId),
  orderId: ulid("order_id").references(() => orders.id),
});

export const since = (time: Date): SQL => sql`ulid_timestamp(${orders.id}) >= ${time}`;
