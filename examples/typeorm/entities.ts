import { Check, Column, Entity, LessThan, ManyToOne, OneToMany, PrimaryColumn } from "typeorm";
import type { FindManyOptions, Relation } from "typeorm";
import { ulidArray, ulidKey, ulidTime, ulidTimeCheck } from "./ulid";

@Entity("orders")
@Check("created_at_from_id", ulidTimeCheck)
export class Order {
  @PrimaryColumn(ulidKey) id!: string;
  @Column({ ...ulidTime, name: "created_at" }) readonly createdAt!: Date;
  @Column({ ...ulidArray, nullable: true }) replaces!: string[] | null;
  @OneToMany(() => Item, (item) => item.order) items!: Relation<Item[]>;
}

@Entity("items")
export class Item {
  @PrimaryColumn(ulidKey) id!: string;
  @ManyToOne(() => Order, (order) => order.items) order!: Relation<Order>;
}

// Newest first.  For the next page, pass the last order of this one.
export const newestOrders = (take: number, last?: Order): FindManyOptions<Order> => ({
  take,
  order: { createdAt: "DESC", id: "DESC" },
  where: last && { id: LessThan(last.id) },
});
