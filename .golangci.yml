version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        room:
          files: ["${base-path}/room/**", "!$test"]
          deny:
            - { pkg: wireface/face, desc: they meet only on the bus }
            - { pkg: wireface/agents, desc: they meet only on the bus }
            - { pkg: wireface/voice, desc: they meet only on the bus }
        rules:
          files: ["${base-path}/room/round/**", "${base-path}/room/consent/**", "${base-path}/room/intent/**", "${base-path}/room/prose/**", "!$test"]
          deny:
            - { pkg: wireface/bus$, desc: the rules are pure }
            - { pkg: wireface/data, desc: the rules are pure }
            - { pkg: github.com/nats-io, desc: the rules are pure }
            - { pkg: os, desc: the rules are pure }
            - { pkg: net$, desc: the rules are pure }
        face:
          files: ["${base-path}/face/**", "!$test"]
          deny:
            - { pkg: wireface/room, desc: they meet only on the bus }
            - { pkg: wireface/voice, desc: they meet only on the bus }
        voice:
          files: ["${base-path}/voice/**", "!$test"]
          deny:
            - { pkg: wireface/room, desc: they meet only on the bus }
            - { pkg: wireface/face, desc: they meet only on the bus }
            - { pkg: wireface/agents, desc: they meet only on the bus }
        agents:
          files: ["${base-path}/agents/**", "!$test"]
          deny:
            - { pkg: wireface/bus, desc: an agent knows nothing of rooms }
            - { pkg: wireface/room, desc: an agent knows nothing of rooms }
            - { pkg: wireface/face, desc: an agent knows nothing of rooms }
            - { pkg: wireface/voice, desc: an agent knows nothing of rooms }
        bus:
          files: ["${base-path}/bus/**", "!$test"]
          deny:
            - { pkg: wireface/room, desc: the bus lies below its clients }
            - { pkg: wireface/face, desc: the bus lies below its clients }
            - { pkg: wireface/voice, desc: the bus lies below its clients }
        leaves:
          files: ["${base-path}/bus/msg/**", "${base-path}/data/**", "!$test"]
          deny:
            - { pkg: wireface/, desc: everything else builds on these }
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Many errors are whole sentences that the user reads or hears.
      - text: "ST1005|error-strings"
        linters: [staticcheck, revive]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [wireface]
