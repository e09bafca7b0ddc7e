import { types } from "pg";
import type { ColumnOptions, ColumnType, DataSource } from "typeorm";

const TEXT_ARRAY: number = 1009;
const type = "ulid" as ColumnType;

export const ulidKey = { type, default: (): string => "gen_ulid_v7()" };

// The database refuses a given time.  With "insert" or "update" off, TypeORM would drop it instead.
export const ulidTime: ColumnOptions = {
  type: "timestamptz",
  generatedType: "STORED",
  asExpression: "ulid_timestamp(id)",
};
export const ulidTimeCheck = "created_at IS NOT DISTINCT FROM ulid_timestamp(id)";

export const ulidArray = {
  type,
  array: true,
  transformer: {
    to: (ids: unknown): unknown => ids,
    from: (ids: unknown): unknown =>
      typeof ids === "string" ? types.getTypeParser(TEXT_ARRAY)(ids) : ids,
  },
};

// TypeORM refuses a column type that its driver does not list.
export function initialize(source: DataSource): Promise<DataSource> {
  source.driver.supportedDataTypes.push(type);
  return source.initialize();
}
