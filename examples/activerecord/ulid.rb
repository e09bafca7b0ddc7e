# frozen_string_literal: true

require 'active_record/connection_adapters/postgresql_adapter'

# Reads a ULID in either case, or a UUID.  Other text is nil, as for Rails's uuid type.
class UlidType < ActiveModel::Type::Value
  UUID = ActiveRecord::ConnectionAdapters::PostgreSQL::OID::Uuid.new

  def type = :ulid
  def serialize(value) = cast(value)

  def cast(value)
    # As nil, the link from a ulid column to a row with an integer key would be lost.
    raise TypeError, "#{value} is an integer, but the column is a ulid" if value.is_a?(Integer)

    text = value.to_s.strip.upcase
    text[/\A[0-7][0-9A-HJKMNP-TV-Z]{25}\z/] || from_uuid(UUID.cast(text))
  end

  private

  def from_uuid(uuid)
    uuid && uuid.delete('-').hex.to_s(32).tr('a-v', 'A-HJKMNP-TV-Z').rjust(26, '0')
  end
end

# Rails reads "01J..." as the integer 1.  So if an integer column links to rows with ulid keys, as
# Active Storage's record_id may, all those rows would share their links.
module UlidIsNoInteger
  ULID = UlidType.new

  def cast(value) = super(refuse_id(value))

  # In later versions than 7.2, a query's value does not go through cast.
  def serialize(value) = super(refuse_id(value))

  private

  def refuse_id(value)
    # A string of digits alone is read as the right number.
    return value unless value.is_a?(String) && value.match?(/\D/) && ULID.cast(value)

    raise TypeError, "#{value} is a ULID or a UUID, but the column is an integer. " \
                     "Change the column's type to that of the id, or to string."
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

# "id: :ulid" gets a default, as "id: :uuid" does.  "default: nil" leaves it out.
module UlidPrimaryKey
  def primary_key(name, type = :primary_key, **options)
    options = { default: -> { 'gen_ulid_v7()' }, **options } if type == :ulid
    super
  end
end

module UlidSchemaDumper
  private

  def explicit_primary_key_default?(column) = column.type == :ulid || super
end

ActiveModel::Type::Integer.prepend UlidIsNoInteger

adapters = ActiveRecord::ConnectionAdapters
adapters::PostgreSQLAdapter::NATIVE_DATABASE_TYPES[:ulid] = { name: 'ulid' }
adapters::PostgreSQLAdapter.prepend UlidTypeMap
adapters::PostgreSQL::TableDefinition.include UlidColumns
adapters::PostgreSQL::TableDefinition.prepend UlidPrimaryKey
adapters::PostgreSQL::Table.include UlidColumns
adapters::PostgreSQL::SchemaDumper.prepend UlidSchemaDumper
