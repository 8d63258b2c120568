#!/bin/sh
# A worker that waits to be let through; see Gate in the service's tests. It is run through a link,
# because a script that a test has just written may still be open in a child, and then cannot start.
folder=${0%/*}
while [ -d "$folder" ] && [ ! -e "$folder/open" ]; do /bin/sleep 0.05; done
# shellcheck source=/dev/null
. "$folder/command"
