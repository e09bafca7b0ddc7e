# frozen_string_literal: true

# Polymorphic links, in a Rails application with Active Storage and Action Text.

require 'tmpdir'
require 'rails'
require 'active_record/railtie'
require 'active_storage/engine'
require 'action_text/engine'
require_relative 'checks'

ROOT = Dir.mktmpdir
INITIALIZERS = FileUtils.mkdir_p("#{ROOT}/config/initializers").first
FileUtils.cp %w[examples/activerecord/ulid.rb examples/activerecord/ulid_defaults.rb], INITIALIZERS
MANUAL = File.read('docs/frameworks.md', encoding: 'UTF-8')
ENV['DATABASE_URL'] = "postgresql:///#{ENV.fetch('PGDATABASE')}"

class App < Rails::Application
  config.load_defaults 7.2
  config.root = ROOT
  config.eager_load = false
  config.logger = Logger.new(nil)
  config.secret_key_base = SecureRandom.hex
  config.active_job.queue_adapter = :test
  config.active_storage.service = :disk
  config.active_storage.service_configurations = { disk: { service: 'Disk', root: ROOT } }
end
App.initialize!

class User < ActiveRecord::Base
  has_one_attached :passport
  has_rich_text :biography
  has_many :comments, as: :subject
end

# This model keeps its integer key.
class Team < ActiveRecord::Base
  has_one_attached :logo
  has_many :comments, as: :subject
end

class Comment < ActiveRecord::Base
  belongs_to :subject, polymorphic: true, optional: true
end

[ActiveStorage, ActionText].each do |library|
  require library::Engine.root.glob('db/migrate/*_create_*_tables.rb').first
end

def db = ActiveRecord::Base.connection

def forget_columns
  db.schema_cache.clear!
  ActiveRecord::Base.descendants.reject(&:abstract_class?).each(&:reset_column_information)
end

# The libraries' own migrations, and the application's.
def create_tables(**reference)
  db.tables.each { |table| db.drop_table table, force: :cascade }
  [CreateActiveStorageTables, CreateActionTextTables].each { |tables| tables.migrate(:up) }
  db.create_table :users, id: :ulid
  db.create_table :teams
  db.create_table(:comments) { |t| t.references :subject, polymorphic: true, **reference }
  forget_columns
end

def link_types
  %w[active_storage_attachments action_text_rich_texts comments].map do |table|
    db.columns(table).find { |column| column.name.match?(/\A(record|subject)_id/) }.sql_type
  end
end

def file(text) = { io: StringIO.new(text), filename: 'file.txt' }

def belongings(user)
  [user.passport.download, user.biography.to_plain_text, user.comments.map(&:subject)]
end

def check_own_links(ann, bob, kind)
  ann.update!(passport: file('of Ann'), biography: 'Ann', comments: [Comment.new])
  users = User.where(id: [ann.id, bob.id]).order(:id)
  links = %i[passport_attachment rich_text_biography comments]
  ways = { alone: users, preloaded: users.preload(links), joined: users.eager_load(links) }
  ways.each do |way, loaded|
    check loaded.map { belongings(_1) }, [['of Ann', 'Ann', [ann]], [nil, '', []]],
          "#{kind}, #{way}: only Ann has her file, text and comment"
  end
end

# Action Text attaches an embedded file to its own row, so that row's key must fit too.
def check_embedded_file(user, kind)
  blob = ActiveStorage::Blob.create_and_upload!(**file('embedded'))
  user.update!(biography: ActionText::Content.new.append_attachables(blob))
  check user.reload.biography.embeds.map(&:download), ['embedded'], "#{kind}: text embeds a file"
end

ActiveRecord::Migration.verbose = false
db.enable_extension 'ulid'

create_tables
ann, bob = Array.new(2) { User.create! }
check link_types, %w[ulid] * 3, 'new links are ulid columns'
db.add_reference :teams, :owner, polymorphic: true
db.add_reference :teams, :parent
check db.columns(:teams).map(&:sql_type).last(3), ['character varying', 'ulid', 'bigint'],
      'so is one that is added, but only if it is polymorphic'
check_own_links ann, bob, 'ulid'
check_embedded_file bob, 'ulid'
check raised { Team.create!.comments.create! }, TypeError, 'they refuse an integer key'

# The tables of an application that had them before it had ulid keys.
Rails.configuration.generators.options[:active_record].delete(:primary_key_type)
create_tables(type: :bigint)
ann, bob = Array.new(2) { User.create! }
check link_types, %w[bigint] * 3, 'old links are bigint columns'
team = Team.create!(logo: file('of the team'))
{
  'attaching a file' => -> { ann.passport.attach(file('of Ann')) },
  'reading a file' => -> { bob.passport.download },
  'preloading files' => -> { User.with_attached_passport.load },
  'writing text' => -> { User.first.update!(biography: 'Ann') },
  'reading text' => -> { bob.biography },
  'a new comment' => -> { Comment.create!(subject: User.first) },
  'a query for comments' => -> { Comment.where(subject: bob).load },
  'insert_all' => -> { Comment.insert_all([{ subject_id: ann.id.downcase }]) },
  'a UUID' => -> { Comment.create!(subject_id: FIXTURE[:uuid]) }
}.each { |name, action| check raised(&action), TypeError, "#{name} is an error" }
check raised { User.joins(:comments).load }, ActiveRecord::StatementInvalid, 'so is a join'
found = ['7', '7-a-slug', '-7', '1' * 26].map { Comment.new(subject_id: _1).subject_id }
check found, [7, 7, -7, ('1' * 26).to_i], 'other text is read as an integer, as before'

db.instance_eval MANUAL[/^```ruby\n(.*?)^```/m, 1]
db.change_column :comments, :subject_id, :string
forget_columns
ann, bob = User.order(:id).to_a
check_own_links ann, bob, "after the manual's migration"
check_embedded_file bob, "after the manual's migration"
check Team.find(team.id).logo.download, 'of the team', 'a row with an integer key keeps its file'
done
