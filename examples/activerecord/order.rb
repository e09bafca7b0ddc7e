# frozen_string_literal: true

class Order < ApplicationRecord
  has_many :items

  # The database makes created_at.  Rails would otherwise set it from its own clock.
  def self.timestamp_attributes_for_create = []

  # A new id of this time, for a backdated order.
  def self.id_at(time)
    with_connection { |db| db.select_value('SELECT gen_ulid_v7($1)', 'ULID', [time.iso8601(6)]) }
  end

  # An id's time has whole milliseconds.
  scope :since, ->(time) { where(created_at: time.floor(3)..) }

  # For the next page, pass the last order of this one to older_than.
  scope :newest, -> { order(created_at: :desc, id: :desc) }
  scope :older_than, ->(last) { where('(created_at, id) < (?, ?)', last.created_at, last.id) }
end
