SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.NOTPARALLEL:
.PHONY: help run cluster test lint drill bench overload web setup lint-go lint-web test-go test-web

# Tools that the system lacks are kept here by deploy/local/setup.
export PATH := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/zhiyuan/bin:$(PATH)

SCRIPTS := .ci/run $(addprefix deploy/local/,stack setup with-stack) $(wildcard deploy/local/*.sh)

# The RocketMQ client has data races of its own, so these run without the stack tag.
CONCURRENT := ./api/... ./student/... $(patsubst %,./internal/%/...,catalog coalesce embedded events keys records)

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

test: lint test-go test-web ## Install what is missing, lint, and run every test

lint: lint-go lint-web ## Run the linters and the type checker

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

# One package at a time, because some tests kill the servers that all share.
test-go: setup ## Run the Go tests alone, on a throw-away stack
	deploy/local/with-stack go test -count=1 -p 1 -tags stack ./...
	go test -race $(CONCURRENT)

test-web: setup web/node_modules/.package-lock.json ## Run the pages' unit and browser tests alone
	cd web && npm test && npm run e2e

web/node_modules/.package-lock.json: web/package-lock.json web/package.json
	deploy/local/setup node
	cd web && npm ci
