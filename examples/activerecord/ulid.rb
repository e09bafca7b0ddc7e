# frozen_string_literal: true

require 'active_record/connection_adapters/postgresql_adapter'

# Reads a ULID in either case, or a UUID.  Anything else is nil, as for Rails's uuid type.
class UlidType < ActiveModel::Type::Value
  UUID = ActiveRecord::ConnectionAdapters::PostgreSQL::OID::Uuid.new

  def type = :ulid
  def serialize(value) = cast(value)

  def cast(value)
    text = value.to_s.strip.upcase
    text[/\A[0-7][0-9A-HJKMNP-TV-Z]{25}\z/] || from_uuid(UUID.cast(text))
  end

  private

  def from_uuid(uuid)
    uuid && uuid.delete('-').hex.to_s(32).tr('a-v', 'A-HJKMNP-TV-Z').rjust(26, '0')
  end
end

module UlidTypeMap
  def initialize_type_map(map = type_map)
    map.register_type 'ulid', UlidType.new
    super
  end
end

module UlidColumns
  def ulid(name, **options) = column(name, :ulid, **options)
end

adapters = ActiveRecord::ConnectionAdapters
adapters::PostgreSQLAdapter::NATIVE_DATABASE_TYPES[:ulid] = { name: 'ulid' }
adapters::PostgreSQLAdapter.prepend UlidTypeMap
adapters::PostgreSQL::TableDefinition.include UlidColumns
adapters::PostgreSQL::Table.include UlidColumns
