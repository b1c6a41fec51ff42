#!/bin/sh
# Double-click to play. It finds a Python that is new enough, and runs launch.py with it.
launcher="$(dirname "$0")/launch.py"
unset PYTHONHOME PYTHONPATH

for name in python3 python3.14 python3.13 python3.12 python3.11 python3.15; do
  python=$(command -v "$name") || continue
  # Apple's own is too old, and merely asking it offers to install the developer tools.
  [ "$(uname)" = Darwin ] && [ "$python" = /usr/bin/python3 ] && continue
  if "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" -I "$launcher" "$@"
  fi
done
command -v uv >/dev/null && exec uv run --no-config "$launcher" "$@"

echo "Kuhhandel needs Python 3.11 or later, which is free."
echo "Install it from https://www.python.org/downloads/ and double-click this file again."
exit 1
