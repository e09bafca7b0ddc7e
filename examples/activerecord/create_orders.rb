# frozen_string_literal: true

class CreateOrders < ActiveRecord::Migration[6.1]
  def change
    enable_extension 'ulid'
    create_table :orders, id: :ulid, default: -> { 'gen_ulid_v7()' } do |t|
      t.ulid :replaces, array: true
    end
    create_table :items, id: :ulid, default: -> { 'gen_ulid_v7()' } do |t|
      t.references :order, type: :ulid, foreign_key: true
    end
  end
end
