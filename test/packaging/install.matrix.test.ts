// Packs a fresh clone and installs it with the manual's own lines, into empty folders. Needs an npm registry.
import { cpSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { publint } from 'publint';
import { beforeAll, describe, expect, test } from 'vitest';
import { QUIRKS, startImitation, startRedis } from '../servers/index.ts';
import { CHECKOUT, corepack, JOB_DONE, read, SLOW_MS, sh, useProjects } from './rig.ts';

const { temp, project } = useProjects();
const clone = join(temp, 'clone');
const { version, packageManager } = JSON.parse(read(CHECKOUT, 'package.json'));
const PACKAGES = readdirSync(join(CHECKOUT, 'packages'));
const tarballOf = (name) => join(clone, `fenced-redlock-${name}-${version}.tgz`);

const INSTALL_LINE = /^(npm install|pnpm add|yarn add) .*/gm;
const manual = read(CHECKOUT, 'docs/installing.md');
const lines = manual.match(INSTALL_LINE);
const [npmLine, pnpmLine, yarnLine, gitLine] = lines.map((line) =>
  line.split(' ').map((word) => word.replace('/path/to/clone', clone)),
);

const MANAGERS = {
  npm: ['npm', '--no-audit', '--no-fund'],
  pnpm: [corepack, packageManager],
  'yarn 1': [corepack, 'yarn@1.22.22'],
  'yarn 4': [corepack, 'yarn@4.19.0'],
};

/** Yarn does not read npm's settings, and would keep a copy of each run's tarball in its cache. */
async function yarnSettings(manager) {
  const registry = (await sh(temp, ['npm', 'config', 'get', 'registry'])).trim();
  const cache = join(temp, `cache of ${manager}`);
  if (manager === 'yarn 1') return { YARN_REGISTRY: registry, YARN_CACHE_FOLDER: cache };
  return manager === 'yarn 4' ? { YARN_NPM_REGISTRY_SERVER: registry, YARN_GLOBAL_FOLDER: cache } : {};
}

/** A repository with the checkout's files as they are now, committed or not, and nothing installed. */
async function makeClone() {
  const files = await sh(CHECKOUT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0').filter((file) => file && existsSync(join(CHECKOUT, file)))) {
    cpSync(join(CHECKOUT, file), join(clone, file));
  }
  const git = 'git -c user.name=test -c user.email=test@example.com -c commit.gpgSign=false';
  for (const command of ['init', 'add .', 'commit -m snapshot'])
    await sh(clone, `${git} ${command}`.split(' '));
}

beforeAll(async () => {
  await makeClone();
  await sh(clone, [corepack, 'pnpm', '--filter', './packages/*', 'pack']);
  // The other way of packing must also start from a fresh clone.
  await sh(clone, ['git', 'clean', '-fdx', '--exclude=*.tgz']);
  await sh(clone, /^npx -y pnpm pack.*/m.exec(manual)[0].split(' '));
}, SLOW_MS);

test('the README has no install line but those that are tested here', () => {
  const inReadme = read(CHECKOUT, 'README.md').replaceAll('/path/to/fenced-redlock', '/path/to/clone');
  expect(lines).toHaveLength(4);
  expect(lines).toEqual(expect.arrayContaining([...inReadme.match(INSTALL_LINE)]));
});

/** The same line, with the separate packages in place of the one. */
const separately = ([manager, verb, _tarball, ...peers]) => [
  manager,
  verb,
  ...PACKAGES.map(tarballOf),
  ...peers,
];

test.concurrent.each([
  { manager: 'npm', from: 'the tarball', line: npmLine },
  { manager: 'npm', from: 'git', line: gitLine },
  { manager: 'pnpm', from: 'the tarball', line: pnpmLine },
  { manager: 'yarn 1', from: 'the tarball', line: yarnLine },
  { manager: 'yarn 4', from: 'the tarball', line: yarnLine },
  { manager: 'npm', from: 'separate tarballs', line: separately(npmLine), prefix: '@fenced-redlock/' },
  { manager: 'pnpm', from: 'separate tarballs', line: separately(pnpmLine), prefix: '@fenced-redlock/' },
  { manager: 'yarn 1', from: 'separate tarballs', line: separately(yarnLine), prefix: '@fenced-redlock/' },
])(
  'installed by $manager from $from, the main job and the command run',
  { timeout: SLOW_MS },
  async ({ manager, from, line: [, ...args], prefix }) => {
    const { folder, add, run, mainJob } = project(`${manager} from ${from}`, prefix);
    const env = await yarnSettings(manager);
    await sh(folder, [...MANAGERS[manager], ...args], env);

    // Yarn 4 makes no node_modules, so programs run through it.
    const isPlugAndPlay = manager === 'yarn 4';
    const node = isPlugAndPlay ? [...MANAGERS[manager], 'node'] : [process.execPath];
    expect(await mainJob(node, add('main.mjs'), env)).toEqual(JOB_DONE);
    const command = isPlugAndPlay
      ? [...MANAGERS[manager], 'run', 'fenced-redlock']
      : [join(folder, 'node_modules/.bin/fenced-redlock')];
    expect(await sh(folder, [...command, '--version'], env)).toBe(`${version}\n`);
    const token = await run([...command, 'run', folder, '--', 'printenv', 'FENCED_REDLOCK_TOKEN'], env);
    expect(JSON.parse(token).keys).toEqual([folder]);
  },
);

describe('installed from the tarball', { timeout: SLOW_MS }, () => {
  const { folder, add, mainJob } = project('in other surroundings');
  beforeAll(() => sh(folder, [...MANAGERS.npm, ...npmLine.slice(1)]).then(() => {}), SLOW_MS);

  test.each(Object.keys(QUIRKS))('the main job runs on a server with the quirk %s', async (quirk) => {
    await using server = await startRedis();
    await using endpoint = await startImitation(server, QUIRKS[quirk]);
    const env = { FENCED_REDLOCK_NODES: endpoint.url };
    expect(await mainJob([process.execPath], add('main.mjs'), env)).toEqual(JOB_DONE);
  });

  test('a subscriber hears of each acquisition, claim, write and refusal', async () => {
    const acquisition = ['claiming', 'acquiring'];
    expect(await mainJob([process.execPath], add('traced.mjs'))).toEqual([
      ...acquisition,
      ...acquisition,
      'writing',
      'refusal',
      'writing: STALE_TOKEN',
    ]);
  });
});

describe.each([
  { name: 'fenced-redlock', tarball: join(clone, 'fenced-redlock.tgz') },
  ...PACKAGES.map((name) => ({ name, tarball: tarballOf(name) })),
])('the tarball of $name', ({ name, tarball }) => {
  test('has its licence and the sources of its maps, and passes publint', async () => {
    const folder = join(temp, `unpacked ${name}`);
    mkdirSync(folder);
    await sh(folder, ['tar', '-xzf', tarball, '--strip-components=1']);
    expect(read(folder, 'LICENSE')).toBe(read(CHECKOUT, 'LICENSE'));
    const files = readdirSync(folder, { recursive: true });
    expect(files.filter((file) => /\.test\.|tsbuildinfo/.test(file))).toEqual([]);
    const sources = files
      .filter((file) => file.endsWith('.map'))
      .flatMap((map) =>
        JSON.parse(read(folder, map)).sources.map((source) => join(folder, dirname(map), source)),
      );
    expect(sources).not.toEqual([]);
    expect(sources.filter((source) => !existsSync(source))).toEqual([]);
    expect((await publint({ pkgDir: folder, pack: false, level: 'warning' })).messages).toEqual([]);
  });

  // The command has no types to check.
  if (name === 'cli') return;
  test('passes Are The Types Wrong under every resolution', async () => {
    const attw = join(CHECKOUT, 'test/node_modules/.bin/attw');
    // The kit's types lead to its peers, which its own tarball does not have.
    const ignored = name === 'testing' ? ['--ignore-rules', 'internal-resolution-error'] : [];
    expect(await sh(temp, [attw, tarball, '--profile', 'strict', ...ignored])).toContain('No problems found');
  });
});
