<?php

// TAP.

function check($found, $expected, $name)
{
    printf("%s %d - %s\n", $found === $expected ? 'ok' : 'not ok', ++$GLOBALS['tests'], $name);
    if ($found !== $expected) {
        fprintf(STDERR, "found %s, expected %s\n", json_encode($found), json_encode($expected));
    }
}

// The SQLSTATE that an action fails with, or null.
function raised($action)
{
    try {
        $action();
        return null;
    } catch (PDOException $error) {
        return $error->getCode();
    }
}
