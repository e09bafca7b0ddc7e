-- ${left} against ${right}.

CREATE FUNCTION ${prefix}_cmp(${left}, ${right}) RETURNS integer
	AS ${library}'${compare}' LANGUAGE ${language}
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ${prefix}_cmp(${left}, ${right}) IS 'less-equal-greater';

@include key/comparison.sql name=eq operator== commutator== negator=<> estimator=eq joins=,HASHES,MERGES
@include key/comparison.sql name=ne operator=<> commutator=<> negator== estimator=neq joins=
@include key/comparison.sql name=lt operator=< commutator=> negator=>= estimator=scalarlt
@include key/comparison.sql name=le operator=<= commutator=>= negator=> estimator=scalarle
@include key/comparison.sql name=gt operator=> commutator=< negator=<= estimator=scalargt
@include key/comparison.sql name=ge operator=>= commutator=<= negator=< estimator=scalarge
