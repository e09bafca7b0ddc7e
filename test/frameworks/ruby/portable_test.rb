# frozen_string_literal: true

# The manual's migration for src/portable.sql, in ActiveRecord.

require 'active_record'
require 'stringio'
require 'tempfile'
require_relative 'checks'

class CreateOrders < ActiveRecord::Migration[7.2]
  def up
    execute File.read('portable_migration.sql')
    create_table :orders, id: :uuid, default: -> { 'portable.gen_ulid_v7()' }
  end

  def down = drop_table(:orders)
end

class Order < ActiveRecord::Base; end

def db = ActiveRecord::Base.connection

def migrate(direction)
  migrations = [CreateOrders.new('CreateOrders', 1)]
  pool = db.pool
  ActiveRecord::Migrator.new(direction, migrations, pool.schema_migration, pool.internal_metadata)
                        .migrate
end

def check_database(name)
  tables = %w[ar_internal_metadata orders schema_migrations]
  check db.tables.sort, tables, "#{name}, tables go where they did before"
  check db.select_value(File.read('test/frameworks/portable_check.sql')), true, 'the functions work'
  check Order.create!.id[14], '7', 'and so does a default'
end

ActiveRecord::Migration.verbose = false
ActiveRecord::Base.establish_connection(adapter: 'postgresql', database: ENV.fetch('PGDATABASE'))
db.drop_schema 'probe'
migrate :up
check_database 'in a new database'
migrate :down
migrate :up
check_database 'after a rollback'

schema = ActiveRecord::SchemaDumper.dump(db.pool, StringIO.new).string
check [schema.include?('orders'), schema.include?('ulid_to_text')], [true, false],
      'schema.rb omits the functions'

# What db:reset does with schema_format = :sql.
tasks = ActiveRecord::Tasks::DatabaseTasks
config = ActiveRecord::Base.connection_db_config
Tempfile.create do |file|
  tasks.structure_dump(config, file.path)
  tasks.purge(config)
  db.drop_schema 'probe'
  tasks.structure_load(config, file.path)
end
check_database 'after a reset from structure.sql'
done
