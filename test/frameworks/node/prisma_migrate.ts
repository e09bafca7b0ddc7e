// Asks Prisma Migrate's engine what it would change.  The prisma command would download that
// engine, so this runs the WebAssembly build of it, which is on npm.

import { readFileSync } from "node:fs";
import { PrismaPg } from "@prisma/adapter-pg";
import { ColumnTypeEnum, bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import { Pool, types } from "pg";

// The engine reads the catalogs, whose type "char" the adapter refuses.  So call it text.
class CatalogPool extends Pool {
  async query(...parameters) {
    const result = await super.query(...parameters);
    for (const field of result.fields ?? []) {
      if (field.dataTypeID === types.builtins.CHAR) field.dataTypeID = types.builtins.TEXT;
    }
    return result;
  }
}

// The engine does need the kind of a CHECK constraint as a character, not as text.
class CatalogAdapter extends PrismaPg {
  async connect() {
    const connection = await super.connect();
    const queryRaw = connection.queryRaw.bind(connection);
    connection.queryRaw = async (query) => {
      const result = await queryRaw(query);
      const kind = result.columnNames.indexOf("constraint_type");
      if (kind >= 0) result.columnTypes[kind] = ColumnTypeEnum.Character;
      return result;
    };
    return connection;
  }
}

// The SQL that would make the database match the schema file.
export async function difference(path, externalTables) {
  const { SchemaEngine } = await import("@prisma/schema-engine-wasm");
  const content = readFileSync(path, "utf8");
  const files = [{ path, content }];
  const pool = new CatalogPool();
  const adapter = bindMigrationAwareSqlAdapterFactory(new CatalogAdapter(pool));
  const engine = await SchemaEngine.new({ datamodels: [[path, content]] }, () => {}, adapter);
  const { stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: null,
    filters: { externalTables, externalEnums: [] },
  });
  await pool.end();
  return stdout.trim();
}
