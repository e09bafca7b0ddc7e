# frozen_string_literal: true

# Rails turns a fixture's label into a number, whose digits also make a ULID.
module UlidFixtures
  def identify(label, type = :integer) = type == :ulid ? super.to_s.rjust(26, '0') : super
end

ActiveRecord::FixtureSet.singleton_class.prepend UlidFixtures
