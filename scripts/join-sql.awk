# Joins the pieces of the install script:  awk -f join-sql.awk FILE [NAME=VALUE ...]
#
# Three directives are understood at the start of a line:
#
#   @set NAME=VALUE ...            makes ${NAME} stand for VALUE from here on
#   @include FILE NAME=VALUE ...   does the same, then inserts FILE
#   @since MAJOR                   ends the file here if ${major} is lower
#
# An included file is found from the first file's folder.  Values cannot hold
# spaces.

function fail(message) {
	print "join-sql.awk: " message | "cat >&2"
	close("cat >&2")
	exit 1
}

function assign(word,    equals) {
	equals = index(word, "=")
	if (equals == 0)
		fail("expected NAME=VALUE, found " word)
	values[substr(word, 1, equals - 1)] = equals < length(word) ? substr(word, equals + 1) : ""
}

function expand(line,    name) {
	while (match(line, /\$[{][a-z_]+[}]/)) {
		name = substr(line, RSTART + 2, RLENGTH - 3)
		if (!(name in values))
			fail("${" name "} is not set")
		line = before(line, RSTART) values[name] after(line, RSTART + RLENGTH)
	}
	return line
}

function before(text, position) {
	return position > 1 ? substr(text, 1, position - 1) : ""
}

function after(text, position) {
	return position <= length(text) ? substr(text, position) : ""
}

function join(path,    status, line, words, count, i) {
	while ((status = (getline line < path)) > 0) {
		line = expand(line)
		if (line !~ /^@(set|include|since) /) {
			print line
			continue
		}
		count = split(line, words, " ")
		if (words[1] == "@since" && values["major"] + 0 < words[2] + 0)
			break
		for (i = words[1] == "@set" ? 2 : 3; i <= count; i++)
			assign(words[i])
		if (words[1] == "@include") {
			join(folder words[2])
			print ""
		}
	}
	if (status < 0)
		fail("cannot read " path)
	close(path)
}

BEGIN {
	folder = ARGV[1]
	sub(/[^\/]*$/, "", folder)
	for (argument = 2; argument < ARGC; argument++)
		assign(ARGV[argument])
	join(ARGV[1])
}
