AllCops:
  TargetRubyVersion: 3.1
  NewCops: enable
  SuggestExtensions: false

Layout/LineLength:
  Max: 100

# The manual explains the examples.
Style/Documentation:
  Enabled: false
