import { execFileSync } from 'node:child_process';
import { presetJsonSchema } from '../../src/presets.js';
import { packageFile } from '../../src/system/package-files.js';

interface Schema {
  type?: string;
  description?: string;
  default?: unknown;
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
  pattern?: string;
  minimum?: number;
  maximum?: number;
}

const help = (...command: string[]): string =>
  execFileSync(process.execPath, [packageFile('bin/swagmusic.js'), ...command, '--help'], { encoding: 'utf8' });

function commandsPage(): string {
  const names = [
    ...help()
      .split('Commands:')[1]
      .matchAll(/^ {2}(\w+)/gm),
  ]
    .map((match) => match[1])
    .filter((name) => name !== 'help');
  return `# The command line

\`npm run docs\` writes this page from the help. Results go to standard output, and progress and messages to standard
error. An existing file is replaced only with \`--force\` or a yes on a terminal, and an input never.

| Exit status | Meaning |
|---|---|
| 0 | done |
| 1 | a job failed, a snapshot differs, or the machine lacks something |
| 2 | bad usage or bad input |
| 130, 143 | stopped by Ctrl-C, or by SIGTERM |

| Variable | Meaning |
|---|---|
| \`SWAGMUSIC_CACHE_DIR\` | the cache; by default \`swagmusic\` in \`$XDG_CACHE_HOME\` or \`~/.cache\` |
| \`SWAGMUSIC_CACHE_MB\` | the limit of the cache, and again of the work that killed runs left; 2048 by default |
| \`SWAGMUSIC_GL\` | one GL back end, in place of [the search](install.md#gl-back-ends) |
| \`FFMPEG_PATH\`, \`YT_DLP_PATH\` | the programs to use |

\`\`\`
${help()}\`\`\`
${names.map((name) => `\n## ${name}\n\n\`\`\`\n${help(name)}\`\`\`\n`).join('')}`;
}

function valuesOf(schema: Schema): string {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(valuesOf))].join(', or ');
  if (schema.enum || schema.const !== undefined)
    return (schema.enum ?? [schema.const]).map((value) => `\`${value}\``).join(' ');
  if (schema.maximum !== undefined) return `${schema.minimum ?? 0} to ${schema.maximum}`;
  if (schema.type === 'array')
    return schema.items && !schema.items.properties ? `list of ${valuesOf(schema.items)}` : 'list';
  return schema.pattern?.startsWith('^#') ? '`#rrggbb`' : (schema.type ?? '');
}

function rowsOf(path: string, schema: Schema): string[] {
  const within = (prefix: string, { properties = {} }: Schema = {}): string[] =>
    Object.entries(properties).flatMap(([name, field]) => rowsOf(`${prefix}.${name}`, field));
  if (schema.properties) return within(path, schema);
  const given = JSON.stringify(schema.default) ?? '';
  const fallback = given && given.length <= 60 ? `\`${given}\`` : '';
  return [
    `| \`${path}\` | ${valuesOf(schema)} | ${fallback} | ${schema.description ?? ''} |`,
    ...within(`${path}.N`, schema.items),
  ];
}

function fieldsPage(): string {
  const sections = Object.entries((presetJsonSchema() as Schema).properties ?? {})
    .filter(([, section]) => section.properties)
    .map(
      ([name, section]) =>
        `\n## ${name}\n\n| Field | Values | Default | Meaning |\n|---|---|---|---|\n${rowsOf(name, section).join('\n')}\n`,
    );
  return `# Preset fields

\`npm run docs\` writes this page from the schema. \`N\` is a position in a list, from 0. [Presets](presets.md) says how to use them.
${sections.join('')}`;
}

/** Their text, by path in the package. */
export function generatedFiles(): Record<string, string> {
  return {
    'docs/cli.md': commandsPage(),
    'docs/preset-fields.md': fieldsPage(),
    'presets/preset.schema.json': `${JSON.stringify(presetJsonSchema())}\n`,
  };
}
