CREATE EXTENSION ulid;
CREATE TABLE "Order" (
  id ulid PRIMARY KEY DEFAULT gen_ulid_v7(),
  created_at timestamptz NOT NULL GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
    CHECK (created_at IS NOT DISTINCT FROM ulid_timestamp(id)),
  replaces ulid[]
);
CREATE TABLE "Item" (
  id ulid PRIMARY KEY DEFAULT gen_ulid_v7(),
  "orderId" ulid NOT NULL REFERENCES "Order" ON UPDATE CASCADE ON DELETE RESTRICT
);
CREATE TABLE "Tag" (id ulid PRIMARY KEY DEFAULT gen_ulid_v7());
CREATE TABLE "_OrderToTag" (
  "A" ulid REFERENCES "Order" ON UPDATE CASCADE ON DELETE CASCADE,
  "B" ulid REFERENCES "Tag" ON UPDATE CASCADE ON DELETE CASCADE,
  CONSTRAINT "_OrderToTag_AB_pkey" PRIMARY KEY ("A", "B")
);
CREATE INDEX "_OrderToTag_B_index" ON "_OrderToTag" ("B");
