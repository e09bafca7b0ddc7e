# frozen_string_literal: true

# For a model whose created_at is generated from its ulid or uuid key.  A time that is given for a
# new row goes into the id.  The database refuses any other time that is not the id's own.
module UlidCreatedAt
  extend ActiveSupport::Concern

  included do
    before_create :move_time_into_id, if: :created_at
  end

  class_methods do
    # Rails would otherwise set created_at from its own clock.
    def timestamp_attributes_for_create = []

    # A new id of this time.  The query cache would give the same id twice.
    def id_at(time)
      type = columns_hash[primary_key].sql_type
      uncached do
        with_connection do |db|
          db.select_value("SELECT gen_ulid_v7($1)::#{type}", 'ULID', [time.iso8601(6)])
        end
      end
    end
  end

  private

  def move_time_into_id
    wanted = self.class.id_at(created_at)
    self.id ||= wanted

    # Rails reads a column back only if it is nil.
    self.created_at = nil if time_digits(id) == time_digits(wanted)
  end

  # The first ten characters of a ULID are its time.
  def time_digits(id) = UlidType.new.cast(id)[0, 10]

  # Rails leaves a generated column out of its statements, which would drop a given time.
  def attributes_for_create(names) = super | (changed & ['created_at'])
  def attributes_for_update(names) = super | (changed & ['created_at'])

  # A copy is a new row, so it gets its own time.
  def initialize_dup(other)
    super
    self.created_at = nil
  end
end
