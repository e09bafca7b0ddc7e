# frozen_string_literal: true

# Each way to write a created_at in ActiveRecord either stores it or raises an error.

BACKDATED = Time.iso8601(FIXTURE[:backdated])
LINE = File.read('docs/frameworks.md', encoding: 'UTF-8')[/^\| ActiveRecord \| `(.*?)` \|/, 1]

# Gives the block a stored order, and then undoes all that was written.
def with_order
  Order.transaction do
    yield Order.create!(id: ID)
    raise ActiveRecord::Rollback
  end
end

def database_error
  yield
  nil
rescue ActiveRecord::StatementInvalid => e
  e.cause.class
end

with_order do |order|
  check order.created_at, TIME, 'an insert reads created_at back'
  order.update!(replaces: [], created_at: TIME)
  check order.reload.replaces, [], 'an update may repeat it'
  check Order.create!(id: ABSENT, created_at: TIME).created_at, TIME, 'and so may an insert'
  Order.insert_all!([{ id: NEXT[0] }])
  check Order.find(NEXT[0]).created_at, TIME, 'insert_all leaves it to the database'
  copy = order.dup.tap(&:save!)
  check [copy.created_at > SINCE, copy.created_at], [true, Order.find(copy.id).created_at],
        'a copy has its own time'
  check Order.cache { Array.new(2) { Order.id_at(TIME) } }.uniq.size, 2, 'id_at is not cached'
end

with_order do |order|
  db.add_index :orders, :replaces, unique: true
  db.schema_cache.clear!
  order.update!(replaces: [ID])
  { 'no id' => {}, 'a new id' => { id: Order.id_at(SINCE) } }.each do |name, id|
    found = Order.upsert({ replaces: [ID], **id }, unique_by: :replaces, update_only: :replaces)
    check found.rows, [[ID]], "an upsert with #{name} gives the stored id"
  end
  check Order.create_or_find_by!(id: ID).created_at, TIME, 'create_or_find_by gives the stored row'
end

{
  "the manual's line" => -> { binding.tap { _1.local_variable_set(:t, SINCE) }.eval(LINE) },
  'a time as text' => -> { Order.create!(created_at: FIXTURE[:since]) },
  'save without validation' => -> { Order.new(created_at: SINCE).tap { _1.save(validate: false) } },
  'find_or_create_by' => -> { Order.find_or_create_by!(created_at: SINCE) },
  'a parent that its item saves' => -> { Item.create!(order: Order.new(created_at: SINCE)).order }
}.each do |name, write|
  with_order do
    made = write.call
    check [made.created_at, made.reload.created_at], [BACKDATED] * 2, "#{name} backdates a new row"
  end
end

time = { created_at: SINCE }
{
  'create with an id of another time' => proc { Order.create!(id: ABSENT, **time) },
  'update' => proc { |order| order.update(time) },
  'update to nil' => proc { |order| order.update(created_at: nil) },
  'update_attribute' => proc { |order| order.update_attribute(:created_at, SINCE) },
  'update_columns' => proc { |order| order.update_columns(time) },
  'touch' => proc { |order| order.touch(:created_at) },
  'update_all' => proc { Order.update_all(time) },
  'insert_all' => proc { Order.insert_all([time]) },
  'upsert_all' => proc { Order.upsert_all([{ id: ID, **time }]) }
}.each do |name, write|
  with_order do |order|
    check database_error { write.call(order) }, PG::GeneratedAlways, "#{name} is refused"
  end
end

with_order do
  check database_error { Order.create!(created_at: Time.at(-1)) }, PG::DatetimeFieldOverflow,
        'so is a time that no id can hold'
end

# The manual's table with a uuid key.
class Event < ApplicationRecord
  include UlidCreatedAt
end

db.execute File.read('docs/time.md', encoding: 'UTF-8')[/^CREATE TABLE events.*?^```/m].chomp('```')
event = Event.create!(created_at: SINCE)
check [event.created_at, event.id[14]], [BACKDATED, '7'], 'a row with a uuid key can be backdated'
check event.dup.tap(&:save!).created_at > SINCE, true, 'and its copy has its own time'
