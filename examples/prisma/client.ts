import { PrismaPg } from "@prisma/adapter-pg";
import { types } from "pg";
import { encodeTime } from "ulid";
import { PrismaClient } from "./generated/client";

const TEXT_ARRAY: number = 1009;

export async function connect(connectionString: string): Promise<PrismaClient> {
  const prisma = new PrismaClient({ adapter: new PrismaPg({ connectionString }) });
  const [{ oid }] = await prisma.$queryRaw<{ oid: number }[]>`SELECT 'ulid[]'::regtype::int AS oid`;
  types.setTypeParser(oid, types.getTypeParser(TEXT_ARRAY));
  return prisma;
}

export const since = (time: Date): { gte: string } => ({
  gte: encodeTime(time.getTime()).padEnd(26, "0"),
});
