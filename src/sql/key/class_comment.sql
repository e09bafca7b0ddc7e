COMMENT ON OPERATOR CLASS ${class} USING ${method} IS '${method} index on ${type}';
COMMENT ON OPERATOR FAMILY ${class} USING ${method} IS
	'${method} index on ${type}, searched by ${type} or ${peer}';
