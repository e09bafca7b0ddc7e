-- Generated time columns in each kind of inheritance, for the changelog's step.

CREATE EXTENSION ulid;

-- The columns of a table that is attached with INHERIT stay its own.  One such child is
-- older than its parent, and one is younger.
CREATE TABLE older (id ulid, made timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED);
CREATE TABLE parent (LIKE older INCLUDING GENERATED);
CREATE TABLE younger (LIKE older INCLUDING GENERATED);
ALTER TABLE older INHERIT parent;
ALTER TABLE younger INHERIT parent;

-- This one is attached below a child that only inherits its columns, and has a second parent.
CREATE TABLE middle () INHERITS (parent);
CREATE TABLE other_parent (LIKE older INCLUDING GENERATED);
CREATE TABLE grandchild (LIKE older INCLUDING GENERATED);
ALTER TABLE grandchild INHERIT middle, INHERIT other_parent;

-- This one's parent lacks the column, so it needs a CHECK of its own.
CREATE TABLE plain (id ulid);
CREATE TABLE timed (LIKE older INCLUDING GENERATED);
ALTER TABLE timed INHERIT plain;

CREATE TABLE parted (LIKE older INCLUDING GENERATED) PARTITION BY RANGE (id);
CREATE TABLE part (LIKE older INCLUDING GENERATED);
ALTER TABLE parted ATTACH PARTITION part DEFAULT;
