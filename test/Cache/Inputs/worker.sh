#!/bin/sh
# Leaves the file "started", installs the file "upgrade" if there is one, and becomes $REAL_WORKER.
touch started
[ ! -e upgrade ] || mv upgrade libLLVM-test.so
LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$PWD LD_PRELOAD=libLLVM-test.so exec "$REAL_WORKER"
