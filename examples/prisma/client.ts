import { PrismaPg } from "@prisma/adapter-pg";
import { types } from "pg";
import { type Prisma, PrismaClient } from "./generated/client";

const TEXT_ARRAY: number = 1009;

export async function connect(connectionString: string): Promise<PrismaClient> {
  // The adapter drops a time's offset, so createdAt is right only in a session that is in UTC.
  const adapter = new PrismaPg({ connectionString, options: "-c TimeZone=UTC" });
  const prisma = new PrismaClient({ adapter });
  const [{ oid }] = await prisma.$queryRaw<{ oid: number }[]>`SELECT 'ulid[]'::regtype::int AS oid`;
  types.setTypeParser(oid, types.getTypeParser(TEXT_ARRAY));
  return prisma;
}

// Newest first.  For the next page, pass the id of the last order of this one.
export const newestOrders = (take: number, lastId?: string): Prisma.OrderFindManyArgs => ({
  take,
  orderBy: [{ createdAt: "desc" }, { id: "desc" }],
  where: { id: { lt: lastId } },
});
