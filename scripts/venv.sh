#!/bin/sh
# Makes .venv with $PYTHON, or else with the first Python on the path that is new enough.

if [ -n "$PYTHON" ]; then set -- "$PYTHON"; else set -- python3 python3.14 python3.13 python3.12 python3.11 python; fi

for python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        echo "Setting up .venv with $("$python" --version). The first time takes a minute or so."
        "$python" -m venv --clear .venv && exit
        echo "$python cannot make a virtual environment. On Debian and Ubuntu, install python3-venv." >&2
        exit 1
    fi
done
echo "Wartable needs Python 3.11 or later, and found none among: $*. Name one with: make PYTHON=PATH play" >&2
exit 1
