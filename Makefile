SHELL := bash
.SHELLFLAGS := -euo pipefail -c
MAKEFLAGS += --no-print-directory
.PHONY: help run cluster test lint drill bench overload web dist setup lint-go lint-web lint-deploy
.PHONY: test-go test-web test-drill test-outside test-inside
.PHONY: test-sharing test-alone test-secured test-race tested-binary

# Tools that the system lacks are kept here by deploy/local/setup.
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/zhiyuan
export PATH := $(CACHE)/bin:$(PATH)
# Its findings name files by their whole path, so checkouts cannot share them.
export GOLANGCI_LINT_CACHE := $(CACHE)/lint$(CURDIR)

SCRIPTS := .ci/run deploy/check deploy/configure $(addprefix deploy/local/,stack setup with-stack) $(wildcard deploy/local/*.sh)

# The RocketMQ client has data races of its own, so these run without the stack tag.
CONCURRENT := ./api/... ./student/... $(patsubst %,./internal/%/...,catalog coalesce embedded events keys records)

RELEASE ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-10s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: ## Run an invented province; needs only Go
	go build -o bin/zhiyuan ./cmd/zhiyuan
	bin/zhiyuan demo --data .demo

cluster: ## Run it on real Redis, RocketMQ and MySQL shards
	deploy/local/setup servers
	go build -o bin/zhiyuan ./cmd/zhiyuan
	deploy/local/stack up
	@echo "The servers outlive the demo; deploy/local/stack down stops them."
	bin/zhiyuan demo --data .demo-cluster --stack "$${ZHIYUAN_STACK:-.stack}/stack.yaml"

dist: ## Build the binaries of a release, and their checksums, into dist/
	rm -rf dist
	for platform in $(PLATFORMS); do \
		export GOTOOLCHAIN=auto CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/}; \
		go build -trimpath -ldflags '-s -w -X main.release=$(RELEASE)' -o "dist/zhiyuan-$$GOOS-$$GOARCH$$(go env GOEXE)" ./cmd/zhiyuan; \
	done
	cd dist && shasum -a 256 zhiyuan-* >SHA256SUMS

test: ## Install what is missing, lint, and run every test
	$(MAKE) -j1 lint test-go test-web

lint: lint-go lint-web lint-deploy ## Run the linters and the type checker, and validate the deployments

drill: ## Run the long fault drills on a throw-away stack
	deploy/local/setup servers
	deploy/local/with-stack go test -count=1 -tags stack -timeout 3h -v ./test/drill -args -long

bench: ## Measure saves, reads and sign-ins beside the references; BENCH holds more flags
	deploy/local/setup servers load
	go build -o bin/ ./cmd/zhiyuan ./bench/speed
	ulimit -n "$$(ulimit -Hn)" && deploy/local/with-stack bin/speed $(BENCH)

overload: ## Offer three times a site's capacity through nginx; needs root
	deploy/local/setup servers checks
	deploy/local/with-stack go test -tags stack -run '^$$' -bench Overload -benchtime 1x ./bench/overload

web: web/node_modules/.package-lock.json ## Rebuild web/dist, which is committed
	cd web && npm run build && npm run build:console

setup: ## Install what the linters and tests need
	deploy/local/setup

lint-go: setup
	go mod tidy -diff
	golangci-lint run
	shellcheck --external-sources $(SCRIPTS)

lint-web: web/node_modules/.package-lock.json
	cd web && npm run lint && npm run typecheck
	cd web && fresh=$$(mktemp -d) && trap 'rm -rf "$$fresh"' EXIT && \
		npm run build -- --outDir "$$fresh" --emptyOutDir --logLevel warn && \
		{ diff -rq dist "$$fresh" || { echo "web/dist is out of date: run make web" >&2; exit 1; }; } && \
		npm run build:console -- --outDir "$$fresh" --emptyOutDir --logLevel warn && \
		{ diff -rq console/dist "$$fresh" || { echo "web/console/dist is out of date: run make web" >&2; exit 1; }; }

lint-deploy: setup
	deploy/check

# The drill allows healthy shards no error, so nothing runs beside it. The others often wait for servers.
test-go: setup tested-binary ## Run the Go tests alone, on throw-away stacks
	$(MAKE) -j1 test-drill
	$(MAKE) -j2 test-outside test-inside test-secured test-race

test-web: setup web/node_modules/.package-lock.json tested-binary ## Run the pages' unit and browser tests alone
	cd web && npm test && PAGES_BINARY='$(TESTED)' npm run e2e

# Every suite that drives the binary would otherwise link its own.
TESTED := $(CURDIR)/bin/tested/zhiyuan

tested-binary:
	go build -buildvcs=false -ldflags '-s -w' -o '$(TESTED)' ./cmd/zhiyuan

# golangci-lint runs vet. On a slow machine the drill comes near the default limit of ten minutes.
GO_TEST := env RIG_BINARY='$(TESTED)' go test -count=1 -vet=off -timeout 30m

# The drill leaves a fifth shard behind, so it shares its stack with nothing.
test-drill: tested-binary
	deploy/local/with-stack $(GO_TEST) -tags stack ./test/drill/...

# One package at a time, because they kill the stack's servers.
test-outside: tested-binary
	deploy/local/with-stack $(GO_TEST) -tags stack -p 1 $$(go list -tags stack ./test/... | grep -vE '/test/(drill|secured)')

# These kill, reconfigure or time the servers. The other packages can share them.
ALONE := internal/broker internal/search partition

test-inside: tested-binary
	STACK_SERVERS='mysql namesrv elasticsearch redis-0 redis-1 broker-0 broker-1' deploy/local/with-stack $(MAKE) -j1 test-sharing test-alone

test-sharing:
	$(GO_TEST) -tags stack -p 2 $$(go list -tags stack ./... | grep -v -e ^zhiyuan/test/ $(ALONE:%=-e '^zhiyuan/%$$'))

test-alone:
	$(GO_TEST) -tags stack -p 1 $(ALONE:%=./%)

# It starts a stack of its own, with the MySQL that with-stack would choose.
test-secured: tested-binary
	MYSQLD="$${MYSQLD:-$(wildcard $(CACHE)/mysql-8.4/bin/mysqld)}" $(GO_TEST) -tags stack ./test/secured

test-race: tested-binary
	$(GO_TEST) -race $(CONCURRENT)

web/node_modules/.package-lock.json: web/package-lock.json web/package.json
	deploy/local/setup node
	cd web && npm ci
