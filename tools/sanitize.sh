#!/usr/bin/env bash
# Runs the tests that reach C on a build with AddressSanitizer and UBSan. Needs gcc.
set -euo pipefail
cd "$(dirname "$0")/.."
library=$(mktemp -d)
trap 'rm -rf "$library"' EXIT

sanitizers='-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all'
cat >"$library/flags.mk" <<FLAGS
CFLAGS = -g -O1 -fno-omit-frame-pointer -DSCRIBE_EXACT_ALLOCATIONS $sanitizers
LDFLAGS += $sanitizers
FLAGS
R_MAKEVARS_USER=$library/flags.mk \
  R CMD INSTALL --preclean --clean --no-test-load -l "$library" . >"$library/log" 2>&1 ||
  { cat "$library/log"; exit 1; }

# R keeps its memory until it exits, which is no leak of ours.
R_LIBS=$library NOT_CRAN=true SCRIBE_DATA='' SCRIBE_ROUNDS=${SCRIBE_ROUNDS:-15} \
  ASAN_OPTIONS=detect_leaks=0 LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(g++ -print-file-name=libstdc++.so)" \
  Rscript -e 'testthat::test_dir(
    "tests/testthat", package = "scribe", load_package = "installed", reporter = "check",
    filter = "^(command|plot|read|report|run|workers|input-(experiment|monocle2|seurat))", invert = TRUE
  )'
