import { Column, Entity, ManyToOne, OneToMany, PrimaryColumn, Raw } from "typeorm";
import type { FindOperator, Relation } from "typeorm";
import { ulidArray, ulidKey } from "./ulid";

@Entity("orders")
export class Order {
  @PrimaryColumn(ulidKey) id!: string;
  @Column({ ...ulidArray, nullable: true }) replaces!: string[] | null;
  @OneToMany(() => Item, (item) => item.order) items!: Relation<Item[]>;
}

@Entity("items")
export class Item {
  @PrimaryColumn(ulidKey) id!: string;
  @ManyToOne(() => Order, (order) => order.items) order!: Relation<Order>;
}

export const since = (time: Date): FindOperator<string> =>
  Raw((id) => `ulid_timestamp(${id}) >= :time`, { time });
