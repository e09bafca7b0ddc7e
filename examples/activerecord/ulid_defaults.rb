# frozen_string_literal: true

# For an application whose models all have ulid keys.

# Generators read this, and so do the migrations of Active Storage and Action Text.
Rails.application.config.generators { |g| g.orm :active_record, primary_key_type: :ulid }

# Rails would make the id of a polymorphic reference a bigint.
module UlidPolymorphicReferences
  def initialize(name, **options)
    options = { type: :ulid, **options } if options[:polymorphic]
    super
  end
end

ActiveRecord::ConnectionAdapters::ReferenceDefinition.prepend UlidPolymorphicReferences
