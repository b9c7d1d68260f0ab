#!/usr/bin/env bash
# Installs what the tests need into $WIREFACE_TEST_TOOLS, and system packages only as root.
# What it cannot install it reports; the tests that need it are then skipped, and listed.
set -uo pipefail
tools=$WIREFACE_TEST_TOOLS
mkdir -p "$tools/bin"

missing() { echo "test tools: $*" >&2; }

system_packages() {
	local wanted=() pair
	for pair in cc:gcc pulseaudio:pulseaudio pactl:pulseaudio-utils espeak-ng:espeak-ng sox:sox bzip2:bzip2 \
		chromium:chromium dbus-daemon:dbus-daemon ip:iproute2 unshare:util-linux setpriv:util-linux node:nodejs npm:npm; do
		PATH=$PATH:/usr/sbin:/sbin command -v "${pair%:*}" >/dev/null || wanted+=("${pair#*:}")
	done
	[ ${#wanted[@]} -eq 0 ] && return
	if [ "$(id -u)" -ne 0 ] || ! command -v apt-get >/dev/null; then
		missing "install these system packages to run every test: ${wanted[*]}"
		return
	fi
	apt-get update -qq &&
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${wanted[@]}" fonts-dejavu-core >/dev/null
}

# go_tool PACKAGE@VERSION installs a program, unless that version of it is there.
go_tool() {
	local name=${1%@*}
	go version -m "$tools/bin/${name##*/}" 2>/dev/null | grep -q "^.mod.*${1#*@}" || GOBIN=$tools/bin go install "$1"
}

# The agent CLIs, at the versions that agents/agenttest pins.
agent_clis() {
	local pinned=agents/agenttest/package.json dir=$tools/agents
	cmp -s "$pinned" "$dir/installed.json" && return
	mkdir -p "$dir" && cp "$pinned" "$dir/package.json" &&
		npm install --prefix "$dir" --no-audit --no-fund --no-package-lock --loglevel=error &&
		cp "$pinned" "$dir/installed.json"
}

system_packages || missing "the system packages could not be installed"
go_tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 || exit
go_tool gotest.tools/gotestsum@v1.13.0 || exit
go mod download || exit
agent_clis || missing "the agent CLIs could not be installed; they need Node.js 20 and npm"
