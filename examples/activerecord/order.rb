# frozen_string_literal: true

class Order < ApplicationRecord
  has_many :items
  scope :since, ->(time) { where('ulid_timestamp(orders.id) >= ?', time) }
end
