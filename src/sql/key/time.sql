-- ${type} against timestamptz.  These operators are in no family: the planner
-- rewrites them into bounds on the id.  src/pg/time_rewrite.c depends on the
-- names of the functions here.

@include key/time_bound.sql bound=first
@include key/time_bound.sql bound=last
@include key/time_comparison.sql name=lt operator=< negator=>=
@include key/time_comparison.sql name=le operator=<= negator=>
@include key/time_comparison.sql name=gt operator=> negator=<=
@include key/time_comparison.sql name=ge operator=>= negator=<
