# frozen_string_literal: true

# TAP, and the fixture.

require 'json'

FIXTURE = JSON.parse(File.read('test/frameworks/fixture.json'), symbolize_names: true)
NUMBERS = (1..).each

def check(found, expected, name)
  puts "#{found == expected ? 'ok' : 'not ok'} #{NUMBERS.next} - #{name}"
  warn "found #{found.inspect}, expected #{expected.inspect}" if found != expected
end

def done = puts("1..#{NUMBERS.peek - 1}")

# The class of the block's exception, or nil.
def raised
  yield
  nil
rescue StandardError => e
  e.class
end
