# frozen_string_literal: true

class CreateOrders < ActiveRecord::Migration[7.2]
  def change
    enable_extension 'ulid'
    create_table :orders, id: :ulid do |t|
      t.virtual :created_at, type: :timestamptz, as: 'ulid_timestamp(id)', stored: true
      t.check_constraint 'created_at IS NOT DISTINCT FROM ulid_timestamp(id)',
                         name: 'created_at_from_id'
      t.ulid :replaces, array: true
    end
    create_table :items, id: :ulid do |t|
      t.references :order, type: :ulid, foreign_key: true
    end
  end
end
