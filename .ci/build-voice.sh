#!/usr/bin/env bash
# Builds bin/wireface-voice, and puts its native libraries beside it, so that it runs without Go's module cache.
set -euo pipefail
linking=
[ "$(go env GOOS)" != darwin ] || linking=-extldflags=-Wl,-rpath,@executable_path # cgo refuses this flag in source
CGO_ENABLED=1 go build -ldflags="$linking" -o "bin/wireface-voice$(go env GOEXE)" ./cmd/wireface-voice

# The speech module names its folder of libraries for this system in its linker flags.
folders=$(CGO_ENABLED=1 go list -deps -f '{{range .CgoLDFLAGS}}{{println .}}{{end}}' ./cmd/wireface-voice | sed -n 's/^-L *//; /sherpa-onnx/{/^-/!p;}')
while read -r folder; do
	for library in "$folder"/*; do
		case $library in
		*cxx-api*) ;;
		*) cmp -s "$library" "bin/${library##*/}" || install -m 644 "$library" bin/ ;;
		esac
	done
done <<<"$folders"
