import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline/promises';
import { findProgram } from './requirements.js';

/** @typedef {import('./requirements.js').Requirement} Requirement */

/** @type {Record<import('./requirements.js').Manager, { program: string, asRoot: boolean, steps: (packages: string) => string[] }>} */
const MANAGERS = {
  apt: {
    program: 'apt-get',
    asRoot: true,
    steps: (packages) => ['apt-get update', `apt-get install -y --no-install-recommends ${packages}`],
  },
  dnf: { program: 'dnf', asRoot: true, steps: (packages) => [`dnf install -y ${packages}`] },
  brew: { program: 'brew', asRoot: false, steps: (packages) => [`brew install ${packages}`] },
  winget: { program: 'winget', asRoot: false, steps: (packages) => [`winget install ${packages}`] },
};

/** The one install script that matters, that of `gl`, is run separately. */
export const INSTALL_PACKAGES = 'npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error';

/** @type {() => boolean} */
const isRoot = () => process.getuid?.() === 0;

/**
 * The one shell command that installs these requirements here, if this machine has a package manager that we know.
 * @param {Requirement[]} missing
 * @returns {string | undefined}
 */
export function installCommand(missing) {
  const names = /** @type {(keyof typeof MANAGERS)[]} */ (Object.keys(MANAGERS));
  const name = names.find(
    (each) => findProgram(MANAGERS[each].program) && missing.every(({ packages }) => packages[each]),
  );
  if (!name) return undefined;
  const prefix = MANAGERS[name].asRoot && !isRoot() ? 'sudo ' : '';
  const steps = MANAGERS[name].steps(missing.map(({ packages }) => packages[name]).join(' '));
  return steps.map((step) => prefix + step).join(' && ');
}

/**
 * Runs a command with its output on standard error, and throws if it fails.
 * @param {string} command
 * @param {string} [folder]
 * @returns {void}
 */
export function runVisibly(command, folder) {
  console.error(`swagmusic: ${command}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const { status } = spawnSync(command, { shell: true, cwd: folder, env, stdio: ['inherit', 2, 2] });
  if (status !== 0) throw new Error(`This failed: ${command}`);
}

/** @type {(command: string) => Promise<boolean>} */
async function offer(command) {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await lines.question(`Run \`${command}\`? [Y/n] `).finally(() => lines.close());
  return !/^n/i.test(answer);
}

/**
 * Installs what is missing: as root or when `agreed`, without asking; on a terminal, after asking; otherwise it
 * throws with the command to run.
 * @param {Requirement[]} requirements
 * @param {boolean} [agreed]
 * @returns {Promise<void>}
 */
export async function installMissing(requirements, agreed = false) {
  const missing = requirements.filter(({ present }) => !present());
  if (missing.length === 0) return;
  const names = missing.map(({ name }) => name).join(', ');
  const command = installCommand(missing);
  if (!command) throw new Error(`Missing: ${names}. Install with this system's package manager, and try again.`);
  if (!agreed && !isRoot() && !(await offer(command)))
    throw new Error(`Missing: ${names}. Run this, and try again:\n  ${command}`);
  runVisibly(command);
}
