packages:
  - packages/*
  - bench
  - examples
  - test
  - test/libraries
  - test/libraries/mikro-orm7

# `pnpm test` on a fresh clone installs first.
verifyDepsBeforeRun: install

# These work without their install scripts.
allowBuilds:
  "@prisma/engines": false
  cpu-features: false
  esbuild: false
  msgpackr-extract: false
  prisma: false
  protobufjs: false
  ssh2: false

# Each package's `prepack` builds them all, so they take turns.
workspaceConcurrency: 1
