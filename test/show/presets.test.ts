import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, listPresets, presetJsonSchema, resolvePreset } from '../../src/index.js';
import { scratchFolder } from '../support/scratch.js';

function write(files) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'looks'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return { folder, preset: join(folder, Object.keys(files)[0]) };
}

test('every built-in preset is described, and reads back unchanged from what `presets` prints', async () => {
  const presets = await listPresets();
  expect(presets.map(({ name }) => name)).toEqual([
    'swag',
    'classic',
    'confetti',
    'disco',
    'fish',
    'lofi',
    'rock',
    'rooftop',
  ]);
  for (const { name, description } of presets) {
    const full = await resolvePreset({ preset: name });
    expect(description).not.toBe('');
    expect(await resolvePreset(write({ 'copy.json': JSON.stringify(full) }))).toEqual(full);
  }
});

test('a file extends another, and each names files relative to itself', async () => {
  const { folder, preset } = write({
    'mine.yaml': '\ufeffextends: looks/base.json\r\n\r\ncamera:\r\n  motion: 0.5\r\n  pace: null\r\n',
    'looks/base.json': '{\n\t"extends": "ROCK",\n\t"text": {"coverFile": "art.png"}\n}',
  });
  expect(await resolvePreset({ preset })).toMatchObject({
    stage: { kind: 'rock' },
    camera: { motion: 0.5, pace: 1 },
    text: { coverFile: join(folder, 'looks/art.png') },
  });
});

test('--set takes numbers, switches, lists, colours and text as each is meant', async () => {
  const set = [
    'camera.pace=0.5',
    'cast.visible=false',
    'dance.styles=[rock, disco]',
    'palette.choices[1].primary=#112233',
    'text.title=1999',
    'text.artist=[a]: b #c',
  ];
  const preset = await resolvePreset({ set });
  expect(preset).toMatchObject({
    camera: { pace: 0.5 },
    cast: { visible: false },
    dance: { styles: ['rock', 'disco'] },
    text: { title: '1999', artist: '[a]: b #c' },
  });
  expect(preset.palette.choices[1].primary).toBe('#112233');
  expect((await resolvePreset()).palette.choices[1].primary).not.toBe('#112233');
});

test.each([
  [{ 'a.json': '{"camra": {}}' }, /a\.json, the field "camra" does not exist. Did you mean "camera"\?/],
  [
    { 'a.yaml': 'extends: b.yaml', 'b.yaml': 'dance: {crew: {Size: 2}}' },
    /b\.yaml, the field "dance.crew.Size" does not exist. Did you mean "size"\?/,
  ],
  [{ 'a.yaml': 'stage: {kind: disko}' }, /"stage.kind" cannot be "disko". Did you mean "disco"\?/],
  [{ 'a.yaml': 'camera: {pace: 9}' }, /"camera.pace" cannot be 9: expected number to be <=2/],
  [{ 'a.yaml': 'stage:\n  background:\n    color: #ff0000' }, /put quotes/],
  [{ 'a.yaml': 'extends: b.yaml', 'b.yaml': 'extends: a.yaml' }, /extends itself/],
  [{ 'a.json': '{"stage": {}, "stage": {}}' }, /a\.json is not valid JSON or YAML: the field "stage" is given twice/],
  [{ 'a.yaml': 'stage:\n  background:\n    color: #0f0  # green' }, /put quotes/],
  [{ 'a.json': '{\n// mine\n"extends": "swag"}' }, /JSON has no comments/],
  [{ 'a.yaml': 'text: {title: 1999}' }, /Put quotes around it/],
  [{ 'a.json': '' }, /expected fields/],
  [{ 'a.json': Buffer.from('\ufeff{}', 'utf16le') }, /not UTF-8/],
  [{ 'a.json': ' '.repeat(2e6) }, /over the limit of 0.25 MB/],
  [{ 'a.yaml': 'stage: &a {background: *a}' }, /a\.yaml/],
  [Object.fromEntries([...Array(20).keys()].map((n) => [`${n}.yaml`, `extends: ${n + 1}.yaml`])), /more than 16 deep/],
])('a faulty preset is named with its cause (%#)', async (files, message) => {
  const error = await resolvePreset(write(files)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test('garbage gives a preset or an InputError, and never touches a prototype', async () => {
  const word = fc.constantFrom(
    'camera',
    'pace',
    'palette',
    'choices',
    '0',
    '7',
    '__proto__',
    'constructor',
    'polluted',
    '',
  );
  const assignment = fc
    .tuple(fc.array(word, { maxLength: 4 }), fc.oneof(fc.json(), fc.string()))
    .map(([path, value]) => `${path.join('.')}=${value}`);
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.constant('{}'), fc.json(), fc.string()),
      fc.array(assignment, { maxLength: 2 }),
      (text, set) =>
        resolvePreset({ ...write({ 'a.yaml': text }), set }).then(
          ({ version }) => version === 1,
          (error) => error instanceof InputError,
        ),
    ),
    { numRuns: 200 },
  );
  expect({}.polluted).toBeUndefined();
});

test('the JSON Schema describes every section and refuses unknown fields', async () => {
  const { properties, additionalProperties, required } = presetJsonSchema();
  expect(Object.keys(properties)).toEqual([...Object.keys(await resolvePreset()), '$schema', 'extends']);
  expect([additionalProperties, required]).toEqual([false, undefined]);
});

test('--set takes a list of colours without quotes', async () => {
  const { confetti } = await resolvePreset({ set: ['confetti.colors=[#ff0000, primary,#00ff00]'] });
  expect(confetti.colors).toEqual(['#ff0000', 'primary', '#00ff00']);
});

test('--set leaves what looks like a colour alone inside quotes', async () => {
  const { text } = await resolvePreset({ set: ['text={title: "Beats, #bad, and more", accent: #00ffff}'] });
  expect(text).toMatchObject({ title: 'Beats, #bad, and more', accent: '#00ffff' });
});
