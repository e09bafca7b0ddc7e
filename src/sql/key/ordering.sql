-- The operators, index classes and aggregates of ${type}.
--
-- Operators go in pg_catalog.  Elsewhere they would be lost off the
-- search_path, and NULLIF and IS DISTINCT FROM, which cannot name a schema,
-- would fail in a restore.
--
-- A family with members against ${peer} also needs ${peer} op ${peer}.  Those
-- are private copies: with core's operators in our families, the planner stops
-- propagating equalities in queries that have nothing to do with us.

@include key/comparisons.sql left=${type} right=${type} prefix=${type} mark= commutator_mark=
@include key/comparisons.sql left=${type} right=${peer} prefix=${type}_${peer} mark= commutator_mark=${reverse_mark}
@include key/comparisons.sql left=${peer} right=${type} prefix=${peer}_${type} mark=${reverse_mark} commutator_mark=
@include key/comparisons.sql left=${peer} right=${peer} prefix=${type}_peer mark=~ commutator_mark=~
@include key/btree.sql
@include key/hash.sql
@include key/brin.sql
@include key/time.sql
@include key/aggregate.sql aggregate=min keep=smaller operator=<
@include key/aggregate.sql aggregate=max keep=larger operator=>
