# frozen_string_literal: true

# examples/activerecord.

require 'active_record'
require 'active_record/fixtures'
require 'stringio'
require 'tempfile'
require 'time'
require 'tmpdir'
require_relative 'checks'

class ApplicationRecord < ActiveRecord::Base
  self.abstract_class = true
end

%w[ulid ulid_created_at ulid_fixtures create_orders order].each do |name|
  require "./examples/activerecord/#{name}"
end

class Item < ApplicationRecord
  belongs_to :order
end

class Tag < ApplicationRecord
  has_and_belongs_to_many :orders
end

class Twin < ApplicationRecord; end

Order.has_and_belongs_to_many :tags

ID, NEXT, ABSENT = FIXTURE.values_at(:id, :next, :absent)
TIME, SINCE = FIXTURE.values_at(:time, :since).map { |time| Time.iso8601(time) }

def db = ApplicationRecord.connection

def connect(suffix = '')
  database = ENV.fetch('PGDATABASE') + suffix
  ActiveRecord::Base.establish_connection(adapter: 'postgresql', database:)
end

def dump = ActiveRecord::SchemaDumper.dump(db.pool, StringIO.new).string

def columns
  db.select_rows(<<~SQL)
    SELECT table_name, column_name, udt_name, column_default, generation_expression
    FROM information_schema.columns
    WHERE table_schema = 'public' AND table_name !~ 'metadata|migrations' ORDER BY 1, 2
  SQL
end

# Often enough for the server to try a generic plan.
def lookup(name, expected, &)
  before = db.select_value('SELECT probe.rows_read()')
  found = Array.new(15, &).last
  read = db.select_value('SELECT probe.rows_read()') - before
  check found.map(&:id), expected, "#{name} finds its rows"
  check read.between?(1, 999) || read, true, "#{name} uses the index"
end

def relations(order)
  item = Item.create!(order_id: order.id.downcase)
  tag = Tag.create!(order_ids: [order.id.downcase])
  loaded = Order.preload(:items, :tags).find(order.id)
  check [loaded, loaded.items.to_a, loaded.tags.to_a, item.order], [order, [item], [tag], order],
        'relations load'
end

ActiveRecord::Migration.verbose = false
connect
CreateOrders.migrate(:up)
db.create_table :tags, id: :ulid
db.create_table :imports, id: :ulid, default: nil
db.change_table(:tags) { |t| t.ulid :parent_id }
db.create_join_table :orders, :tags, column_options: { type: :ulid, foreign_key: true }
schema = dump
created = columns
check created.map(&:third).tally, { 'ulid' => 8, '_ulid' => 1, 'timestamptz' => 1 },
      'migrations make ulid columns'
check db.select_value("SELECT probe.is_tied('orders')"), true, 'and the CHECK'
check created.select { _1[1] == 'id' }.map(&:fourth), [nil, *['gen_ulid_v7()'] * 3],
      'a key has a default, unless that is nil'

connect '_copy'
Tempfile.create(['schema', '.rb']) do |file|
  File.write(file, schema.sub('create_schema "probe"', '')) # Each database has that already.
  load file.path
end
check columns, created, 'schema.rb loads into a new database'
check dump, schema, 'which dumps the same'
check db.select_value("SELECT probe.is_tied('orders')"), true, 'and has the CHECK'
connect

Order.transaction do
  db.execute "SELECT probe.seed('orders')"
  from, to = FIXTURE[:window].map { |time| Time.iso8601(time) }
  lookup('a lookup', [ID]) { [Order.find(ID.downcase)] }
  lookup('a lookup by UUID text', [ID]) { [Order.find(FIXTURE[:uuid])] }
  lookup('a lookup with white space', [ID]) { [Order.find(" #{ID}\n")] }
  lookup('a list of ids', [ID, NEXT[0]]) { Order.where(id: [ID.downcase, ABSENT, NEXT[0]]).sort }
  lookup('keyset paging', NEXT) { Order.where('id > ?', ID).order(:id).limit(2).to_a }
  lookup('find_each', NEXT) { Order.find_each(start: NEXT[0], batch_size: 1).first(2) }
  lookup('newest first', FIXTURE[:recent].reverse) { Order.newest.first(2) }
  lookup('paging by cursor', [NEXT[0], ID]) { Order.newest.older_than(Order.find(NEXT[1])).first 2 }
  lookup('since a date', FIXTURE[:recent]) { Order.since(SINCE).sort }
  lookup('between two dates', [ID, *NEXT]) { Order.where(created_at: from...to).sort }
  raise ActiveRecord::Rollback
end

require_relative 'activerecord_created_at'

made = Order.create!
check db.select_value("SELECT '#{made.id}'::ulid::uuid")[14], '7', 'the database makes an id'
relations made
{ upper: NEXT[0], lower: NEXT[1].downcase }.each do |letters, id|
  order = Order.create!(id:)
  check order.id, id.upcase, "the client makes an id in #{letters} case"
  relations order
end
check raised { Item.create!(order_id: ABSENT) }, ActiveRecord::InvalidForeignKey,
      'the foreign key holds'
check Order.create!(replaces: [ID.downcase, nil]).reload.replaces, [ID, nil], 'an array is a list'

Dir.mktmpdir do |folder|
  File.write("#{folder}/orders.yml", 'first: { replaces: [] }')
  File.write("#{folder}/items.yml", 'book: { order: first }')
  orders, items = ActiveRecord::FixtureSet.create_fixtures(folder, %w[orders items])
  check items['book'].find.order, orders['first'].find, 'fixtures get ids from their labels'
  File.write("#{folder}/dated.yml", 'first: { created_at: 2020-01-01 }')
  check raised { ActiveRecord::FixtureSet.create_fixtures(folder, %w[dated], dated: Order) },
        ActiveRecord::Fixture::FixtureError, "a fixture's created_at is refused"
end

db.execute 'SELECT probe.create_twins()'
Twin.create!
FIXTURE[:malformed].each do |id|
  found = [Order, Twin].map { |model| [raised { model.find(id) }, model.where(id:).to_a] }
  check found, [[ActiveRecord::RecordNotFound, []]] * 2, "'#{id}' finds nothing, as for uuid"
end
done
