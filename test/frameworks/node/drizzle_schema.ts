// The example's tables, and what the test adds to them.

import { relations } from "drizzle-orm";
import { pgTable, uuid } from "drizzle-orm/pg-core";
import { items, newId, orders, ulid } from "../../../examples/drizzle/schema";

export { items, orders };
export const twins = pgTable("twins", { id: uuid().primaryKey() });
export const tags = pgTable("tags", { id: ulid().primaryKey().default(newId) });
export const links = pgTable("links", {
  orderId: ulid().references(() => orders.id),
  tagId: ulid().references(() => tags.id),
});

export const ofOrders = relations(orders, ({ many }) => ({
  items: many(items),
  links: many(links),
}));
export const ofItems = relations(items, ({ one }) => ({
  order: one(orders, { fields: [items.orderId], references: [orders.id] }),
}));
export const ofLinks = relations(links, ({ one }) => ({
  order: one(orders, { fields: [links.orderId], references: [orders.id] }),
  tag: one(tags, { fields: [links.tagId], references: [tags.id] }),
}));
