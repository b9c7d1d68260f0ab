#!/usr/bin/env bash
# Lints and tests everything. It lists what it had to skip, and with CI=true a skip is a failure.
set -euo pipefail
PATH=$WIREFACE_TEST_TOOLS/bin:$PATH
results=$(mktemp)
trap 'rm -f "$results"' EXIT
skipped=()

go vet ./...
# The voice service needs each system's own C compiler; all else must compile for all three.
portable=$(go list -f '{{.ImportPath}} {{join .Deps " "}}' ./... | grep -vE 'malgo|onnx' | cut -d' ' -f1)
for system in windows darwin; do
	# shellcheck disable=SC2086 # one package a word
	GOOS=$system CGO_ENABLED=0 go build $portable
done
golangci-lint run ./...
if command -v npm >/dev/null; then
	npm ci --prefix .ci/js --ignore-scripts --no-audit --no-fund --loglevel=error
	npm run --prefix .ci/js --silent lint
else
	skipped+=("the JavaScript linter and type check: npm is not installed")
fi

go test -short -race ./...
# One package at a time: the agents, the speech models and the browser each want the processor.
gotestsum --format pkgname --jsonfile "$results" -- -count=1 -p 1 -timeout 20m ./...

while read -r test; do
	skipped+=("$test")
done < <(sed -n 's/.*"Action":"skip","Package":"\([^"]*\)","Test":"\([^"]*\)".*/\1 \2/p' "$results")
if [ ${#skipped[@]} -gt 0 ]; then
	printf 'Skipped: %s\n' "${skipped[@]}" >&2
	[ "${CI:-}" != true ] || { echo "With CI=true nothing may be skipped." >&2; exit 1; }
fi
