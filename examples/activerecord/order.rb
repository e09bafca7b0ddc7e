# frozen_string_literal: true

class Order < ApplicationRecord
  include UlidCreatedAt

  has_many :items

  # An id's time has whole milliseconds.
  scope :since, ->(time) { where(created_at: time.floor(3)..) }

  # For the next page, pass the last order of this one to older_than.
  scope :newest, -> { order(created_at: :desc, id: :desc) }
  scope :older_than, ->(last) { where('(created_at, id) < (?, ?)', last.created_at, last.id) }
end
