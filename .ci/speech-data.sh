#!/usr/bin/env bash
# Puts Silero and the espeak data beside the programs in bin, from pip and apt where the machine has
# them. Whatever is still missing, "wireface setup" fetches from its makers on GitHub.
set -uo pipefail
bin=$PWD/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

silero() {
	[ -f "$bin/silero_vad.onnx" ] && return
	python3 -m pip download --quiet --no-deps --only-binary :all: --retries 1 silero-vad==6.2.3 &&
		python3 -m zipfile -e silero_vad-*.whl wheel &&
		cp wheel/silero_vad/data/silero_vad.onnx "$bin/"
}

espeak() {
	local found
	for found in "$bin" /usr/share /usr/local/share /usr/lib/*; do
		[ -f "$found/espeak-ng-data/en_dict" ] && return
	done
	{ apt-get download espeak-ng-data || { [ "$(id -u)" -eq 0 ] && apt-get update && apt-get download espeak-ng-data; }; } &&
		dpkg-deb -x espeak-ng-data_*.deb deb &&
		cp -R deb/usr/lib/*/espeak-ng-data "$bin/"
}

silero >/dev/null 2>&1
espeak >/dev/null 2>&1
exit 0
