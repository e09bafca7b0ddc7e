	OPERATOR 1 ${mark}<${mark} (${left}, ${right}),
	OPERATOR 2 ${mark}<=${mark} (${left}, ${right}),
	OPERATOR 3 ${mark}=${mark} (${left}, ${right}),
	OPERATOR 4 ${mark}>=${mark} (${left}, ${right}),
	OPERATOR 5 ${mark}>${mark} (${left}, ${right})${end}
