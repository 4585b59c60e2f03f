#!/usr/bin/env bash
# Double-click this in the Finder to start the companion.
"$(dirname "$0")/run" "$@" || { status=$?; read -r -p "Press Return to close. "; exit "$status"; }
