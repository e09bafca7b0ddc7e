# frozen_string_literal: true

require 'active_record/connection_adapters/postgresql_adapter'

class UlidType < ActiveModel::Type::Value
  def type = :ulid
  def cast(value) = value.to_s.upcase[/\A[0-7][0-9A-HJKMNP-TV-Z]{25}\z/]
  def serialize(value) = cast(value)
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
