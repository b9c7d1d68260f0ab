# "make run" and "make test" do all set-up. They need Go and a C compiler.

EXE := $(shell go env GOEXE)
export WIREFACE_TEST_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/$(if $(filter darwin,$(shell go env GOOS)),Library/Caches,.cache))/wireface/test-tools

.PHONY: build models run test bench clean

# bin/wireface, and beside it the voice service with its libraries. Without the voice, the room still
# works by typing and captions.
build:
	CGO_ENABLED=0 go build -o bin/wireface$(EXE) ./cmd/wireface
	@bash .ci/build-voice.sh || echo "The voice service could not be built and is left out. It needs a C compiler." >&2

models: build
	@bash .ci/speech-data.sh
	@bin/wireface$(EXE) setup || echo 'Some speech models are missing. "bin/wireface setup" tries again.' >&2

run: models
	bin/wireface$(EXE) up --listen $(ARGS)

test:
	@bash .ci/tools.sh
	@$(MAKE) --no-print-directory models
	@bash .ci/test.sh

# SPEECH=DIR adds the checks on real recordings; docs/voice.md describes the folder.
bench:
	@bash .ci/tools.sh
	@$(MAKE) --no-print-directory models
	SPEECH="$(abspath $(SPEECH))" go test -p 1 -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 60m ./...

clean:
	rm -rf bin
